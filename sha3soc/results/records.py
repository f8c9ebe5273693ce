"""The records that every measurement returns, and every table and plot reads."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field, fields
from statistics import median_low
from typing import ClassVar, Literal, get_args

from ..common import catalogue
from ..common.catalogue import Core, Profile
from .clock import ASSUMED_MHZ, Standing

Basis = Literal["modelled", "measured"]
Compiler = Literal["open", "vitis"]  # What turned the C++ into Verilog.
Grade = Literal["high", "medium", "low"]
Phase = Literal["driver", "cache", "transfer", "core", "interrupt"]

SOFTWARE = "sw"
ENGINES = (SOFTWARE, "compact", "fast")
HOSTS = ("bare-metal", "freertos", "linux")  # What runs on the ARM.
JAVA_ENGINES = ("sha3soc", "bouncy-castle", "saphir", "jdk")  # Ours, two peers, and the baseline.
USUAL_SIZES = (8, 64, 576, 1536, 4096, 1 << 20)
STUDY_LENGTHS = (*USUAL_SIZES[:-1], "long")
PHASES: tuple[Phase, ...] = get_args(Phase)
RESOURCES = {"luts": "LUTs", "ffs": "Flip-flops", "brams": "Block RAMs", "dsps": "DSPs"}
SHORT_MESSAGES, PAGE = "short-messages", "4 KiB"
WORKLOADS = {  # With their operations, in the order of firmware/programs/workloads.c.
    "ml-kem-768": ("keygen", "encapsulate", "decapsulate"),
    "ml-dsa-65": ("keygen", "sign", "verify"),
    "slh-dsa-shake-128f": ("keygen", "sign", "verify"),
    SHORT_MESSAGES: ("64 B", "200 x 64 B", PAGE),
}
INSTRUCTION_COUNT = "instruction count"  # The `model` behind all modelled times of format 1.
SPHLIB = "sphlib 3.0"  # The `name` of its routines.
SOC = "soc"  # The `design` of a route or a vendor's result that is not one core.


def timing_model(version: int) -> str:
    """The `model` behind the times of soc/board/model."""
    return f"Cortex-A9 model, version {version}"


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _require_positive(*values: float) -> None:
    _require(all(value >= 1e-9 for value in values), "a count or a time is out of range")


@dataclass(frozen=True, order=True)
class Origin:
    commit: str = ""
    tools: str = ""


@dataclass(frozen=True, kw_only=True)
class Record:
    KIND: ClassVar[str]  # Its list in `Results`.
    SUBJECT: ClassVar[tuple[str, ...]]  # A record replaces an older one with these fields alike.
    sources: str = field(default="", compare=False)  # A key of all that it depends on.


@dataclass(frozen=True)
class Area:
    luts: int
    ffs: int
    brams: int  # In units of 18 Kbit.
    dsps: int

    def __post_init__(self) -> None:
        _require(min(astuple(self)) >= 0, "an area is out of range")


@dataclass(frozen=True)
class Parts:
    datapath: Area
    memory: Area
    control: Area


@dataclass(frozen=True)
class Cycles:
    """`start` is spent on a message's header, and `end` is the rest of the fit's constant."""

    start: int
    per_block: int | float  # A whole number stays one, also when it is read back.
    end: int

    @property
    def one_block(self) -> float:
        return self.start + self.per_block + self.end


@dataclass(frozen=True)
class CoreFigures(Record):
    """One core on one device. A short message is one padded block, as in Kaps et al."""

    KIND, SUBJECT = "cores", ("algorithm", "profile", "device", "point")
    algorithm: str
    profile: Profile
    device: str
    area: Area
    parts: Parts | None
    logic_ns: float | None
    cycles: Cycles
    origin: Origin = Origin()
    point: str = ""  # The key of a sweep's point. Without one, the core is as the catalogue has it.
    rtl: str = ""  # A hash of the Verilog and of Yosys's options.
    routed_mhz: float | None = None
    is_stale: bool = False  # That clock is of other RTL.

    def __post_init__(self) -> None:
        _require_positive(self.area.luts, self.cycles.per_block, self.cycles.one_block)
        _require_positive(self.clock_mhz)

    @property
    def clock_mhz(self) -> float:
        return self.routed_mhz or ASSUMED_MHZ

    @property
    def core(self) -> Core:
        return catalogue.find(self.algorithm).core(self.profile).on(self.device)

    @property
    def long_mbit_per_s(self) -> float:
        return catalogue.find(self.algorithm).block_bits * self.clock_mhz / self.cycles.per_block

    @property
    def short_mbit_per_s(self) -> float:
        return catalogue.find(self.algorithm).block_bits * self.clock_mhz / self.cycles.one_block

    @property
    def long_mbit_per_s_per_lut(self) -> float:
        return self.long_mbit_per_s / self.area.luts


@dataclass(frozen=True)
class SocFigures(Record):
    KIND, SUBJECT = "socs", ("cores", "chip")
    cores: tuple[str, ...]
    area: Area
    origin: Origin = Origin()
    chip: str = "xc7z020"
    routed_mhz: float | None = None
    rtl: str = ""
    is_stale: bool = False


@dataclass(frozen=True)
class Hop:
    """A signal on a critical path. One that synthesis has merged into a LUT has no time."""

    signal: str
    place: str  # A file and a line.
    ns: float | None = None  # From the clock's edge to the next cell on the path.
    fan_out: int | None = None


@dataclass(frozen=True)
class Route(Record):
    """The clock of one version of a design, on an xc7z020."""

    KIND, SUBJECT = "routes", ("design", "cores", "rtl")
    design: str  # A core's top, or `SOC`.
    cores: tuple[str, ...]
    rtl: str
    router: str
    seeds_mhz: tuple[float, ...]
    wires_ns: float  # Their share of the critical path.
    path: tuple[Hop, ...]
    origin: Origin = Origin()
    annealed: bool = False  # Placed by our annealer, and not by the router.

    def __post_init__(self) -> None:
        _require_positive(len(self.seeds_mhz), *self.seeds_mhz)

    @property
    def mhz(self) -> float:
        return median_low(self.seeds_mhz)


@dataclass(frozen=True)
class VendorFigures(Record):
    """What Vitis or Vivado found, in Yosys's units, so that the tools can stand side by side."""

    KIND, SUBJECT = "vendor", ("tool", "compiler", "part", "design", "cores")
    tool: Literal["vitis", "vivado"]
    version: str
    compiler: Compiler
    part: str
    design: str  # A core's top, or `SOC`.
    cores: tuple[str, ...]
    area: Area
    period_ns: float | None  # The shortest clock period. Vivado gives it for a whole SoC only.
    commit: str = ""


