// What the DMA owes an HP port or the ACP, and what it may expect of them.
`include "rule.svh"

// Either address channel. `answered` ends the oldest burst.
module burst_rules (
    input logic clk,
    input logic rst,
    input logic flush,
    input logic bus_idle,

    input logic [31:0] address,
    input logic [ 3:0] length,
    input logic        valid,
    input logic        ready,
    input logic        answered,

    output logic [4:0] open_bursts
);
  logic was_draining = 0;

  stream_rules #(36) requests (clk, rst, valid, ready, {address, length});

  always_ff @(posedge clk) begin
    open_bursts  <= rst ? '0 : open_bursts + 5'(valid && ready) - 5'(answered);
    was_draining <= flush && !bus_idle && !rst;
  end

  `RULE(a_flush_lasts_until_the_bus_is_idle, 1, !was_draining || flush)
  `RULE(only_an_open_burst_is_answered, 1, !answered || open_bursts != 0)
  `RULE(a_burst_is_aligned, 0, rst || !valid || address[2:0] == 0)
  `RULE(a_burst_stays_in_its_line, 0, rst || !valid || 5'(address[6:3]) + 5'(length) < 16)
  `RULE(idle_means_that_no_burst_is_open, 0, rst || !bus_idle || !valid && open_bursts == 0)
endmodule

module dma_read_rules (
    input logic clk,
    input logic rst,
    input logic flush,
    input logic bus_idle,

    input logic [31:0] m_axi_araddr,
    input logic [ 3:0] m_axi_arlen,
    input logic m_axi_arvalid, m_axi_arready, m_axi_rvalid, m_axi_rready, m_axi_rlast
);
  logic [4:0] open_bursts;
  logic [3:0] beats;

  burst_rules ar (
      .address (m_axi_araddr),
      .length  (m_axi_arlen),
      .valid   (m_axi_arvalid),
      .ready   (m_axi_arready),
      .answered(m_axi_rvalid && m_axi_rlast),
      .*
  );

  always_ff @(posedge clk)
    if (rst || m_axi_rvalid) beats <= rst || m_axi_rlast ? '0 : beats + 1'b1;

  `RULE(data_comes_only_when_asked_for, 1, !m_axi_rvalid || open_bursts != 0)
  `RULE(a_burst_has_at_most_16_beats, 1, !m_axi_rvalid || m_axi_rlast || beats != 15)
  `RULE(memory_never_waits_for_the_dma, 0, rst || !m_axi_rvalid || m_axi_rready)
endmodule

module dma_write_rules (
    input logic clk,
    input logic rst,
    input logic flush,
    input logic bus_idle,

    input logic [31:0] m_axi_awaddr,
    input logic [ 3:0] m_axi_awlen,
    input logic [63:0] m_axi_wdata,
    input logic [ 7:0] m_axi_wstrb,
    input logic m_axi_awvalid, m_axi_wvalid, m_axi_wlast, m_axi_bvalid,
    input logic m_axi_awready, m_axi_wready, m_axi_bready
);
  logic [4:0] open_bursts, sent_bursts;
  logic [3:0] beats;
  logic beat_sent;

  burst_rules aw (
      .address (m_axi_awaddr),
      .length  (m_axi_awlen),
      .valid   (m_axi_awvalid),
      .ready   (m_axi_awready),
      .answered(m_axi_bvalid),
      .*
  );
  stream_rules #(73) w (clk, rst, m_axi_wvalid, m_axi_wready, {m_axi_wdata, m_axi_wstrb, m_axi_wlast});

  // Data may come before its address, so the lengths are compared whenever the two are level.
  logic [8:0] beats_ahead;
  logic [4:0] bursts_ahead;

  assign beat_sent = m_axi_wvalid && m_axi_wready;

  always_ff @(posedge clk)
    if (rst) begin
      {sent_bursts, beats, beats_ahead, bursts_ahead} <= '0;
    end else begin
      sent_bursts <= sent_bursts + 5'(beat_sent && m_axi_wlast) - 5'(m_axi_bvalid);
      bursts_ahead <= bursts_ahead + 5'(beat_sent && m_axi_wlast) - 5'(m_axi_awvalid && m_axi_awready);
      beats_ahead <= beats_ahead + 9'(beat_sent) - (m_axi_awvalid && m_axi_awready ? 9'(m_axi_awlen) + 1'b1 : '0);
      if (beat_sent) beats <= m_axi_wlast ? '0 : beats + 1'b1;
    end

  `RULE(a_response_follows_its_data, 1, !m_axi_bvalid || sent_bursts != 0)
  `RULE(a_response_never_waits, 0, m_axi_bready)
  `RULE(a_burst_has_no_gap, 0, rst || beats == 0 || m_axi_wvalid)
  `RULE(a_burst_has_the_beats_that_it_announced, 0, rst || bursts_ahead != 0 || beats_ahead == 9'(beats))
endmodule

// The writer starts a store only when the one before has left these two modules.
module cutter_rules (
    input logic start, chunk_valid
);
  `RULE(a_store_waits_for_the_last_chunk, 1, !start || !chunk_valid)
endmodule

module store_rules (
    input logic start, filling, word_tvalid
);
  `RULE(a_store_waits_for_the_last_word, 1, !start || !filling)
  `RULE(a_word_belongs_to_a_store, 1, !word_tvalid || filling)
endmodule

module list_rules (
    input logic        start,
    input logic [15:0] count
);
  `RULE(a_list_is_not_empty, 1, !start || count != 0)
endmodule
