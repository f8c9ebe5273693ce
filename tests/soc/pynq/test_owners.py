"""Several overlays, threads and processes that all want the one SoC."""

import asyncio
import hashlib
import multiprocessing
import os
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pynq
import pytest
from pynq.pl_server import global_state

from sha3soc.pynq import BitstreamError, BusyError, HardwareError, Sha3Overlay, locks, virtual

both_cores = pytest.mark.parametrize("profile", ["fast", "compact"])
both_ways = pytest.mark.parametrize("download", [True, False])
forks = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
HEAD, TAIL = bytes(range(256)) * 3, b"tail" * 100


def sha3(data):
    return hashlib.sha3_256(data).digest()


def around(interlude):
    """Chunks, with a call between them while the core holds the first."""
    yield HEAD
    interlude()
    yield TAIL


def in_a_thread(call):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


def attempt(call):
    try:
        return call()
    except Exception as error:
        return f"{type(error).__name__}: {error}"


@contextmanager
def forked(call):
    """Gives what the call returned or raised in a child, which lives until the block ends."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=lambda: (theirs.send(attempt(call)), theirs.recv())
    )
    child.start()
    try:
        assert ours.poll(120)
        yield child, ours.recv()
    finally:
        child.kill()
        child.join()


@pytest.fixture
def other():
    """A different design, with the same build of the RTL."""
    return virtual.bitstream(line=1)


@both_ways
def test_threads_with_an_overlay_each_get_right_digests(overlay, download):
    def work(seed):
        choose = random.Random(seed)
        soc = Sha3Overlay(overlay.bitfile_name, download=download) if seed else overlay
        for _ in range(12):
            parts = [choose.randbytes(choose.choice([0, 1, 136, 700])) for _ in range(3)]
            whole, profile = b"".join(parts), choose.choice(["fast", "compact"])
            assert soc.digest(whole, profile=profile) == sha3(whole)
            assert soc.digest_chunks(parts, profile=profile) == sha3(whole)
        if seed:
            soc.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert overlay.digest(HEAD) == sha3(HEAD)


def test_an_overlay_outlasts_a_new_download_of_its_bitstream(overlay, allocated):
    buffer, stamp = allocated(20_000), overlay.device.timestamp
    state = overlay.sha3_256(buffer)
    with Sha3Overlay(overlay.bitfile_name) as second:
        assert overlay.device.timestamp != stamp
        second.timeout = 1e-9
    state.update(TAIL)
    assert state.digest() == sha3(bytes(buffer) + TAIL)
    assert asyncio.run(overlay.sha3soc_0.digest_async(buffer)) == sha3(buffer)


@both_cores
@both_ways
def test_an_overlay_that_is_opened_and_closed_between_chunks(overlay, profile, download):
    def interlude():
        with Sha3Overlay(overlay.bitfile_name, download=download) as second:
            if profile == "fast":
                assert second.digest(b"inner") == sha3(b"inner")
            else:
                with pytest.raises(BusyError, match="compact core holds the SoC"):
                    second.digest(b"inner")

    assert overlay.digest_chunks(around(interlude), profile=profile) == sha3(HEAD + TAIL)


@both_cores
def test_a_fast_core_lets_its_chunks_use_the_soc(overlay, profile):
    def chunks():
        yield HEAD
        yield overlay.digest(b"a", profile=profile)
        yield in_a_thread(lambda: overlay.digest(b"b", profile=profile))
        yield asyncio.run(overlay.digest_async(b"c", profile=profile))
        yield overlay.digest_chunks([HEAD, TAIL], profile=profile)

    inner = b"".join(map(sha3, [b"a", b"b", b"c", HEAD + TAIL]))
    assert overlay.digest_chunks(chunks()) == sha3(HEAD + inner)


def test_a_thread_that_the_chunks_wait_for_gets_an_error_and_no_hang(overlay):
    second = Sha3Overlay(overlay.bitfile_name, download=False)
    second.timeout = 0.05

    def interlude():
        with pytest.raises(BusyError, match="compact core holds the SoC"):
            in_a_thread(lambda: second.digest(b"inner"))

    assert overlay.digest_chunks(around(interlude), profile="compact") == sha3(HEAD + TAIL)


def test_the_first_overlay_takes_a_compact_core_from_a_later_one(overlay):
    def interlude():
        assert overlay.digest(b"first", profile="compact") == sha3(b"first")

    with Sha3Overlay(overlay.bitfile_name) as second:
        with pytest.raises(BusyError, match="lost its compact core"):
            second.digest_chunks(around(interlude), profile="compact")
        assert second.digest(HEAD, profile="compact") == sha3(HEAD)


@both_cores
def test_another_bitstream_is_refused_during_a_call(overlay, other, profile):
    def interlude():
        with pytest.raises(BusyError, match="another bitstream is in use"):
            Sha3Overlay(other)

    assert overlay.digest_chunks(around(interlude), profile=profile) == sha3(HEAD + TAIL)


def test_another_bitstream_is_refused_to_another_thread(overlay, other):
    with pytest.raises(BusyError, match="another thread"):
        in_a_thread(lambda: Sha3Overlay(other))
    assert overlay.digest(HEAD) == sha3(HEAD)
    Sha3Overlay(other).close()  # The thread that opened the first may replace it.
    assert in_a_thread(lambda: Sha3Overlay(overlay.bitfile_name).digest(HEAD)) == sha3(HEAD)


@both_cores
def test_a_download_behind_the_drivers_back_gives_an_error(overlay, writes, profile):
    def interlude():
        pynq.Overlay(overlay.bitfile_name)
        writes.clear()

    with pytest.raises(ValueError, match="later download"):
        overlay.digest_chunks(around(interlude), profile=profile)
    assert not writes


def test_a_reset_that_leaves_no_record_gives_no_digest(overlay, writes):
    def interlude():
        stamp = overlay.device.timestamp
        pynq.Overlay(overlay.bitfile_name)
        overlay.device.timestamp = stamp
        for _ in range(20):  # Time for the SoC to come out of its reset.
            overlay.sha3soc_0.mmio.read()

    with pytest.raises(HardwareError, match=r"reset in mid-message|refused a packet"):
        overlay.digest_chunks(around(interlude))
    with pytest.raises(HardwareError, match="reset in mid-message"):
        overlay.digest_chunks(b"short" for _ in around(interlude))
    assert "STORE_LENGTH" not in dict(writes)  # Its address is 0 after a reset.


def test_download_false_refuses_what_is_not_loaded_before_any_access(overlay, monkeypatch):
    elsewhere = virtual.bitstream(address=0x5000_0000)
    ours, plain = (
        Sha3Overlay(elsewhere, download=False),
        pynq.Overlay(str(elsewhere), download=False),
    )
    with monkeypatch.context() as patch:
        for access in ("read_registers", "write_registers"):
            patch.setattr(overlay.device, access, None)
        for call in (ours.new, lambda: ours.sha3soc_0, lambda: plain.sha3soc_0):
            with pytest.raises(BitstreamError, match=r"sha3soc\.bit is not loaded.*another"):
                call()
    assert overlay.digest(HEAD) == sha3(HEAD)
    ours.download()
    assert ours.digest(HEAD) == sha3(HEAD)


@forks
@both_cores
def test_a_child_forked_between_chunks_cannot_go_on_and_harms_nothing(overlay, writes, profile):
    parent, statuses = os.getpid(), []

    def interlude():
        if child := os.fork():
            statuses.append(os.waitpid(child, 0)[1])
        writes.clear()

    try:
        digest = attempt(lambda: overlay.digest_chunks(around(interlude), profile=profile))
        if os.getpid() != parent:
            overlay.close()
            os._exit(bool(writes) or "forked from" not in digest)
    finally:
        if os.getpid() != parent:
            os._exit(2)
    assert (digest, statuses) == (sha3(HEAD + TAIL), [0])


@forks
def test_a_child_has_a_virtual_device_of_its_own(overlay, allocated):
    buffer = allocated(20_000)
    buffer.flush()
    expected, stop = sha3(buffer), threading.Event()

    def child():
        buffer[:] = 0
        refusal = attempt(overlay.new)
        return refusal, asyncio.run(Sha3Overlay(overlay.bitfile_name).digest_async(buffer))

    def keep_busy():  # So that the fork finds the locks taken.
        while not stop.is_set():
            assert overlay.digest(buffer) == expected

    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        try:
            with forked(child) as (_, (refusal, digest)):
                assert "forked from" in refusal
                assert digest == sha3(bytes(20_000))
        finally:
            stop.set()
        busy.result()
    buffer.invalidate()
    assert sha3(buffer) == expected


@pytest.mark.filterwarnings("ignore:The `(json|parse_obj)` method is deprecated")
class TestAsOnABoard:
    """The virtual device passes for a board's, with PYNQ's record and our lock in a folder."""

    @pytest.fixture(autouse=True)
    def board(self, tmp_path, monkeypatch):
        device = virtual.activate()
        Sha3Overlay(virtual.bitstream(line=2)).close()  # Ends those that other tests left open.
        download = device.download

        def download_and_record(bitstream, parser):
            self.record(bitstream.bitfile_name)
            download(bitstream, parser)

        monkeypatch.setattr(device, "is_virtual", False)
        monkeypatch.setattr(device, "timestamp", "")
        monkeypatch.setattr(device, "download", download_and_record)
        monkeypatch.setattr(global_state, "STATE_DIR", str(tmp_path))
        monkeypatch.setattr(global_state, "initial_global_state_file_boot_check", lambda: None)
        monkeypatch.setattr("sha3soc.pynq.loaded._MANAGER_STATE", tmp_path / "state")
        (tmp_path / "state").write_text("operating\n")
        monkeypatch.setattr(locks, "_FOLDER", tmp_path)
        monkeypatch.setattr(locks, "_KERNEL_DRIVER", tmp_path / "driver")
        monkeypatch.setattr("sha3soc.pynq.connection._TIMEOUT", 60)
        self.bitfile = virtual.bitstream()

    @staticmethod
    def record(name):
        digest = global_state.bitstream_hash(name)
        state = global_state.GlobalState(
            bitfile_name=str(name), active_name="", timestamp="", bitfile_hash=digest
        )
        global_state.save_global_state(state)

    @forks
    @both_ways
    def test_another_process_is_refused_until_the_owner_closes(self, download):
        def use():
            return Sha3Overlay(self.bitfile, download=download).digest(HEAD)

        with Sha3Overlay(self.bitfile) as overlay, forked(use) as (_, refusal):
            assert refusal.startswith(f"BusyError: process {os.getpid()} has the SoC")
            assert overlay.digest(HEAD) == sha3(HEAD)
            overlay.close()
            with forked(use) as (_, digest):  # While the first child still lives.
                assert digest == sha3(HEAD)

    @forks
    def test_a_killed_owner_leaves_the_soc_free(self):
        kept = []
        with forked(lambda: kept.append(Sha3Overlay(self.bitfile))) as (child, _):
            assert attempt(lambda: Sha3Overlay(self.bitfile)).startswith(
                f"BusyError: process {child.pid} "
            )
        with Sha3Overlay(self.bitfile) as overlay:
            assert overlay.digest(HEAD) == sha3(HEAD)

    def test_download_false_goes_by_the_fpgas_state_and_pynqs_record(self, tmp_path):
        def use():
            with Sha3Overlay(self.bitfile, download=False) as overlay:
                return attempt(lambda: overlay.digest(HEAD))

        Sha3Overlay(self.bitfile).close()
        assert use() == sha3(HEAD)
        (tmp_path / "state").write_text("write error\n")
        assert use().startswith("BitstreamError: sha3soc.bit is not loaded")
        (tmp_path / "state").write_text("operating\n")
        self.record(Path(__file__))
        assert use().startswith("BitstreamError: sha3soc.bit is not loaded")
        global_state.clear_global_state()  # As when the boot loader has programmed the FPGA.
        assert use() == sha3(HEAD)

    def test_another_programs_download_is_noticed_before_any_access(self, tmp_path, monkeypatch):
        with Sha3Overlay(self.bitfile) as overlay:
            (record,) = tmp_path.glob("*.json")
            os.utime(record, (0, 0))
            monkeypatch.setattr(overlay.device, "read_registers", None)
            with pytest.raises(ValueError, match="later download"):
                overlay.digest(HEAD)

    def test_the_kernels_driver_keeps_its_soc(self, tmp_path):
        for entry in ("bind", "module", "43c00000.crypto"):
            (tmp_path / "driver" / entry).mkdir(parents=True)
        with pytest.raises(BusyError, match=r"43c00000\.crypto: run `rmmod sha3soc`"):
            Sha3Overlay(self.bitfile)
        (tmp_path / "driver" / "43c00000.crypto").rmdir()
        Sha3Overlay(self.bitfile).close()
