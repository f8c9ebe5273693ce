"""Programs that others wrote, and the OpenSSL provider beneath some of them.

The driver's own count shows that each has used the core.
"""

import hashlib
import hmac
import json
import random
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from Crypto.Hash import KMAC256, SHA3_256
from Crypto.PublicKey import ECC, RSA
from Crypto.Signature import DSS, pkcs1_15

from sha3soc.common import catalogue
from sha3soc.flows.linux import openssl
from sha3soc.measure import evp
from sha3soc.results import formats, store
from sha3soc.results.runs import Run, runs

from .board import booted

CLIENTS = Path(__file__).with_name("clients")
COUNTER = "/sys/class/misc/sha3/device/statistics/bytes"
DRIVER = "/sys/bus/platform/drivers/sha3soc"
CONFIGURED = "OPENSSL_CONF=/etc/ssl/sha3soc.cnf"

MESSAGE = random.Random(19).randbytes(3_000_000)
DIGEST = hashlib.sha3_256(MESSAGE).hexdigest()
SHORT = MESSAGE[:5000]
KEY = bytes(range(32))
BLOCK = 4096

LONG_CHECK, COMPACT_CHECK = "long_messages_and_outputs", "a_compact_core_has_limits"
CHECKS = re.findall(r"^ +CHECK\((\w+)\)", (CLIENTS / "evp-checks.c").read_text(), re.MULTILINE)


@contextmanager
def with_packages(folder, *packages, cores=()):
    (folder / "in").write_bytes(MESSAGE)
    (folder / "short").write_bytes(SHORT)
    files = {
        "root": folder,
        "bin/evp-bench": openssl.benchmark(),
        "bin/evp-checks": openssl.program([CLIENTS / "evp-checks.c"]),
    }
    with booted("plain", files=files, cores=cores, packages=packages) as running:
        yield running


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    with with_packages(tmp_path_factory.mktemp("home"), "openssl", "kcapi-tools") as running:
        yield running


def counted(guest, command):
    """What it prints, and how many bytes the core took meanwhile."""
    script = f"set -e; cat {COUNTER}\n{command}\necho; cat {COUNTER}"
    before, *lines, after = guest.run(script).splitlines()
    return "\n".join(lines).strip(), int(after) - int(before)


def check(guest, *names):
    status, out, err = guest.outcome(f"evp-checks {' '.join(names)}")
    assert (status, out.split(), err) == (0, list(names), "")


def test_openssl_dgst(guest):
    printed, taken = counted(guest, "openssl dgst -provider sha3soc -sha3-256 in")
    assert (printed, taken) == (f"SHA3-256(in)= {DIGEST}", len(MESSAGE))


def test_kcapi_dgst(guest):
    assert counted(guest, "kcapi-dgst -c sha3-256 --hex -i in") == (DIGEST, len(MESSAGE))


def test_the_configuration_gives_hmac_to_a_program_that_knows_no_provider(guest):
    printed, taken = counted(guest, f"{CONFIGURED} openssl dgst -sha3-512 -hmac key -r short")
    assert printed.split()[0] == hmac.digest(b"key", SHORT, "sha3_512").hex()
    assert taken == len(SHORT) + 2 * 72 + 64


def test_the_provider_through_openssls_api(guest):
    check(guest, *(name for name in CHECKS if name not in (LONG_CHECK, COMPACT_CHECK)))


def test_without_the_device_openssl_says_why_and_prints_no_digest(guest):
    status, out, err = guest.outcome(
        f"echo 43c00000.crypto >{DRIVER}/unbind;"
        "openssl dgst -provider sha3soc -sha3-256 /dev/null;"
        f"status=$?; echo 43c00000.crypto >{DRIVER}/bind; exit $status"
    )
    assert (status, out) == (1, "")
    assert "sha3soc:message_output:cannot open /dev/sha3" in err
    assert "No such file or directory" in err


def test_evp_digest_reaches_75_percent_of_bare_metal(guest):
    """In modelled cycles, which do not depend on this computer."""
    run = Run(evp.parse(guest.run("evp-bench").splitlines()))
    published = runs(formats.read(store.PUBLISHED).timings)[0]
    ours, bare_metal = (each.by_size("sha3-256", "fast")[1 << 20] for each in (run, published))
    assert ours.fabric_mhz == bare_metal.fabric_mhz, "run `make results`"
    assert ours.mb_per_s >= 0.75 * bare_metal.mb_per_s
    assert run.break_even("sha3-256", "fast").wins_from <= 272


@pytest.mark.long
def test_long_messages_and_outputs(guest):
    check(guest, LONG_CHECK)


@pytest.mark.long
def test_openssl_mac(guest):
    options = f"-macopt hexkey:{KEY.hex()} -macopt custom:mail -macopt size:40"
    printed, taken = counted(guest, f"openssl mac -provider sha3soc {options} -in in KMAC256")
    assert (
        printed.lower()
        == KMAC256.new(key=KEY, data=MESSAGE, mac_len=40, custom=b"mail").hexdigest()
    )
    assert taken > len(MESSAGE)


