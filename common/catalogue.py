"""The algorithms, derived functions and cores of catalogue.toml, typed."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Profile = Literal["fast", "compact"]
PROFILES: tuple[Profile, ...] = ("fast", "compact")
DEVICES = ("xc7", "xc3s", "xc5v", "xc6s", "xc6v", "ecp5", "cycloneiv")  # The first is the SoC's.
FEATURES = ("overlaps", "chains", "derives")  # As in the register `DIRECTORY.SLOT`.
FILE = Path(__file__).with_suffix(".toml")
DEFAULT_ALGORITHM = "sha3-256"
FINALISTS = ("blake-256", "groestl-256", "jh-256", "keccak-256", "skein-256")
CANDIDATES = (
    *FINALISTS,
    *("bmw-256", "cubehash-256", "echo-256", "fugue-256", "hamsi-256", "luffa-256"),
    *("shabal-256", "shavite3-256", "simd-256"),
)
CHECK_MESSAGE = bytes(range(256))  # Of the drivers' self-test.
MAX_OUTPUT_BYTES = 2**24 - 1  # The width of `length` in a fast core's command word.


class CatalogueError(Exception):
    """The catalogue has no such algorithm or core, or an addition to it is at fault."""


@dataclass(frozen=True)
class Published:
    """The figures of the paper's core for the same algorithm."""

    start_cycles: int
    cycles_per_block: int
    end_cycles: int
    virtex5_slices: int

    @property
    def one_block_cycles(self) -> int:
        return self.start_cycles + self.cycles_per_block + self.end_cycles


@dataclass(frozen=True)
class Core:
    top: str
    profile: Profile
    source: str
    version: int
    clock_ns: float
    defines: Sequence[str] = field(default=(), hash=False)
    sweep: Mapping[str, Sequence[int]] = field(default_factory=dict, hash=False)
    yosys_options: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    published: Published | None = None
    device_defines: Mapping[str, Sequence[str]] = field(default_factory=dict, hash=False)
    retime: bool = False
    features: Sequence[str] = field(default=(), hash=False)
    listed_in: Path = field(default=FILE, repr=False)

    @property
    def beat_bytes(self) -> int:
        """The width of both streams."""
        return 8 if self.profile == "fast" else 2

    def on(self, device: str) -> "Core":
        """As it is built for that device."""
        return replace(self, defines=self.device_defines.get(device, self.defines))


@dataclass(frozen=True)
class Padding:
    scheme: str
    suffix: int = 0
    least_bytes: int = 0
    trailer: Sequence[str] = field(default=(), hash=False)


@dataclass(frozen=True)
class Algorithm:
    name: str
    id: int
    family: str
    version: str
    block_bits: int
    digest_bits: int
    padding: Padding
    mode: int = 0
    cores: tuple[Core, ...] = ()
    extendable: bool = False
    check: int = 0  # Its answer to `CHECK_MESSAGE`, as sha3soc_check.h folds it.
    added_software: Path | None = None  # Only if a user's folder added it.

    @property
    def block_bytes(self) -> int:
        return self.block_bits // 8

    @property
    def digest_bytes(self) -> int:
        return self.digest_bits // 8

    @property
    def profiles(self) -> list[Profile]:
        """The profiles that it has a core for, the default first."""
        return sorted((core.profile for core in self.cores), key=PROFILES.index)

    def core(self, profile: str | None = None) -> Core:
        """Its core of that profile; by default the fast one, where it has one."""
        cores: dict[str, Core] = {core.profile: core for core in self.cores}
        profile = profile or next(iter(self.profiles), PROFILES[0])
        if profile not in cores:
            served = ", ".join(a.name for a in ALGORITHMS.values() if profile in a.profiles)
            own = f", only a {self.profiles[0]} one" if cores else ""
            raise CatalogueError(
                f"{self.name} has no {profile} core{own}; these have one: {served}"
            )
        return cores[profile]


@dataclass(frozen=True, kw_only=True)
class Function(Algorithm):
    """A function that is derived from Keccak. Its sizes, padding and mode are its sponge's."""

    construction: str
    shake: Algorithm
    takes: tuple[str, ...]


