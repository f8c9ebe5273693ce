// An AXI4-Lite slave that never keeps the CPU waiting.
`include "rule.svh"

module axi_lite_rules #(
    parameter int MOST_CYCLES = 6,  // for which a request waits with no response on offer
    parameter bit ASSUMED = 0  // The slave is outside the design, and the master inside.
) (
    input logic clk,
    input logic rst,

    input logic [ 9:0] s_axil_awaddr, s_axil_araddr,
    input logic [31:0] s_axil_wdata, s_axil_rdata,
    input logic [ 3:0] s_axil_wstrb,
    input logic [ 1:0] s_axil_bresp, s_axil_rresp,
    input logic s_axil_awvalid, s_axil_wvalid, s_axil_bvalid, s_axil_arvalid, s_axil_rvalid,
    input logic s_axil_awready, s_axil_wready, s_axil_bready, s_axil_arready, s_axil_rready
);
  localparam logic [1:0] OKAY = 2'b00;

  stream_rules #(10, !ASSUMED) aw (clk, rst, s_axil_awvalid, s_axil_awready, s_axil_awaddr);
  stream_rules #(36, !ASSUMED) w (clk, rst, s_axil_wvalid, s_axil_wready, {s_axil_wstrb, s_axil_wdata});
  stream_rules #(10, !ASSUMED) ar (clk, rst, s_axil_arvalid, s_axil_arready, s_axil_araddr);
  stream_rules #(2, ASSUMED) b (clk, rst, s_axil_bvalid, s_axil_bready, s_axil_bresp);
  stream_rules #(34, ASSUMED) r (clk, rst, s_axil_rvalid, s_axil_rready, {s_axil_rresp, s_axil_rdata});

  // Taken, and not yet answered.
  logic [2:0] addresses, words, reads;
  logic [3:0] silent_cycles;
  logic write_answered, read_answered, is_asked;

  assign write_answered = s_axil_bvalid && s_axil_bready;
  assign read_answered = s_axil_rvalid && s_axil_rready;
  assign is_asked = (s_axil_arvalid || reads != 0)
      || (s_axil_awvalid || addresses != 0) && (s_axil_wvalid || words != 0);

  always_ff @(posedge clk)
    if (rst) begin
      {addresses, words, reads, silent_cycles} <= '0;
    end else begin
      addresses <= addresses + 3'(s_axil_awvalid && s_axil_awready) - 3'(write_answered);
      words <= words + 3'(s_axil_wvalid && s_axil_wready) - 3'(write_answered);
      reads <= reads + 3'(s_axil_arvalid && s_axil_arready) - 3'(read_answered);
      silent_cycles <= is_asked && !s_axil_bvalid && !s_axil_rvalid ? silent_cycles + 1'b1 : '0;
    end

  `RULE(a_write_is_answered_after_both_halves, ASSUMED, rst || !s_axil_bvalid || addresses != 0 && words != 0)
  `RULE(a_read_is_answered_after_its_address, ASSUMED, rst || !s_axil_rvalid || reads != 0)
  `RULE(every_write_is_okay, ASSUMED, rst || !s_axil_bvalid || s_axil_bresp == OKAY)
  `RULE(every_read_is_okay, ASSUMED, rst || !s_axil_rvalid || s_axil_rresp == OKAY)
  `RULE(some_access_is_answered_in_time, ASSUMED, rst || silent_cycles <= 4'(MOST_CYCLES))
endmodule
