"""Finding Debian's mirror on other systems. Every repository is a folder that the test signs."""

import base64
import hashlib
import shutil
import struct
import subprocess

import pytest
from Crypto.Hash import SHA256
from Crypto.PublicKey import RSA
from Crypto.Signature import pkcs1_15

from sha3soc.errors import ToolError
from sha3soc.toolchain import debian, paths

KEYRING = "usr/share/keyrings/debian-archive-keyring.gpg"
TEMPLATE = "usr/share/python-apt/templates/Debian.info"
CREATED = struct.pack(">I", 1_600_000_000)


class Signer:
    """Just enough of OpenPGP (RFC 4880), since a system with apt need not have gpg."""

    def __init__(self):
        self._key = RSA.generate(2048)
        public = b"\x04" + CREATED + b"\x01" + number(self._key.n) + number(self._key.e)
        self._public = b"\x99" + struct.pack(">H", len(public)) + public
        certified = self._public + b"\xb4" + struct.pack(">I", 4) + b"test"
        self.keyring = self._public + packet(13, b"test") + self._signature(0x13, certified)

    def sign(self, data):
        text = base64.encodebytes(self._signature(0, data))
        return b"-----BEGIN PGP SIGNATURE-----\n\n" + text + b"-----END PGP SIGNATURE-----\n"

    def _signature(self, kind, data):
        fingerprint = hashlib.sha1(self._public).digest()
        facts = b"\x05\x02" + CREATED + b"\x16\x21\x04" + fingerprint + b"\x02\x1b\x03"
        head = bytes([4, kind, 1, 8, 0, len(facts)]) + facts
        digest = SHA256.new(data + head + b"\x04\xff" + struct.pack(">I", len(head)))
        value = int.from_bytes(pkcs1_15.new(self._key).sign(digest), "big")
        issuer = b"\x00\x0a\x09\x10" + fingerprint[-8:]
        return packet(2, head + issuer + digest.digest()[:2] + number(value))


def number(value):
    bits = value.bit_length()
    return struct.pack(">H", bits) + value.to_bytes((bits + 7) // 8, "big")


def packet(tag, body):
    return bytes([0x81 | tag << 2]) + struct.pack(">H", len(body)) + body


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def publish(folder, suite, signer, packages, version=1):
    """`packages` gives each one's files. Returns the repository's URL."""
    index = ""
    for name, files in packages.items():
        tree, deb = folder / "trees" / name, folder / f"{name}_{suite}_{version}.deb"
        control = f"Package: {name}\nVersion: {version}\nArchitecture: all\nDescription: x\n"
        for path, content in {"DEBIAN/control": control, **files}.items():
            write(tree / path, content)
        subprocess.run(["dpkg-deb", "-Znone", "-b", tree, deb], check=True, capture_output=True)
        index += f"{control}Filename: {deb.name}\nSize: {deb.stat().st_size}\n"
        index += f"SHA256: {hashlib.sha256(deb.read_bytes()).hexdigest()}\n\n"
    release = f"Suite: {suite}\nDate: Sun, 0{version} Jan 2023 00:00:00 UTC\nComponents: main\n"
    release += f"Architectures: amd64\nSHA256:\n {hashlib.sha256(index.encode()).hexdigest()}"
    release += f" {len(index)} main/binary-amd64/Packages\n"
    write(folder / "dists" / suite / "main/binary-amd64/Packages", index)
    write(folder / "dists" / suite / "Release", release)
    if signer:
        write(folder / "dists" / suite / "Release.gpg", signer.sign(release.encode()))
    return f"copy:{folder}"


@pytest.fixture(scope="module")
def keys():
    return {"debian": Signer(), "other": Signer()}


@pytest.fixture
def system(tmp_path, monkeypatch, keys):
    """Like Ubuntu: it has no file of Debian's, but its own repository offers two."""
    mirror = publish(tmp_path / "debian", "bookworm", keys["debian"], {"tool": {"tool": "old"}})
    offered = {
        "debian-archive-keyring": {KEYRING: keys["debian"].keyring},
        "python-apt-common": {TEMPLATE: f"Suite: x\nBaseURI: {mirror}\n"},
    }
    own = publish(tmp_path / "own", "noble", keys["other"], offered)
    for place in ("trusted.gpg", "trusted.gpg.d/own.gpg"):
        write(tmp_path / "etc" / place, keys["other"].keyring)
    write(tmp_path / "etc" / "sources.list", f"deb {own} noble main\n")
    # A system's laxness must not reach Debian's packages.
    lax = 'Acquire::AllowInsecureRepositories "true"; APT::Get::AllowUnauthenticated "true";'
    write(tmp_path / "apt.conf", f'Dir::Etc "{tmp_path}/etc"; {lax}\n')
    (tmp_path / "etc" / "apt.conf.d").mkdir()
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    for name in ("SHA3SOC_DEBIAN_MIRROR", "SHA3SOC_DEBIAN_KEYRING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(debian, "_SYSTEM", tmp_path / "nothing")
    monkeypatch.setattr(paths, "CACHE", tmp_path / "the cache")
    return tmp_path


def fetched(system):
    (folder := system / "out").mkdir(exist_ok=True)
    debian.unpack(folder, ["tool"])
    return (folder / "tool").read_text()


def test_with_no_source_of_debians_the_mirror_is_python_apts_and_its_lists_are_kept(system):
    assert fetched(system) == "old"
    shutil.rmtree(system / "debian" / "dists")
    shutil.rmtree(system / "out")
    assert fetched(system) == "old"


def test_another_release_gives_its_mirror_and_that_of_its_updates(system, keys):
    stranger = publish(system / "stranger", "bookworm", keys["other"], {"tool": {"tool": "bad"}})
    fixes = publish(
        system / "fix", "bookworm-security", keys["debian"], {"tool": {"tool": "new"}}, 2
    )
    with (system / "etc" / "sources.list").open("a") as sources:
        sources.write(f"deb {stranger} bookworm main\ndeb copy:{system}/debian trixie main\n")
        sources.write(f"deb {fixes} trixie-security main\n")
    assert fetched(system) == "new"


def test_a_version_that_the_mirror_has_dropped_renews_the_lists(system, keys, monkeypatch):
    monkeypatch.setenv("SHA3SOC_DEBIAN_MIRROR", f"copy:{system}/debian")
    assert fetched(system) == "old"
    shutil.rmtree(system / "debian")
    publish(system / "debian", "bookworm", keys["debian"], {"tool": {"tool": "new"}}, 2)
    assert fetched(system) == "new"


@pytest.mark.parametrize(
    ("signer", "cause"), [("other", "(?i)no_pubkey|missing key"), ("", "signed")]
)
def test_a_mirror_without_debians_signature_is_refused(system, keys, monkeypatch, signer, cause):
    mirror = publish(system / "bad", "bookworm", keys.get(signer), {"tool": {"tool": "bad"}})
    monkeypatch.setenv("SHA3SOC_DEBIAN_MIRROR", mirror)
    with pytest.raises(ToolError, match=cause):
        fetched(system)
    assert not (system / "out" / "tool").exists()


def test_the_variable_cannot_turn_the_check_off(system, monkeypatch):
    monkeypatch.setenv("SHA3SOC_DEBIAN_MIRROR", f"[trusted=yes] copy:{system}/debian")
    with pytest.raises(ToolError, match="must be a mirror's URL"):
        fetched(system)
