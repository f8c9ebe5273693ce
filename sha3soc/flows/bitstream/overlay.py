"""The device-tree overlay that has Linux's FPGA manager load the .bin, and sets the clock."""

import re
from pathlib import Path

from ...toolchain import builds, process, tools
from .. import soc
from . import packets, top
from .design import Design

# Not sha3soc.dtbo, which PYNQ would apply whenever it loads sha3soc.bit.
SOURCE, BLOB = "sha3soc-overlay.dts", "sha3soc-overlay.dtbo"

_TEMPLATE = top.RTL_DIR / "overlay.dts.j2"


def build(design: Design) -> Path:
    """A folder with `SOURCE` and `BLOB`."""
    (node,) = re.findall(r"(?ms)^/ \{\n(.*)^\};", design.device_tree)
    text = soc.render(
        _TEMPLATE,
        firmware=packets.BIN,
        node="" if design.has_controller else node,  # The module drives no axi_intc.
        hz=design.clock.hz,
    )

    def make(folder: Path) -> None:
        (folder / SOURCE).write_text(text, encoding="utf-8")
        dtc = tools.DTC.prefix() / "usr" / "bin" / "dtc"
        process.run(dtc, "-@", "-o", BLOB, SOURCE, cwd=folder, env=tools.DTC.environment())

    return builds.cached("dtbo", [text, tools.DTC], make, "Compiling the device-tree overlay")
