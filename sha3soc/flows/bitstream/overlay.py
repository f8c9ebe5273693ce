"""The device-tree overlay that has Linux's FPGA manager load the .bin, and sets the clock."""

import re
from pathlib import Path

from ...toolchain import builds, process, tools
from .. import soc
from . import top
from .design import Design
from .products import BIN, OVERLAY_BLOB, OVERLAY_SOURCE

_TEMPLATE = top.RTL_DIR / "overlay.dts.j2"


def build(design: Design) -> Path:
    """A folder with `OVERLAY_SOURCE` and `OVERLAY_BLOB`."""
    (node,) = re.findall(r"(?ms)^/ \{\n(.*)^\};", design.device_tree)
    text = soc.render(
        _TEMPLATE,
        firmware=BIN,
        node="" if design.has_controller else node,  # The module drives no axi_intc.
        hz=design.clock.hz,
    )

    def make(folder: Path) -> None:
        (folder / OVERLAY_SOURCE).write_text(text, encoding="utf-8")
        dtc = tools.DTC.prefix() / "usr" / "bin" / "dtc"
        options = ("-@", "-o", OVERLAY_BLOB, OVERLAY_SOURCE)
        process.run(dtc, *options, cwd=folder, env=tools.DTC.environment())

    return builds.cached("dtbo", [text, tools.DTC], make, "Compiling the device-tree overlay")
