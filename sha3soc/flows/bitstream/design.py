"""What a bitstream is to hold, and the files that go with it whichever tool makes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...common.catalogue import ALGORITHMS, Core
from ...errors import Sha3socError
from ...results.clock import Clock
from ...results.records import USUAL_SIZES, Compiler
from ...toolchain import outputs
from .. import benchmark
from ..board import Settings
from ..linux import layer
from . import products

_COMPARED_BITS = 256


@dataclass(frozen=True)
class Design:
    board: str
    driver: str  # firmware, linux or pynq.
    cores: Sequence[Core]
    compiler: Compiler
    clock: Clock

    @property
    def acp(self) -> bool:
        """Cleaning a cache line takes longer than hashing it. PYNQ has buffers of its own."""
        return self.driver != "pynq"

    @property
    def has_controller(self) -> bool:
        """PYNQ's own code waits for an interrupt through an axi_intc."""
        return self.driver == "pynq"

    @property
    def device_tree(self) -> str:
        return layer.device_tree(Settings(acp=self.acp, clock=self.clock))

    def driver_files(self) -> dict[str, outputs.Content]:
        if self.driver == "linux":
            return {layer.DEVICE_TREE: self.device_tree}
        return {products.BENCHMARK: _benchmark(self.cores)} if self.driver == "firmware" else {}

    def check_folder(self, folder: Path, own: Sequence[str], *, force: bool) -> None:
        """Refuses now what would be refused after a long run. `own` are the tool's products."""
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        if not nearest.is_dir():
            raise Sha3socError(f"{nearest} is not a folder")
        if self.driver == "pynq" and (platform := folder / products.PLATFORM).exists():
            raise Sha3socError(f"PYNQ cannot load a .bit beside {platform}: move it away")
        others = (name for name in products.OF_OPEN_TOOLS + products.OF_VIVADO if name not in own)
        if stale := [name for name in others if (folder / name).exists()]:
            raise Sha3socError(
                f"{folder} has the other tool's {', '.join(stale)}, which would not match this "
                "bitstream; move them away, or name another folder with -o"
            )
        for_driver = {"linux": [layer.DEVICE_TREE], "firmware": [products.BENCHMARK], "pynq": []}
        outputs.check_folder(folder, (*own, *for_driver[self.driver]), force=force)


def _benchmark(cores: Sequence[Core]) -> Path:
    """For each core one algorithm, at the size at which they are compared if it has that."""
    ranked = sorted(ALGORITHMS.values(), key=lambda a: a.digest_bits != _COMPARED_BITS)
    subjects = list(dict.fromkeys(next(a for a in ranked if core in a.cores) for core in cores))
    return benchmark.program("bare-metal", subjects, USUAL_SIZES, subjects)
