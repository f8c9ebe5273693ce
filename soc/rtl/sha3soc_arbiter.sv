// Lets two readers share the read address channel. The ID tells their data apart.
module sha3soc_arbiter (
    input logic clk,
    input logic rst,

    input  logic [1:0][31:0] araddr,
    input  logic [1:0][ 3:0] arlen,
    input  logic [1:0]       arvalid,
    output logic [1:0]       arready,

    output logic        m_axi_arid,
    output logic [31:0] m_axi_araddr,
    output logic [ 3:0] m_axi_arlen,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready
);
  logic first_waits;  // its request is on the bus, where it must stay

  assign m_axi_arid = arvalid[1] && !first_waits;
  assign m_axi_araddr = araddr[m_axi_arid];
  assign m_axi_arlen = arlen[m_axi_arid];
  assign m_axi_arvalid = |arvalid;
  assign arready = {m_axi_arid, !m_axi_arid} & {2{m_axi_arready}};

  always_ff @(posedge clk) first_waits <= !rst && arvalid[0] && !m_axi_arid && !m_axi_arready;
endmodule
