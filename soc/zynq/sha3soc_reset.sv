// The fabric's reset: from configuration, or from FCLK_RESET0_N, until 16 cycles after its end.
module sha3soc_reset (
    input  logic clk,
    input  logic fclk_resetn,  // not synchronous to any clock
    output logic aresetn
);
  logic [1:0] synchroniser = '0;
  logic [4:0] cycles = '0;
  logic released = 1'b0;  // a register of its own, since it reaches the whole fabric

  assign aresetn = released;

  always_ff @(posedge clk) begin
    synchroniser <= {synchroniser[0], fclk_resetn};
    cycles <= synchroniser[1] ? cycles + 5'(!cycles[4]) : '0;
    released <= cycles[4];
  end
endmodule
