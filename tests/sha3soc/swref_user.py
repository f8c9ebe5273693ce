"""A user of `swref`. Run on the board with a file, it prints what the host can then compare."""

import hashlib
import json
import platform
import sys
import timeit
from pathlib import Path

from sha3soc import swref


def digests(data):
    """Of every hash and function: in parts at odd addresses, through a copy, and with a tail."""
    view, found = memoryview(data), {}
    for name in sorted(swref.algorithms_available | swref.functions_available):
        state = swref.new(name, key=data[:33] if "kmac" in name else None)
        add = "add_element" if "tuplehash" in name else "update"
        getattr(state, add)(view[1:200])
        fork = state.copy()
        getattr(fork, add)(view[3:9000])
        tail = (0b101, 3) if name in swref.algorithms_available else None
        found[name] = f"{state.hexdigest()} {fork.digest(tail=tail).hex()}"
    return found


def least(new, data):
    return min(timeit.repeat(lambda: new("sha3_256", data).digest(), number=1))


if __name__ == "__main__":
    data = Path(sys.argv[1]).read_bytes()
    seconds = {"swref_seconds": least(swref.new, data), "hashlib_seconds": least(hashlib.new, data)}
    print(json.dumps({"machine": platform.machine(), "digests": digests(data), **seconds}))