@pytest.mark.long
def test_openssl_speed(guest):
    """A whole second of the board's time would take minutes, so its alarm is rung early."""
    printed, taken = counted(
        guest,
        f"start=$(cat {COUNTER});"
        "openssl speed -provider sha3soc -provider default -evp sha3-256 -bytes 16384 -mr 2>&1 & "
        f"until [ $(cat {COUNTER}) -gt $((start + 2000000)) ]; do kill -0 $!; usleep 20000; done;"
        "kill -ALRM $!; wait $!",
    )
    assert taken == 16384 * int(re.search(r"^\+R:(\d+):sha3-256", printed, re.MULTILINE)[1]) > 0


@pytest.mark.long
@pytest.mark.parametrize("scheme", ["rsa", "ecdsa"])
def test_signatures(guest, scheme):
    noise = random.Random(19).randbytes
    if scheme == "rsa":
        key = RSA.generate(1024, noise)
        pem, peer = key.export_key().decode(), pkcs1_15.new(key)
    else:
        key = ECC.generate(curve="P-256", randfunc=noise)
        pem, peer = key.export_key(format="PEM"), DSS.new(key, "fips-186-3", "der")

    command = f"echo '{pem}' >key; {CONFIGURED} openssl dgst -sha3-256"
    printed, taken = counted(guest, f"{command} -sign key -hex short")
    peer.verify(SHA3_256.new(SHORT), bytes.fromhex(printed.split()[-1]))
    assert taken >= len(SHORT)

    guest.run(f"echo {peer.sign(SHA3_256.new(SHORT)).hex()} | xxd -r -p >signature")
    verified = counted(guest, f"{command} -prverify key -signature signature short")
    assert verified == ("Verified OK", len(SHORT))


@pytest.mark.long
def test_a_compact_core_alone(tmp_path):
    compact = catalogue.find("sha3-256").core("compact")
    with with_packages(tmp_path, "openssl", cores=[compact]) as guest:
        printed, taken = counted(guest, "head -c 300000 in | openssl sha3-256 -provider sha3soc -r")
        assert (printed.split()[0], taken) == (
            hashlib.sha3_256(MESSAGE[:300000]).hexdigest(),
            300000,
        )
        sharing = ("a_copy_goes_its_own_way", "parent_and_child_go_their_own_ways")
        check(guest, *sharing, "threads_share_the_device", COMPACT_CHECK)


@pytest.mark.long
def test_pythons_hashlib_and_hmac(tmp_path):
    shutil.copy(CLIENTS / "hashing.py", tmp_path)
    shutil.copy(CLIENTS / "failing.py", tmp_path)
    with with_packages(tmp_path, "python3") as guest:
        printed = json.loads(guest.run(f"{CONFIGURED} python3 hashing.py in {COUNTER}"))
        errors = guest.run(f"rmmod sha3soc; {CONFIGURED} python3 failing.py").splitlines()
    assert len(errors) == 3
    assert all("cannot open /dev/sha3" in error for error in errors), errors
    assert printed == {
        "file": [DIGEST, len(MESSAGE)],
        "shake": [hashlib.shake_128(SHORT).hexdigest(500), len(SHORT)],
        "hmac": [hmac.digest(b"key", SHORT, "sha3_256").hex(), len(SHORT) + 2 * 136 + 32],
        "child": [hashlib.sha3_384(SHORT + b"child").hexdigest(), len(b"child")],
        "parent": [hashlib.sha3_384(SHORT + b"parent").hexdigest(), len(b"parent")],
        "sha256": [hashlib.sha256(SHORT).hexdigest(), 0],
    }


@pytest.mark.long
def test_dm_verity_catches_a_changed_block(tmp_path):
    """The tree of so small an image is one block, which holds the digests of all the others."""
    image = MESSAGE[: 64 * BLOCK]
    (tmp_path / "image").write_bytes(image)
    blocks = (image[at : at + BLOCK] for at in range(0, len(image), BLOCK))
    tree = b"".join(hashlib.sha3_256(KEY + block).digest() for block in blocks).ljust(BLOCK, b"\0")
    root = hashlib.sha3_256(KEY + tree).hexdigest()
    setup, device = "DM_DISABLE_UDEV=1 veritysetup", "/dev/mapper/checked"

    with with_packages(tmp_path, "cryptsetup-bin") as guest:
        options = f"--hash=sha3-256 --salt={KEY.hex()}"
        assert root in guest.run(f"{setup} format {options} image tree")

        guest.run(f"{setup} open image checked tree {root}")
        printed, taken = counted(guest, f"sha256sum {device}")
        assert printed.split()[0] == hashlib.sha256(image).hexdigest()
        assert taken > len(image)
        assert "verified" in guest.run(f"{setup} status checked; {setup} close checked")

        guest.run(f"printf 'a change' | dd of=image bs=1 seek={40 * BLOCK + 7} conv=notrunc")
        guest.run(f"{setup} open image checked tree {root}")
        read = f"dd if={device} of=/dev/null iflag=direct bs={BLOCK} count=1"
        guest.run(f"{read} skip=39")
        assert "Input/output error" in guest.run(f"{read} skip=40", status=1)
        assert "data block 40 is corrupted" in guest.run("dmesg")
