"""The driver in a kernel with lockdep and DMA-API debugging and, in the long run, KASAN."""

import hashlib
import re

import pytest

from .board import CHECKS, booted

DRIVER = "/sys/bus/platform/drivers/sha3soc"
SELF_TESTS = "/sys/module/cryptomgr/parameters"
MODULE_AREA = range(0xBF00_0000, 0xC000_0000)
RELOAD = "rmmod sha3soc && insmod /lib/sha3soc.ko"


@pytest.fixture(scope="module", params=["checked", pytest.param("kasan", marks=pytest.mark.long)])
def running(request):
    with booted(request.param) as guest:
        yield guest


@pytest.fixture
def guest(running):
    yield running
    running.expect_silence()


@pytest.mark.parametrize("check", CHECKS)
def test_device(guest, check):
    guest.run(f"checks {check}")


@pytest.mark.parametrize("bindings", [2, pytest.param(12, marks=pytest.mark.long)])
def test_sixteen_users_on_two_cpus_with_kills_and_unbinding(guest, bindings):
    def instructions_in_the_driver():
        profiles = (guest.board.profile(cpu) for cpu in (0, 1))
        return [sum(c.runs for c in costs if c.address in MODULE_AREA) for costs in profiles]

    assert guest.run("nproc") == "2\n"
    instructions_in_the_driver()
    guest.run(f"BINDINGS={bindings} checks sixteen_users_with_kills_and_unbinding")
    counts = instructions_in_the_driver()
    assert min(counts) > sum(counts) / 4


@pytest.mark.parametrize("rounds", [2, pytest.param(100, marks=pytest.mark.long)])
def test_the_kernels_self_tests_pass_with_the_extra_tests(guest, rounds):
    """100 rounds of fuzzing is the kernel's default."""
    log = guest.run(
        f"cd {SELF_TESTS}; echo {rounds} >fuzz_iterations; echo 0 >notests; {RELOAD};"
        "echo 1 >notests; dmesg"
    )
    # The log says so only once a boot. Without the extra tests, neither parameter exists.
    assert guest.run(f"cd {SELF_TESTS}; cat noextratests fuzz_iterations") == f"N\n{rounds}\n"
    assert "skipping comparison" not in log

    entries = guest.run("cat /proc/crypto").split("\n\n")
    passed = [e.split()[2] for e in entries if re.search(r"-sha3soc\n.*: passed", e, re.S)]
    names = [f"sha3-{bits}" for bits in (224, 256, 384, 512)]
    assert sorted(passed) == sorted([*names, *(f"hmac({name})" for name in names)])
    # /proc/crypto says the same of tests that were skipped; the hardware's own count does not.
    messages = int(guest.run("cat /sys/class/misc/sha3/device/statistics/messages"))
    assert messages > len(passed) * 8 * rounds


def test_an_address_without_the_soc_is_refused_by_name(guest):
    log = guest.run(
        "cd /sys/bus/platform/devices/f8005000.watchdog; echo sha3soc >driver_override;"
        f"echo f8005000.watchdog >{DRIVER}/bind; echo >driver_override; dmesg; test ! -e driver"
    )
    assert "no sha3soc here" in log


@pytest.mark.parametrize("reader", ["dd bs=32 count=1 2>/dev/null", "cat", "head -c 32"])
def test_a_shell_loop_gives_each_empty_file_its_digest(guest, reader):
    printed = guest.run(
        "mkdir -p /tmp/loop; cd /tmp/loop; printf abc >1; : >2; : >3; printf x >4; : >5;"
        f"exec 3<>/dev/sha3; for f in *; do cat $f >&3; {reader} <&3; done | xxd -p -c 32"
    )
    messages = (b"abc", b"", b"", b"x", b"")
    assert printed.split() == [hashlib.sha3_256(message).hexdigest() for message in messages]


def test_opening_the_device_twice_gives_an_error_and_no_digest(guest):
    status, out, err = guest.outcome("cat /init >/dev/sha3; cat </dev/sha3")
    assert (status, out) == (1, "")
    assert "Bad file descriptor" in err


def test_unloading_leaves_no_algorithm_registered(guest):
    """The check makes some retire, and others take their place."""
    guest.run("checks a_held_socket_keeps_no_hash_from_new_users")
    assert "sha3soc" not in guest.run("rmmod sha3soc; cat /proc/crypto; insmod /lib/sha3soc.ko")
