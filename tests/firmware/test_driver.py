"""Opening, sharing, background work, wiping and every error of sha3soc.h, on each host."""

import struct

import pytest

from sha3soc.common.catalogue import ALGORITHMS

from ..common import oracle
from .remote import ENGINES, Completion, Context, Device, Request, every_setting, gives

SHA3_256, SHA3_512, SHAKE128 = (ALGORITHMS[name] for name in ("sha3-256", "sha3-512", "shake128"))
STATUS_DRAINED, STATUS_FRAMING = 1 << 3, 1 << 10
RESET_EVERY = 1

pytestmark = every_setting
each_core = pytest.mark.parametrize("engine", ["compact", "fast"])
each_engine = pytest.mark.parametrize("engine", ENGINES)


def begun(device, engine, message, algorithm=SHA3_256):
    context = Context(device, engine, algorithm)
    context.update(message)
    return context


def assert_works(device, engine):
    message = bytes(range(200))
    assert device.hash(engine, SHA3_256, message) == oracle.digest(SHA3_256, message)


def silence_compact_core(device):
    """Announces 100 blocks, so that the core takes the next message for a part of them."""
    assert_works(device, "compact")  # Selects it.
    device.write_register("PUSH_LAST[2]", 100 * SHA3_256.block_bytes // 4 << 1)


class TestOpening:
    @pytest.mark.parametrize(
        "address",
        [0x43C0_0000, 0xC000_0000, 0x8123_0002, 0],
        ids=["reads-zero", "aborts", "unaligned", "null"],
    )
    def test_no_soc(self, closed, address):
        with gives("NO_SOC"):
            closed.open(address)
        with gives("NOT_OPEN"):
            Context(closed, "fast", SHA3_256)

    def test_another_register_version(self, closed):
        registers = closed.guest.put(b"3AHS" + struct.pack("<I", 2))
        with gives("BAD_VERSION"):
            closed.open(registers)

    @pytest.mark.parametrize("interrupt", [61, 27, 96])
    def test_another_interrupt(self, closed, interrupt):
        with gives("BAD_INTERRUPT"):
            closed.open(interrupt=interrupt, timeout_us=100)
        closed.open()
        assert_works(closed, "fast")

    def test_a_second_open_leaves_the_first_alone(self, device, rng):
        message = rng.randbytes(500)
        context = begun(device, "fast", message)
        for candidate in (device, Device(device.guest)):
            with gives("BUSY"):
                candidate.open()
        assert context.final() == oracle.digest(SHA3_256, message)

    def test_software_needs_no_device(self, closed):
        closed.pointer, pointer = 0, closed.pointer
        assert_works(closed, "sw")
        with gives("NULL_POINTER"):
            assert_works(closed, "fast")
        closed.pointer = pointer

    def test_closing_stops_work_and_wipes_the_device(self, device):
        context, request = Context(device, "compact", SHA3_256), Request(device.guest, bytes(9999))
        idle = begun(device, "fast", bytes(500))
        context.start(request)
        device.close()
        device.guest.pause(500)
        assert request.completion().calls == 0
        assert not any(device.memory() + context.memory())
        with gives("NOT_OPEN"):
            idle.final()


class TestRefusals:
    def test_no_engine_steps_in_for_a_missing_core(self, device):
        with gives("NO_CORE"):
            device.hash("compact", SHA3_512, b"")

    def test_bad_choices(self, device):
        context = Context(device, "sw", SHA3_256).pointer
        with gives("UNKNOWN_ALGORITHM"):
            device.guest.api("init", context, device.pointer, ENGINES["fast"], 0)
        with gives("NO_CORE"):
            device.guest.api("init", context, device.pointer, len(ENGINES), SHA3_256.id)

    @pytest.mark.parametrize(
        "function", ["open", "close", "update", "end", "squeeze", "final", "abort", "start", "wait"]
    )
    def test_a_null_first_argument(self, device, function):
        with gives("NULL_POINTER"):
            device.guest.api(function, 0)

    @each_engine
    def test_they_change_nothing(self, device, rng, engine):
        message = rng.randbytes(300)
        context = begun(device, engine, message)
        for status, call in [
            ("NULL_POINTER", lambda: device.guest.api("update", context.pointer, 0, 1)),
            ("NULL_POINTER", lambda: device.guest.api("final", context.pointer, 0, 32)),
            ("BAD_LENGTH", lambda: context.final(31)),
            ("BAD_LENGTH", lambda: context.start(Request(device.guest, b"x", 33))),
            ("NOT_EXTENDABLE", lambda: context.squeeze(1)),
            ("BAD_TAIL", lambda: context.end((0x80, 1))),
            ("BAD_TAIL", lambda: context.end((0, 8))),
        ]:
            with gives(status):
                call()
        assert context.final() == oracle.digest(SHA3_256, message)

    @each_engine
    def test_calls_out_of_order(self, device, engine):
        context = Context(device, engine, SHA3_256)
        context.end((1, 1))
        for call in (lambda: context.update(b"x"), lambda: context.end((0, 0))):
            with gives("BAD_ORDER"):
                call()
        context.final()
        with gives("BAD_ORDER"):
            context.final()


class TestSharing:
    def test_messages_take_turns_on_the_fast_core(self, device, rng):
        messages = {Context(device, "fast", a): (a, bytearray()) for a in oracle.SPONGES.values()}
        for context in rng.choices(list(messages), k=60):
            part = rng.randbytes(rng.randrange(600))
            context.update(part)
            messages[context][1].extend(part)
        for context, (algorithm, message) in messages.items():
            assert context.final() == oracle.digest(algorithm, bytes(message))

    def test_squeezing_survives_other_messages(self, device):
        context, output = begun(device, "fast", b"seed", SHAKE128), b""
        for size in (10, 400, 168):
            output += context.squeeze(size)
            assert_works(device, "fast")
        assert output + context.final(300) == oracle.digest(SHAKE128, b"seed", len(output) + 300)

    @pytest.mark.parametrize(("engine", "other"), [("compact", "fast"), ("fast", "compact")])
    def test_an_abort_on_one_core_spares_the_other(self, device, rng, engine, other):
        message = rng.randbytes(1000)
        context = begun(device, engine, message[:500])
        begun(device, other, bytes(500)).abort()
        context.update(message[500:])
        assert context.final() == oracle.digest(SHA3_256, message)

    def test_an_idle_holder_loses_the_compact_core_after_the_time_out(self, closed):
        closed.open(idle_us=1000)
        holder = begun(closed, "compact", bytes(500))
        with gives("BUSY"):
            Context(closed, "compact", SHA3_256).start(Request(closed.guest, b"x", 32))
        message = bytes(range(200))
        waiter = begun(closed, "compact", message)
        assert 0.9 < closed.guest.cycles / (1000 * 667) < 1.1
        for _ in range(2):
            with gives("EVICTED"):
                holder.final()
        assert waiter.final() == oracle.digest(SHA3_256, message)

    def test_small_updates_keep_the_compact_core(self, closed):
        closed.open(idle_us=1000)
        holder = begun(closed, "compact", bytes(500))
        for _ in range(3):
            closed.guest.pause(600)
            holder.update(b"x")
        with gives("BUSY"):
            Context(closed, "compact", SHA3_256).start(Request(closed.guest, b"x", 32))
        assert holder.final() == oracle.digest(SHA3_256, bytes(500) + b"xxx")

    def test_init_on_an_unfinished_context_wipes_the_core(self, device):
        begun(device, "fast", bytes(500)).init("sw")
        device.write_register("PUSH[4]", 4 | SHA3_256.mode << 8)  # SAVE
        device.write_register("PUSH_LAST[4]", 0)
        device.guest.pause(5)
        assert device.read_register("STATUS") & STATUS_FRAMING

    @each_core
    @pytest.mark.parametrize("next_engine", ENGINES)
    def test_init_on_an_unfinished_context_starts_afresh(self, device, rng, engine, next_engine):
        context, message = begun(device, engine, bytes(500)), rng.randbytes(100)
        context.init(next_engine)
        context.update(message)
        assert_works(device, engine)
        assert context.final() == oracle.digest(SHA3_256, message)


class TestCopying:
    @pytest.mark.parametrize("engine", ["sw", "fast"])
    @pytest.mark.parametrize("size", [0, 100, 500])
    def test_each_goes_its_own_way(self, device, rng, engine, size):
        head = rng.randbytes(size)
        first = begun(device, engine, head)
        second = first.copy()
        for context, rest in ((second, bytes(300)), (first, b"first")):
            context.update(rest)
            assert context.copy().final() == oracle.digest(SHA3_256, head + rest)
        assert second.final() == oracle.digest(SHA3_256, head + bytes(300))
        assert not any(second.memory())

    @pytest.mark.parametrize("engine", ["sw", "fast"])
    def test_in_mid_output(self, device, engine):
        context = begun(device, engine, b"seed", SHAKE128)
        start = context.squeeze(200)
        for each in (context.copy(), context):
            assert start + each.final(300) == oracle.digest(SHAKE128, b"seed", 500)

    def test_not_once_a_compact_core_has_begun(self, device):
        context = begun(device, "compact", bytes(100))
        assert context.copy().final() == oracle.digest(SHA3_256, bytes(100))
        context.update(bytes(100))
        with gives("CANNOT_COPY"):
            context.copy()
        assert context.final() == oracle.digest(SHA3_256, bytes(200))


class TestBackground:
    @each_engine
    def test_an_update_and_then_a_final(self, device, rng, engine):
        head, rest, tail = rng.randbytes(5000), rng.randbytes(20), (5, 3)
        context = Context(device, engine, SHA3_256)
        for request in (Request(device.guest, head), Request(device.guest, rest, 32, tail)):
            context.start(request)
            context.wait()
            assert request.completion() == Completion(1, "OK", engine != "sw", "OK")
        assert request.digest() == oracle.digest_of_bits(SHA3_256, head + rest, tail)

    def test_start_returns_before_the_work_is_done(self, device, rng):
        # Enough to clean the whole cache first. By lines, the cache model is as slow as the core.
        message = rng.randbytes(60_000)
        context, request = Context(device, "compact", SHA3_256), Request(device.guest, message, 32)
        context.start(request)
        assert request.completion().calls == 0
        for call in (
            context.final,
            lambda: context.init("fast"),
            lambda: Context(device, "fast", SHA3_256).start(request),
        ):
            with gives("BUSY"):
                call()
        assert_works(device, "fast")  # A blocking call waits its turn.
        assert request.completion().calls == 1
        assert request.digest() == oracle.digest(SHA3_256, message)

    def test_a_callback_may_start_more_work_but_not_block(self, device):
        second, follow_up = Context(device, "fast", SHA3_256), Request(device.guest, b"second", 32)
        request = Request(device.guest, b"first", 32, then=(second, follow_up))
        Context(device, "compact", SHA3_256).start(request)
        device.guest.pause(100)
        assert request.completion() == Completion(1, "OK", True, "BUSY")
        assert follow_up.digest() == oracle.digest(SHA3_256, b"second")

    def test_output_longer_than_the_fifo(self, device):
        context, request = Context(device, "fast", SHAKE128), Request(device.guest, b"seed", 3001)
        context.start(request)
        context.wait()
        assert request.digest() == oracle.digest(SHAKE128, b"seed", 3001)

    @each_core
    def test_abort_in_mid_transfer(self, device, engine):
        context, request = Context(device, engine, SHA3_256), Request(device.guest, bytes(300_000))
        context.start(request)
        context.abort()
        assert_works(device, engine)
        assert request.completion().calls == 0
        assert not any(context.memory())


class TestWiping:
    @each_engine
    @pytest.mark.parametrize("ending", ["final", "abort"])
    def test_nothing_is_left_in_memory_or_the_fifos(self, device, engine, ending):
        context = begun(device, engine, b"key!" * 75)
        assert_works(device, "fast")  # Has a fast core's state saved into the context.
        context.update(b"key!" * 50)
        getattr(context, ending)()
        assert not any(context.memory())
        assert b"key!" not in device.memory()
        status = device.read_register("STATUS")
        assert (bool(status & STATUS_DRAINED), status >> 24) == (True, 0)

    @pytest.mark.parametrize(("engine", "trace"), [("fast", "715a20"), ("compact", "5a0300")])
    def test_the_last_bits_leave_the_packet_buffer(self, device, engine, trace):
        """They pass through it in a fast core's command word, or a compact core's padding."""
        context = Context(device, engine, SHA3_256)
        context.end((0x5A, 7))
        context.final()
        assert bytes.fromhex(trace) not in device.memory()

    @pytest.mark.parametrize(("ending", "wiped"), [("final", 1), ("abort", 1), ("wait", 0)])
    def test_the_fast_core_has_no_state_to_save(self, device, ending, wiped):
        context = begun(device, "fast", b"key", SHAKE128)
        context.squeeze(1)
        getattr(context, ending)()
        save = 4 | SHAKE128.mode << 8
        device.write_register("PUSH[4]", save)
        device.write_register("PUSH_LAST[4]", 0)
        device.guest.pause(5)
        assert bool(device.read_register("STATUS") & STATUS_FRAMING) == wiped


class TestFailures:
    def test_a_core_that_never_answers(self, closed):
        closed.open(timeout_us=200)
        bystander = begun(closed, "fast", bytes(500))
        silence_compact_core(closed)
        context = begun(closed, "compact", b"abc")
        for _ in range(2):
            with gives("TIMEOUT"):
                context.final()
        assert_works(closed, "compact")
        assert bystander.final() == oracle.digest(SHA3_256, bytes(500))

    def test_the_callback_hears_of_a_time_out(self, closed):
        closed.open(timeout_us=200)
        silence_compact_core(closed)
        context, request = Context(closed, "compact", SHA3_256), Request(closed.guest, b"abc", 32)
        context.start(request)
        closed.guest.pause(700)
        assert request.completion() == Completion(1, "TIMEOUT", True, "OK")
        with gives("TIMEOUT"):
            context.wait()

    def test_a_message_may_take_longer_than_the_time_out(self, closed, rng):
        closed.open(timeout_us=150)
        message = rng.randbytes(400_000)  # 700 us, of which each DMA entry takes 116.
        assert closed.hash("fast", SHA3_256, message) == oracle.digest(SHA3_256, message)

    @each_core
    def test_data_that_the_dma_cannot_read(self, device, engine):
        context = Context(device, engine, SHA3_256)
        with gives("BUS_ERROR"):
            device.guest.api("update", context.pointer, 0x5000_0000, 10 * 136 + 1)
        assert_works(device, engine)

    def test_a_split_message_really_is_in_the_core(self, device):
        """Were software to finish it, a reset of the core would go unnoticed."""
        context = begun(device, "fast", bytes(100))
        context.update(bytes(100))
        device.write_register("RESET", RESET_EVERY)
        device.guest.pause(5)
        with gives("BAD_REPLY"):
            context.final()
        assert_works(device, "fast")
