"""The caches of builds and of tools."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sha3soc.errors import ToolError
from sha3soc.toolchain import builds, paths, process, tools


@pytest.fixture(autouse=True)
def empty_caches(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "BUILD", tmp_path / "build")
    monkeypatch.setattr(paths, "CACHE", tmp_path / "cache")


def test_content_decides_what_is_built_again(tmp_path):
    sources, made = tmp_path / "sources", []
    sources.mkdir()

    def build(text, name="a.c", option=1):
        shutil.rmtree(sources)
        sources.mkdir()
        (sources / name).write_text(text)
        return builds.cached("thing", [sources, option], made.append, "Building")

    first = build("one")
    others = [build("two"), build("one", name="b.c"), build("one", option=2)]
    assert build("one") == first
    assert made == [first, *others]


def test_a_wait_for_another_run_can_be_given_up():
    def wait_for_this_build(_folder):
        with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
            pool.submit(builds.cached, "thing", [], print, "Building", given_up=given_up).result()

    given_up = threading.Event()
    given_up.set()
    assert builds.is_complete(builds.cached("thing", [], wait_for_this_build, "Building"))


def test_an_interrupted_build_starts_afresh():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        builds.cached("thing", [], interrupted, "Building")
    folder = builds.cached("thing", [], lambda folder: (folder / "whole").touch(), "Building")
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "sub/made").write_text("wrong"),
        lambda folder: (folder / "sub/made").unlink(),
        lambda folder: folder.with_suffix(".seal").write_bytes(b"\xff"),
        lambda folder: (shutil.rmtree(folder), folder.touch()),
    ],
    ids=["changed", "missing", "seal", "no folder"],
)
def test_a_damaged_build_is_made_again(damage):
    made = []

    def make(folder):
        made.append(folder)
        (folder / "sub").mkdir()
        (folder / "sub/made").write_text("right")

    damage(builds.cached("thing", [], make, "Building"))
    for _ in range(2):
        assert (builds.cached("thing", [], make, "Building") / "sub/made").read_text() == "right"
    assert len(made) == 2


@pytest.mark.parametrize("program", [None, b"", b"\x7fELF", b"#!/bin/sh\nexit 127"])
def test_a_damaged_tool_is_named_with_the_remedy(program):
    (tools.YOSYS.folder / "bin").mkdir(parents=True)
    (tools.YOSYS.folder / builds.STAMP).touch()
    if program is not None:
        tools.YOSYS.program("yosys").write_bytes(program)
        tools.YOSYS.program("yosys").chmod(0o755)
    with pytest.raises(ToolError, match=f"if {tools.YOSYS.folder} is damaged, delete it"):
        tools.YOSYS.run("yosys")


def test_two_at_once_build_once(monkeypatch):
    both_found_it_missing, made = threading.Barrier(2), []
    is_complete, waited = builds.is_complete, set()

    def in_step(folder):
        answer = is_complete(folder)
        if threading.get_ident() not in waited:
            waited.add(threading.get_ident())
            both_found_it_missing.wait()
        return answer

    monkeypatch.setattr(builds, "is_complete", in_step)
    with ThreadPoolExecutor(2) as pool:
        folders = list(pool.map(lambda _: builds.cached("thing", [], made.append, ""), range(2)))
    assert folders == made * 2


def test_another_platform_is_pointed_elsewhere(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "armv7l")
    with pytest.raises(ToolError, match="WSL2 or the project's Containerfile"):
        tools.YOSYS.prefix()


def test_a_full_disk_is_refused_before_any_download():
    with pytest.raises(ToolError, match="SHA3SOC_CACHE"):
        replace(tools.YOSYS, disk_mb=10**12).prefix()
    assert list(paths.CACHE.iterdir()) == []


def test_a_program_that_fails_or_is_missing_is_named():
    with pytest.raises(ToolError, match="sh failed with status 3:\nthe cause"):
        process.run("sh", "-c", "echo the cause >&2; exit 3")
    with pytest.raises(ToolError, match="no-such-program is not installed"):
        process.run("no-such-program")
