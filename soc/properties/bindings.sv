// Which rules hold where. A proof defines PROVE_ and its top module's name, and so picks a section.

`define STREAM(top, name, reset, valid, ready, payload, assumed) \
  bind top stream_rules #($bits(payload), assumed) name (clk, reset, valid, ready, payload);
`define SENDS(top, name, reset) \
  `STREAM(top, name``_rules, reset, name``_tvalid, name``_tready, {name``_tdata, name``_tkeep, name``_tlast}, 0)
`define CHUNKS(top, reset, assumed) \
  `STREAM(top, chunk_rules, reset, chunk_valid, chunk_ready, {chunk_data, chunk_start, chunk_count, chunk_last}, assumed)

`ifdef CORE
bind `CORE reset_rules reset (ap_clk, !ap_rst_n);
bind `CORE stream_rules #($bits({dst_TDATA, dst_TKEEP, dst_TLAST})) dst_rules (
    ap_clk, !ap_rst_n, dst_TVALID, dst_TREADY, {dst_TDATA, dst_TKEEP, dst_TLAST});
`else
`ifndef PROVE_sha3soc_reset  // It starts from its configuration.
bind `TOP reset_rules reset (.*);
`endif
bind sha3soc_fifo fifo_lemmas #(DEPTH) lemmas (.*);
bind sha3soc_splitter splitter_lemmas lemmas (.*);
`endif

`ifdef PROVE_sha3soc_fifo
`STREAM(sha3soc_fifo, out_rules, rst || flush, out_valid, out_ready, out_data, 0)
`endif

`ifdef PROVE_sha3soc_stage
`STREAM(sha3soc_stage, out_rules, rst, out_valid, out_ready, out_data, 0)
`endif

`ifdef PROVE_sha3soc_packer
`CHUNKS(sha3soc_packer, rst, 1)
`SENDS(sha3soc_packer, out, rst)
`endif

`ifdef PROVE_sha3soc_narrower
bind sha3soc_narrower slot_rules slot (.*);
`SENDS(sha3soc_narrower, out, rst)
`endif

`ifdef PROVE_sha3soc_collector
`STREAM(sha3soc_collector, out_rules, rst, out_tvalid, out_tready, {out_tdata, out_tlast}, 0)
`endif

`ifdef PROVE_sha3soc_control
bind sha3soc_control axi_lite_rules rules (.*);
`endif

`ifdef PROVE_sha3soc_dma
`CHUNKS(sha3soc_dma, rst || flush, 0)
bind sha3soc_dma dma_read_rules rules (.*);
`endif

`ifdef PROVE_sha3soc_fetcher
bind sha3soc_fetcher list_rules lists (.*);
bind sha3soc_fetcher dma_read_rules rules (.m_axi_rready(1'b1), .*);
`endif

`ifdef PROVE_sha3soc_arbiter
`STREAM(sha3soc_arbiter, first_rules, rst, arvalid[0], arready[0], {araddr[0], arlen[0]}, 1)
`STREAM(sha3soc_arbiter, second_rules, rst, arvalid[1], arready[1], {araddr[1], arlen[1]}, 1)
`STREAM(sha3soc_arbiter, requests, rst, m_axi_arvalid, m_axi_arready, {m_axi_arid, m_axi_araddr, m_axi_arlen}, 0)
`endif

`ifdef PROVE_sha3soc_cutter
`CHUNKS(sha3soc_cutter, rst, 0)
bind sha3soc_cutter cutter_rules stores (.*);
`endif

`ifdef PROVE_sha3soc_burster
bind sha3soc_burster store_rules stores (.*);
bind sha3soc_burster dma_write_rules rules (.*);
`endif

`ifdef PROVE_sha3soc_outlet
`STREAM(sha3soc_outlet, out_rules, rst, out_valid, out_ready, out_data, 0)
bind sha3soc_outlet outlet_rules #(WIDTH, FULL_RATE) rules (.*);
`endif

`ifdef PROVE_sha3soc_gp_bridge
bind sha3soc_gp_bridge gp_rules gp (.*);
bind sha3soc_gp_bridge axi_lite_rules #(.ASSUMED(1)) lite (.s_axil_bresp(2'b00), .s_axil_rresp(2'b00), .*);
`endif

`ifdef PROVE_sha3soc_reset
bind sha3soc_reset release_rules rules (.*);
`endif

`ifdef PROVE_sha3soc_intc
bind sha3soc_intc intc_rules rules (.*);
`endif
