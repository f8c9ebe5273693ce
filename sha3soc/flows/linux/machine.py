"""Puts the kernel, an initramfs and a device tree into the virtual board, and boots them."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ...common.catalogue import Core
from ...results.clock import Clock
from ...toolchain import builds, process, progress, tools
from .. import board, clocks, firmware, model, soc
from . import image, kernel, layer, packages, programs, toolchain, transfer
from .kernel import BOARD_DIR, Kernel

RECORD = "sha3soc-board: "  # Starts each console line that the guest means for the host.
PANIC = "---[ end Kernel panic"
MAILBOX = range(0x1C00_0000, board.DDR_BYTES)

_KERNEL = 0x0000_8000
_LOADER = 0x07F0_0000
_DEVICE_TREE = 0x0800_0000
_INITRAMFS = 0x0810_0000
_PIECE_BYTES = 16 << 20
_ETC = {  # Debian's scripts would have written these.
    "/etc/passwd": "root:x:0:0:root:/root:/bin/sh\nnobody:x:65534:65534:nobody:/:/bin/false\n",
    "/etc/group": "root:x:0:\nnogroup:x:65534:\n",
    "/etc/hosts": "127.0.0.1 localhost\n",
}
# Our own files, by their paths, for an image that has the package.
_COMPANIONS: dict[str, Callable[[], Mapping[str, Path]]] = {}
_PANIC_LINES = 60
_TIME_LIMIT = 1800.0  # For one console line; a core that hangs is timed out by the driver.


@dataclass(frozen=True)
class Setup:
    cores: Sequence[Core]
    acp: bool = True
    address: int = board.DEFAULT_SETTINGS.address
    interrupt: int = board.DEFAULT_SETTINGS.interrupt
    variant: str = "plain"
    kernel_arguments: str = ""
    files: Mapping[str, Path] = field(default_factory=dict)  # More for the image, by their paths.
    assumptions: Mapping[str, model.Assumption] = field(default_factory=dict)
    clock: Clock | None = None
    packages: Sequence[str] = ()  # Debian's, for armhf.
    puts: Sequence[transfer.Copy] = ()  # The user's files and folders, with their own modes.


def guest_program(name: str) -> Path:
    """One of linux-driver/board's, which talk to the host through the mailbox."""
    options = [
        f"-I{firmware.PROGRAMS_DIR}",
        f"-DMAILBOX_ADDRESS={MAILBOX.start:#x}",
        f"-DMAILBOX_BYTES={len(MAILBOX):#x}",
    ]
    return programs.program([BOARD_DIR / f"{name}.c"], options)


@contextmanager
def boot(setup: Setup, program: Path | None = None) -> Iterator[board.Board]:
    """Holds the board before the driver loads. It will run `program`, or else a shell."""
    extras = _image(setup)
    built = kernel.build(setup.variant)
    files = {
        "init": BOARD_DIR / "init",
        "usr/bin/busybox": _busybox(),
        "usr/bin/sha3soc-sum": programs.tool(),
        "usr/lib/sha3soc.ko": programs.module(built, layer.module_sources()),
    }
    arguments = setup.kernel_arguments + (f" -- /lib/{program.name}" if program else "")
    helpers = [program or guest_program("runner"), *([guest_program("unpack")] if extras else [])]
    files |= {f"usr/lib/{helper.name}": helper for helper in helpers}
    initramfs = _initramfs(built, files)
    settings = board.Settings(
        setup.address,
        setup.interrupt,
        acp=setup.acp,
        both_cpus=True,
        dirty_caches=not setup.acp,
        assumptions=setup.assumptions,
        clock=setup.clock or clocks.of_soc(setup.cores),
    )
    device_tree = _device_tree(built, settings, arguments, len(initramfs))

    with board.boot(_loader(), setup.cores, time_limit=_TIME_LIMIT, settings=settings) as running:
        running.write(_KERNEL, built.image.read_bytes())
        running.write(_DEVICE_TREE, device_tree)
        running.write(_INITRAMFS, initramfs)
        if extras:
            _send(extras, running)
        yield running


