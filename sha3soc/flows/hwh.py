"""The hardware hand-off (.hwh) that PYNQ reads, for the open tools and the virtual device."""

from ..errors import Sha3socError
from ..results.clock import Clock
from ..toolchain import paths
from . import board, soc

VLNV = "sha3soc:ip:sha3soc:1.0"
INSTANCE = "sha3soc_0"
CONTROLLER = "axi_intc_0"
CONTROLLER_ADDRESS = 0x4180_0000
TEMPLATE = paths.ROOT / "soc" / "zynq" / "sha3soc.hwh.j2"

_WINDOW_BYTES = 0x1_0000
_CONTROLLER_INPUTS = 32


def render(
    clock: Clock,
    address: int = board.DEFAULT_SETTINGS.address,
    line: int = 0,
    *,
    acp: bool = False,
    has_controller: bool = True,
) -> str:
    """With the SoC at `address`, and its interrupt on input `line` of the controller.

    The controller drives IRQ_F2P[0], interrupt 61: the one that PYNQ's images hand to Python.
    """
    board.Settings(address=address)  # Refuses an address that no GP port reaches.
    if address == CONTROLLER_ADDRESS:
        raise Sha3socError(f"{address:#x} is the address of {CONTROLLER}")
    if line not in range(_CONTROLLER_INPUTS):
        raise Sha3socError(f"{CONTROLLER} has inputs 0 to {_CONTROLLER_INPUTS - 1}, not {line}")
    return soc.render(
        TEMPLATE,
        divisors=clock.factors,
        vlnv=VLNV,
        instance=INSTANCE,
        address=address,
        line=line,
        memory_port="ACP" if acp else "HP0",
        controller=CONTROLLER if has_controller else "",
        controller_address=CONTROLLER_ADDRESS,
        window_bytes=_WINDOW_BYTES,
        ddr_bytes=board.DDR_BYTES,
    )
