"""The C extension that serves an algorithm: the package's own, or one built for an added hash."""

from functools import cache
from pathlib import Path
from types import ModuleType

from .. import _native
from ..common.catalogue import ALGORITHMS, Algorithm
from ..errors import ToolError

_BINDINGS = Path(__file__).parents[1] / "native"


def serving(algorithm: Algorithm) -> ModuleType:
    """A module as _native.pyi describes."""
    return _load(algorithm.family) if algorithm.added_software else _native


@cache
def _load(family: str) -> ModuleType:
    import importlib.util

    spec = importlib.util.spec_from_file_location(_native.__name__, _build(family))
    assert spec is not None
    assert spec.loader is not None
    try:
        module = importlib.util.module_from_spec(spec)
    except ImportError as error:
        raise ToolError(
            f"{family}.c must define sha3soc_sw_{family} and all that it calls: {error.msg}"
        ) from None
    spec.loader.exec_module(module)
    return module


def _build(family: str) -> Path:
    """It holds this family alone, which takes seconds where all of sw-ref would take a minute."""
    import sysconfig  # None of these at the top, where they would slow the start of every `sum`.

    from ..common import c_header
    from . import builds, host_compiler, paths, process

    common, hashes = paths.ROOT / "common", paths.ROOT / "sw-ref" / "c"
    algorithms = [algorithm for algorithm in ALGORITHMS.values() if algorithm.family == family]
    name = f"_native{sysconfig.get_config_var('EXT_SUFFIX')}"
    cc = host_compiler.command()

    def make(folder: Path) -> None:
        c_header.write_header(folder, algorithms)
        sources = [*common.glob("*.c"), *_BINDINGS.glob("*.c"), *hashes.glob("sha3soc_sw*.c")]
        sources += c_header.copy_added_software(folder, algorithms)
        includes = (folder, common, hashes, sysconfig.get_path("include"))
        options = ["-std=c11", "-O3", "-shared", "-fPIC", *(f"-I{path}" for path in includes)]
        process.run(*cc, *options, "-fvisibility=hidden", *sources, "-o", folder / name)

    inputs = [Path(__file__), common, hashes, _BINDINGS, *c_header.inputs(algorithms), *cc, name]
    return builds.cached(f"native-{family}", inputs, make, f"Compiling {family}.c") / name
