"""The SoC under PYNQ: on a board, or on a virtual device over its RTL. See docs/pynq.md."""

import sys
from importlib.util import find_spec

if not find_spec("pynq"):
    raise ModuleNotFoundError(
        "the overlay needs PYNQ 3, which needs NumPy 1 and so Python 3.12 or older; this is "
        f"Python 3.{sys.version_info.minor}"
        if sys.version_info >= (3, 13)
        else "the overlay needs PYNQ: install sha3soc[pynq], or on a board use PYNQ's own Python",
        name="pynq",
    )

from .derived import DerivedHash
from .directory import Service
from .driver import Sha3Driver
from .errors import BitstreamError, BusyError, HardwareError
from .hashes import Hash
from .overlay import Sha3Overlay

__all__ = [
    "BitstreamError",
    "BusyError",
    "DerivedHash",
    "HardwareError",
    "Hash",
    "Service",
    "Sha3Driver",
    "Sha3Overlay",
]
