// Works through a list of messages. Of each one's four words, the first two make an entry for the
// DMA, the others make a store, and the fourth is also the high half of the packet's command.
//
// No store waits for room. The writer holds 32, and the FIFOs up to it and a core about 17 messages.
module sha3soc_lister (
    input logic clk,
    input logic rst,
    input logic flush,

    input logic        start,  // not while `busy`
    input logic [15:0] count,  // at least 1

    input  logic [31:0] word,
    input  logic        word_valid,
    output logic        word_ready,

    output logic [31:0] address,      // of the entry, or of the store
    output logic [31:0] length,
    output logic        entry_valid,
    input  logic        entry_ready,
    output logic        store_valid,  // for one cycle

    output logic [31:0] command_high,
    output logic        command_is_last,
    output logic        command_valid,
    input  logic        command_ready,

    output logic busy
);
  logic [15:0] messages_left;
  logic [1:0] position;
  logic has_room, word_taken, is_last;

  assign word_ready = has_room && !entry_valid;
  assign word_taken = word_valid && word_ready;

  always_ff @(posedge clk)
    if (!busy) {address, length} <= '0;
    else if (word_taken) {address, length} <= {length, word};

  always_ff @(posedge clk) begin
    if (start) messages_left <= count;
    else if (store_valid) messages_left <= messages_left - 1'b1;
    is_last <= messages_left == 1;
  end

  always_ff @(posedge clk)
    if (rst || flush) begin
      {busy, entry_valid, store_valid} <= '0;
    end else begin
      busy <= start || busy && !(store_valid && is_last);
      entry_valid <= word_taken && position == 1 || entry_valid && !entry_ready;
      store_valid <= word_taken && position == 3;
    end

  always_ff @(posedge clk)
    if (!busy) position <= '0;
    else if (word_taken) position <= position + 1'b1;

  sha3soc_fifo #(
      .WIDTH(32 + 1),
      .DEPTH(4)
  ) commands (
      .in_data  ({length, is_last}),
      .in_valid (store_valid),
      .in_ready (has_room),
      .out_data ({command_high, command_is_last}),
      .out_valid(command_valid),
      .out_ready(command_ready),
      .level    (),
      .*
  );
endmodule
