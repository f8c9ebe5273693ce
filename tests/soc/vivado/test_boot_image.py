"""BOOT.BIN from the real bootgen, read back by the format in the Zynq-7000's manual."""

import random
import re
import struct

import pytest
from elftools.elf.elffile import ELFFile

from sha3soc.errors import Sha3socError, ToolError
from sha3soc.flows import firmware
from sha3soc.flows.amd import suite
from sha3soc.toolchain import paths, tools

FRAMES = b"\xff" * 32 + bytes.fromhex("aa995566") + random.Random(1).randbytes(4060)
TO_MEMORY, TO_FABRIC = 1, 2


def boot_loader(folder):
    source, fsbl = folder / "fsbl.s", folder / "fsbl.elf"
    source.write_text('.global _start\n_start: b _start\n.ascii "boot loader."\n')
    options = ("--target=armv7a-none-eabi", "-nostdlib", "-fuse-ld=lld")
    tools.LLVM.run("clang", *options, "-Wl,-N,--image-base=0,-Ttext=0", source, "-o", fsbl)
    return fsbl


@pytest.fixture
def folder(bench, tmp_path, monkeypatch):
    """As from `sha3soc bitstream`. Only the benchmark is real."""
    monkeypatch.setenv("STAND_IN_FSBL", str(boot_loader(tmp_path)))

    fields = {b"a": b"system_wrapper\0", b"b": b"7z020clg400\0", b"c": b"date\0", b"d": b"time\0"}
    header = bytes.fromhex("00090ff00ff00ff00ff0000001")
    header += b"".join(key + struct.pack(">H", len(text)) + text for key, text in fields.items())
    bench.output.mkdir()
    bitstream = header + b"e" + struct.pack(">I", len(FRAMES)) + FRAMES
    (bench.output / "sha3soc.bit").write_bytes(bitstream)
    (bench.output / "sha3soc.xsa").write_text("From a stand-in.")
    program = firmware.build([firmware.PROGRAMS_DIR / "benchmark.c"])
    (bench.output / "benchmark.elf").write_bytes(program.read_bytes())
    return bench.output


def partitions(image):
    assert image[0x20:0x28] == struct.pack("<I", 0xAA995566) + b"XNLX"
    assert sum(struct.unpack_from("<11I", image, 0x20)) % 2**32 == 2**32 - 1
    (table,) = struct.unpack_from("<I", image, 0x9C)
    for header in struct.iter_unpack("<16I", image[table : table + 64 * 14]):
        _, words, _, address, entry, start, attributes = header[:7]
        if not words:
            return
        yield attributes >> 4 & 0xF, address, entry, image[4 * start : 4 * (start + words)]


def test_it_holds_the_boot_loader_the_bitstream_and_the_program(bench, folder):
    bench.run("bootbin", folder)
    assert [call[0] for call in bench.calls("fsbl")][1] == "hsi::generate_app"
    fsbl, fabric, *program = partitions((folder / "BOOT.BIN").read_bytes())
    assert fsbl[3].endswith(b"boot loader.")
    swapped = b"".join(FRAMES[i : i + 4][::-1] for i in range(0, len(FRAMES), 4))
    assert (fabric[0], fabric[3][: len(FRAMES)]) == (TO_FABRIC, swapped)

    memory = bytearray(4 << 20)
    for target, address, _, data in program:
        assert (target, address % 4) == (TO_MEMORY, 0)  # The boot loader copies whole words.
        memory[address : address + len(data)] = data
    with (folder / "benchmark.elf").open("rb") as file:
        elf = ELFFile(file)
        assert program[0][2] == elf["e_entry"]
        for segment in elf.iter_segments("PT_LOAD"):
            assert memory[segment["p_paddr"] :][: segment["p_filesz"]] == segment.data()


def test_a_given_boot_loader_needs_no_xsct(bench, folder, tmp_path):
    (bench.folder / "bin" / "xsct").write_text("#!/bin/sh\nexit 1\n")
    bench.run("bootbin", folder, "--fsbl", tmp_path / "fsbl.elf")
    assert b"boot loader." in (folder / "BOOT.BIN").read_bytes()


def test_a_file_of_the_wrong_kind_is_named(bench, folder):
    with pytest.raises(Sha3socError, match=r"sha3soc\.xsa is not a 32-bit ELF"):
        bench.run("bootbin", folder, "--program", folder / "sha3soc.xsa")
    (folder / "sha3soc.bit").write_text("")
    with pytest.raises(Sha3socError, match=r"sha3soc\.bit is not a bitstream"):
        bench.run("bootbin", folder)
    assert not (folder / "BOOT.BIN").exists()


def test_neither_an_input_nor_a_changed_image_is_replaced(bench, folder):
    image, program = folder / "BOOT.BIN", folder / "benchmark.elf"
    image.symlink_to(program.name)
    with pytest.raises(Sha3socError, match="would overwrite the input"):
        bench.run("bootbin", folder, "--force")
    assert program.read_bytes().startswith(b"\x7fELF")

    image.unlink()
    bench.run("bootbin", folder)
    image.write_bytes(signed := image.read_bytes() + b"signature")
    with pytest.raises(Sha3socError, match="--force"):
        bench.run("bootbin", folder)
    assert image.read_bytes() == signed
    bench.run("bootbin", folder, "--force")
    assert image.read_bytes() == signed.removesuffix(b"signature")


def test_the_manuals_jtag_script_joins_the_fabric_to_the_arm_before_it_starts(bench, folder):
    (script,) = re.findall(r"(?s)```tcl\n(.*?)```", (paths.ROOT / "docs/vendor.md").read_text())
    (folder / "ps7_init.tcl").write_text(
        "proc ps7_init {} {after_step rst; done ps7_init}\n"
        "proc ps7_post_config {} {after_step ps7_init; after_step fpga; done ps7_post_config}\n"
    )
    (folder / "jtag.tcl").write_text(script)
    suite.XSCT.run_script(folder, "jtag.tcl", [])
    assert (folder / "calls.log").read_text().split()[-1] == "con"
    (folder / "jtag.tcl").write_text(script.replace("ps7_post_config", ""))
    with pytest.raises(ToolError, match="ps7_post_config must come first"):
        suite.XSCT.run_script(folder, "jtag.tcl", [])