def console(running: board.Board) -> Iterator[str]:
    """The console's lines. Raises `BoardError` when the guest's program or its kernel ends."""
    recent: list[str] = []
    while True:
        line = running.read_line()
        if line.startswith(f"{RECORD}fail ") or PANIC in line:
            report = [*recent, line.removeprefix(f"{RECORD}fail ")]
            raise board.BoardError("\n  ".join(["Linux stopped on the virtual board:", *report]))
        if not line.startswith((RECORD, "ready ")):
            recent = [*recent[-_PANIC_LINES:], line]
        yield line


def _image(setup: Setup) -> image.Image:
    extras = image.Image()
    for copy in setup.puts:
        Path(copy.host).stat()  # Before any download.
    if setup.packages:
        installed = packages.install(setup.packages)
        for path, text in _ETC.items():
            extras.add_text(path, text)
        extras.add(installed.root, "/")
        for link, target in installed.alternatives():
            if extras.has(target) and not extras.has(link):
                extras.add_link(link, target)
        for package in sorted(_COMPANIONS.keys() & installed.names):
            for path, source in _COMPANIONS[package]().items():
                extras.add(source, f"/{path}")
    for path, source in setup.files.items():
        extras.add(source, f"/{path}", 0o755)
    for copy in setup.puts:
        transfer.put(copy, extras)
    return extras


def _send(extras: image.Image, running: board.Board) -> None:
    requests = (line for line in console(running) if line == f"{RECORD}piece")
    with progress.step("Copying the files to the board"):
        for piece in extras.pieces(_PIECE_BYTES):
            next(requests)
            running.write(MAILBOX.start, piece)
            running.send(b"\n")


def _busybox() -> Path:
    return Path(os.environ.get("BUSYBOX") or tools.BUSYBOX.prefix() / "bin" / "busybox")


def _loader() -> Path:
    source = BOARD_DIR / "loader.S"
    options = [
        *("-nostdlib", "-static", f"-Wl,-N,-Ttext={_LOADER:#x},--build-id=none"),
        *(f"-DKERNEL={_KERNEL:#x}", f"-DDEVICE_TREE={_DEVICE_TREE:#x}"),
    ]

    def make(folder: Path) -> None:
        toolchain.gcc(*options, source, "-o", folder / "loader.elf")

    return builds.cached("loader", [source, options], make, "Assembling the loader") / "loader.elf"


def _initramfs(built: Kernel, files: Mapping[str, Path]) -> bytes:
    """By the kernel's own archiver, which makes device nodes without root."""
    entries = [f"dir {path} {mode:o} 0 0" for path, mode in image.FOLDERS.items()]
    entries += [f"slink /{name} usr/{name} 777 0 0" for name in image.MERGED]
    entries.append("nod /dev/console 600 0 0 c 5 1")
    with tempfile.TemporaryDirectory() as scratch:
        for number, (name, path) in enumerate(files.items()):
            Path(scratch, str(number)).symlink_to(path.resolve(strict=True))
            entries.append(f"file /{name} {number} 755 0 0")
        Path(scratch, "list").write_text("\n".join(entries) + "\n")
        archiver = built.output / "usr" / "gen_init_cpio"
        process.run("sh", "-c", '"$0" -t 0 list >archive', archiver, cwd=Path(scratch))
        return Path(scratch, "archive").read_bytes()


def _device_tree(
    built: Kernel, place: board.Settings, arguments: str, initramfs_bytes: int
) -> bytes:
    source = soc.render(
        BOARD_DIR / "board.dts.j2",
        arguments=arguments,
        ddr_bytes=board.DDR_BYTES,
        mailbox=MAILBOX,
        initramfs=range(_INITRAMFS, _INITRAMFS + initramfs_bytes),
    )
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "board.dts").write_text(source)
        Path(scratch, layer.DEVICE_TREE).write_text(layer.device_tree(place))
        built.dtc(Path(scratch, "board.dts"), Path(scratch, "board.dtb"))
        return Path(scratch, "board.dtb").read_bytes()
