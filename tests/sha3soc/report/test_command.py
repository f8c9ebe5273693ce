"""`sha3soc report` as a user runs it: its data, its logs, and what it refuses."""

import csv
import hashlib
import io
import json
from dataclasses import replace

import pytest

from sha3soc.common.catalogue import CORES, find
from sha3soc.measure import gather
from sha3soc.measure.gather import Missing
from sha3soc.measure.log import parse
from sha3soc.present import table
from sha3soc.present.report.contents import Contents
from sha3soc.results import formats
from sha3soc.results.records import Results

from ...firmware.test_log import CYCLES, MODEL, log, squeezing_log
from .. import made_up

SHA3 = find("sha3-256")


@pytest.fixture
def report(sha3soc, tmp_path):
    """With a build folder of its own, which starts empty."""
    env = {"SHA3SOC_BUILD": str(tmp_path / "build")}
    return lambda *arguments: sha3soc("report", *arguments, env=env, cwd=tmp_path)


def lines(text):
    return list(csv.DictReader(io.StringIO(text)))


def figures(found):
    """The CSV's lines, by the table's title, the row and the figure."""
    text = table.as_csv(Contents(found).every_table)
    return {(line["table"], line["row"], line["figure"]): line for line in lines(text)}


def test_with_no_results_it_names_the_commands_that_make_them(report, tmp_path):
    result = report("--results", made_up.write(Results(), tmp_path / "none.json"), "--json")
    assert result.returncode == 0
    commands = {item["command"] for item in json.loads(result.stdout)["missing"]}
    assert commands == {
        "sha3soc report --all",
        "sha3soc report --all --host freertos",
        "sha3soc report --all --host linux",
        "sha3soc compare --out-bytes 504 1048576",
        "sha3soc compare --workload ml-kem-768 ml-dsa-65 slh-dsa-shake-128f short-messages",
        "sha3soc study",
        "make java-bench",
        "sha3soc report --from LOG",
        "sha3soc bitstream",
    }
    assert all(f"`{command}`" in result.stderr for command in commands)


def test_real_work_has_its_speed_ups_and_the_share_of_the_cores_rate():
    found = figures(made_up.results())
    signing = "Post-quantum operations on bare metal", "ml-dsa-65, sign"
    gains = [found[(*signing, column)] for column in ("Speed-up", "Hashing's speed-up")]
    assert [(line["value"], line["basis"]) for line in gains] == [
        ("3.0", "modelled"),
        ("9.0", "modelled"),
    ]
    share = found["Short messages on bare metal", "sha3-256, 4 KiB", "Of the core's rate, %"]
    own = next(row for row in made_up.results().cores if row.core == SHA3.core("fast"))
    core_cycles = 4096 / 136 * own.cycles.per_block
    assert float(share["value"]) == pytest.approx(100 * core_cycles * 20 / 3 / 8000)


def test_json_reads_back_and_only_what_was_left_out_is_missing(report, tmp_path):
    whole = made_up.results()
    timings = tuple(t for t in whole.timings if (t.algorithm, t.host) != ("jh-256", "linux"))
    partial = replace(whole, timings=timings)
    given = made_up.write(partial, tmp_path / "given.json")

    assert report("--results", given, "--json", "-o", "again.json").returncode == 0
    assert formats.read(tmp_path / "again.json") == partial
    missing = json.loads((tmp_path / "again.json").read_text())["missing"]
    assert [item["command"] for item in missing] == [
        "sha3soc report -a jh-256 --host linux",
        "sha3soc compare --out-bytes 504 1048576",
        "sha3soc report --from LOG",
        "sha3soc bitstream",
    ]


def test_every_figure_has_a_basis_and_its_tools():
    every = figures(made_up.results())
    assert {line["basis"] for line in every.values()} == {
        *("measured", "simulated", "modelled", "quoted")
    }
    assert all(line["tools"] for line in every.values())
    assert all(line["commits"] == "c0ffee1" for line in every.values())

    # A column without a basis would pass for part of its row's name.
    naming = {
        column
        for each in Contents(made_up.results()).every_table
        for column in each.columns
        if column not in each.bases
    }
    assert naming == {
        *("Hash", "Engine", "Core", "From", "Bytes", "Geometric mean over"),
        *("Scheme", "Operation", "Messages"),
    }


def test_java_stands_beside_hansers_ranking():
    every, title = figures(made_up.results()), "Java at 256 bits, beside Hanser's ranking"
    ours, his = (every[title, "skein-256", figure] for figure in ("Rank", "Hanser's rank"))
    assert (ours["value"], ours["basis"]) == ("6", "measured")
    assert (his["value"], his["basis"]) == ("1", "quoted")
    rates = (every[title, "jh-256", n] for n in ("Lower quartile", "MB/s", "Upper quartile"))
    assert [round(float(line["value"])) for line in rates] == [713, 891, 990]
    assert round(float(every["Java beside its peers", "jh-256", "sha3soc, MB/s"]["value"])) == 891
    gain = every["Java beside its peers", "jh-256", "Times the faster peer"]
    assert float(gain["value"]) == pytest.approx(1.5)


