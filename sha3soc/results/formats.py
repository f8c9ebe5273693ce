"""Results as JSON: today's format, and the migrations from every earlier one."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..errors import Sha3socError
from .records import INSTRUCTION_COUNT, Results

FORMAT = 2

_MAX_FILE_BYTES = 64 << 20
_LARGEST = 1e20
_FIRST_LISTS = ("cores", "socs", "timings", "splits", "study", "vendor", "java")
# A file may lack these.
_LATER_LISTS = dict.fromkeys(("java_on_board", "routines", "routes", "operations", "openssl"), ())


class ResultsError(Sha3socError):
    """A results file that is damaged, or from a newer version."""


def as_text(results: Results, **more: Sequence[object]) -> str:
    """One record a line, so that a diff shows which figures moved."""
    lists = [
        f'"{name}": [' + ",".join(f"\n{json.dumps(row)}" for row in rows) + "]"
        for name, rows in {**asdict(results), **more}.items()
    ]
    return ",\n".join([f'{{"format": {FORMAT}', *lists]) + "}\n"


def read(path: Path) -> Results:
    import msgspec  # A board has none, and reads no results.

    try:
        with path.open("rb") as file:
            text = file.read(_MAX_FILE_BYTES + 1)
        if len(text) > _MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {_MAX_FILE_BYTES >> 20} MiB")
        data = json.loads(text, parse_float=_number, parse_int=_number, parse_constant=_number)
        version = (data if isinstance(data, dict) else {})["format"]
        if not isinstance(version, int) or version < 1:
            raise ValueError(f"{version!r} is not a format")
        if version > FORMAT:
            raise ResultsError(
                f"{path}: has format {version}, and this version of sha3soc reads up to {FORMAT}"
            )
        for migrate in _MIGRATIONS[version - 1 :]:
            data = migrate(data)
        lists = {name: {**_LATER_LISTS, **data}[name] for name in vars(Results())}
        msgspec.json.encode(lists)  # Refuses half a surrogate pair, which no page could hold.
        return msgspec.convert(lists, Results)
    except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError) as error:
        cause = f"it has no `{error.args[0]}`" if isinstance(error, KeyError) else error
        raise ResultsError(f"{path}: damaged, or not a results file: {cause}") from None


def _number(text: str) -> float:
    value = float(text)
    if not math.isfinite(value) or abs(value) > _LARGEST:
        raise ValueError(f"{text[:24]} is out of range")
    return int(text) if text.lstrip("-").isdecimal() else value


def _from_format_1(data: Mapping[str, Any]) -> dict[str, Any]:
    """It kept each vendor's result and the Java run in a file of its own, and named no model."""

    def java(run: Mapping[str, Any], rows: str, size: str) -> dict[str, Any]:
        place = {"host": "java", "basis": "measured"}
        timings = [place | t | {"engine": t["implementation"], "bytes": t[size]} for t in run[rows]]
        return {**run, "timings": timings}

    def with_model(row: Mapping[str, Any]) -> dict[str, Any]:
        return {"model": None if {**row}.get("basis") == "measured" else INSTRUCTION_COUNT, **row}

    lists: dict[str, Any] = dict.fromkeys(vars(Results()), ())
    if "tool" in data:
        return lists | {"vendor": [data]}
    if "jvm" in data:
        kind = "java_on_board" if "model" in data else "java"
        return lists | {kind: [java(data, "rows", "bytes")]}
    lists |= {name: data[name] for name in _FIRST_LISTS}
    lists |= {name: list(map(with_model, data[name])) for name in ("timings", "splits", "study")}
    return lists | {"java": [java(run, "timings", "size") for run in data["java"]]}


_MIGRATIONS = (_from_format_1,)  # From each format to the next.
