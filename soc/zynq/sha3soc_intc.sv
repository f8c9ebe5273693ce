// The registers of AMD's axi_intc (PG099) that PYNQ uses, for one input that is active when high.
module sha3soc_intc (
    input logic clk,
    input logic rst,

    input  logic [2:0] index,
    input  logic       write,
    input  logic [1:0] wdata,
    output logic [1:0] rdata,

    input  logic intr,
    output logic irq
);
  localparam logic [2:0] ISR = 0, IPR = 1, IER = 2, IAR = 3, SIE = 4, CIE = 5, MER = 7;

  logic status, enabled;
  logic [1:0] master;  // the enables of the input and of the output

  always_ff @(posedge clk)
    if (rst) begin
      {status, enabled, master, irq} <= '0;
    end else begin
      status <= intr || status && !(write && index == IAR && wdata[0]);
      irq <= &master && status && enabled;
      if (write && index == IER) enabled <= wdata[0];
      if (write && (index == SIE || index == CIE) && wdata[0]) enabled <= index == SIE;
      if (write && index == MER) master <= wdata;
    end

  always_comb
    case (index)
      ISR: rdata = 2'(status);
      IPR: rdata = 2'(status && enabled);
      IER: rdata = 2'(enabled);
      MER: rdata = master;
      default: rdata = '0;
    endcase
endmodule
