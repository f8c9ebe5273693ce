"""RFC 9861's vectors for TurboSHAKE and KT, as a table whose columns docs/command.md describes."""

import re
from pathlib import Path

from ...backends import Message
from ...common.catalogue import FUNCTIONS, MAX_OUTPUT_BYTES, Algorithm, Function
from ...common.parameters import MAX_STRING_BYTES, Parameters
from .entries import KatFileError
from .vectors import MAX_MESSAGE_BYTES, Vector, repeated

_COLUMNS = "function msg_pattern msg_len domain custom_len out_len shown_from value".split()  # noqa: SIM905
_PATTERNS = {"ptn": bytes(range(251)), "ff": b"\xff"}


def is_table(text: str) -> bool:
    return bool(re.search(r"^[ \t]*function\s+msg_pattern\s", text[:4096], re.I | re.M))


def read_vectors(path: Path, text: str, wanted: Algorithm | None) -> tuple[Function, list[Vector]]:
    """All rows, or those of the function that is wanted."""
    chosen = []
    for number, line in enumerate(text.lower().split("\n"), start=1):
        cells = line.partition("#")[0].split()
        try:
            if cells and cells != _COLUMNS:
                function, vector = _row(number, cells)
                if not wanted or wanted.id == function.id:
                    chosen.append((function, vector))
        except ValueError as error:
            raise KatFileError(f"{path}:{number}: {error}") from None
    if not chosen:
        raise KatFileError(f"{path}: no test vectors{f' for {wanted.name}' if wanted else ''}")
    return chosen[0][0], [vector for _, vector in chosen]


def _row(line: int, cells: list[str]) -> tuple[Function, Vector]:
    if len(cells) != len(_COLUMNS):
        raise ValueError(f"expected the columns {', '.join(_COLUMNS)}")
    row = dict(zip(_COLUMNS, cells, strict=True))

    def number(column: str, most: int) -> int:
        if not re.fullmatch("[0-9]{1,20}", row[column]) or int(row[column]) > most:
            raise ValueError(f"{column} is not a number from 0 to {most}")
        return int(row[column])

    def in_hex(column: str) -> bytes:
        try:
            return bytes.fromhex(row[column])
        except ValueError:
            raise ValueError(f"{column} is not whole bytes in hex") from None

    function = FUNCTIONS.get(row["function"])
    if not function or function.version != "RFC 9861":
        raise ValueError(f"{row['function'][:40]!r} is no function of RFC 9861")
    if row["msg_pattern"] not in _PATTERNS:
        raise ValueError(f"msg_pattern is neither {' nor '.join(_PATTERNS)}")
    custom = domain = None
    if row["custom_len"] != "-":
        custom = b"".join(repeated(_PATTERNS["ptn"], number("custom_len", MAX_STRING_BYTES)))
    if row["domain"] != "-":
        domain = int.from_bytes(in_hex("domain"), "big")
    parameters = Parameters(custom=custom, domain=domain)
    parameters.check(function)

    size, output_bytes = number("msg_len", MAX_MESSAGE_BYTES), number("out_len", MAX_OUTPUT_BYTES)
    shown_from, answer = number("shown_from", output_bytes), in_hex("value")
    if len(answer) != output_bytes - shown_from:
        raise ValueError("value does not reach from shown_from to out_len")
    chunks = repeated(_PATTERNS[row["msg_pattern"]], size)
    message = Message(chunks, output_bytes, function=function, parameters=parameters)
    size += len(custom or b"")
    return function, Vector(line, [(message, answer)], size, shown_from=shown_from)
