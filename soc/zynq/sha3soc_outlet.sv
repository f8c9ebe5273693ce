// Drives a stream's pins from registers. While it is empty it follows its input, so it is wiped a
// clock after its source.
module sha3soc_outlet #(
    parameter int WIDTH = 8,
    // A transfer in every cycle, and not in every other. `out_ready` then reaches each register.
    parameter bit FULL_RATE = 0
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
  if (FULL_RATE) begin : with_spare
    logic [WIDTH-1:0] spare;  // what came in the cycle in which the output stalled
    logic moves;

    assign moves = out_ready || !out_valid;

    always_ff @(posedge clk) begin
      if (in_ready) spare <= in_data;
      if (moves) out_data <= in_ready ? in_data : spare;
      out_valid <= !rst && (in_valid || !in_ready || !moves);
      in_ready  <= rst || moves || in_ready && !in_valid;
    end
  end else begin : alone
    assign in_ready = !out_valid;

    always_ff @(posedge clk) begin
      if (in_ready) out_data <= in_data;
      out_valid <= !rst && (out_valid ? !out_ready : in_valid);
    end
  end
endmodule
