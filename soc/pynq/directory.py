"""Is our SoC there, and which cores does it hold?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..common.catalogue import ALGORITHMS, Profile
from .errors import BitstreamError
from .fields import WORD_BYTES, Register
from .registers import REGISTERS

_ID, _CONFIG = REGISTERS["ID"], REGISTERS["CONFIG"]
_SLOT, _SERVICE = REGISTERS["DIRECTORY.SLOT"], REGISTERS["DIRECTORY.SERVICE"]
_PROFILES: dict[int, Profile] = {1: "compact", 2: "fast"}
_FEATURES = ("overlaps", "chains", "derives")


@dataclass(frozen=True)
class Service:
    """One algorithm on one core of the bitstream."""

    algorithm: str
    profile: Profile
    core: str
    slot: int
    features: frozenset[str] = field(default=frozenset(), repr=False)  # Its slot's flags.


def discover(read: Callable[[int], int], place: str) -> tuple[Service, ...]:
    """In the order of the slots. `place` is what an error calls the block."""
    if (magic := read(_ID.offset)) != _ID["magic"].reset:
        raise BitstreamError(
            f"{place} is not a sha3soc: its ID register reads {magic:#010x}. "
            "Do the .bit and the .hwh come from the same build?"
        )
    version = _CONFIG["version"]
    if (found := version.of(read(_CONFIG.offset))) != version.reset:
        raise BitstreamError(
            f"{place} has register version {found}, and this driver needs {version.reset}"
        )
    return tuple(_services(read, place))


def _services(read: Callable[[int], int], place: str) -> Iterator[Service]:
    def entry(table: Register, index: int) -> int:
        return read(table.offset + WORD_BYTES * index)

    by_id = {algorithm.id: algorithm for algorithm in ALGORITHMS.values()}
    for index in range(_SERVICE.count):
        service = entry(_SERVICE, index)
        if not _SERVICE["valid"].of(service):
            return
        slot = _SERVICE["slot"].of(service)
        holds = entry(_SLOT, slot)
        algorithm = by_id.get(_SERVICE["algorithm"].of(service))
        profile = _PROFILES.get(_SLOT["profile"].of(holds))
        if not algorithm or not profile or profile not in algorithm.profiles:
            continue  # A newer bitstream may serve what this catalogue has no name for.
        core = algorithm.core(profile)
        if (found := _SLOT["version"].of(holds)) != core.version:
            raise BitstreamError(
                f"{place} has version {found} of {core.top}, and this driver needs {core.version}"
            )
        features = frozenset(name for name in _FEATURES if _SLOT[name].of(holds))
        yield Service(algorithm.name, profile, core.top, slot, features)
