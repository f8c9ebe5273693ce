"""What pyproject.toml cannot say: the C extension and the bundled sources."""

import re
import shutil
import sys
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

BUNDLED_FOLDERS = [
    "common",
    "examples",
    "firmware",
    "hls/cores",
    "hls/include",
    "linux-driver",
    "soc",
    "sw-ref",
]


def files(*patterns: str) -> list[str]:
    return sorted(str(path) for pattern in patterns for path in Path().glob(pattern))


def has_neon(platform: str) -> bool:
    """A Zynq has. Only an ARM lists `Features`, so a cross-build for ARMv7 takes it for given."""
    if platform != "linux-armv7l":
        return False
    features = re.search(r"^Features\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return not features or "neon" in features[1].split()


class BuildWithCatalogue(build_ext):
    """Generates the catalogue's C header first, and adds the assembly code on a 32-bit ARM."""

    def run(self) -> None:
        self.spawn([sys.executable, "-m", "common.c_header", self.build_temp])
        self.include_dirs.append(self.build_temp)
        super().run()

    def build_extension(self, extension: Extension) -> None:
        if has_neon(self.plat_name):
            # armhf's compilers leave NEON off, and with it the wiping of its registers.
            extension.extra_compile_args += ["-march=armv7-a", "-mfpu=neon"]
            extension.sources += files("sw-ref/c/*.S")
            self.compiler.src_extensions = [*self.compiler.src_extensions, ".S"]
        else:
            extension.define_macros.append(("SHA3SOC_SW_PORTABLE", None))
        super().build_extension(extension)


class BuildWithSources(build_py):
    """Copies the examples and what the flows compile into the package, for use with no checkout."""

    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        bundle = Path(self.build_lib, "sha3soc", "sources")
        shutil.rmtree(bundle, ignore_errors=True)
        for folder in BUNDLED_FOLDERS:
            shutil.copytree(folder, bundle / folder, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy("results.json", bundle)


class WithHeaders(sdist):
    """Adds the generated headers, so that the C in the archive compiles without Python."""

    def make_release_tree(self, base_dir: str, names: list[str]) -> None:
        super().make_release_tree(base_dir, names)
        generated = f"{base_dir}/generated"
        self.spawn([sys.executable, "-m", "common.c_header", generated])
        self.spawn([sys.executable, "soc/registers/c_header.py", generated])


setup(
    # sha3soc/common, hls and pynq are links to folders beside the package, and are followed.
    packages=find_namespace_packages(include=["sha3soc", "sha3soc.*"]),
    package_data={"": ["*"]},
    exclude_package_data={"": ["*.pyc", "*.so"]},
    include_package_data=False,
    ext_modules=[
        Extension(
            "sha3soc._native",
            sources=files("common/*.c", "sw-ref/c/**/*.c", "sha3soc/native/*.c"),
            depends=files("common/*.*", "sw-ref/c/**/*.[hS]", "sha3soc/native/*.h"),
            include_dirs=["common", "sw-ref/c"],
            extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden"],
        )
    ],
    cmdclass={"build_ext": BuildWithCatalogue, "build_py": BuildWithSources, "sdist": WithHeaders},
)
