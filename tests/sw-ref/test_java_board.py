"""`java bench --on board`. The quick tests give it this computer's JVM in place of the board's."""

import json
from dataclasses import replace

import pytest

from sha3soc.common.catalogue import ALGORITHMS
from sha3soc.errors import CheckError
from sha3soc.flows import java_board, model
from sha3soc.measure import java, provenance
from sha3soc.present import software
from sha3soc.present.tables import software as tables
from sha3soc.results import formats, store
from sha3soc.toolchain import tools

CHOSEN = [ALGORITHMS["skein-256"], ALGORITHMS["shabal-256"], ALGORITHMS["sha3-256"]]
SIZES = [8, 4096]


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    """What the board's program printed, and the run that was made of it."""
    data, lines = tmp_path_factory.mktemp("java") / "data", []

    def console(names, sizes, samples, message):
        data.write_bytes(message)
        program = ("-cp", java_board.jar(), java_board.MAIN)
        arguments = (data, str(samples), ",".join(map(str, sizes)), *names)
        lines.extend(tools.JAVA.run("java", *program, *arguments).splitlines())
        return lines

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(java_board, "console", console)
        return lines, java.run_on_board(CHOSEN, SIZES, 3)


def test_a_wrong_digest_from_any_implementation_fails_the_run(stand_in, monkeypatch):
    jvm, *lines = stand_in[0]
    assert len(lines) == (3 + 2 + 1) * len(SIZES)
    for name, engine, size, digest, *times in map(str.split, lines):
        wrong = " ".join([name, engine, size, digest[::-1], *times])
        monkeypatch.setattr(java_board, "console", lambda *_, line=wrong: [jvm, line])
        with pytest.raises(CheckError, match=f"{engine} gave a wrong .* of {size} bytes"):
            java.run_on_board(CHOSEN, SIZES, 3)


def test_the_boards_run_is_kept_beside_the_hosts(stand_in, tmp_path):
    kept, (_, run) = store.Store(tmp_path), stand_in
    before = provenance.current(kept)
    provenance.keep([run], kept)
    after = provenance.current(kept)
    assert len(before.java) == 1
    assert after == replace(before, java_on_board=(run,))


def test_its_json_opens_as_modelled_results_of_the_board(stand_in, tmp_path, capsys):
    software.show_java(run := stand_in[1], as_json=True)
    (tmp_path / "run.json").write_text(capsys.readouterr().out)
    found = formats.read(tmp_path / "run.json")
    assert (found.java, found.java_on_board) == ((), (run,))
    assert {timing.basis for timing in run.timings} == {"modelled"}


def test_its_tables_call_no_time_measured_and_rank_by_cycles(stand_in):
    ns = {"skein-256": 409_600, "shabal-256": 819_200, "sha3-256": 1}
    timings = (replace(t, quartiles_ns=(ns[t.algorithm],) * 3) for t in stand_in[1].timings)
    ranking, peers = tables.java_board(replace(stand_in[1], timings=tuple(timings)))
    rows = [(r["Hash"], round(r["4 KiB"]), r["Rank"], r["Their rank"]) for r in ranking.rows]
    assert rows == [("skein-256", 67, 1, 5), ("shabal-256", 133, 2, 2)]
    measured = [c for c, basis in (ranking.bases | peers.bases).items() if basis == "measured"]
    assert measured == ["Our classes, bytes"]


def test_a_long_message_is_refused_before_the_boot(sha3soc):
    result = sha3soc("java", "bench", "--on", "board", "--bytes", 65537)
    assert (result.returncode, result.stdout) == (2, "")
    assert "up to 65536 bytes" in result.stderr


@pytest.mark.long
def test_on_the_board_the_timed_code_is_compiled(sha3soc):
    """The JVM's interpreter would take over 1,000 cycles a byte."""
    result = sha3soc("java", "bench", "--on", "board", "-a", "shabal-256", "--json")
    assert result.returncode == 0, result.stderr
    found = json.loads(result.stdout)
    assert found["model"] == model.NAME
    rows = {row["implementation"]: row for row in found["rows"] if row["bytes"] == 4096}
    assert rows.keys() == {"sha3soc", "saphir"}
    for row in rows.values():
        assert 5 < row["quartiles_ns"][1] * found["cpu_hz"] / 1e9 / 4096 < 200
    assert "Kept" not in result.stderr
