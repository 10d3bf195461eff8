"""Say in one sentence why Wordhive can't be installed with this Python, before pip tries.

numba is the dependency that is built for the fewest platforms, so its wheels set the limits. This
script runs before anything is installed, and has to work on a Python as old as 3.7.
"""

from __future__ import annotations

import platform
import sys
from typing import NamedTuple

#: The oldest and newest Python that each kind of computer has wheels for.
PYTHONS = {
    "Linux on x86-64": ((3, 11), (3, 15)),
    "Linux on Arm": ((3, 11), (3, 15)),
    "Windows on x86-64": ((3, 11), (3, 15)),
    "Windows on Arm": ((3, 12), (3, 14)),
    "macOS on Arm": ((3, 11), (3, 15)),
    "macOS on x86-64": ((3, 11), (3, 14)),
}
OLDEST_GLIBC = (2, 27)
OLDEST_MACOS = {"macOS on Arm": (12, 0), "macOS on x86-64": (10, 15)}
_PROCESSORS = {"x86_64": "x86-64", "amd64": "x86-64", "aarch64": "Arm", "arm64": "Arm"}


class Computer(NamedTuple):
    """The facts that decide which wheels pip can use."""

    #: The system and the processor, as in the keys of PYTHONS.
    kind: str
    python: tuple[int, ...]
    #: The version of glibc on Linux, or of macOS. It is empty if there is neither.
    release: tuple[int, ...] = ()
    is_64_bit_cpython: bool = True


def this_computer() -> Computer:
    """Describe the computer and the Python that are running this script."""
    system, machine = platform.system().replace("Darwin", "macOS"), platform.machine().lower()
    if system == "Windows":  # where a Python for x86-64 may be running on Arm
        machine = "arm64" if "(ARM64)" in sys.version else "amd64"
    library, release = platform.libc_ver()
    if library != "glibc":
        release = platform.mac_ver()[0]
    return Computer(
        f"{system} on {_PROCESSORS.get(machine, machine)}",
        sys.version_info[:2],
        tuple(int(number) for number in release.split(".")[:2] if number.isdigit()),
        sys.maxsize > 2**32 and sys.implementation.name == "cpython",
    )


def what_is_missing(computer: Computer) -> str | None:
    """Return a sentence on why Wordhive can't be installed on a computer, or None if it can."""
    lacks = "Wordhive needs numba, which has no ready-made build for"
    if computer.kind not in PYTHONS:
        return f"{lacks} {computer.kind}; use Linux, Windows or macOS on x86-64 or 64-bit Arm."
    if not computer.is_64_bit_cpython:
        return f"{lacks} this kind of Python; use a 64-bit CPython, on a 64-bit system."
    if computer.kind.startswith("Linux") and computer.release < OLDEST_GLIBC:
        return f"{lacks} a Linux without glibc {_dotted(OLDEST_GLIBC)} or newer, such as Alpine."
    if computer.release and computer.release < OLDEST_MACOS.get(computer.kind, ()):
        return f"{lacks} this Mac before macOS {_dotted(OLDEST_MACOS[computer.kind])}."
    oldest, newest = PYTHONS[computer.kind]
    advice = f"use {_dotted(oldest)} to {_dotted(newest)}, as in: make run PYTHON=python3.13"
    if computer.python < (3, 11):
        return f"Wordhive needs a newer Python than {_dotted(computer.python)}; {advice}"
    if not oldest <= computer.python <= newest:
        return f"{lacks} Python {_dotted(computer.python)} with {computer.kind}; {advice}"
    return None


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


if __name__ == "__main__":
    sys.exit(what_is_missing(this_computer()))
