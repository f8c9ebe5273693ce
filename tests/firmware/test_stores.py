"""Long output through sha3soc.h, which the write DMA brings past the model's caches."""

import hashlib
import struct

import pytest

from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.flows import firmware

from .remote import FLUSHES, INVALIDATIONS, Completion, Context, Request, StatusError

SHAKE128 = ALGORITHMS["shake128"]
LINE = 32
UNCACHED = 192  # Longer output is written in place.
BY_LINE = 32 * 1024  # For more in place than this, the whole cache is cleaned and flushed.
GUARD = b"\xee" * 2 * LINE

each_host = pytest.mark.parametrize("host", firmware.HOSTS)


def shake(message, size):
    return hashlib.shake_128(message).digest(size)


def assert_squeezes(device, message, size, offset=0):
    """Into a buffer that is dirty in the cache, as the bytes around it are."""
    start = device.guest.put(GUARD + b"\x77" * size + GUARD, offset)
    device.squeeze(SHAKE128, message, start + len(GUARD), size)
    assert device.guest.get(start, size + 2 * len(GUARD)) == GUARD + shake(message, size) + GUARD


def uncached(device):
    return device.guest.board.read(device.guest.symbols["zynq_uncached"], UNCACHED)


@each_host
@pytest.mark.parametrize("size", [64, 65, UNCACHED, UNCACHED + 1, 504, BY_LINE, 65536, 140_001])
def test_each_way_gives_the_output_and_keeps_no_copy(device, rng, size):
    assert_squeezes(device, rng.randbytes(34), size, rng.randrange(LINE))
    assert not any(uncached(device))


@pytest.mark.parametrize("head", [0, 1, 31])
@pytest.mark.parametrize("tail", [0, 1, 31])
@pytest.mark.parametrize("body", [UNCACHED + LINE, BY_LINE])
def test_partial_cache_lines_at_either_end(device, rng, head, body, tail):
    assert_squeezes(device, rng.randbytes(34), head + body + tail, -head % LINE)


@pytest.mark.parametrize("omitted", FLUSHES + INVALIDATIONS, ids=lambda operation: operation.name)
def test_the_cache_model_notices_each_missing_flush(closed, omitted):
    closed.guest.reset_memory(omitted)
    closed.guest.put(closed.memory())  # The device keeps its place.
    closed.open()
    size = 40_000 if omitted in FLUSHES else 504
    output = closed.guest.put(bytes(size))
    closed.squeeze(SHAKE128, b"", output, size)
    assert closed.guest.get(output, size) != shake(b"", size)


def leave_in_uncached(device, data):
    device.guest.board.write(device.guest.symbols["zynq_uncached"], data)


def test_the_wipe_has_reached_ddr_when_the_call_returns(device):
    leave_in_uncached(device, b"\x99" * 1000)
    device.guest.call("cache_model_buffer_wipe", 1000)
    assert_squeezes(device, b"", 504)
    assert not any(uncached(device))


@pytest.mark.parametrize("size", [504, 40_000])
def test_output_may_overwrite_its_message(device, rng, size):
    message = rng.randbytes(size)
    buffer = device.guest.put(message, 5)
    device.guest.api("hash", device.pointer, 1, SHAKE128.id, buffer, size, buffer, size)
    assert device.guest.get(buffer, size) == shake(message, size)


@each_host
@pytest.mark.parametrize("size", [30_000, 200_000])
def test_the_cpu_may_write_beside_the_buffer_meanwhile(device, size):
    guest = device.guest
    start = guest.put(bytes(1 + size + 1), 8)
    context = Context(device, "fast", SHAKE128)
    guest.api("start", context.pointer, guest.put(struct.pack("<8x2I12x", start + 1, size)))
    guest.overwrite(start, b"<")
    guest.overwrite(start + 1 + size, b">")
    assert any(context.memory()), "the work is still under way"
    context.wait()
    assert guest.get(start, 1 + size + 1) == b"<" + shake(b"", size) + b">"


def test_long_squeezes_take_turns_with_other_messages(device):
    context, output = Context(device, "fast", SHAKE128), b""
    for size in (50_001, 700, 40_000):
        output += context.squeeze(size)
        assert_squeezes(device, b"other", 100)
    assert output == shake(b"", len(output))


def test_output_may_take_longer_than_the_time_out(closed):
    closed.open(timeout_us=250)
    assert_squeezes(closed, b"", 400_000)  # 1,170 us, of which each store takes 191.


@each_host
@pytest.mark.parametrize("size", [60_000, 300_000])
def test_an_abort_stops_the_dma_and_keeps_no_copy(device, size):
    context = Context(device, "fast", SHAKE128)
    request = Request(device.guest, b"key", size + 7)  # It ends in a partial line.
    context.start(request)
    device.guest.pause(10)
    device.read_register("STATUS")  # Has the fabric catch up.
    leave_in_uncached(device, b"part")
    context.abort()
    device.guest.pause(600)
    assert request.completion() == Completion(0, "OK", False, "OK")
    assert request.digest()[-200:-100] == bytes(100)
    assert not any(uncached(device))
    assert_squeezes(device, b"", 40_000)


def test_a_core_that_refuses_to_squeeze(device):
    context = Context(device, "fast", SHAKE128)
    context.squeeze(168)
    device.write_register("RESET", 1)
    device.guest.pause(5)
    with pytest.raises(StatusError, match="BAD_REPLY"):
        context.squeeze(168)
    assert_squeezes(device, b"", 504)


def test_a_failed_squeeze_leaves_no_output_in_its_context(device):
    context, part = Context(device, "fast", SHAKE128), b"the start of a block"
    context.squeeze(168)
    device.write_register("RESET", 1)
    leave_in_uncached(device, part)  # As if the DMA had got this far.
    device.guest.pause(5)
    with pytest.raises(StatusError, match="BAD_REPLY"):
        context.squeeze(10)
    assert part not in context.memory() + uncached(device)


def test_without_a_write_dma_the_fifo_serves(device):
    assert_squeezes(device, b"", 2000)
    by_dma = device.guest.cycles
    device.guest.call("forget_uncached", device.pointer)
    assert_squeezes(device, b"", 2000)
    assert device.guest.cycles > 1.5 * by_dma
