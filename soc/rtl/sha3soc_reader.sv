// Makes packets of full beats, from the input queue's entries or from a list in memory.
//
//   entry -------------.
//   fetcher -> lister -+-> dma -> packer -+-> out
//                   '----- command -------'
module sha3soc_reader (
    input logic clk,
    input logic rst,
    input logic flush,  // hold it until `bus_idle`

    input  logic [31:0] entry_word,
    input  logic [30:0] entry_length,
    input  logic        entry_dma,
    input  logic        entry_last,
    input  logic        entry_valid,
    output logic        entry_ready,

    input  logic        list_start,    // only while all is idle
    input  logic [31:2] list_address,
    input  logic [15:0] list_count,
    input  logic [31:0] list_command,
    output logic        listing,

    output logic [31:0] listed_address,
    output logic [23:0] listed_length,
    output logic        listed_store,

    output logic [63:0] out_tdata,
    output logic [ 7:0] out_tkeep,
    output logic        out_tlast,
    output logic        out_tvalid,
    input  logic        out_tready,

    output logic        m_axi_arid,
    output logic [31:0] m_axi_araddr,
    output logic [ 3:0] m_axi_arlen,
    output logic        m_axi_arvalid,
    input  logic        m_axi_arready,
    input  logic        m_axi_rid,
    input  logic [63:0] m_axi_rdata,
    input  logic [ 1:0] m_axi_rresp,
    input  logic        m_axi_rlast,
    input  logic        m_axi_rvalid,
    output logic        m_axi_rready,

    output logic busy,
    output logic holds_bytes,
    output logic bus_idle,
    output logic bus_error,
    output logic bad_length
);
  localparam bit DMA = 0, FETCHER = 1;  // their IDs
  localparam int MORE = 19;  // the bit of a command that promises another packet
  localparam logic [1:0] SLVERR = 2'b10, DECERR = 2'b11;

  logic [1:0][31:0] araddr;
  logic [1:0][3:0] arlen;
  logic [1:0] arvalid, arready, is_idle;

  assign m_axi_rready = 1'b1;  // each reader asks only for what it has room for
  assign bus_idle = &is_idle;
  assign bus_error = m_axi_rvalid && (m_axi_rresp == SLVERR || m_axi_rresp == DECERR);

  sha3soc_arbiter arbiter (.*);

  // The list

  logic [31:0] word, length, command_high, command_low;
  logic word_valid, word_ready, lister_busy, listed_entry;
  logic command_is_last, command_valid, command_ready;

  assign listed_length = length[23:0];
  assign bad_length = listed_entry && length[31];

  sha3soc_fetcher fetcher (
      .flush        (flush || !lister_busy),
      .start        (list_start),
      .address      (list_address),
      .count        (list_count),
      .m_axi_araddr (araddr[FETCHER]),
      .m_axi_arlen  (arlen[FETCHER]),
      .m_axi_arvalid(arvalid[FETCHER]),
      .m_axi_arready(arready[FETCHER]),
      .m_axi_rvalid (m_axi_rvalid && m_axi_rid == FETCHER),
      .bus_idle     (is_idle[FETCHER]),
      .*
  );

  sha3soc_lister lister (
      .start      (list_start),
      .count      (list_count),
      .address    (listed_address),
      .entry_valid(listed_entry),
      .store_valid(listed_store),
      .busy       (lister_busy),
      .*
  );

  // The bytes

  logic [63:0] chunk_data, packed_data;
  logic [7:0] packed_keep;
  logic [3:0] chunk_count;
  logic [2:0] chunk_start;
  logic chunk_last, chunk_valid, chunk_ready, dma_busy;
  logic packed_last, packed_valid, packed_ready;

  typedef struct packed {
    logic [31:0] word;
    logic [30:0] length;
    logic        dma;
    logic        last;
  } entry_t;

  entry_t queued, listed, next;
  logic next_valid, next_ready;

  assign queued = '{entry_word, entry_length, entry_dma, entry_last};
  assign listed = '{listed_address, length[30:0], 1'b1, 1'b1};

  // The DMA needs all of its first cycle to add an entry's length to its address.
  sha3soc_stage #(
      .WIDTH($bits(entry_t))
  ) entry (
      .rst      (flush),
      .in_data  (listing ? listed : queued),
      .in_valid (listed_entry || entry_valid),
      .in_ready (entry_ready),
      .out_data (next),
      .out_valid(next_valid),
      .out_ready(next_ready),
      .*
  );

  sha3soc_dma dma (
      .entry_word   (next.word),
      .entry_length (next.length),
      .entry_dma    (next.dma),
      .entry_last   (next.last),
      .entry_valid  (next_valid),
      .entry_ready  (next_ready),
      .m_axi_araddr (araddr[DMA]),
      .m_axi_arlen  (arlen[DMA]),
      .m_axi_arvalid(arvalid[DMA]),
      .m_axi_arready(arready[DMA]),
      .m_axi_rvalid (m_axi_rvalid && m_axi_rid == DMA),
      .m_axi_rready (),
      .busy         (dma_busy),
      .bus_idle     (is_idle[DMA]),
      .*
  );

  sha3soc_packer packer (
      .rst       (flush),
      .out_tdata (packed_data),
      .out_tkeep (packed_keep),
      .out_tlast (packed_last),
      .out_tvalid(packed_valid),
      .out_tready(packed_ready),
      .*
  );

  // A listed message's command goes before its bytes.

  logic command_is_due, is_last_packet, packet_sent;

  always_comb begin
    command_low = list_command;
    command_low[MORE] &= !command_is_last;
  end

  assign command_ready = command_is_due && out_tready;
  assign packed_ready = !command_is_due && out_tready;
  assign packet_sent = packed_valid && packed_ready && packed_last;
  assign busy = listing || next_valid || dma_busy || packed_valid;
  assign {out_tdata, out_tkeep, out_tlast, out_tvalid} = command_is_due
      ? {command_high, command_low, 8'hFF, 1'b0, command_valid}
      : {packed_data, packed_keep, packed_last, packed_valid};

  always_ff @(posedge clk)
    if (rst || flush) begin
      {listing, command_is_due} <= '0;
    end else if (list_start || packet_sent) begin
      {listing, command_is_due} <= {2{list_start || listing && !is_last_packet}};
    end else if (command_valid && command_ready) begin
      command_is_due <= 1'b0;
      is_last_packet <= command_is_last;
    end
endmodule
