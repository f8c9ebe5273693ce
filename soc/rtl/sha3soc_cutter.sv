// Cuts one store's bytes out of a reply, as a packet of chunks for the packer.
//
// The first chunk is `lead` bytes of filler, so that every byte is packed into its address's lane.
module sha3soc_cutter (
    input logic clk,
    input logic rst,

    input logic        start,   // only after the last chunk of the store before has been taken
    input logic [ 2:0] lead,
    input logic [30:0] length,  // at least 1
    input logic        last,

    input  logic [63:0] beat_data,
    input  logic [ 3:0] beat_count,
    input  logic        beat_last,
    input  logic        beat_valid,
    output logic        beat_ready,

    output logic [63:0] chunk_data,
    output logic [ 2:0] chunk_start,
    output logic [ 3:0] chunk_count,
    output logic        chunk_last,
    output logic        chunk_valid,
    input  logic        chunk_ready,

    output logic misfit  // the reply ends and its last store does not, or the other way round
);
  logic [31:0] stop;  // where the store ends, counted from this beat's first byte
  logic [2:0] used;  // bytes of this beat that earlier stores took
  logic was_started, cutting, is_last_store, step, was_far, is_near, ends_store, ends_beat;

  // A beat has at most 8 bytes, so the high bits can be tested a cycle ahead.
  always_ff @(posedge clk) {was_far, was_started} <= {stop[31:5] != 0, start && !rst};

  assign is_near = !was_far && !stop[4];
  assign ends_store = is_near && stop[3:0] <= beat_count;
  assign ends_beat = !is_near || stop[3:0] >= beat_count;
  assign step = cutting && beat_valid && (chunk_ready || !chunk_valid);
  assign beat_ready = step && ends_beat;
  assign misfit = step && (ends_beat && beat_last) != (ends_store && is_last_store);

  always_ff @(posedge clk)
    if (rst) begin
      cutting <= 1'b0;
      used <= '0;
    end else if (start) begin
      stop <= 32'(length) + 32'(used);
      is_last_store <= last;
    end else if (was_started) begin
      cutting <= 1'b1;
    end else if (step) begin
      cutting <= !ends_store;
      stop <= stop - 32'(beat_count);
      used <= ends_beat ? '0 : stop[2:0];
    end

  always_ff @(posedge clk)
    if (rst || chunk_ready && !step) chunk_data <= '0;
    else if (step) chunk_data <= beat_data;

  always_ff @(posedge clk)
    if (rst) begin
      chunk_valid <= 1'b0;
    end else if (start || step) begin
      chunk_valid <= 1'b1;
      chunk_start <= used;
      chunk_count <= start ? 4'(lead) : (ends_store ? stop[3:0] : beat_count) - 4'(used);
      chunk_last  <= step && ends_store;
    end else if (chunk_ready) begin
      chunk_valid <= 1'b0;
    end
endmodule
