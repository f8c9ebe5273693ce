// The way of a message from the input queue to a core, and of its reply back:
//
//   reader -> beats -> narrower -> slots (switch, cores) -> replies -+-> collector -> reply
//                                                                    '-> writer -> memory
module sha3soc_datapath (
    input logic clk,
    input logic rst,
    input logic flush,
    input logic resetting,
    input logic reset_every,

    input  logic [31:0] entry_word,
    input  logic [30:0] entry_length,
    input  logic        entry_dma,
    input  logic        entry_last,
    input  logic        entry_valid,
    output logic        entry_ready,

    input  logic        list_start,
    input  logic [31:2] list_address,
    input  logic [15:0] list_count,
    input  logic [31:0] list_command,
    output logic        listing,

    input  logic [31:0] store_address,
    input  logic [30:0] store_length,
    input  logic        store_last,
    input  logic        store_valid,
    output logic        store_ready,
    output logic [ 7:0] stores,

    output logic [31:0] reply_tdata,
    output logic        reply_tlast,
    output logic        reply_tvalid,
    input  logic        reply_tready,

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
    output logic [31:0] m_axi_awaddr,
    output logic [ 3:0] m_axi_awlen,
    output logic        m_axi_awvalid,
    input  logic        m_axi_awready,
    output logic [63:0] m_axi_wdata,
    output logic [ 7:0] m_axi_wstrb,
    output logic        m_axi_wlast,
    output logic        m_axi_wvalid,
    input  logic        m_axi_wready,
    input  logic [ 1:0] m_axi_bresp,
    input  logic        m_axi_bvalid,
    output logic        m_axi_bready,

    input  logic [ 7:0] select,
    output logic [ 7:0] slots,
    input  logic [ 8:0] directory_address,
    output logic [31:0] directory_word,

    output logic beat_moved,
    output logic input_busy,
    output logic output_busy,
    output logic holds_bytes,
    output logic bus_idle,
    output logic bus_error,
    output logic bad_length,
    output logic error_beat
);
  typedef struct packed {
    logic [63:0] data;
    logic [7:0]  keep;
    logic        last;
  } beat_t;

  logic [63:0] src_tdata, dst_tdata;
  logic [31:0] listed_address;
  logic [23:0] listed_length;
  logic [7:0] src_tkeep, dst_tkeep;
  logic [3:0] reply_beats;
  logic src_tlast, src_tvalid, src_tready, src_has_next;
  logic dst_tlast, dst_moves;
  beat_t full_beat, next_beat, reply_beat;
  logic full_valid, full_ready, next_valid, next_ready, reply_valid;
  logic reader_busy, writer_busy, listed_store, narrow;
  logic reads_idle, read_error, writes_idle, write_error, long_message, misfit;
  logic to_memory, collector_ready, collector_error, writer_ready, writer_error;

  assign input_busy = reader_busy || next_valid || src_tvalid;
  assign output_busy = listing || writer_busy;
  assign bus_idle = reads_idle && writes_idle;
  assign bus_error = read_error || write_error;
  assign bad_length = long_message || misfit;
  assign error_beat = collector_error || writer_error;

  always_ff @(posedge clk) beat_moved <= full_valid && full_ready || dst_moves;

  sha3soc_reader reader (
      .out_tdata (full_beat.data),
      .out_tkeep (full_beat.keep),
      .out_tlast (full_beat.last),
      .out_tvalid(full_valid),
      .out_tready(full_ready),
      .busy      (reader_busy),
      .bus_idle  (reads_idle),
      .bus_error (read_error),
      .bad_length(long_message),
      .*
  );

  // A core's TREADY comes late in the cycle; it goes no further than this.
  sha3soc_fifo #(
      .WIDTH($bits(beat_t)),
      .DEPTH(4)
  ) beats (
      .in_data  (full_beat),
      .in_valid (full_valid),
      .in_ready (full_ready),
      .out_data (next_beat),
      .out_valid(next_valid),
      .out_ready(next_ready),
      .level    (),
      .*
  );

  // An error alone does not reset it: a beat on offer to a running core may not be withdrawn.
  sha3soc_narrower narrower (
      .rst       (resetting),
      .in_tdata  (next_beat.data),
      .in_tkeep  (next_beat.keep),
      .in_tlast  (next_beat.last),
      .in_tvalid (next_valid),
      .in_tready (next_ready),
      .out_tdata (src_tdata),
      .out_tkeep (src_tkeep),
      .out_tlast (src_tlast),
      .out_tvalid(src_tvalid),
      .out_tready(src_tready),
      .has_next  (src_has_next),
      .*
  );

  sha3soc_slots cores (
      .reset_selected(resetting),
      .dst_has_room  (reply_beats < 4),
      .*
  );

  sha3soc_fifo #(
      .WIDTH($bits(beat_t)),
      .DEPTH(8)
  ) replies (
      .flush    (resetting),
      .in_data  ({dst_tdata, dst_tkeep, dst_tlast}),
      .in_valid (dst_moves),
      .in_ready (),
      .out_data (reply_beat),
      .out_valid(reply_valid),
      .out_ready(to_memory ? writer_ready : collector_ready),
      .level    (reply_beats),
      .*
  );

  sha3soc_collector collector (
      .rst       (resetting),
      .in_tdata  (reply_beat.data),
      .in_tkeep  (reply_beat.keep),
      .in_tlast  (reply_beat.last),
      .in_tvalid (reply_valid && !to_memory),
      .in_tready (collector_ready),
      .out_tdata (reply_tdata),
      .out_tlast (reply_tlast),
      .out_tvalid(reply_tvalid),
      .out_tready(reply_tready),
      .error_beat(collector_error),
      .*
  );

  sha3soc_writer writer (
      .store_address(listed_store ? listed_address : store_address),
      .store_length (listed_store ? 31'(listed_length) : store_length),
      .store_last   (listed_store || store_last),
      .store_valid  (listed_store || store_valid),
      .in_tdata     (reply_beat.data),
      .in_tkeep     (reply_beat.keep),
      .in_tlast     (reply_beat.last),
      .in_tvalid    (reply_valid && to_memory),
      .in_tready    (writer_ready),
      .wants_reply  (to_memory),
      .busy         (writer_busy),
      .bus_idle     (writes_idle),
      .bus_error    (write_error),
      .bad_length   (misfit),
      .error_beat   (writer_error),
      .*
  );
endmodule
