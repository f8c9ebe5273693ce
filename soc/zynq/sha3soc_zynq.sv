// The whole fabric of a Zynq-7000: the SoC on the processing system, as in Vivado's block design.
//
// nextpnr has no timing for the PS7's pins. So each input of the PS7 comes straight from a register
// or a constant, and each output goes straight into one, but for the five READYs. nextpnr ties the
// inputs that are not named here low.
module sha3soc_zynq #(
    parameter bit ACP = 0,  // the DMA's port is the ACP, and not HP0
    parameter logic [31:0] SOC_ADDRESS = 32'h43C0_0000,
    parameter logic [31:0] CONTROLLER_ADDRESS = 32'h4180_0000  // 0 for none
);
  logic [3:0] fclk, fclk_resetn;
  logic clk, aresetn, rst;

  BUFG clock_buffer (
      .I(fclk[0]),
      .O(clk)
  );

  sha3soc_reset reset (
      .fclk_resetn(fclk_resetn[0]),
      .*
  );

  assign rst = !aresetn;

  // The registers

  logic [11:0] gp_awid, gp_arid, gp_bid, gp_rid;
  logic [31:0] gp_awaddr, gp_araddr, gp_wdata, gp_rdata, s_axil_wdata, s_axil_rdata;
  logic [9:0] s_axil_awaddr, s_axil_araddr;
  logic [3:0] gp_awlen, gp_arlen, gp_wstrb, s_axil_wstrb;
  logic [1:0] gp_awsize, gp_arsize, gp_awburst, gp_arburst, gp_bresp, gp_rresp;
  logic gp_awvalid, gp_arvalid, gp_wvalid, gp_bvalid, gp_rvalid, gp_rlast;
  logic gp_awready, gp_arready, gp_wready, gp_bready, gp_rready;
  logic s_axil_awvalid, s_axil_arvalid, s_axil_wvalid, s_axil_bvalid, s_axil_rvalid;
  logic s_axil_awready, s_axil_arready, s_axil_wready, s_axil_bready, s_axil_rready;
  logic [1:0] controller_rdata;
  logic controller_write;

  sha3soc_gp_bridge #(SOC_ADDRESS, CONTROLLER_ADDRESS) bridge (.*);

  // The interrupt

  logic irq, controller_irq;

  sha3soc_intc controller (
      .index(s_axil_awaddr[4:2]),
      .write(controller_write),
      .wdata(s_axil_wdata[1:0]),
      .rdata(controller_rdata),
      .intr (irq),
      .irq  (controller_irq),
      .*
  );

  // The DMA. Its attributes, RREADY and BREADY are constants, which need no register.

  typedef struct packed {
    logic [2:0]  id;
    logic [31:0] address;
    logic [3:0]  length;
  } burst_t;
  typedef struct packed {
    logic [63:0] data;
    logic [7:0]  strobes;
    logic        last;
  } beat_t;
  typedef struct packed {
    logic [5:0]  rid, bid;  // the ACP has three bits of each
    logic [63:0] rdata;
    logic [1:0]  rresp, bresp;
    logic        rlast, rvalid, bvalid;
  } responses_t;

  burst_t soc_ar, soc_aw, ar, aw;
  beat_t soc_w, w;
  responses_t from_hp, from_acp, responses;
  logic m_axi_arvalid, m_axi_awvalid, m_axi_wvalid, arvalid, awvalid, wvalid;
  logic m_axi_arready, m_axi_awready, m_axi_wready, m_axi_rready, m_axi_bready;
  logic [1:0] arready, awready, wready;  // of HP0 and of the ACP
  logic [1:0] m_axi_arburst, m_axi_awburst, m_axi_arlock, m_axi_awlock;
  logic [2:0] m_axi_arsize, m_axi_awsize, m_axi_arprot, m_axi_awprot, m_axi_wid;
  logic [3:0] m_axi_arcache, m_axi_awcache;
  logic [4:0] m_axi_aruser, m_axi_awuser;

  sha3soc_outlet #($bits(burst_t)) read_bursts (
      .in_data  (soc_ar),
      .in_valid (m_axi_arvalid),
      .in_ready (m_axi_arready),
      .out_data (ar),
      .out_valid(arvalid),
      .out_ready(arready[ACP]),
      .*
  );

  sha3soc_outlet #($bits(burst_t)) write_bursts (
      .in_data  (soc_aw),
      .in_valid (m_axi_awvalid),
      .in_ready (m_axi_awready),
      .out_data (aw),
      .out_valid(awvalid),
      .out_ready(awready[ACP]),
      .*
  );

  sha3soc_outlet #(
      .WIDTH($bits(beat_t)),
      .FULL_RATE(1)
  ) write_beats (
      .in_data  (soc_w),
      .in_valid (m_axi_wvalid),
      .in_ready (m_axi_wready),
      .out_data (w),
      .out_valid(wvalid),
      .out_ready(wready[ACP]),
      .*
  );

  assign {from_acp.rid[5:3], from_acp.bid[5:3]} = '0;

  always_ff @(posedge clk) responses <= ACP ? from_acp : from_hp;

  // The name is the one under which a critical path is traced.
  sha3soc #(ACP) routed (
      .aclk         (clk),
      .s_axil_awprot(3'd0),
      .s_axil_arprot(3'd0),
      .s_axil_bresp (),
      .s_axil_rresp (),
      .m_axi_arid   (soc_ar.id),
      .m_axi_araddr (soc_ar.address),
      .m_axi_arlen  (soc_ar.length),
      .m_axi_awid   (soc_aw.id),
      .m_axi_awaddr (soc_aw.address),
      .m_axi_awlen  (soc_aw.length),
      .m_axi_wdata  (soc_w.data),
      .m_axi_wstrb  (soc_w.strobes),
      .m_axi_wlast  (soc_w.last),
      .m_axi_rid    (responses.rid[2:0]),
      .m_axi_rdata  (responses.rdata),
      .m_axi_rresp  (responses.rresp),
      .m_axi_rlast  (responses.rlast),
      .m_axi_rvalid (responses.rvalid),
      .m_axi_bid    (responses.bid[2:0]),
      .m_axi_bresp  (responses.bresp),
      .m_axi_bvalid (responses.bvalid),
      .*
  );

  // The other port gets zeros, and no clock.
  `define HP(value) (ACP ? '0 : value)
  `define COHERENT(value) (ACP ? value : '0)

  (* keep *) PS7 processing_system (
      .FCLKCLK   (fclk),
      .FCLKRESETN(fclk_resetn),
      .IRQF2P    (20'(CONTROLLER_ADDRESS != 0 ? controller_irq : irq)),  // bit 0 is interrupt 61
      .DDRARB    (4'd0),  // no port is urgent; nextpnr would leave this one floating

      .MAXIGP0ACLK   (clk),
      .MAXIGP0AWID   (gp_awid),
      .MAXIGP0AWADDR (gp_awaddr),
      .MAXIGP0AWLEN  (gp_awlen),
      .MAXIGP0AWSIZE (gp_awsize),
      .MAXIGP0AWBURST(gp_awburst),
      .MAXIGP0AWVALID(gp_awvalid),
      .MAXIGP0AWREADY(gp_awready),
      .MAXIGP0WDATA  (gp_wdata),
      .MAXIGP0WSTRB  (gp_wstrb),
      .MAXIGP0WVALID (gp_wvalid),
      .MAXIGP0WREADY (gp_wready),
      .MAXIGP0BID    (gp_bid),
      .MAXIGP0BRESP  (gp_bresp),
      .MAXIGP0BVALID (gp_bvalid),
      .MAXIGP0BREADY (gp_bready),
      .MAXIGP0ARID   (gp_arid),
      .MAXIGP0ARADDR (gp_araddr),
      .MAXIGP0ARLEN  (gp_arlen),
      .MAXIGP0ARSIZE (gp_arsize),
      .MAXIGP0ARBURST(gp_arburst),
      .MAXIGP0ARVALID(gp_arvalid),
      .MAXIGP0ARREADY(gp_arready),
      .MAXIGP0RID    (gp_rid),
      .MAXIGP0RDATA  (gp_rdata),
      .MAXIGP0RRESP  (gp_rresp),
      .MAXIGP0RLAST  (gp_rlast),
      .MAXIGP0RVALID (gp_rvalid),
      .MAXIGP0RREADY (gp_rready),

      .SAXIHP0ACLK   (`HP(clk)),
      .SAXIHP0AWID   (`HP(6'(aw.id))),
      .SAXIHP0AWADDR (`HP(aw.address)),
      .SAXIHP0AWLEN  (`HP(aw.length)),
      .SAXIHP0AWSIZE (`HP(m_axi_awsize[1:0])),
      .SAXIHP0AWBURST(`HP(m_axi_awburst)),
      .SAXIHP0AWLOCK (`HP(m_axi_awlock)),
      .SAXIHP0AWCACHE(`HP(m_axi_awcache)),
      .SAXIHP0AWPROT (`HP(m_axi_awprot)),
      .SAXIHP0AWVALID(`HP(awvalid)),
      .SAXIHP0AWREADY(awready[0]),
      .SAXIHP0WID    (`HP(6'(m_axi_wid))),
      .SAXIHP0WDATA  (`HP(w.data)),
      .SAXIHP0WSTRB  (`HP(w.strobes)),
      .SAXIHP0WLAST  (`HP(w.last)),
      .SAXIHP0WVALID (`HP(wvalid)),
      .SAXIHP0WREADY (wready[0]),
      .SAXIHP0BID    (from_hp.bid),
      .SAXIHP0BRESP  (from_hp.bresp),
      .SAXIHP0BVALID (from_hp.bvalid),
      .SAXIHP0BREADY (`HP(m_axi_bready)),
      .SAXIHP0ARID   (`HP(6'(ar.id))),
      .SAXIHP0ARADDR (`HP(ar.address)),
      .SAXIHP0ARLEN  (`HP(ar.length)),
      .SAXIHP0ARSIZE (`HP(m_axi_arsize[1:0])),
      .SAXIHP0ARBURST(`HP(m_axi_arburst)),
      .SAXIHP0ARLOCK (`HP(m_axi_arlock)),
      .SAXIHP0ARCACHE(`HP(m_axi_arcache)),
      .SAXIHP0ARPROT (`HP(m_axi_arprot)),
      .SAXIHP0ARVALID(`HP(arvalid)),
      .SAXIHP0ARREADY(arready[0]),
      .SAXIHP0RID    (from_hp.rid),
      .SAXIHP0RDATA  (from_hp.rdata),
      .SAXIHP0RRESP  (from_hp.rresp),
      .SAXIHP0RLAST  (from_hp.rlast),
      .SAXIHP0RVALID (from_hp.rvalid),
      .SAXIHP0RREADY (`HP(m_axi_rready)),

      .SAXIACPACLK   (`COHERENT(clk)),
      .SAXIACPAWID   (`COHERENT(aw.id)),
      .SAXIACPAWADDR (`COHERENT(aw.address)),
      .SAXIACPAWLEN  (`COHERENT(aw.length)),
      .SAXIACPAWSIZE (`COHERENT(m_axi_awsize[1:0])),
      .SAXIACPAWBURST(`COHERENT(m_axi_awburst)),
      .SAXIACPAWLOCK (`COHERENT(m_axi_awlock)),
      .SAXIACPAWCACHE(`COHERENT(m_axi_awcache)),
      .SAXIACPAWPROT (`COHERENT(m_axi_awprot)),
      .SAXIACPAWUSER (`COHERENT(m_axi_awuser)),
      .SAXIACPAWVALID(`COHERENT(awvalid)),
      .SAXIACPAWREADY(awready[1]),
      .SAXIACPWID    (`COHERENT(m_axi_wid)),
      .SAXIACPWDATA  (`COHERENT(w.data)),
      .SAXIACPWSTRB  (`COHERENT(w.strobes)),
      .SAXIACPWLAST  (`COHERENT(w.last)),
      .SAXIACPWVALID (`COHERENT(wvalid)),
      .SAXIACPWREADY (wready[1]),
      .SAXIACPBID    (from_acp.bid[2:0]),
      .SAXIACPBRESP  (from_acp.bresp),
      .SAXIACPBVALID (from_acp.bvalid),
      .SAXIACPBREADY (`COHERENT(m_axi_bready)),
      .SAXIACPARID   (`COHERENT(ar.id)),
      .SAXIACPARADDR (`COHERENT(ar.address)),
      .SAXIACPARLEN  (`COHERENT(ar.length)),
      .SAXIACPARSIZE (`COHERENT(m_axi_arsize[1:0])),
      .SAXIACPARBURST(`COHERENT(m_axi_arburst)),
      .SAXIACPARLOCK (`COHERENT(m_axi_arlock)),
      .SAXIACPARCACHE(`COHERENT(m_axi_arcache)),
      .SAXIACPARPROT (`COHERENT(m_axi_arprot)),
      .SAXIACPARUSER (`COHERENT(m_axi_aruser)),
      .SAXIACPARVALID(`COHERENT(arvalid)),
      .SAXIACPARREADY(arready[1]),
      .SAXIACPRID    (from_acp.rid[2:0]),
      .SAXIACPRDATA  (from_acp.rdata),
      .SAXIACPRRESP  (from_acp.rresp),
      .SAXIACPRLAST  (from_acp.rlast),
      .SAXIACPRVALID (from_acp.rvalid),
      .SAXIACPRREADY (`COHERENT(m_axi_rready))
  );

  `undef HP
  `undef COHERENT
endmodule
