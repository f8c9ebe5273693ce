// Joins one slot to the SoC's two streams and to the soft reset. The input's data goes to every
// slot, so only its handshake is switched.
module sha3soc_switch #(
    parameter int SLOTS = 2,
    parameter logic [SLOTS-1:0] NARROW = '0  // the slots with 16-bit streams
) (
    input  logic       clk,
    input  logic [7:0] select,
    input  logic       reset_selected,
    input  logic       reset_every,
    output logic       narrow,

    input  logic src_tvalid,
    output logic src_tready,
    input  logic src_has_next,

    output logic [63:0] dst_tdata,
    output logic [ 7:0] dst_tkeep,
    output logic        dst_tlast,
    output logic        dst_moves,
    input  logic        dst_has_room,  // for two more beats

    output logic [SLOTS-1:0]       slot_rst_n,
    output logic [SLOTS-1:0]       slot_src_tvalid,
    input  logic [SLOTS-1:0]       slot_src_tready,
    input  logic [SLOTS-1:0][63:0] slot_dst_tdata,
    input  logic [SLOTS-1:0][ 7:0] slot_dst_tkeep,
    input  logic [SLOTS-1:0]       slot_dst_tlast,
    input  logic [SLOTS-1:0]       slot_dst_tvalid,
    output logic [SLOTS-1:0]       slot_dst_tready
);
  typedef logic [SLOTS > 1 ? $clog2(SLOTS) - 1 : 0:0] index_t;

  logic [SLOTS-1:0] selected;  // one-hot, or zero for an empty slot
  index_t index;  // chooses the data, so that the handshakes' signal has few loads

  always_ff @(posedge clk) begin
    selected <= SLOTS'(1) << select;
    index <= select < 8'(SLOTS) ? index_t'(select) : '0;
    slot_rst_n <= ~({SLOTS{reset_every}} | {SLOTS{reset_selected}} & selected);
    // A stall may have to reach thousands of flip-flops, so it starts at a register.
    slot_dst_tready <= selected & {SLOTS{dst_has_room}};
  end

  // Each core has a copy of `src_tvalid`, which can lie beside it.
  always_ff @(posedge clk)
    if (reset_selected) slot_src_tvalid <= '0;
    else if (!src_tvalid || src_tready) slot_src_tvalid <= selected & {SLOTS{src_has_next}};

  assign narrow = |(selected & NARROW);
  assign src_tready = |(selected & slot_src_tready);
  assign dst_moves = |(slot_dst_tvalid & slot_dst_tready);
  assign dst_tlast = slot_dst_tlast[index];
  assign dst_tdata = slot_dst_tdata[index];
  assign dst_tkeep = slot_dst_tkeep[index];
endmodule
