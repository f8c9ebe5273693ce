"""The C folders include each other in one direction only."""

import re

import pytest

from sha3soc.toolchain import paths

PORT = {"common", "firmware/include", "firmware/zynq"}
MAY_INCLUDE = {  # Each folder names only those that stand above it here.
    "common": set(),
    "sw-ref/c": {"common"},
    "firmware/zynq": set(),
    "firmware/libc": {"firmware/zynq"},
    "firmware/benchmark": {"common"},
    "firmware/include": {"common", "sw-ref/c"},
    "firmware/driver": {"common", "firmware/include"},
    "firmware/ports": PORT,
    "firmware/ports/bare-metal": {*PORT, "firmware/ports"},
    "firmware/ports/freertos/libc": set(),
    "firmware/ports/freertos": {*PORT, "firmware/ports"},
    "firmware/pq": {*PORT, "sw-ref/c", "firmware/driver"},
    "firmware/programs": {
        *PORT,
        *("sw-ref/c", "firmware/benchmark", "firmware/ports/freertos", "firmware/pq"),
    },
}
FILES = [
    path.relative_to(paths.ROOT)
    for top in ("common", "sw-ref/c", "firmware")
    for path in (paths.ROOT / top).rglob("*.[chS]")
]
HOMES = {path.name: str(path.parent) for path in FILES if path.suffix == ".h"}


def test_the_rules_cover_every_folder_and_allow_no_cycle():
    assert {str(path.parent) for path in FILES} == set(MAY_INCLUDE)
    order = list(MAY_INCLUDE)
    assert all(MAY_INCLUDE[folder] <= set(order[:at]) for at, folder in enumerate(order))


def test_no_two_headers_share_a_name():
    assert len(HOMES) == sum(path.suffix == ".h" for path in FILES)


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_includes_point_downward(folder):
    for path in (path for path in FILES if str(path.parent) == folder):
        for name in re.findall(r'#\s*include\s*"(.*?)"', (paths.ROOT / path).read_text()):
            assert "/" not in name, f"{path} reaches past the include path for {name}"
            assert HOMES.get(name, folder) in {folder, *MAY_INCLUDE[folder]}, f"{path}: {name}"
