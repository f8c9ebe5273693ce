// The write DMA: puts replies where the queued stores say, at a beat a clock in any alignment.
//
//   in -> beat -> cutter -> packer -> burster -> memory
module sha3soc_writer #(
    parameter int STORES = 32  // that the queue holds; a power of two
) (
    input logic clk,
    input logic rst,
    input logic flush,  // hold it until `bus_idle`

    input  logic [31:0] store_address,
    input  logic [30:0] store_length,
    input  logic        store_last,
    input  logic        store_valid,
    output logic        store_ready,
    output logic [ 7:0] stores,

    input  logic [63:0] in_tdata,
    input  logic [ 7:0] in_tkeep,
    input  logic        in_tlast,
    input  logic        in_tvalid,
    output logic        in_tready,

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

    output logic wants_reply,  // the core's next beat belongs here
    output logic busy,
    output logic bus_idle,
    output logic bus_error,
    output logic bad_length,
    output logic error_beat
);
  // The queue

  typedef logic [$clog2(STORES):0] replies_t;

  logic [31:0] address;
  logic [30:0] length;
  logic is_empty, last, waiting, filling, start;

  assign stores = 8'(STORES);
  assign start = waiting && !filling && !is_empty;
  assign busy = waiting || filling || !bus_idle;

  sha3soc_fifo #(
      .WIDTH(32 + 31 + 1 + 1),
      .DEPTH(STORES)
  ) queue (
      .in_data  ({store_address, store_length, store_length == 0, store_last}),
      .in_valid (store_valid),
      .in_ready (store_ready),
      .out_data ({address, length, is_empty, last}),
      .out_valid(waiting),
      .out_ready(!filling),
      .level    (),
      .*
  );

  replies_t replies;  // that have a store, and whose last beat has not come in
  logic in_mid_reply, reply_due, reply_came;

  assign reply_due  = store_valid && !in_mid_reply;
  assign reply_came = in_tvalid && in_tready && in_tlast;

  always_ff @(posedge clk) error_beat <= reply_came && !in_tkeep[0];

  always_ff @(posedge clk)
    if (rst || flush) begin
      replies <= '0;
      wants_reply <= 1'b0;
      in_mid_reply <= 1'b0;
    end else begin
      if (reply_due != reply_came) begin
        replies <= reply_due ? replies + 1'b1 : replies - 1'b1;
        wants_reply <= reply_due || replies != 1;
      end
      if (store_valid) in_mid_reply <= !store_last;
    end

  // The bytes

  logic [63:0] beat_data, chunk_data, word_tdata;
  logic [7:0] word_tkeep;
  logic [3:0] in_count, beat_count, chunk_count;
  logic [2:0] chunk_start;
  logic beat_last, beat_valid, beat_ready, chunk_last, chunk_valid, chunk_ready;
  logic word_tlast, word_tvalid, word_tready, misfit;

  assign bad_length = misfit || waiting && is_empty && last;

  always_comb begin
    in_count = '0;
    for (int lane = 0; lane < 8; lane++) if (in_tkeep[lane]) in_count = 4'(lane + 1);
  end

  sha3soc_stage #(
      .WIDTH(64 + 4 + 1)
  ) beat (
      .rst      (flush),
      .in_data  ({in_tdata, in_count, in_tlast}),
      .in_valid (in_tvalid && in_tkeep[0]),
      .in_ready (in_tready),
      .out_data ({beat_data, beat_count, beat_last}),
      .out_valid(beat_valid),
      .out_ready(beat_ready),
      .*
  );

  sha3soc_cutter cutter (
      .rst (flush),
      .lead(address[2:0]),
      .*
  );

  sha3soc_packer packer (
      .rst        (flush),
      .out_tdata  (word_tdata),
      .out_tkeep  (word_tkeep),
      .out_tlast  (word_tlast),
      .out_tvalid (word_tvalid),
      .out_tready (word_tready),
      .holds_bytes(),
      .*
  );

  sha3soc_burster burster (.*);
endmodule
