"""FreeRTOS on the board: tasks that share the SoC, the example, and the commands."""

import hashlib
import json
import random
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.errors import ToolError
from sha3soc.flows import board, firmware
from sha3soc.results.clock import Clock
from sha3soc.toolchain import paths, tools

from ..common import rates

MIB = 2**20
POOL, POOL_ADDRESS = random.Random(0).randbytes(MIB), 0x1000_0000
LOW, MEDIUM, HIGH = 2, 3, 4
HOG_TICKS = 30
EXAMPLE = firmware.PROGRAMS_DIR / "freertos_example.c"


@pytest.fixture(scope="module")
def notes():
    """What tasks.c printed: for each name, the values of its lines in order."""
    defines = [f"POOL_ADDRESS={POOL_ADDRESS}", f"HOG_TICKS={HOG_TICKS}"]
    program = firmware.build([Path(__file__).with_name("tasks.c")], defines, "freertos")
    found = defaultdict(list)
    settings = board.Settings(clock=Clock.at_most(100))  # The scenes' ticks are cut to this clock.
    cores = firmware.cores_for([ALGORITHMS["sha3-256"]])
    with board.boot(program, cores, settings=settings) as running:
        running.write(POOL_ADDRESS, POOL)
        for name, *words in filter(None, map(str.split, firmware.console(running))):
            values = [int(word) if word.isdecimal() else word for word in words]
            found[name].append(values if len(values) > 1 else values[0])
    return dict(found)


class TestTasks:
    def test_the_kernel_is_version_11(self, notes):
        assert notes["kernel"][0].startswith("V11.")

    @pytest.mark.parametrize(
        ("scene", "count"), [("crowd", 4 * 60), ("long", 4), ("urgent", 1), ("queued", 4)]
    )
    def test_every_digest_is_right(self, notes, scene, count):
        assert len(notes[scene]) == count
        for offset, size, digest in notes[scene]:
            assert digest == hashlib.sha3_256(POOL[offset : offset + size]).hexdigest()

    def test_the_crowds_messages_really_were_interleaved(self, notes):
        assert notes["saves_seen"][0] > 50

    def test_a_low_task_has_the_cpu_while_the_core_works(self, notes):
        at_rest, with_core, with_software = (
            count / cycles
            for name in ("at_rest", "with_core", "with_software")
            for count, cycles in notes[f"pace_{name}"]
        )
        assert with_core > 0.8 * at_rest  # The rest goes on cleaning the caches.
        assert with_software == 0

    def test_the_holder_inherits_the_priority_of_a_waiter(self, notes):
        assert (notes["priority_lent"], notes["priority_afterwards"]) == ([HIGH], [LOW])
        assert notes["urgent_ticks"][0] < HOG_TICKS / 3

    def test_waiters_are_served_by_priority_once_a_reservation_ends(self, notes):
        assert [size for _, size, _ in notes["queued"]] == [0, HIGH, MEDIUM, LOW]

    def test_another_tasks_reservation_is_respected(self, notes):
        assert (notes["reserve"], notes["reserve_ticks"]) == (["SHA3SOC_BUSY"], [3])
        assert (notes["unreserve"], notes["start"]) == (["SHA3SOC_BAD_ORDER"], ["SHA3SOC_BUSY"])

    def test_a_wait_ends_with_its_ticks_or_with_the_work(self, notes):
        assert notes["wait_for"] == ["SHA3SOC_BUSY", "SHA3SOC_OK"]
        ran_out, completed = notes["wait_for_ticks"]
        assert ran_out == 2 < completed < 10
        assert notes["microseconds_in_3_ticks"] == [3000]

    def test_a_callback_may_notify_a_task_but_not_reserve(self, notes):
        assert (notes["notifications"], notes["reserve_in_callback"]) == ([1], ["SHA3SOC_BUSY"])

    def test_closing_turns_a_waiter_away(self, notes):
        assert notes["after_close"] == ["SHA3SOC_NOT_OPEN"]

    def test_a_task_needs_at_most_3_kib_of_stack(self, notes):
        assert 4 * notes["stack_words_used"][0] <= 3072


def test_a_copy_of_the_example(sha3soc, tmp_path):
    result = sha3soc("firmware", shutil.copy(EXAMPLE, tmp_path), "--host", "freertos", "--run")
    assert result.returncode == 0, result.stderr
    *lines, count = result.stdout.splitlines()
    assert lines == [
        f"priority {priority}: {hashlib.sha3_256(bytes([letter]) * 2**17).hexdigest()}"
        for priority, letter in enumerate(b"abcd", start=2)
    ]
    assert int(count.split()[-1]) > 100_000


def test_compare_meets_the_target(sha3soc):
    """The whole cache is cleaned first, so that other tasks have the CPU while the core works."""
    case = ["--host", "freertos", "--bytes", MIB, "-a", "sha3-224", "--fabric-mhz", 100]
    result = sha3soc("compare", *case, "--json")
    assert result.returncode == 0, result.stderr
    software, fast = json.loads(result.stdout)["rows"]
    assert (fast["host"], fast["engine"], fast["basis"]) == ("freertos", "fast", "modelled")
    assert 0.79 <= rates.mb_per_s(fast) / (144 / 24 * 100) <= 1
    assert software["cpu_free"] == 0
    assert 0.77 < fast["cpu_free"] < 1


def test_sum(sha3soc):
    result = sha3soc("sum", "--on", "freertos", "-a", "shake128-4000", stdin=POOL)
    assert result.stdout == f"{hashlib.shake_128(POOL).hexdigest(500)}  -\n"


class TestKernelSource:
    def test_freertos_dir_is_what_gets_compiled(self, sha3soc, tmp_path):
        kernel = shutil.copytree(tools.FREERTOS.prefix(), tmp_path / "my kernel")
        (kernel / "list.c").write_text("#error this is my kernel\n")
        result = self.build(sha3soc, kernel)
        assert result.returncode == 2
        assert "this is my kernel" in result.stderr

    def test_a_folder_that_is_no_kernel(self, sha3soc, tmp_path):
        result = self.build(sha3soc, tmp_path)
        assert result.returncode == 2
        assert "has no tasks.c; FREERTOS_DIR must name" in result.stderr

    def test_a_crate_with_another_digest_is_refused(self, tmp_path, monkeypatch):
        cargo = tmp_path / "cargo"
        cargo.write_text("#!/bin/sh\nmkdir -p registry/cache/x && : >registry/cache/x/y.crate\n")
        cargo.chmod(0o755)
        monkeypatch.setattr(tools.CondaTool, "program", lambda tool, name: cargo)
        monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")
        with pytest.raises(ToolError, match=f"SHA-256 {hashlib.sha256().hexdigest()}, and not"):
            tools.FREERTOS.prefix()
        assert not tools.FREERTOS.installed

    @staticmethod
    def build(sha3soc, kernel):
        arguments = (EXAMPLE, "--host", "freertos", "-o", kernel / "out.elf")
        return sha3soc("firmware", *arguments, env={"FREERTOS_DIR": str(kernel)})
