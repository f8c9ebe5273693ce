// Writes one store's words to memory in AXI3 bursts.
//
// A burst begins only when all of it is in the FIFO, so a core that stalls cannot block the memory
// port. It stays within an aligned 128-byte line, so it has at most 16 beats and cannot cross
// 4 KiB. A partial word is a burst of its own, since the Zynq's ACP takes four beats for a whole
// cache line whatever their strobes say.
module sha3soc_burster #(
    parameter int BURSTS = 8  // in flight; a power of two
) (
    input logic clk,
    input logic rst,
    input logic flush,  // finishes the bursts that are whole, and drops the rest

    input  logic        start,    // not while `filling`
    input  logic [31:0] address,
    input  logic [30:0] length,
    output logic        filling,  // words of this store are still to come

    input  logic [63:0] word_tdata,
    input  logic [ 7:0] word_tkeep,   // with the lanes before `address` set
    input  logic        word_tlast,
    input  logic        word_tvalid,
    output logic        word_tready,

    output logic [31:0] m_axi_awaddr,
    output logic [ 3:0] m_axi_awlen,
    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [63:0] m_axi_wdata,
    output logic [ 7:0] m_axi_wstrb,
    output logic        m_axi_wlast,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    input  logic [ 1:0] m_axi_bresp,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,

    output logic bus_idle,
    output logic bus_error
);
  localparam logic [1:0] SLVERR = 2'b10, DECERR = 2'b11;

  typedef logic [28:0] index_t;  // of a word in memory
  typedef logic [$clog2(BURSTS):0] bursts_t;

  index_t index;
  index_t whole_words;  // still to come
  logic [7:0] strobes;
  logic [3:0] earlier_beats;  // of this burst
  logic [2:0] first_lane;
  bursts_t unsent, unanswered;
  logic [5:0] level;
  logic flushing, word_taken, is_last_whole, ends_burst, burst_made, burst_sent;

  assign strobes = word_tkeep & 8'hFF << first_lane;
  assign ends_burst = word_tlast || first_lane != 0 || is_last_whole || &index[3:0];
  assign word_taken = word_tvalid && word_tready;
  assign burst_made = word_taken && ends_burst;
  assign burst_sent = m_axi_wvalid && m_axi_wready && m_axi_wlast;

  // By the next cycle no more words come, so no handshake has to wait for `flush`.
  always_ff @(posedge clk) flushing <= flush;

  always_ff @(posedge clk)
    if (rst || flushing) begin
      filling <= 1'b0;
      earlier_beats <= '0;
    end else if (start) begin
      filling <= 1'b1;
      {index, first_lane} <= address;
      whole_words <= index_t'((32'(address[2:0]) + 32'(length)) >> 3);
    end else if (word_taken) begin
      filling <= !word_tlast;
      {index, first_lane} <= {index + 1'b1, 3'd0};
      whole_words <= whole_words - 1'b1;
      earlier_beats <= ends_burst ? '0 : earlier_beats + 1'b1;
    end

  // Both are worked out a cycle ahead, as if each word that is taken ended a burst.
  always_ff @(posedge clk) begin
    is_last_whole <= word_taken ? whole_words == 2 : whole_words == 1;
    word_tready <= !rst && !flush && !start && level < 2 * 16 - 1
        && (word_taken ? unanswered < bursts_t'(BURSTS - 1) : unanswered < bursts_t'(BURSTS));
  end

  assign m_axi_awaddr[2:0] = '0;

  sha3soc_fifo #(
      .WIDTH($bits(index_t) + 4),
      .DEPTH(BURSTS)
  ) requests (
      .flush    (1'b0),
      .in_data  ({index[28:4], index[3:0] - earlier_beats, earlier_beats}),
      .in_valid (burst_made),
      .in_ready (),
      .out_data ({m_axi_awaddr[31:3], m_axi_awlen}),
      .out_valid(m_axi_awvalid),
      .out_ready(m_axi_awready),
      .level    (),
      .*
  );

  // One burst fills while another leaves.
  sha3soc_fifo #(
      .WIDTH(64 + 8 + 1),
      .DEPTH(2 * 16)
  ) beats (
      .flush    (flushing && !m_axi_wvalid),
      .in_data  ({word_tdata, strobes, ends_burst}),
      .in_valid (word_taken),
      .in_ready (),
      .out_data ({m_axi_wdata, m_axi_wstrb, m_axi_wlast}),
      .out_valid(),
      .out_ready(m_axi_wvalid && m_axi_wready),
      .*
  );

  always_ff @(posedge clk)
    if (rst) begin
      unsent <= '0;
      unanswered <= '0;
    end else begin
      if (burst_made != burst_sent) unsent <= burst_made ? unsent + 1'b1 : unsent - 1'b1;
      if (burst_made != m_axi_bvalid)
        unanswered <= burst_made ? unanswered + 1'b1 : unanswered - 1'b1;
    end

  assign m_axi_wvalid = unsent != 0;
  assign m_axi_bready = 1'b1;
  assign bus_idle = unanswered == 0;
  assign bus_error = m_axi_bvalid && (m_axi_bresp == SLVERR || m_axi_bresp == DECERR);
endmodule
