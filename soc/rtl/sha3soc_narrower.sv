// The register in front of the cores. For a 16-bit core it hands each beat over in four parts, in
// the low lanes; such a core ignores TKEEP, so parts without a byte are left out.
module sha3soc_narrower (
    input logic clk,
    input logic rst,
    input logic narrow,

    input  logic [63:0] in_tdata,
    input  logic [ 7:0] in_tkeep,
    input  logic        in_tlast,
    input  logic        in_tvalid,
    output logic        in_tready,

    output logic [63:0] out_tdata,
    output logic [ 7:0] out_tkeep,
    output logic        out_tlast,
    output logic        out_tvalid,
    input  logic        out_tready,
    output logic        has_next    // `out_tvalid`, once the beat on offer has gone
);
  logic ends_packet, more_parts, has_a_part, next_ends_packet, next_has_more;

  assign has_a_part = in_tvalid && (in_tkeep[0] || !narrow);
  assign has_next = more_parts || has_a_part;
  assign in_tready = !out_tvalid || out_tready && !more_parts;
  assign next_ends_packet = more_parts ? ends_packet : has_a_part && in_tlast;
  assign next_has_more = more_parts ? out_tkeep[4] : has_a_part && narrow && in_tkeep[2];

  always_ff @(posedge clk)
    if (rst) begin
      {out_tvalid, out_tlast, ends_packet, more_parts, out_tkeep, out_tdata} <= '0;
    end else if (!out_tvalid || out_tready) begin
      // The core's TREADY comes late in the cycle, so it is only the registers' enable.
      out_tvalid  <= has_next;
      out_tdata   <= more_parts ? out_tdata >> 16 : in_tdata & {64{has_a_part}};
      out_tkeep   <= more_parts ? out_tkeep >> 2 : in_tkeep & {8{has_a_part}};
      out_tlast   <= next_ends_packet && !next_has_more;
      ends_packet <= next_ends_packet;
      more_parts  <= next_has_more;
    end
endmodule