@dataclass(frozen=True)
class Timing(Record):
    """One whole message: counted in cycles on a Zynq, and sampled by the clock anywhere else."""

    KIND, SUBJECT = "timings", ("algorithm", "engine", "host", "log", "bytes", "asked_for")
    algorithm: str
    engine: str
    host: str
    bytes: int
    basis: Basis
    cpu_cycles: int | None = None
    cpu_hz: int | None = None
    quartiles_ns: tuple[float, float, float] | None = None
    out_bytes: int | None = None  # If the name sets the output's length, as `shake128-4032` does.
    asked_for: bool = True  # The others served only the search for the break-even length.
    free_cycles: int | None = None  # Those that other work could have had.
    cycles_range: tuple[int, int] | None = None  # Over the ranges of the model's assumptions.
    model: str | None = None  # The name of what modelled it.
    fabric_hz: int = ASSUMED_MHZ * 10**6
    fabric_clock: Standing | None = None  # A log does not say.
    log: str | None = None  # The name of the user's log that it came from.
    origin: Origin = Origin()

    def __post_init__(self) -> None:
        counted = (self.cpu_cycles or 0, self.cpu_hz or 0, *(self.cycles_range or ()))
        _require_positive(self.bytes + 1, self.out_bytes or 1, *(self.quartiles_ns or counted))
        _require(self.engine in ENGINES + JAVA_ENGINES, f"the engine {self.engine!r} is unknown")

    @property
    def cycles(self) -> int:
        assert self.cpu_cycles, "it was not timed on a Zynq"
        return self.cpu_cycles

    @property
    def fabric_mhz(self) -> float:
        return round(self.fabric_hz / 1e6, 2)

    @property
    def seconds(self) -> float:
        return self.quartiles_ns[1] / 1e9 if self.quartiles_ns else self.cycles / (self.cpu_hz or 1)

    @property
    def mb_per_s(self) -> float:
        return self.bytes / self.seconds / 1e6

    @property
    def out_mb_per_s(self) -> float:
        return catalogue.find(self.algorithm).digest_bytes / self.seconds / 1e6

    @property
    def cpu_free(self) -> float | None:
        """A share. A host may count free time more coarsely than time, hence the limit."""
        return None if self.free_cycles is None else min(self.free_cycles / self.cycles, 1)


@dataclass(frozen=True)
class Split(Record):
    """Where the CPU's cycles go in one hash on bare metal."""

    KIND, SUBJECT = "splits", ("algorithm", "profile", "bytes")
    algorithm: str
    profile: Profile
    bytes: int
    cycles: dict[Phase, int]
    model: str
    origin: Origin = Origin()

    def __post_init__(self) -> None:
        _require(set(self.cycles) == set(PHASES), f"the phases are {', '.join(PHASES)}")
        _require_positive(sum(self.cycles.values()), *(n + 1 for n in self.cycles.values()))


