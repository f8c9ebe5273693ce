// Reads a list from memory, and hands it on in 32-bit words.
//
// One burst is in flight at a time. It stays within 64 aligned bytes, and is asked for only when the
// FIFO has room for all of it.
module sha3soc_fetcher (
    input logic clk,
    input logic rst,
    input logic flush,  // hold it until `bus_idle`, and between lists

    input logic        start,
    input logic [31:2] address,
    input logic [15:0] count,    // of messages, each with four words

    output logic [31:0] word,
    output logic        word_valid,
    input  logic        word_ready,

    output logic [31:0] m_axi_araddr,
    output logic [ 3:0] m_axi_arlen,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    input  logic [63:0] m_axi_rdata,
    input  logic        m_axi_rlast,
    input  logic        m_axi_rvalid,

    output logic bus_idle
);
  logic [31:3] next_beat;
  logic [16:0] beats_left;
  logic [4:0] level;
  logic [3:0] beats_to_edge;
  logic [1:0][31:0] beat;
  logic has_more, is_last, asks, half;

  assign beats_to_edge = 4'd8 - 4'(next_beat[5:3]);
  assign is_last = beats_left[16:4] == 0 && beats_left[3:0] <= beats_to_edge;
  assign asks = has_more && bus_idle && level < 8 && !flush;
  assign m_axi_araddr = {next_beat, 3'b000};
  assign word = beat[half];

  always_ff @(posedge clk)
    if (start && bus_idle) begin
      next_beat  <= address[31:3];
      beats_left <= {count, address[2]};
    end else if (m_axi_rvalid && m_axi_rlast) begin
      next_beat  <= {next_beat[31:6] + 1'b1, 3'b000};
      beats_left <= beats_left - 17'(beats_to_edge);
    end

  always_ff @(posedge clk)
    if (rst) begin
      {has_more, m_axi_arvalid} <= '0;
      bus_idle <= 1'b1;
    end else begin
      has_more <= start && bus_idle || has_more && !flush && !(asks && is_last);
      m_axi_arvalid <= asks && !start || m_axi_arvalid && !m_axi_arready;
      bus_idle <= bus_idle ? !asks || start : m_axi_rvalid && m_axi_rlast;
      if (bus_idle) m_axi_arlen <= (is_last ? beats_left[3:0] : beats_to_edge) - 1'b1;
    end

  always_ff @(posedge clk)
    if (start) half <= address[2];
    else if (word_valid && word_ready) half <= !half;

  sha3soc_fifo #(
      .WIDTH(64),
      .DEPTH(16)
  ) beats (
      .in_data  (m_axi_rdata),
      .in_valid (m_axi_rvalid),
      .in_ready (),
      .out_data (beat),
      .out_valid(word_valid),
      .out_ready(word_ready && half),
      .*
  );
endmodule
