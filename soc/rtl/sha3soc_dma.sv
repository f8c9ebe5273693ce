// Turns queue entries into chunks, each some adjacent lanes of a 64-bit word, in the queue's order.
//
// A burst is asked for only when the FIFO has room for all of it. So none of its beats ever waits,
// and a core that stalls, or never answers, cannot block the memory port.
module sha3soc_dma #(
    parameter int BURSTS = 4  // in flight; a power of two
) (
    input logic clk,
    input logic rst,
    input logic flush,  // hold it until `bus_idle`, so that bursts in flight are discarded

    input  logic [31:0] entry_word,
    input  logic [30:0] entry_length,
    input  logic        entry_dma,
    input  logic        entry_last,
    input  logic        entry_valid,
    output logic        entry_ready,

    output logic [63:0] chunk_data,
    output logic [ 2:0] chunk_start,
    output logic [ 3:0] chunk_count,
    output logic        chunk_last,
    output logic        chunk_valid,
    input  logic        chunk_ready,

    output logic [31:0] m_axi_araddr,
    output logic [ 3:0] m_axi_arlen,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    input  logic [63:0] m_axi_rdata,
    input  logic        m_axi_rlast,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,

    output logic busy,
    output logic bus_idle
);
  localparam int BEATS = 16 * BURSTS;

  typedef struct packed {
    logic [31:0] word;
    logic        burst;
    logic [2:0]  start;
    logic [3:0]  stop;
    logic        last;
  } piece_t;
  typedef logic [$clog2(BURSTS):0] bursts_t;

  piece_t asked, piece;
  logic splitting, asked_valid, asked_ready, piece_valid, piece_ready;
  logic [63:0] beat_data;
  logic beat_last, beat_valid, beat_ready;

  sha3soc_splitter splitter (
      .piece_word (asked.word),
      .piece_burst(asked.burst),
      .piece_start(asked.start),
      .piece_stop (asked.stop),
      .piece_last (asked.last),
      .piece_valid(asked_valid),
      .piece_ready(asked_ready),
      .busy       (splitting),
      .*
  );

  // A piece stays here until its last beat has left `beats`, which is what reserves the room.
  sha3soc_fifo #(
      .WIDTH($bits(piece_t)),
      .DEPTH(BURSTS)
  ) pieces (
      .in_data  (asked),
      .in_valid (asked_valid),
      .in_ready (asked_ready),
      .out_data (piece),
      .out_valid(piece_valid),
      .out_ready(piece_ready),
      .level    (),
      .*
  );

  sha3soc_fifo #(
      .WIDTH(1 + 64),
      .DEPTH(BEATS)
  ) beats (
      .in_data  ({m_axi_rlast, m_axi_rdata}),
      .in_valid (m_axi_rvalid),
      .in_ready (m_axi_rready),
      .out_data ({beat_last, beat_data}),
      .out_valid(beat_valid),
      .out_ready(beat_ready),
      .level    (),
      .*
  );

  logic step, in_mid_piece, ends_piece;
  logic [2:0] start;

  assign step = piece_valid && (beat_valid || !piece.burst) && (chunk_ready || !chunk_valid);
  assign ends_piece = beat_last || !piece.burst;
  assign start = in_mid_piece ? '0 : piece.start;
  assign beat_ready = step && piece.burst;
  assign piece_ready = step && ends_piece;

  always_ff @(posedge clk)
    if (rst || flush) in_mid_piece <= 1'b0;
    else if (step) in_mid_piece <= !ends_piece;

  always_ff @(posedge clk)
    if (rst || flush || chunk_ready && !step) begin
      chunk_valid <= 1'b0;
      chunk_data  <= '0;
    end else if (step) begin
      chunk_valid <= 1'b1;
      chunk_data  <= {beat_data[63:32], piece.burst ? beat_data[31:0] : piece.word};
      chunk_start <= start;
      chunk_count <= (ends_piece ? piece.stop : 4'd8) - 4'(start);
      chunk_last  <= ends_piece && piece.last;
    end

  bursts_t in_flight;

  always_ff @(posedge clk)
    if (rst) in_flight <= '0;
    else
      in_flight <= in_flight + bursts_t'(m_axi_arvalid && m_axi_arready)
          - bursts_t'(m_axi_rvalid && m_axi_rlast);

  assign busy = splitting || piece_valid || chunk_valid;
  assign bus_idle = !m_axi_arvalid && in_flight == 0;
endmodule