@dataclass(frozen=True)
class Operation(Record):
    """The modelled time of one operation of a workload on bare metal, and of its FIPS 202 calls."""

    KIND, SUBJECT = "operations", ("workload", "operation", "engine")
    workload: str
    operation: str
    engine: str
    cpu_cycles: int
    hashing_cycles: int
    cpu_hz: int
    fabric_hz: int
    fabric_clock: Standing
    model: str
    origin: Origin = Origin()

    def __post_init__(self) -> None:
        _require_positive(self.cpu_cycles, self.hashing_cycles, self.cpu_hz, self.fabric_hz)
        _require(self.engine in ENGINES, f"the engine {self.engine!r} is unknown")
        is_known = self.operation in WORKLOADS.get(self.workload, ())
        _require(is_known, f"{self.operation!r} of {self.workload!r} is unknown")

    @property
    def fabric_mhz(self) -> float:
        return round(self.fabric_hz / 1e6, 2)


@dataclass(frozen=True)
class Speed:
    cycles_per_byte: float
    times_sha2: float
    grade: Grade


@dataclass(frozen=True)
class Memory:
    code_bytes: int
    table_bytes: int
    context_bytes: int
    stack_bytes: int

    @property
    def area(self) -> int:
        """NIST's measure, by which RAM takes four times the silicon of ROM."""
        return 4 * (self.context_bytes + self.stack_bytes) + self.code_bytes + self.table_bytes


@dataclass(frozen=True)
class Study(Record):
    KIND, SUBJECT = "study", ("algorithm",)
    algorithm: str
    speeds: tuple[Speed, ...]  # At each of `STUDY_LENGTHS`.
    memory: Memory
    model: str
    origin: Origin = Origin()

    def __post_init__(self) -> None:
        _require(len(self.speeds) == len(STUDY_LENGTHS), "the study has other lengths")
        _require_positive(*(speed.cycles_per_byte for speed in self.speeds))


@dataclass(frozen=True)
class Routine(Record):
    """Modelled cycles of code that has a published figure, or computes one of our hashes."""

    KIND, SUBJECT = "routines", ("name", "hash")
    name: str
    unit: str  # What the cycles are for one of.
    cycles: float
    model: str
    hash: str | None = None
    published: float | None = None
    source: str | None = None
    held_out: bool = False  # Of the model's fit.
    origin: Origin = Origin()

    @property
    def error(self) -> float:
        assert self.published, "nobody has published its cycles"
        return self.cycles / self.published - 1


@dataclass(frozen=True)
class JavaRun(Record):
    KIND, SUBJECT = "java", ()
    jvm: str
    cpu: str
    samples: int  # Behind each timing.
    timings: tuple[Timing, ...]
    class_bytes: dict[str, int]  # Of our classes, by algorithm.
    commit: str = ""

    def __post_init__(self) -> None:
        _require(all(t.quartiles_ns for t in self.timings), "a time in Java has three quartiles")


@dataclass(frozen=True)
class Results:
    cores: tuple[CoreFigures, ...] = ()
    socs: tuple[SocFigures, ...] = ()
    timings: tuple[Timing, ...] = ()
    splits: tuple[Split, ...] = ()
    study: tuple[Study, ...] = ()
    vendor: tuple[VendorFigures, ...] = ()
    java: tuple[JavaRun, ...] = ()
    routines: tuple[Routine, ...] = ()
    routes: tuple[Route, ...] = ()
    operations: tuple[Operation, ...] = ()

    def __post_init__(self) -> None:
        for t in self.timings:
            on_a_zynq = t.host in HOSTS and t.engine in ENGINES and not t.quartiles_ns
            _require(on_a_zynq, f"{t.engine!r} on {t.host!r} is unknown")

    def __iter__(self) -> Iterator[Record]:
        return (record for kind in fields(self) for record in getattr(self, kind.name))

    @classmethod
    def of(cls, *groups: Iterable[Record]) -> "Results":
        """Of two records on the same subject, the later counts."""
        kinds: dict[str, dict[object, Record]] = {kind.name: {} for kind in fields(cls)}
        for record in (record for group in groups for record in group):
            kind, subject = kinds[record.KIND], tuple(getattr(record, n) for n in record.SUBJECT)
            if isinstance(record, Route):  # Their order says which was the latest.
                kind.pop(subject, None)
            kind[subject] = record
        return cls(*(tuple(kind.values()) for kind in kinds.values()))  # type: ignore[arg-type]
