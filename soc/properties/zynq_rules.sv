// What the fabric owes the processing system, and what it may expect of it.
`include "rule.svh"

// An AXI3 slave that takes one burst at a time.
module gp_rules #(
    parameter int MOST_CYCLES = 20  // for which the CPU waits with no handshake and no response
) (
    input logic clk,
    input logic rst,

    input logic [11:0] gp_awid, gp_arid, gp_bid, gp_rid,
    input logic [31:0] gp_awaddr, gp_araddr, gp_wdata, gp_rdata,
    input logic [ 3:0] gp_awlen, gp_arlen, gp_wstrb,
    input logic [ 1:0] gp_awsize, gp_arsize, gp_awburst, gp_arburst, gp_bresp, gp_rresp,
    input logic gp_awvalid, gp_wvalid, gp_bvalid, gp_arvalid, gp_rvalid, gp_rlast,
    input logic gp_awready, gp_wready, gp_bready, gp_arready, gp_rready
);
  stream_rules #(52, 1) aw (clk, rst, gp_awvalid, gp_awready, {gp_awid, gp_awaddr, gp_awlen, gp_awsize, gp_awburst});
  stream_rules #(52, 1) ar (clk, rst, gp_arvalid, gp_arready, {gp_arid, gp_araddr, gp_arlen, gp_arsize, gp_arburst});
  stream_rules #(36, 1) w (clk, rst, gp_wvalid, gp_wready, {gp_wstrb, gp_wdata});
  stream_rules #(14) b (clk, rst, gp_bvalid, gp_bready, {gp_bid, gp_bresp});
  stream_rules #(47) r (clk, rst, gp_rvalid, gp_rready, {gp_rid, gp_rresp, gp_rlast, gp_rdata});

  logic writing, reading, has_all_words, write_comes, read_comes, beat_moves, is_owed, is_heard;
  logic [11:0] id;
  logic [3:0] later_beats;
  logic [4:0] silent_cycles;

  assign write_comes = gp_awvalid && gp_awready;
  assign read_comes = gp_arvalid && gp_arready;
  assign beat_moves = gp_wvalid && gp_wready || gp_rvalid && gp_rready;
  assign is_owed = writing ? gp_wvalid || has_all_words : reading || gp_awvalid || gp_arvalid;
  assign is_heard = write_comes || read_comes || beat_moves || gp_bvalid || gp_rvalid;

  always_ff @(posedge clk)
    if (rst) begin
      {writing, reading, has_all_words, silent_cycles} <= '0;
    end else begin
      writing <= write_comes || writing && !(gp_bvalid && gp_bready);
      reading <= read_comes || reading && !(beat_moves && later_beats == 0);
      has_all_words <= writing && (has_all_words || beat_moves && later_beats == 0) && !(gp_bvalid && gp_bready);
      if (write_comes) {id, later_beats} <= {gp_awid, gp_awlen};
      else if (read_comes) {id, later_beats} <= {gp_arid, gp_arlen};
      else if (beat_moves && later_beats != 0) later_beats <= later_beats - 1'b1;
      silent_cycles <= is_owed && !is_heard ? silent_cycles + 1'b1 : '0;
    end

  `RULE(one_burst_at_a_time, 0, rst || 3'(writing) + 3'(reading) + 3'(write_comes) + 3'(read_comes) <= 1)
  `RULE(a_write_takes_no_word_too_many, 0, rst || !gp_wready || writing && !has_all_words)
  `RULE(a_write_is_answered_after_its_last_word, 0, rst || !gp_bvalid || has_all_words)
  `RULE(a_read_has_the_beats_that_it_asked_for, 0, rst || !gp_rvalid || reading && gp_rlast == (later_beats == 0))
  `RULE(a_response_has_the_id_of_its_request, 0, rst || (!gp_bvalid || gp_bid == id) && (!gp_rvalid || gp_rid == id))
  `RULE(every_address_is_answered_in_time, 0, rst || silent_cycles <= 5'(MOST_CYCLES))
endmodule

// It changes nothing in a stream but its timing, so the DMA's rules still hold behind it.
module outlet_rules #(
    parameter int WIDTH = 1,
    parameter bit FULL_RATE = 0
) (
    input logic clk,
    input logic rst,

    input logic [WIDTH-1:0] in_data, out_data,
    input logic in_valid, in_ready, out_valid, out_ready
);
  logic [WIDTH-1:0] oldest, newest;
  logic [1:0] held, kept;
  logic was_stalled;

  assign kept = held - 2'(out_valid && out_ready);

  always_ff @(posedge clk) begin
    held <= rst ? '0 : kept + 2'(in_valid && in_ready);
    if (in_valid && in_ready) newest <= in_data;
    if (kept == 0) oldest <= in_data;
    else if (kept != held) oldest <= newest;
    was_stalled <= out_valid && !out_ready;
  end

  `RULE(whatever_it_holds_is_on_offer, 0, rst || held <= 2 && out_valid == (held != 0))
  `RULE(the_oldest_comes_first, 0, rst || !out_valid || out_data == oldest)
  `RULE(it_is_ready_unless_it_is_held_up, 0, rst || in_ready || (FULL_RATE ? was_stalled : out_valid))
endmodule

// The fabric's reset, from configuration on. It follows its pin four cycles later.
module release_rules (
    input logic clk,
    input logic fclk_resetn,
    input logic aresetn
);
  logic [18:0] earlier = '0;  // the pin, with the last cycle in bit 0
  logic is_settled;

  always_ff @(posedge clk) earlier <= {earlier[17:0], fclk_resetn};

  assign is_settled = &earlier[18:3];

  `RULE(any_reset_lasts_16_cycles, 0, is_settled || !aresetn)
  `RULE(a_reset_then_ends, 0, !is_settled || aresetn)
endmodule

// An axi_intc of one input, as a driver sees it at the offsets of PG099.
module intc_rules (
    input logic clk,
    input logic rst,

    input logic [2:0] index,
    input logic [1:0] wdata, rdata,
    input logic write, intr, irq
);
  logic [4:0] offset;
  logic is_pending, is_enabled, is_due;
  logic [1:0] master;

  assign offset = {index, 2'b00};

  always_ff @(posedge clk) begin
    if (write)
      case (offset)
        'h08: is_enabled <= wdata[0];
        'h0C: if (wdata[0]) is_pending <= 0;
        'h10: if (wdata[0]) is_enabled <= 1;
        'h14: if (wdata[0]) is_enabled <= 0;
        'h1C: master <= wdata;
        default: ;
      endcase
    if (intr) is_pending <= 1;
    is_due <= is_pending && is_enabled && master == 3;
    if (rst) {is_pending, is_enabled, is_due, master} <= '0;
  end

  `RULE(an_interrupt_is_kept_until_acknowledged, 0, rst || offset != 'h00 || rdata == 2'(is_pending))
  `RULE(no_interrupt_is_lost, 0, rst || !is_due || irq)
  `RULE(no_interrupt_is_masked_or_made_up, 0, rst || is_due || !irq)
endmodule
