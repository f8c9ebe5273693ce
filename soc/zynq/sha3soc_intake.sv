// Takes a stream from pins that drive nothing but a register each. A transfer takes three cycles.
//
// An offer stands until it is taken, so it is used from the registers first, and taken afterwards.
module sha3soc_intake #(
    parameter int WIDTH = 8
) (
    input logic clk,
    input logic rst,

    input  logic [WIDTH-1:0] in_data,
    input  logic             in_valid,
    output logic             in_ready,

    output logic [WIDTH-1:0] out_data,
    output logic             out_valid,
    input  logic             out_ready
);
  logic was_valid, is_stale;

  assign out_valid = was_valid && !is_stale;

  always_ff @(posedge clk) begin
    {was_valid, out_data} <= {in_valid, in_data};
    in_ready <= !rst && out_valid && out_ready;
    is_stale <= rst || in_ready || out_valid && out_ready;
  end
endmodule
