"""What a call asks of Python: register accesses, and bytes of cache maintenance."""

import hashlib
from itertools import groupby
from types import SimpleNamespace

import pytest
from pynq.pl_server import xrt_device

from sha3soc.pynq import BitstreamError
from sha3soc.pynq.registers import REGISTERS
from sha3soc.pynq.virtual.memory import Block, Memory

MESSAGE = bytes(range(64))
SHORT_CALL = [
    *("STORE_ADDRESS", "SELECT", "read STORE_ADDRESS", "STORE_LENGTH"),
    *("DMA_ADDRESS", "DMA_LENGTH", "read STATUS", "read STORE_ADDRESS"),
]
RESET = ["IRQ_ENABLE", "RESET", "read STATUS"]


@pytest.fixture
def cost(overlay, writes, monkeypatch):
    """Gives a call's result, its accesses with each wait as one, and the sizes that it synced."""
    base, read = overlay.sha3soc_0.mmio.base_addr, overlay.device.read_registers
    names = {base + register.offset: name for name, register in REGISTERS.items()}
    synced = {"flush": [], "invalidate": []}

    def logged_read(address, length):
        writes.append((f"read {names[address]}", None))
        return read(address, length)

    def log_sizes(kind):
        sync = getattr(Memory, kind)
        monkeypatch.setattr(Memory, kind, lambda *a: synced[kind].append(a[-1]) or sync(*a))

    def measure(call):
        for log in (writes, *synced.values()):
            log.clear()
        result, accesses = call(), []
        for name, run in groupby(name for name, _ in writes):
            accesses += [name] if name == "read STATUS" else run
        return SimpleNamespace(result=result, accesses=accesses, **synced)

    monkeypatch.setattr(overlay.device, "read_registers", logged_read)
    for kind in synced:
        log_sizes(kind)
    return measure


def test_a_short_message(overlay, cost):
    for call in (lambda: overlay.digest(MESSAGE), overlay.sha3_256(MESSAGE).digest):
        spent = cost(call)
        assert spent.result == hashlib.sha3_256(MESSAGE).digest()
        assert spent.accesses == SHORT_CALL
        assert (spent.flush, spent.invalidate) == ([8 + 64, 8 + 64, 32], [32])


def test_long_output_takes_no_more_accesses(overlay, cost):
    spent = cost(lambda: overlay.digest(MESSAGE, "shake128", length=4096))
    assert spent.result == hashlib.shake_128(MESSAGE).digest(4096)
    assert spent.accesses == SHORT_CALL
    assert (spent.flush, spent.invalidate) == ([8 + 64, 8 + 64, 4096], [4096])


def test_a_state_is_saved_by_the_dma_once_its_size_is_known(overlay, cost):
    stream = overlay.shake_128(MESSAGE)
    first = stream.squeeze(168)
    spent = cost(lambda: stream.squeeze(168))
    assert first + spent.result == hashlib.shake_128(MESSAGE).digest(336)
    assert (len(spent.accesses), spent.invalidate) == (18, [168, 208])


def test_what_does_not_wipe_itself_is_reset(overlay, cost):
    assert cost(lambda: overlay.digest(MESSAGE, profile="compact")).accesses == SHORT_CALL + RESET
    assert cost(lambda: overlay.digest(b"pushed")).accesses[-3:] == RESET
    assert cost(lambda: overlay.digest(MESSAGE, "shake128", length=8)).accesses[-3:] == RESET


def test_a_batch_is_one_list(overlay, cost):
    spent = cost(lambda: overlay.hash_many([MESSAGE] * 200))
    assert spent.accesses == [
        *("STORE_ADDRESS", "SELECT", "LIST_COMMAND", "LIST_COUNT", "LIST_ADDRESS"),
        *("read STATUS", "read STORE_ADDRESS"),
    ]
    assert (spent.flush, spent.invalidate) == ([200 * 80, 200 * 80, 200 * 32], [200 * 32])
    assert len(cost(lambda: overlay.hash_chains([MESSAGE] * 35, repeats=3)).accesses) == 7


def test_a_short_mac_is_one_transfer(overlay, cost):
    spent = cost(lambda: overlay.digest(MESSAGE, "kmac128", key=MESSAGE))
    size = 8 + 2 * 168 + 64 + 3
    assert spent.accesses == SHORT_CALL
    assert (spent.flush, spent.invalidate) == ([size, size, 32], [32])


def test_a_tree_is_one_list_and_one_transfer(overlay, cost):
    spent = cost(lambda: overlay.digest(bytes(100_000), "kt128"))
    assert (len(spent.accesses), spent.accesses[7:]) == (15, SHORT_CALL)


def test_the_messages_of_a_batch_overlap(overlay):
    start = overlay.device._fabric.cycle
    overlay.hash_many([MESSAGE] * 200)
    assert overlay.device._fabric.cycle - start < 200 * 36  # One alone takes 66 in the core.


@pytest.mark.parametrize("version", ["3.0", "3.1"])
def test_only_the_bytes_in_use_are_synced(overlay, allocated, cost, monkeypatch, version):
    buffer, device = allocated(100_000), overlay.device
    part = buffer[5000:5300]
    if version == "3.0":  # A buffer's `bo` is a bare handle, and the device syncs a range of it.
        monkeypatch.delattr(Block, "sync")
    else:  # The installed PYNQ's own method names no range, so the driver must do without it.
        asked = []
        directions = SimpleNamespace(XCL_BO_SYNC_BO_TO_DEVICE="to")
        pyxrt = SimpleNamespace(xclBOSyncDirection=directions)
        monkeypatch.setattr(xrt_device, "pyxrt", pyxrt, raising=False)
        xrt_device.XrtDevice.flush(
            device, SimpleNamespace(sync=lambda *a: asked.append(a)), 8, 0, 8
        )
        assert asked == [("to",)]
        for method in ("flush", "invalidate"):
            monkeypatch.setattr(device, method, None)
    spent = cost(lambda: overlay.digest(part))
    assert spent.result == hashlib.sha3_256(part).digest()
    assert (spent.flush, spent.invalidate) == ([300, 32], [32])


def test_a_reply_through_the_acp_is_never_invalidated(overlay, monkeypatch):
    """There it lies in L2, and would be discarded."""
    port, read = (
        overlay.sha3soc_0.mmio.base_addr + REGISTERS["PORT"].offset,
        overlay.device.read_registers,
    )

    def read_as_coherent(address, length):
        return (1).to_bytes(length, "little") if address == port else read(address, length)

    monkeypatch.setattr(overlay.device, "read_registers", read_as_coherent)
    monkeypatch.setattr(Memory, "invalidate", lambda *_: pytest.fail("it was invalidated"))
    with pytest.raises(BitstreamError):  # The self-test, as this memory shows no write without it.
        overlay.download()