def test_a_boards_log_stands_beside_the_model_and_its_name_stays_text(report, tmp_path):
    given = made_up.write(made_up.results(), tmp_path / "given.json")
    name = '=HYPERLINK("x"),\n1.log'
    (tmp_path / name).write_text(log())
    (tmp_path / "virtual.log").write_text(log(MODEL))

    every = lines(report("--results", given, "--csv", "--from", name, "virtual.log").stdout)
    assert not [cell for line in every for cell in line.values() if cell.startswith("=")]
    board, virtual = (
        {
            line["figure"]: (float(line["value"]), line["basis"])
            for line in every
            if (line["table"], line["row"]) == (f"{label} beside the model", "sha3-256, fast, 4096")
        }
        for label in (f"'{name}", "virtual.log")
    )
    logged, modelled = CYCLES["fast"](4096), made_up.cpu_cycles(SHA3, "fast", "bare-metal", 4096)
    assert board["Log, cycles"] == (logged, "measured")
    assert board["Model, cycles"] == (modelled, "modelled")
    assert board["Difference, %"][0] == pytest.approx(100 * (logged - modelled) / modelled)
    assert virtual["Log, cycles"] == (logged, "modelled")


@pytest.mark.parametrize(
    ("host", "name", "options"),
    [
        ("bare-metal", "sha3-256", "--bytes 0"),
        ("linux", "keccak-256", "--host linux -a keccak-256 --bytes 0"),
    ],
)
def test_it_names_the_run_that_would_model_the_rest_of_a_log(host, name, options):
    run = parse(log(name=name).replace("bare-metal", host).splitlines(), "a.log")
    logged = Results(timings=tuple(replace(timing, log="a.log") for timing in run.timings))
    wanted = Missing("The model's times for 3 of those in a.log", f"sha3soc compare {options}")
    assert wanted in gather.missing(Results.of(made_up.results(), logged))


def test_a_stored_whole_number_of_cycles_stays_whole(tmp_path):
    found = formats.read(made_up.write(made_up.results(), tmp_path / "a.json"))
    cycles = made_up.cycles_per_block(SHA3, CORES["keccak_fast"])
    formula = figures(found)["Fast cores on a 7-series", "keccak-256", "Cycles for N blocks"]
    assert formula["value"] == f"2 + {cycles} N + 30"


def test_long_output_is_rated_by_the_output_and_enters_no_contest(report, tmp_path):
    (tmp_path / "a.log").write_text(squeezing_log(hashlib.shake_128(bytes(range(34))).digest(2000)))
    every = lines(
        report(
            "--results",
            made_up.write(Results(), tmp_path / "none.json"),
            "--csv",
            "--from",
            "a.log",
        ).stdout
    )
    assert {
        line["figure"]: float(line["value"])
        for line in every
        if line["row"] == "shake128, fast, 34, 2000"
    } == pytest.approx({"CPU cycles": 6500, "MB/s of output": 200, "Speed-up": 8})
    assert {line["row"].partition(",")[0] for line in every if "winners" in line["table"]} == {
        "sha3-256"
    }


def test_a_log_with_a_wrong_digest_gives_no_report(report, tmp_path):
    (tmp_path / "wrong.log").write_text(log().replace("digest=a7ff", "digest=a7fe"))
    result = report("--stored", "--from", "wrong.log")
    assert (result.returncode, "wrong digests" in result.stderr) == (1, True)
    assert not (tmp_path / "report.html").exists()


def test_vivado_stands_beside_yosys():
    differences = {
        (title.partition(":")[0], row): round(float(line["value"]), 6)
        for (title, row, figure), line in figures(made_up.with_vivado()).items()
        if figure == "Difference, %" and "vivado 2024.1" in line["tools"]
    }
    assert differences["keccak_fast", "LUTs"] == 100
    assert differences["keccak_fast", "Flip-flops"] == -10
    assert differences["The SoC with keccak_fast", "LUTs"] == -10
    assert differences["The SoC with keccak_fast", "Clock period, ns"] == -20


def test_a_hash_that_the_catalogue_lacks_is_refused_by_name(report, tmp_path):
    path = made_up.write(made_up.results(), tmp_path / "bad.json")
    path.write_text(path.read_text().replace("blake-256", "md5"))
    result = report("--results", path)
    assert (result.returncode, f"{path}: unknown algorithm 'md5'" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["board.log", "given.json", "link"])
def test_the_output_never_replaces_an_input(report, tmp_path, name):
    given = made_up.write(Results(), tmp_path / "given.json")
    (tmp_path / "board.log").write_text(log())
    (tmp_path / "link").symlink_to("board.log")
    result = report("--results", given, "--from", "board.log", "--force", "-o", name)
    assert result.returncode == 2
    assert ((tmp_path / "board.log").read_text(), formats.read(given)) == (log(), Results())


@pytest.mark.parametrize("name", ["results/results.json", "java-bench.json"])
def test_the_output_never_replaces_the_stored_results(report, tmp_path, name):
    (tmp_path / "build" / "results").mkdir(parents=True)
    stored = made_up.write(Results(), tmp_path / "build" / name)
    result = report("--stored", "--force", "-o", stored)
    assert (result.returncode, "would overwrite the input" in result.stderr) == (2, True)
    assert formats.read(stored) == Results()


def test_the_csv_names_a_table_of_times_by_its_host_alone():
    assert "Times on bare metal" in {title for title, _, _ in figures(made_up.results())}


@pytest.mark.parametrize("name", ["results/a.json", "vendor-results/a.json", "java-bench.json"])
def test_a_stored_file_of_a_newer_format_is_refused_by_name(report, tmp_path, name):
    path = tmp_path / "build" / name
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"format": 99}))
    result = report("--stored")
    assert result.returncode == 2
    assert f"{path}: " in result.stderr
    assert "format 99" in result.stderr
    assert not (tmp_path / "report.html").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "nowhere/report.html"], "a folder that exists"),
        (["--stored", "--host", "linux"], "measures nothing"),
        (["-a", "sha2-256"], "sha2-256"),
    ],
)
def test_bad_usage_is_refused_before_anything_is_built(report, tmp_path, arguments, cause):
    result = report(*arguments)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert not (tmp_path / "build").exists()
