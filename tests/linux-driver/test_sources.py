"""What can be checked without a boot: warnings, style, the binding and the layer."""

import hashlib
import re
import sys
from pathlib import Path

import pytest

from sha3soc.flows.linux import kernel, layer, programs
from sha3soc.toolchain import process, tools

BIN = Path(sys.executable).parent
BINDING = layer.DRIVER_DIR / "sha3soc,sha3soc.yaml"


@pytest.fixture(scope="module")
def written(sha3soc, tmp_path_factory):
    folder = tmp_path_factory.mktemp("layer")
    assert sha3soc("layer", cwd=folder).returncode == 0
    return folder / layer.NAME


@pytest.mark.parametrize(
    "package",
    [tools.NEWER_LINUX, pytest.param(tools.NEWEST_LINUX, marks=pytest.mark.long)],
    ids=lambda package: package.version,
)
def test_the_module_compiles_without_warnings_against_a_newer_kernel(written, package):
    """Every boot does the same for its own kernel."""
    newer = kernel.prepare(kernel.unpacked(package))
    built = programs.module(newer, written / "sources" / "module", "sha3soc.o")
    assert b"sha3-256-sha3soc" in built.read_bytes()


def test_checkpatch_has_no_remark():
    source = kernel.default_source()
    files = sorted(layer.DRIVER_DIR.glob("module/**/*.[ch]"))
    report = tools.KBUILD.run(
        *("perl", source / "scripts" / "checkpatch.pl", "--strict", "--no-tree", "--file"),
        *files,
    )
    assert report.count("0 errors, 0 warnings, 0 checks") == len(files) > 0


def test_the_kernel_doc_comments_match_the_code():
    script = kernel.default_source() / "scripts" / "kernel-doc"
    files = sorted(layer.DRIVER_DIR.glob("module/**/*.[ch]"))
    assert tools.KBUILD.run("perl", script, "-none", *files) == ""


def test_the_binding_is_valid_and_describes_the_fragment(tmp_path):
    assert process.run(BIN / "dt-doc-validate", BINDING) == ""

    def remarks(fragment):
        (tmp_path / "board.dts").write_text(
            '/dts-v1/;\n/include/ "zynq-7000.dtsi"\n' + fragment, encoding="utf-8"
        )
        kernel.build().dtc(tmp_path / "board.dts", tmp_path / "board.dtb")
        validate = (BIN / "dt-validate", "--schema", BINDING, "--limit", "sha3soc")
        return process.run(*validate, tmp_path / "board.dtb")

    fragment = (layer.DRIVER_DIR / "sha3soc.dtsi").read_text()
    assert remarks(fragment) == ""
    assert "'clocks' is a required property" in remarks(re.sub("clocks = .*", "", fragment))


def test_oelint_has_no_warning(written):
    no_home_page = "--suppress=oelint.var.mandatoryvar.HOMEPAGE"
    options = ("--quiet", "--jobs=1", "--release=scarthgap", "--hide=info", no_home_page)
    assert process.run(BIN / "oelint-adv", *options, *written.glob("**/*.bb*")) == ""


def test_the_recipes_find_their_sources_and_licences(written):
    recipes = sorted(written.glob("**/*.bb*"))
    assert len(recipes) == 4
    for recipe in recipes:
        text = recipe.read_text()
        fetched = re.findall(r"file://([\w.-]+)(?=[\" ])", text)
        assert fetched
        assert all((written / "sources" / name).exists() for name in fetched)
        if recipe.suffix == ".bb":
            folder = re.search(r'S = "\$\{WORKDIR\}/(\w+)"', text)[1]
            name, checksum = re.search(r"file://(\w+);endline=1;md5=(\w+)", text).groups()
            line = (written / "sources" / folder / name).read_bytes().splitlines(keepends=True)[0]
            assert hashlib.md5(line).hexdigest() == checksum


def test_writing_the_layer_again_keeps_the_users_files_and_edits(sha3soc, tmp_path):
    notes, fragment = tmp_path / "notes", tmp_path / "sources" / layer.DEVICE_TREE
    notes.write_text("mine")
    assert [sha3soc("layer", "-o", tmp_path).returncode for _ in range(2)] == [0, 0]
    ours = fragment.read_text()

    fragment.write_text(ours.replace("43c00000", "43c10000"))
    result = sha3soc("layer", "-o", tmp_path)
    assert result.returncode == 2
    assert str(fragment) in result.stderr
    assert "43c10000" in fragment.read_text()

    assert sha3soc("layer", "-o", tmp_path, "--force").returncode == 0
    assert (fragment.read_text(), notes.read_text()) == (ours, "mine")
