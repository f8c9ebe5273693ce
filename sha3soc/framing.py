"""What a core is sent for a message, from the framer that the drivers use."""

from collections.abc import Iterable, Iterator

from .common.catalogue import Algorithm, Profile
from .toolchain import extension


def frame(
    algorithm: Algorithm,
    profile: Profile,
    chunks: Iterable[bytes],
    *,
    tail: tuple[int, int] = (0, 0),
    length: int | None = None,
    keep: bool = False,
) -> Iterator[bytes]:
    """A fast core's packets or a compact core's segments. Each ends with TLAST.

    `tail` is (bits, count): after `chunks` come the low `count` of `bits`. `length` is in bytes of
    output, by default the digest's; with `keep` the core can be squeezed afterwards.
    Two chunks are held at most, and a message of one chunk makes as few packets as can be.
    """
    framer = extension.serving(algorithm).Framer(algorithm.id, profile == "fast")
    last = b""
    for chunk in chunks:
        yield from joined(framer.update_in_place(last), last)
        last = chunk
    output_bytes = algorithm.digest_bytes if length is None else length
    yield from joined(framer.finish_in_place(last, *tail, output_bytes, keep), last)


def beat_lines(packet: bytes, width: int) -> Iterator[str]:
    """Its beats of `width` bytes, as TDATA TKEEP TLAST in hex."""
    for start in range(0, len(packet) or 1, width):
        data, last = packet[start : start + width], start + width >= len(packet)
        keep = 2 ** len(data) - 1
        yield f"{data[::-1].hex().zfill(2 * width)} {keep:0{-(-width // 4)}x} {last:d}"


def padded_blocks(algorithm: Algorithm, message_bytes: int) -> int:
    """The blocks that a message fills once it is padded, by a driver or by a fast core."""
    padding_bytes: int = extension.serving(algorithm).padding_size(algorithm.id, message_bytes)
    return (message_bytes + padding_bytes) // algorithm.block_bytes


def joined(
    packets: Iterable[list[bytearray | slice]], data: bytes | bytearray | memoryview
) -> list[bytes]:
    """The packets that a framer made of `data`, each in one piece."""
    view = memoryview(data).cast("B")
    return [b"".join(view[p] if isinstance(p, slice) else p for p in pieces) for pieces in packets]
