"""Cross-builds the package's wheel for a Zynq, which then needs no compiler to install it.

Run as a module, it writes that wheel into the folder that is named.
"""

import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ..errors import Sha3socError
from ..toolchain import files, paths, process, progress, tools
from .linux import toolchain

# PYNQ's images have Python 3.10. Its limited API lacks Py_buffer, which 3.11 took in unchanged.
_OLDEST_PYTHON, _LIMITED_API = "cp310", "0x030B0000"
_FLAGS = ("-DNDEBUG", "-Wall", "-Werror=implicit-function-declaration")
# Python brings its own C library, so the wheel asks for no version of it.
_LINK_FLAGS = ("-shared", "-s", "-nolibc", "-static-libgcc")


def build(project: Path, folder: Path) -> Path:
    """From the sdist and by setup.py, as pip would on the board, but with the cross compiler."""
    headers = tools.ARMHF_PYTHON.prefix() / "usr" / "include"
    includes = (f"-I{headers / f'python{tools.ARMHF_PYTHON.version}'}", f"-I{headers}")
    compiler, environment = toolchain.compiler()
    environment |= {
        "_PYTHON_HOST_PLATFORM": "linux-armv7l",
        "SETUPTOOLS_EXT_SUFFIX": ".abi3.so",
        "CC": shlex.quote(compiler),
        "LDSHARED": shlex.join([compiler, *_LINK_FLAGS]),
        "CFLAGS": shlex.join([*_FLAGS, f"-DPy_LIMITED_API={_LIMITED_API}", *includes]),
        "CPPFLAGS": "",
        "LDFLAGS": "",
    }
    front_end = (sys.executable, "-m", "build", "--outdir")
    stable_abi = f"--config-setting=--build-option=--py-limited-api={_OLDEST_PYTHON}"
    with TemporaryDirectory() as name, progress.step("Building the wheel for the board"):
        scratch = Path(name)
        process.run(*front_end, scratch, "--sdist", project)
        (sdist,) = scratch.glob("*.tar.gz")
        process.run("tar", "--extract", "--file", sdist, cwd=scratch)
        sources = scratch / sdist.name.removesuffix(".tar.gz")
        process.run(*front_end, scratch, "--wheel", stable_abi, sources, env=environment)
        (wheel,) = scratch.glob("*.whl")
        files.replace_all({folder / wheel.name: wheel})
    return folder / wheel.name


if __name__ == "__main__":
    try:
        progress.note(f"Wrote {build(paths.ROOT, Path(sys.argv[1]))}")
    except Sha3socError as error:
        progress.complain(error)
        sys.exit(error.exit_status)
