"""Which computers Wordhive installs on, and what it tells the others."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

from deploy.check_platform import Computer, this_computer, what_is_missing

ROOT = Path(__file__).parents[1]
#: uv's name for each kind of computer, with the release of glibc or macOS that uv takes it to have.
TARGETS = {
    "x86_64-manylinux_2_28": ("Linux on x86-64", (2, 28)),
    "aarch64-manylinux_2_28": ("Linux on Arm", (2, 28)),
    "x86_64-pc-windows-msvc": ("Windows on x86-64", ()),
    "aarch64-pc-windows-msvc": ("Windows on Arm", ()),
    "aarch64-apple-darwin": ("macOS on Arm", (13, 0)),
    "x86_64-apple-darwin": ("macOS on x86-64", (13, 0)),
}
#: numba has no wheel for these, at any version.
GAPS = {
    ("x86_64-apple-darwin", 15),
    ("aarch64-pc-windows-msvc", 11),
    ("aarch64-pc-windows-msvc", 15),
}


def resolve(target, minor):
    """Have uv choose wheels for what `make run` and `make test` install."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--system-certs"]
    command += ["--extra=demo", "--extra=dev", "-c", "constraints.txt", "--only-binary=:all:"]
    command += [f"--python-platform={target}", f"--python-version=3.{minor}"]
    command += ["--no-header", "--no-annotate"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def normalized(requirement):
    return requirement.partition(";")[0].strip().lower().replace("_", "-").replace(".", "-")


@pytest.mark.slow
@pytest.mark.parametrize("minor", range(11, 16))
@pytest.mark.parametrize("target", TARGETS)
def test_every_package_is_pinned_and_has_a_wheel_or_the_host_is_told(target, minor):
    kind, release = TARGETS[target]
    resolved, told = resolve(target, minor), what_is_missing(Computer(kind, (3, minor), release))
    if (target, minor) in GAPS:
        assert "numba" in resolved.stderr
        assert "has no usable wheels" in " ".join(resolved.stderr.split())
        assert f"Python 3.{minor} with {kind}" in told
        return
    assert (resolved.returncode, told) == (0, None), resolved.stderr
    pins = set(map(normalized, (ROOT / "constraints.txt").read_text().splitlines()))
    chosen = set(map(normalized, resolved.stdout.splitlines()))
    assert chosen - pins == set()
    assert any(pin.startswith("numba==") for pin in chosen)


@pytest.mark.parametrize(
    ("computer", "sentence"),
    [
        (Computer("Linux on x86-64", (3, 10), (2, 36)), "newer Python than 3.10; use 3.11 to 3.15"),
        (Computer("Linux on x86-64", (3, 16), (2, 36)), "Python 3.16 with Linux on x86-64"),
        (Computer("macOS on x86-64", (3, 15), (15, 1)), "use 3.11 to 3.14"),
        (Computer("macOS on Arm", (3, 12), (11, 7)), "before macOS 12.0"),
        (Computer("Linux on x86-64", (3, 12), (2, 17)), "without glibc 2.27"),
        (Computer("Linux on Arm", (3, 12), (2, 36), is_64_bit_cpython=False), "64-bit CPython"),
        (Computer("FreeBSD on x86-64", (3, 12)), "no ready-made build for FreeBSD"),
    ],
)
def test_another_platform_is_told_what_it_lacks(computer, sentence):
    assert sentence in what_is_missing(computer)


@pytest.mark.parametrize(
    ("system", "machine", "libc", "mac", "kind", "release"),
    [
        ("Linux", "aarch64", ("glibc", "2.36"), "", "Linux on Arm", (2, 36)),
        ("Linux", "x86_64", ("musl", "1.2.5"), "", "Linux on x86-64", ()),
        ("Linux", "armv7l", ("glibc", "2.36"), "", "Linux on armv7l", (2, 36)),
        ("Darwin", "x86_64", ("", ""), "15.1.1", "macOS on x86-64", (15, 1)),
        ("Windows", "AMD64", ("", ""), "", "Windows on x86-64", ()),
    ],
)
def test_a_computer_is_recognized(monkeypatch, system, machine, libc, mac, kind, release):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)
    monkeypatch.setattr(platform, "mac_ver", lambda: (mac, (), ""))
    monkeypatch.setattr(sys, "version", "3.12.0 [MSC v.1935 64 bit (AMD64)]")
    assert (this_computer().kind, this_computer().release) == (kind, release)


def test_the_computer_that_runs_the_tests_passes():
    assert what_is_missing(this_computer()) is None
