"""On an HP port the board's DMA sees only what was cleaned, and the host can see the same.

So a missing clean shows, and so does a wipe that stops in the cache. This boot also has the SoC at
another address and interrupt than the default.
"""

import hashlib
import shutil

import pytest

from sha3soc.flows.board import Settings
from sha3soc.flows.linux import kernel, layer, machine, programs

from .board import booted

MAPPING = "dma_map_page(soc->dev, page, offset, size, DMA_TO_DEVICE)"
WITHOUT_CLEANING = MAPPING.replace("page(", "page_attrs(").replace(")", ", DMA_ATTR_SKIP_CPU_SYNC)")
# What an interrupt or another compiler might leave on the stack: the secret's word, many times.
SPILL = {
    "static ssize_t transfer(": """static noinline void spill(void) {
        volatile u8 below[480];
        unsigned int i;
        for (i = 0; i < sizeof(below); i++) below[i] = 0xc7 + 0x5b * (i % 4);
    }
    static ssize_t transfer(""",
    "ret = file->service ? move(file, iter, nonblock) : -ENOENT;\n\tunlock_file(file);": (
        "ret = move(file, iter, nonblock); unlock_file(file); spill();"
    ),
}
CARELESS = {
    "write_back(memory, size);": "write_back(memory, 0);",
    "sha3soc_wipe(below, sizeof(below));": "sha3soc_wipe(below, 0);",
    "below[STACK_BYTES]": "below[1]",
}
BATCHES = [
    "a_batch_of_any_lengths_and_alignments",
    "a_batch_of_any_lengths_of_output",
    "chains_among_plain_messages",
]
MUTANTS = {
    "unclean": {"hw.c": {MAPPING: WITHOUT_CLEANING}},
    "listless": {
        "core.c": {
            "readl(soc->regs + SHA3SOC_REG_LISTS)": "0",
            "core & SHA3SOC_DIRECTORY_SLOT_DERIVES": "false",
        }
    },
    "spilling": {"file.c": SPILL},
    "careless": {"file.c": SPILL, "wipe.c": CARELESS},
}

WORD = bytes((0xC7 + 0x5B * i) % 256 for i in range(4))  # As in guest/secrets.c.
SECRET = WORD * 250
TRACES = {
    "message": WORD,
    "inner key": bytes(byte ^ 0x36 for byte in WORD * 2),
    "outer key": bytes(byte ^ 0x5C for byte in WORD * 2),
    "digest": hashlib.sha3_256(SECRET).digest()[-4:],
    "long output": hashlib.shake_128(SECRET).digest(504)[400:408],
}
STEP = 16 << 20


def mutant(folder, changes):
    shutil.copytree(layer.module_sources(), folder)
    for name, replacements in changes.items():
        source = (folder / name).read_text()
        for old, new in replacements.items():
            assert source.count(old) == 1
            source = source.replace(old, new)
        (folder / name).write_text(source)
    return programs.module(kernel.build("checked"), folder)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mutants")
    files = {f"lib/{name}.ko": mutant(folder / name, changes) for name, changes in MUTANTS.items()}
    with booted("checked", place=Settings(0x8123_0000, 84), files=files) as guest:
        yield guest


@pytest.fixture
def guest(running):
    yield running
    running.run("rmmod sha3soc && insmod /lib/sha3soc.ko")
    running.expect_silence()


def test_digests_are_right(guest):
    assert " GIC-0  84 " in guest.run("grep 81230000.crypto /proc/interrupts")
    guest.run("checks a_buffer_that_changes_between_writes")
    guest.run("checks sendfile_splice_and_writev")
    guest.run("checks a_split_message_runs_in_hardware_and_holds_nothing")
    guest.run("checks long_output_leaves_by_dma")
    guest.run("checks a_function_is_copied_with_its_parameters")


def test_batches_are_right(guest):
    for check in [*BATCHES, "a_batch_runs_as_lists_and_is_counted"]:
        guest.run(f"checks {check}")


def test_batches_are_right_without_lists(guest):
    """The mutant reads LISTS as an earlier bitstream answers it."""
    guest.run("rmmod sha3soc && insmod /lib/listless.ko")
    guest.run(f"checks {BATCHES[0]}")
    assert guest.run("cat /sys/class/misc/sha3/device/statistics/stored_bytes") == "0\n"
    for check in BATCHES[1:]:
        guest.run(f"checks {check}")


def test_an_earlier_bitstream_has_no_derived_function(guest):
    guest.run("rmmod sha3soc && insmod /lib/listless.ko")
    assert "has no core for kt128" in guest.run("sha3soc-sum -a kt128 /init", status=2)


def test_a_dma_that_misses_the_caches_is_refused(guest):
    log = guest.run("rmmod sha3soc && insmod /lib/unclean.ko; dmesg; test ! -e /dev/sha3")
    assert "the DMA reads stale data" in log


@pytest.mark.parametrize(
    ("module", "cached", "behind"),
    [
        ("sha3soc", set(), set()),
        ("spilling", set(), set()),
        ("careless", {"message"}, {"message", "digest", "long output"}),  # Last: they stay.
    ],
)
def test_no_secret_stays_in_the_caches_or_in_ddr(guest, module, cached, behind):
    def found(parts):
        return {name for part in parts for name, trace in TRACES.items() if trace in part}

    guest.run(f"rmmod sha3soc && insmod /lib/{module}.ko")
    # Several stacks, since the kernel's later calls may happen to write over what is left on one.
    children = [int(guest.run("checks hash_a_secret")) for _ in range(3)]
    starts = range(0, machine.MAILBOX.start, STEP)
    in_memory = found(guest.board.read(start, STEP) for start in starts)
    in_ddr = found([guest.board.read_behind_caches()])
    for child in children:
        guest.run(f"kill {child}; while test -e /proc/{child}/fd/0; do usleep 1000; done")
    assert (in_memory, in_ddr) == (cached, behind)
