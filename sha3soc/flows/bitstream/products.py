"""The names of the files that each tool leaves in a bitstream's folder."""

BIT, BIN, HAND_OFF = "sha3soc.bit", "sha3soc.bin", "sha3soc.hwh"
# Not sha3soc.dtbo, which PYNQ would apply whenever it loads sha3soc.bit.
OVERLAY_SOURCE, OVERLAY_BLOB = "sha3soc-overlay.dts", "sha3soc-overlay.dtbo"
PLATFORM, PYNQ_PLATFORM = "sha3soc.xsa", "platform.xsa"
BENCHMARK = "benchmark.elf"

OF_OPEN_TOOLS = (BIT, HAND_OFF, BIN, OVERLAY_SOURCE, OVERLAY_BLOB)
OF_VIVADO = (BIT, HAND_OFF, PLATFORM, PYNQ_PLATFORM, "utilization.rpt", "timing.rpt")
