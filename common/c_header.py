"""Writes the catalogue as a C header. Run as a module, it takes the folder to write into."""

import json
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from .catalogue import ALGORITHMS, FUNCTIONS, Algorithm, Function, Padding

_ALL = ALGORITHMS.values()  # A view, so it shows later additions.


def write_header(folder: Path, algorithms: Collection[Algorithm] = _ALL) -> Path:
    """Writes sha3soc_catalogue.h, which sha3soc_algorithm.h includes."""
    header = folder / "sha3soc_catalogue.h"
    folder.mkdir(parents=True, exist_ok=True)
    header.write_text(_header(algorithms))
    return header


def copy_added_software(folder: Path, algorithms: Collection[Algorithm] = _ALL) -> list[Path]:
    """Copies users' C files, under names that none of the project's have."""
    copies = []
    for source in _added_software(algorithms):
        place = f"#line 1 {json.dumps(str(source), ensure_ascii=False)}\n"
        copies.append(folder / f"added_{source.name}")
        copies[-1].write_bytes(os.fsencode(place) + source.read_bytes().removeprefix(BOM_UTF8))
    return copies


def inputs(algorithms: Collection[Algorithm] = _ALL) -> list[object]:
    """What a build that calls those two depends on."""
    return [_header(algorithms), *_added_software(algorithms)]


def _added_software(algorithms: Collection[Algorithm]) -> list[Path]:
    return list(dict.fromkeys(a.added_software for a in algorithms if a.added_software))


def _header(algorithms: Collection[Algorithm]) -> str:
    ids = "".join(f"    SHA3SOC_{_identifier(a.name)} = {a.id},\n" for a in algorithms)
    rows = ", \\\n".join(map(_row, algorithms))
    functions = FUNCTIONS.values()
    served = [f for f in functions if f.shake in algorithms]
    families = dict.fromkeys(a.family for a in (*algorithms, *served))
    named_families = families | dict.fromkeys(f.family for f in functions)
    function_ids = "".join(f"    {_enumerator('derived', f.name)} = {f.id},\n" for f in functions)
    function_rows = ", \\\n".join(map(_function_row, functions))
    constructions = dict.fromkeys(_enumerator("construction", f.construction) for f in functions)
    return f"""\
/* SPDX-License-Identifier: MIT OR GPL-2.0-only */
/* Generated from catalogue.toml. */
#ifndef SHA3SOC_CATALOGUE_H
#define SHA3SOC_CATALOGUE_H

#define SHA3SOC_ALGORITHM_COUNT {len(algorithms)}
#define SHA3SOC_MAX_BLOCK_BYTES {max(a.block_bytes for a in _ALL)}
#define SHA3SOC_MAX_DIGEST_BYTES {max(a.digest_bytes for a in _ALL)}

enum sha3soc_id {{
{ids}}};

enum sha3soc_family {{ {", ".join(_enumerator("family", name) for name in named_families)} }};

/* Those that this build has, in the order of that enumeration. */
#define SHA3SOC_FAMILIES(X) {" ".join(f"X({name})" for name in families)}

#define SHA3SOC_ALGORITHM_ROWS \\
{rows}

#define SHA3SOC_ALGORITHM_CHECKS \\
    {", ".join(f"{a.check:#010x}u" for a in algorithms)}

#define SHA3SOC_FUNCTION_COUNT {len(functions)}

enum sha3soc_function_id {{
{function_ids}}};

enum sha3soc_construction_kind {{ {", ".join(constructions)} }};

#define SHA3SOC_FUNCTION_ROWS \\
{function_rows}

#endif
"""


def _identifier(name: str) -> str:
    return name.upper().replace("-", "_")


def _enumerator(kind: str, name: str) -> str:
    return f"SHA3SOC_{_identifier(kind)}_{_identifier(name)}"


def _padding(padding: Padding) -> str:
    scheme = _enumerator("scheme", padding.scheme)
    trailer = ", ".join(_enumerator("field", name) for name in padding.trailer or ["none"])
    return f"{{{scheme}, {padding.suffix:#04x}, {padding.least_bytes}, {{{trailer}}}}}"


def _row(algorithm: Algorithm) -> str:
    fields = {
        "name": f'"{algorithm.name}"',
        "id": algorithm.id,
        "block_bytes": algorithm.block_bytes,
        "digest_bytes": algorithm.digest_bytes,
        "extendable": int(algorithm.extendable),
        "family": _enumerator("family", algorithm.family),
        "profiles": " | ".join(f"1 << SHA3SOC_{p.upper()}" for p in algorithm.profiles) or 0,
        "mode": algorithm.mode,
        "padding": _padding(algorithm.padding),
    }
    return _initializer(fields)


def _function_row(function: Function) -> str:
    sponge = replace(function, id=function.shake.id, extendable=True)
    fields = {
        "name": f'"{function.name}"',
        "id": function.id,
        "construction": _enumerator("construction", function.construction),
        "takes": " | ".join(_enumerator("takes", name) for name in function.takes),
        "extendable": int(function.extendable),
        "sponge": _row(sponge).strip(),
    }
    return _initializer(fields)


def _initializer(fields: dict[str, object]) -> str:
    return "    {" + ", ".join(f".{name} = {value}" for name, value in fields.items()) + "}"


if __name__ == "__main__":
    write_header(Path(sys.argv[1]))
