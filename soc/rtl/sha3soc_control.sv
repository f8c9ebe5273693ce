// The SoC as the CPU sees it: gives the generated register block its meaning, and holds the input
// queue and the output FIFO behind it. Every access is answered at once, so the bus cannot hang.
module sha3soc_control
  import sha3soc_regs_pkg::*;
#(
    parameter bit COHERENT = 0,  // the DMA's port, for the driver to read
    parameter int DEPTH = 64  // of the queue and of the output FIFO
) (
    input logic clk,
    input logic rst,

    input  logic [ 9:0] s_axil_awaddr,
    input  logic [ 2:0] s_axil_awprot,
    input  logic        s_axil_awvalid,
    output logic        s_axil_awready,
    input  logic [31:0] s_axil_wdata,
    input  logic [ 3:0] s_axil_wstrb,
    input  logic        s_axil_wvalid,
    output logic        s_axil_wready,
    output logic [ 1:0] s_axil_bresp,
    output logic        s_axil_bvalid,
    input  logic        s_axil_bready,
    input  logic [ 9:0] s_axil_araddr,
    input  logic [ 2:0] s_axil_arprot,
    input  logic        s_axil_arvalid,
    output logic        s_axil_arready,
    output logic [31:0] s_axil_rdata,
    output logic [ 1:0] s_axil_rresp,
    output logic        s_axil_rvalid,
    input  logic        s_axil_rready,
    output logic        irq,

    output logic [31:0] entry_word,
    output logic [30:0] entry_length,
    output logic        entry_dma,
    output logic        entry_last,
    output logic        entry_valid,
    input  logic        entry_ready,

    output logic [31:0] store_address,
    output logic [30:0] store_length,
    output logic        store_last,
    output logic        store_valid,    // for one cycle, whether it is taken or not
    input  logic        store_ready,
    input  logic [ 7:0] stores,

    output logic        list_start,
    output logic [31:2] list_address,
    output logic [15:0] list_count,
    output logic [31:0] list_command,
    input  logic        listing,

    input  logic [31:0] reply_tdata,
    input  logic        reply_tlast,
    input  logic        reply_tvalid,
    output logic        reply_tready,

    output logic [ 7:0] select,
    input  logic [ 7:0] slots,
    output logic [ 8:0] directory_address,
    input  logic [31:0] directory_word,

    input  logic beat_moved,
    input  logic input_busy,   // something is between the queue and the core
    input  logic output_busy,  // a store is not yet confirmed
    input  logic holds_bytes,  // some bytes wait for a full beat
    input  logic bus_idle,
    input  logic bus_error,
    input  logic error_beat,
    input  logic bad_length,
    output logic resetting,
    output logic reset_every,
    output logic flush
);
  typedef logic [$clog2(DEPTH):0] level_t;
  typedef struct packed {
    logic [31:0] word;
    logic [30:0] length;
    logic        dma;
    logic        last;
  } entry_t;

  sha3soc__in_t  hwif_in;
  sha3soc__out_t hwif_out;

  sha3soc_regs regs (
      .rst_n(!rst),
      .*
  );

  // The input queue

  entry_t written, newest;
  level_t queued;
  logic is_written, enqueue, queue_has_room;

  always_comb begin
    is_written = hwif_out.DMA_LENGTH.req;
    written = '0;
    if (is_written)
      written = '{
          word: hwif_out.DMA_ADDRESS.address.value,
          length: hwif_out.DMA_LENGTH.wr_data.length,
          dma: 1'b1,
          last: hwif_out.DMA_LENGTH.wr_data.last
      };
    for (int n = 0; n <= 4; n++) begin
      if (hwif_out.PUSH[n].req) written = '{hwif_out.PUSH[n].wr_data, 31'(n), 1'b0, 1'b0};
      if (hwif_out.PUSH_LAST[n].req) written = '{hwif_out.PUSH_LAST[n].wr_data, 31'(n), 1'b0, 1'b1};
      is_written |= hwif_out.PUSH[n].req || hwif_out.PUSH_LAST[n].req;
    end
  end

  // An entry or a store is queued in the cycle of the write's response.
  always_ff @(posedge clk) {enqueue, newest} <= {is_written && !rst, written};

  sha3soc_fifo #(
      .WIDTH($bits(entry_t)),
      .DEPTH(DEPTH)
  ) queue (
      .in_data  (newest),
      .in_valid (enqueue),
      .in_ready (queue_has_room),
      .out_data ({entry_word, entry_length, entry_dma, entry_last}),
      .out_valid(entry_valid),
      .out_ready(entry_ready),
      .level    (queued),
      .*
  );

  // The output FIFO

  logic [31:0] word;
  logic pop, word_ends_reply, has_word, reply_came, reply_went;
  level_t words, replies;

  assign pop = hwif_out.POP.req;
  assign reply_came = reply_tvalid && reply_tready && reply_tlast;
  assign reply_went = pop && has_word && word_ends_reply;

  sha3soc_fifo #(
      .WIDTH(1 + 32),
      .DEPTH(DEPTH)
  ) output_fifo (
      .flush    (resetting),
      .in_data  ({reply_tlast, reply_tdata}),
      .in_valid (reply_tvalid),
      .in_ready (reply_tready),
      .out_data ({word_ends_reply, word}),
      .out_valid(has_word),
      .out_ready(pop),
      .level    (words),
      .*
  );

  always_ff @(posedge clk)
    if (resetting) replies <= '0;
    else if (reply_came != reply_went) replies <= reply_came ? replies + 1'b1 : replies - 1'b1;

  // Stores

  assign store_address = hwif_out.STORE_ADDRESS.address.value;

  always_ff @(posedge clk)
    if (rst || !hwif_out.STORE_LENGTH.req) begin
      {store_valid, store_length, store_last} <= '0;
    end else begin
      store_valid  <= 1'b1;
      store_length <= hwif_out.STORE_LENGTH.wr_data.length;
      store_last   <= hwif_out.STORE_LENGTH.wr_data.last;
    end

  // Lists

  logic [31:0] beats;
  logic list_written, is_idle;

  assign list_address = hwif_out.LIST_ADDRESS.address.value;
  assign list_count = hwif_out.LIST_COUNT.messages.value;
  assign list_command = hwif_out.LIST_COMMAND.word.value;
  assign list_start = list_written && is_idle;

  always_ff @(posedge clk) begin
    list_written <= hwif_out.LIST_ADDRESS.address.swmod && !rst;
    is_idle <= list_count != 0 && !(enqueue || store_valid || list_written || flush)
        && !(entry_valid || input_busy || output_busy || holds_bytes);
    beats <= rst ? '0 : beats + 32'(beat_moved);
  end

  // Errors and the soft reset

  logic overflow_flag, underflow_flag, framing_flag, bus_flag, bad_select_flag, bad_length_flag;
  logic error, drained, has_had_store, stored;
  logic [7:0] previous_select;

  assign select  = hwif_out.SELECT.slot.value;
  assign drained = !flush && !error && !entry_valid && !input_busy;
  assign stored  = !flush && !error && has_had_store && !output_busy;

  always_ff @(posedge clk) has_had_store <= !flush && (has_had_store || store_valid || listing);

  always_ff @(posedge clk) previous_select <= rst ? '0 : select;

  sha3soc_supervisor #(
      .WIPE_CYCLES(DEPTH)
  ) supervisor (
      .start_every(hwif_out.RESET.every.value),
      .start_selected(hwif_out.RESET.selected.value),
      .enqueue(enqueue || store_valid || list_written),
      .overflow(enqueue && !queue_has_room || (store_valid || listing) && !store_ready ||
                list_written && !is_idle || listing && (enqueue || store_valid)),
      .underflow(pop && !has_word),
      .bad_select(select != previous_select && (!drained || holds_bytes) ||
                  (enqueue || list_written) && select >= slots),
      .*
  );

  // Status and interrupt

  logic reply, half_full, half_free;
  logic [31:0] cycles;
  level_t free;

  assign free = resetting ? '0 : level_t'(DEPTH) - queued;
  assign reply = replies != 0;
  assign half_full = words >= level_t'(DEPTH / 2);
  assign half_free = free >= level_t'(DEPTH / 2);

  always_ff @(posedge clk) begin
    cycles <= rst ? '0 : cycles + 1;
    irq <= hwif_out.IRQ_ENABLE.reply.value && reply
        || hwif_out.IRQ_ENABLE.half_full.value && half_full
        || hwif_out.IRQ_ENABLE.half_free.value && half_free
        || hwif_out.IRQ_ENABLE.drained.value && drained
        || hwif_out.IRQ_ENABLE.error.value && error
        || hwif_out.IRQ_ENABLE.stored.value && stored;
  end

  // The directory answers a cycle later, which keeps its table off the path of every other read.
  logic reads_directory;

  always_ff @(posedge clk) begin
    directory_address <= hwif_out.DIRECTORY.addr;
    reads_directory   <= hwif_out.DIRECTORY.req && !rst;
  end

  always_comb begin
    hwif_in.CONFIG.slots.next = slots;
    hwif_in.CONFIG.queue_entries.next = 8'(DEPTH);
    hwif_in.CONFIG.output_words.next = 8'(DEPTH);
    hwif_in.STATUS.reply.next = reply;
    hwif_in.STATUS.half_full.next = half_full;
    hwif_in.STATUS.half_free.next = half_free;
    hwif_in.STATUS.drained.next = drained;
    hwif_in.STATUS.error.next = error;
    hwif_in.STATUS.resetting.next = resetting;
    hwif_in.STATUS.stored.next = stored;
    hwif_in.STATUS.overflow.next = overflow_flag;
    hwif_in.STATUS.underflow.next = underflow_flag;
    hwif_in.STATUS.framing.next = framing_flag;
    hwif_in.STATUS.bus.next = bus_flag;
    hwif_in.STATUS.bad_select.next = bad_select_flag;
    hwif_in.STATUS.bad_length.next = bad_length_flag;
    hwif_in.STATUS.free.next = 8'(free);
    hwif_in.STATUS.words.next = 8'(words);
    hwif_in.CYCLES.count.next = cycles;
    hwif_in.PORT.coherent.next = COHERENT;
    hwif_in.STORES.entries.next = stores;
    hwif_in.BEATS.count.next = beats;

    hwif_in.POP.rd_data = has_word ? word : '0;
    hwif_in.POP.rd_ack = pop;
    hwif_in.DMA_LENGTH.wr_ack = hwif_out.DMA_LENGTH.req;
    hwif_in.STORE_LENGTH.wr_ack = hwif_out.STORE_LENGTH.req;
    for (int n = 0; n <= 4; n++) begin
      hwif_in.PUSH[n].wr_ack = hwif_out.PUSH[n].req;
      hwif_in.PUSH_LAST[n].wr_ack = hwif_out.PUSH_LAST[n].req;
    end
    hwif_in.DIRECTORY.rd_data = directory_word;
    hwif_in.DIRECTORY.rd_ack = reads_directory;
    hwif_in.DIRECTORY.wr_ack = 1'b0;  // read-only, so the block answers writes itself
  end
endmodule
