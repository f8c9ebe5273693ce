// From the AXI3 of a GP port to the SoC's AXI-Lite and the interrupt controller, a beat at a time.
//
// Each has a window of 64 KiB. Any other address gets DECERR, since a Zynq hangs on an access that
// nothing answers.
module sha3soc_gp_bridge #(
    parameter logic [31:0] SOC_ADDRESS = 32'h43C0_0000,
    parameter logic [31:0] CONTROLLER_ADDRESS = 32'h4180_0000  // 0 for none: no GP port gets there
) (
    input logic clk,
    input logic rst,

    input  logic [11:0] gp_awid, gp_arid,
    input  logic [31:0] gp_awaddr, gp_araddr,
    input  logic [ 3:0] gp_awlen, gp_arlen,
    input  logic [ 1:0] gp_awsize, gp_arsize,
    input  logic [ 1:0] gp_awburst, gp_arburst,
    input  logic [31:0] gp_wdata,
    input  logic [ 3:0] gp_wstrb,
    input  logic        gp_awvalid, gp_arvalid, gp_wvalid,
    output logic        gp_awready, gp_arready, gp_wready,
    output logic [11:0] gp_bid, gp_rid,
    output logic [ 1:0] gp_bresp, gp_rresp,
    output logic [31:0] gp_rdata,
    output logic        gp_rlast,
    output logic        gp_bvalid, gp_rvalid,
    input  logic        gp_bready, gp_rready,

    // The SoC's responses are always OKAY.
    output logic [ 9:0] s_axil_awaddr, s_axil_araddr,
    output logic [31:0] s_axil_wdata,
    output logic [ 3:0] s_axil_wstrb,
    output logic        s_axil_awvalid, s_axil_arvalid, s_axil_wvalid,
    input  logic        s_axil_awready, s_axil_arready, s_axil_wready,
    input  logic [31:0] s_axil_rdata,
    input  logic        s_axil_bvalid, s_axil_rvalid,
    output logic        s_axil_bready, s_axil_rready,

    // It shares the SoC's address and data.
    output logic       controller_write,
    input  logic [1:0] controller_rdata
);
  localparam logic [1:0] FIXED = 2'b00, WRAP = 2'b10, OKAY = 2'b00, DECERR = 2'b11;

  typedef struct packed {
    logic [11:0] id;
    logic [15:0] window;
    logic [9:0]  offset;
    logic [3:0]  length;
    logic [1:0]  size;
    logic [1:0]  burst;
  } request_t;

  request_t aw, ar, request;
  logic aw_valid, ar_valid, w_valid, takes_write, takes_read, takes_word;
  logic unused_aliases;

  assign unused_aliases = &{gp_awaddr[15:10], gp_araddr[15:10]};

  sha3soc_intake #($bits(request_t)) writes (
      .in_data  ({gp_awid, gp_awaddr[31:16], gp_awaddr[9:0], gp_awlen, gp_awsize, gp_awburst}),
      .in_valid (gp_awvalid),
      .in_ready (gp_awready),
      .out_data (aw),
      .out_valid(aw_valid),
      .out_ready(takes_write),
      .*
  );

  sha3soc_intake #($bits(request_t)) reads (
      .in_data  ({gp_arid, gp_araddr[31:16], gp_araddr[9:0], gp_arlen, gp_arsize, gp_arburst}),
      .in_valid (gp_arvalid),
      .in_ready (gp_arready),
      .out_data (ar),
      .out_valid(ar_valid),
      .out_ready(takes_read),
      .*
  );

  sha3soc_intake #(4 + 32) words (
      .in_data  ({gp_wstrb, gp_wdata}),
      .in_valid (gp_wvalid),
      .in_ready (gp_wready),
      .out_data ({s_axil_wstrb, s_axil_wdata}),
      .out_valid(w_valid),
      .out_ready(takes_word),
      .*
  );

  // The burst

  logic busy, writing, to_soc, to_controller, starts, steps, prefers_write;
  logic [11:0] id;
  logic [9:0] offset, counting;  // the offset's bits that change from beat to beat
  logic [3:0] later_beats;
  logic [1:0] size, response;

  assign prefers_write = aw_valid && !(writing && ar_valid);  // they take turns
  assign takes_write = !busy && prefers_write;
  assign takes_read = !busy && !prefers_write;
  assign starts = !busy && (aw_valid || ar_valid);
  assign request = prefers_write ? aw : ar;

  always_ff @(posedge clk)
    if (!busy) begin
      {id, offset, later_beats, size} <= {request.id, request.offset, request.length, request.size};
      to_soc <= request.window == SOC_ADDRESS[31:16];
      to_controller <= CONTROLLER_ADDRESS != 0 && request.window == CONTROLLER_ADDRESS[31:16];
      counting <= request.burst == FIXED ? '0
          : request.burst == WRAP ? 10'(request.length) << request.size : '1;
    end else if (steps) begin
      offset <= offset & ~counting | offset + (10'd1 << size) & counting;
      later_beats <= later_beats - 1'b1;
    end

  // The beat

  logic address_due, word_due, ends_beat, answers, was_answering, is_answered;

  assign {s_axil_awaddr, s_axil_araddr} = {2{offset}};
  assign s_axil_awvalid = to_soc && address_due && writing;
  assign s_axil_arvalid = to_soc && address_due && !writing;
  assign s_axil_wvalid = to_soc && word_due && w_valid;
  assign {s_axil_bready, s_axil_rready} = '1;
  assign takes_word = word_due && (s_axil_wready || !to_soc);
  assign controller_write = to_controller && word_due && w_valid && s_axil_wstrb[0];

  assign ends_beat = s_axil_bvalid || s_axil_rvalid
      || !to_soc && (writing ? gp_wready : address_due);
  assign answers = ends_beat && (!writing || later_beats == 0);
  assign is_answered = was_answering && !gp_bvalid && !gp_rvalid;
  assign steps = later_beats != 0 && (writing ? ends_beat : is_answered);

  always_ff @(posedge clk)
    if (rst) begin
      {busy, writing, address_due, word_due, was_answering, gp_bvalid, gp_rvalid} <= '0;
    end else begin
      busy <= starts || busy && !(is_answered && later_beats == 0);
      if (starts) writing <= prefers_write;
      address_due <= starts || steps
          || address_due && to_soc && !(writing ? s_axil_awready : s_axil_arready);
      word_due <= takes_write || steps && writing || word_due && !(w_valid && takes_word);
      was_answering <= gp_bvalid || gp_rvalid;
      gp_bvalid <= answers && writing || gp_bvalid && !gp_bready;
      gp_rvalid <= answers && !writing || gp_rvalid && !gp_rready;
    end

  assign {gp_bid, gp_rid, gp_bresp, gp_rresp} = {id, id, response, response};

  // The word is wiped once it has been taken.
  always_ff @(posedge clk)
    if (!gp_bvalid && !gp_rvalid) begin
      gp_rdata <= s_axil_rvalid ? s_axil_rdata : to_controller ? 32'(controller_rdata) : '0;
      gp_rlast <= later_beats == 0;
      response <= to_soc || to_controller ? OKAY : DECERR;
    end
endmodule
