// The SoC's top, in plain Verilog so that a Vivado block design can hold it as a module. The port
// names are those from which Vivado infers the clock, the reset and the two AXI interfaces.
module sha3soc #(
    parameter ACP = 0  // 1 if m_axi goes to the coherent ACP, 0 if to an HP port
) (
    input  wire aclk,
    input  wire aresetn,  // synchronous; hold it for at least 4 cycles
    (* X_INTERFACE_INFO = "xilinx.com:signal:interrupt:1.0 irq INTERRUPT" *)
    (* X_INTERFACE_PARAMETER = "SENSITIVITY LEVEL_HIGH" *)
    output wire irq,

    // AXI4-Lite, from a GP port
    input  wire [ 9:0] s_axil_awaddr,
    input  wire [ 2:0] s_axil_awprot,
    input  wire        s_axil_awvalid,
    output wire        s_axil_awready,
    input  wire [31:0] s_axil_wdata,
    input  wire [ 3:0] s_axil_wstrb,
    input  wire        s_axil_wvalid,
    output wire        s_axil_wready,
    output wire [ 1:0] s_axil_bresp,
    output wire        s_axil_bvalid,
    input  wire        s_axil_bready,
    input  wire [ 9:0] s_axil_araddr,
    input  wire [ 2:0] s_axil_arprot,
    input  wire        s_axil_arvalid,
    output wire        s_axil_arready,
    output wire [31:0] s_axil_rdata,
    output wire [ 1:0] s_axil_rresp,
    output wire        s_axil_rvalid,
    input  wire        s_axil_rready,

    // AXI3, to an HP port or the ACP
    output wire [ 2:0] m_axi_arid,
    output wire [31:0] m_axi_araddr,
    output wire [ 3:0] m_axi_arlen,
    output wire [ 2:0] m_axi_arsize,
    output wire [ 1:0] m_axi_arburst,
    output wire [ 1:0] m_axi_arlock,
    output wire [ 3:0] m_axi_arcache,
    output wire [ 2:0] m_axi_arprot,
    output wire [ 4:0] m_axi_aruser,
    output wire        m_axi_arvalid,
    input  wire        m_axi_arready,
    input  wire [ 2:0] m_axi_rid,
    input  wire [63:0] m_axi_rdata,
    input  wire [ 1:0] m_axi_rresp,
    input  wire        m_axi_rlast,
    input  wire        m_axi_rvalid,
    output wire        m_axi_rready,
    output wire [ 2:0] m_axi_awid,
    output wire [31:0] m_axi_awaddr,
    output wire [ 3:0] m_axi_awlen,
    output wire [ 2:0] m_axi_awsize,
    output wire [ 1:0] m_axi_awburst,
    output wire [ 1:0] m_axi_awlock,
    output wire [ 3:0] m_axi_awcache,
    output wire [ 2:0] m_axi_awprot,
    output wire [ 4:0] m_axi_awuser,
    output wire        m_axi_awvalid,
    input  wire        m_axi_awready,
    output wire [ 2:0] m_axi_wid,
    output wire [63:0] m_axi_wdata,
    output wire [ 7:0] m_axi_wstrb,
    output wire        m_axi_wlast,
    output wire        m_axi_wvalid,
    input  wire        m_axi_wready,
    input  wire [ 2:0] m_axi_bid,
    input  wire [ 1:0] m_axi_bresp,
    input  wire        m_axi_bvalid,
    output wire        m_axi_bready
);
  wire [31:0] entry_word, store_address, reply_tdata, directory_word;
  wire [30:0] entry_length, store_length;
  wire [31:0] list_command;
  wire [31:2] list_address;
  wire [15:0] list_count;
  wire list_start, listing, beat_moved;
  wire [8:0] directory_address;
  wire [7:0] select, slots, stores;
  wire entry_dma, entry_last, entry_valid, entry_ready;
  wire store_last, store_valid, store_ready;
  wire reply_tlast, reply_tvalid, reply_tready;
  wire flush, resetting, reset_every;
  wire input_busy, output_busy, holds_bytes, bus_idle, bus_error, error_beat, bad_length;

  assign m_axi_arid[2:1] = 2'd0;  // 0 for messages and 1 for lists, so each returns in order
  assign m_axi_arsize = 3'd3;  // 8 bytes a beat
  assign m_axi_arburst = 2'b01;  // incrementing
  assign m_axi_arlock = 2'b00;  // not exclusive
  // Normal memory: write-back but not allocated, so that a message evicts nothing, or not cached.
  assign m_axi_arcache = ACP != 0 ? 4'b1011 : 4'b0011;
  assign m_axi_aruser = {4'd0, ACP != 0};  // shared, so that the ACP snoops the CPUs
  assign m_axi_arprot = 3'b000;  // secure data

  assign {m_axi_awid, m_axi_wid} = 6'd0;
  assign {m_axi_awsize, m_axi_awburst, m_axi_awlock} = {m_axi_arsize, m_axi_arburst, m_axi_arlock};
  assign m_axi_awcache = ACP != 0 ? 4'b1111 : 4'b0011;  // allocated, since the CPU reads it next
  assign {m_axi_awuser, m_axi_awprot} = {m_axi_aruser, m_axi_arprot};
  wire unused_ids = &{m_axi_rid[2:1], m_axi_bid};

  sha3soc_control #(
      .COHERENT(ACP != 0)
  ) control (
      .clk              (aclk),
      .rst              (!aresetn),
      .irq              (irq),
      .s_axil_awaddr    (s_axil_awaddr),
      .s_axil_awprot    (s_axil_awprot),
      .s_axil_awvalid   (s_axil_awvalid),
      .s_axil_awready   (s_axil_awready),
      .s_axil_wdata     (s_axil_wdata),
      .s_axil_wstrb     (s_axil_wstrb),
      .s_axil_wvalid    (s_axil_wvalid),
      .s_axil_wready    (s_axil_wready),
      .s_axil_bresp     (s_axil_bresp),
      .s_axil_bvalid    (s_axil_bvalid),
      .s_axil_bready    (s_axil_bready),
      .s_axil_araddr    (s_axil_araddr),
      .s_axil_arprot    (s_axil_arprot),
      .s_axil_arvalid   (s_axil_arvalid),
      .s_axil_arready   (s_axil_arready),
      .s_axil_rdata     (s_axil_rdata),
      .s_axil_rresp     (s_axil_rresp),
      .s_axil_rvalid    (s_axil_rvalid),
      .s_axil_rready    (s_axil_rready),
      .flush            (flush),
      .resetting        (resetting),
      .reset_every      (reset_every),
      .entry_word       (entry_word),
      .entry_length     (entry_length),
      .entry_dma        (entry_dma),
      .entry_last       (entry_last),
      .entry_valid      (entry_valid),
      .entry_ready      (entry_ready),
      .store_address    (store_address),
      .store_length     (store_length),
      .store_last       (store_last),
      .store_valid      (store_valid),
      .store_ready      (store_ready),
      .stores           (stores),
      .list_start       (list_start),
      .list_address     (list_address),
      .list_count       (list_count),
      .list_command     (list_command),
      .listing          (listing),
      .beat_moved       (beat_moved),
      .reply_tdata      (reply_tdata),
      .reply_tlast      (reply_tlast),
      .reply_tvalid     (reply_tvalid),
      .reply_tready     (reply_tready),
      .select           (select),
      .slots            (slots),
      .directory_address(directory_address),
      .directory_word   (directory_word),
      .input_busy       (input_busy),
      .output_busy      (output_busy),
      .holds_bytes      (holds_bytes),
      .bus_idle         (bus_idle),
      .bus_error        (bus_error),
      .bad_length       (bad_length),
      .error_beat       (error_beat)
  );

  sha3soc_datapath datapath (
      .clk              (aclk),
      .rst              (!aresetn),
      .m_axi_arid       (m_axi_arid[0]),
      .m_axi_araddr     (m_axi_araddr),
      .m_axi_arlen      (m_axi_arlen),
      .m_axi_arvalid    (m_axi_arvalid),
      .m_axi_arready    (m_axi_arready),
      .m_axi_rid        (m_axi_rid[0]),
      .m_axi_rdata      (m_axi_rdata),
      .m_axi_rresp      (m_axi_rresp),
      .m_axi_rlast      (m_axi_rlast),
      .m_axi_rvalid     (m_axi_rvalid),
      .m_axi_rready     (m_axi_rready),
      .m_axi_awaddr     (m_axi_awaddr),
      .m_axi_awlen      (m_axi_awlen),
      .m_axi_awvalid    (m_axi_awvalid),
      .m_axi_awready    (m_axi_awready),
      .m_axi_wdata      (m_axi_wdata),
      .m_axi_wstrb      (m_axi_wstrb),
      .m_axi_wlast      (m_axi_wlast),
      .m_axi_wvalid     (m_axi_wvalid),
      .m_axi_wready     (m_axi_wready),
      .m_axi_bresp      (m_axi_bresp),
      .m_axi_bvalid     (m_axi_bvalid),
      .m_axi_bready     (m_axi_bready),
      .flush            (flush),
      .resetting        (resetting),
      .reset_every      (reset_every),
      .entry_word       (entry_word),
      .entry_length     (entry_length),
      .entry_dma        (entry_dma),
      .entry_last       (entry_last),
      .entry_valid      (entry_valid),
      .entry_ready      (entry_ready),
      .store_address    (store_address),
      .store_length     (store_length),
      .store_last       (store_last),
      .store_valid      (store_valid),
      .store_ready      (store_ready),
      .stores           (stores),
      .list_start       (list_start),
      .list_address     (list_address),
      .list_count       (list_count),
      .list_command     (list_command),
      .listing          (listing),
      .beat_moved       (beat_moved),
      .reply_tdata      (reply_tdata),
      .reply_tlast      (reply_tlast),
      .reply_tvalid     (reply_tvalid),
      .reply_tready     (reply_tready),
      .select           (select),
      .slots            (slots),
      .directory_address(directory_address),
      .directory_word   (directory_word),
      .input_busy       (input_busy),
      .output_busy      (output_busy),
      .holds_bytes      (holds_bytes),
      .bus_idle         (bus_idle),
      .bus_error        (bus_error),
      .bad_length       (bad_length),
      .error_beat       (error_beat)
  );
endmodule