def find(name: str) -> Algorithm:
    """As `find_any`, for the many uses that a derived function is not fit for."""
    found = find_any(name)
    if isinstance(found, Function):
        raise CatalogueError(
            f"{found.name} is a derived function, which is only for `sum`, `kat` and the overlay's "
            f"calls on one message; it runs on the core of {found.shake.name}"
        )
    return found


def find_any(name: str) -> Algorithm:
    """Looks a name up in any letter case, also as hashlib, OpenSSL or sha256sum spell it.

    `shake128-1024` is SHAKE128 with 1,024 bits of output, and so it is for each `Function`.
    """
    known = _known()
    key = re.sub(r"^sha-?(?=(256|512)$)", "sha2-", name.lower().replace("_", "-"))
    if found := known.get(name.lower()) or known.get(key):
        return found

    joined = re.sub(r"^([a-z]+)-(?=128|256)", r"\1", key)  # SHAKE-128, KMAC-256
    for spelling in (key, joined):
        sized = re.fullmatch(r"(.+?)(?:-([0-9]{1,20}))?", spelling)
        if sized and (algorithm := known.get(sized[1])) and has_any_length(algorithm):
            return _of_length(algorithm, int(sized[2]), name) if sized[2] else algorithm

    raise CatalogueError(f"unknown algorithm {name!r}; {_hint(key)}")


def has_any_length(algorithm: Algorithm) -> bool:
    return algorithm.extendable or isinstance(algorithm, Function)


def _known() -> dict[str, Algorithm]:
    """A hash that a user has added keeps its name, even if that is a function's too."""
    return {**FUNCTIONS, **ALGORITHMS}


def _of_length(algorithm: Algorithm, bits: int, spelled: str) -> Algorithm:
    if bits % 8 or not 0 < bits <= 8 * MAX_OUTPUT_BYTES:
        raise CatalogueError(
            f"{spelled}: the output length must be a multiple of 8 bits, "
            f"from 8 to {8 * MAX_OUTPUT_BYTES}"
        )
    return replace(algorithm, name=f"{algorithm.name}-{bits}", digest_bits=bits)


def _hint(key: str) -> str:
    import difflib

    stem = re.sub(r"-[0-9]*$", "", key)
    if sizes := [name for name in ALGORITHMS if re.fullmatch(f"{re.escape(stem)}-[0-9]+", name)]:
        return f"{stem} comes as {', '.join(sizes)}"
    if strengths := [name for name in FUNCTIONS if name[:-3] == stem]:
        return f"{stem} comes as {', '.join(strengths)}"
    if near := difflib.get_close_matches(key, _known(), n=4):
        return f"did you mean {', '.join(near)}? `sha3soc list` shows all"
    return f"choose from {', '.join([*ALGORITHMS, *FUNCTIONS])}"


def _core(top: str, entry: dict[str, Any]) -> Core:
    if "published" in entry:
        entry["published"] = Published(**entry["published"])
    return Core(top, **entry)


def parse_algorithm(name: str, entry: dict[str, Any], cores: Mapping[str, Core]) -> Algorithm:
    entry["padding"] = Padding(**entry["padding"])
    entry["cores"] = tuple(cores[top] for top in entry.get("cores", ()))
    return Algorithm(name, **entry)


def _function(name: str, entry: dict[str, Any]) -> Function:
    shake, construction = (
        ALGORITHMS[entry.pop("on")],
        _tables["constructions"][entry["construction"]],
    )
    return Function(
        name,
        family=construction.get("family", shake.family),
        version=construction["version"],
        block_bits=shake.block_bits,
        digest_bits=shake.digest_bits,
        padding=Padding("sponge", construction["suffix"]),
        cores=tuple(core for core in shake.cores if "derives" in core.features),
        shake=shake,
        takes=tuple(construction["takes"]),
        **entry,
    )


_tables = tomllib.loads(FILE.read_text(encoding="utf-8"))
CORES = {top: _core(top, entry) for top, entry in _tables["cores"].items()}
ALGORITHMS = {
    name: parse_algorithm(name, entry, CORES) for name, entry in _tables["algorithms"].items()
}
FUNCTIONS = {name: _function(name, entry) for name, entry in _tables["functions"].items()}
