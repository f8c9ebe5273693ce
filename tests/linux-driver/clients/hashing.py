"""Runs on the board. Prints each result with the number of bytes that the core took for it."""

import hashlib
import hmac
import json
import os
import sys
from pathlib import Path

message, counter = Path(sys.argv[1]).read_bytes(), Path(sys.argv[2])
short = message[:5000]


def counted(function):
    before = int(counter.read_text())
    return function(), int(counter.read_text()) - before


def ended(state, text):
    state.update(text)
    return state.hexdigest()


def in_child(state):
    ours, theirs = os.pipe()
    if not (child := os.fork()):
        os.write(theirs, ended(state, b"child").encode())
        os._exit(0)
    os.close(theirs)
    os.waitpid(child, 0)
    return os.read(ours, 1000).decode()


begun = hashlib.sha3_384(short)
results = {
    "file": counted(lambda: hashlib.sha3_256(message).hexdigest()),
    "shake": counted(lambda: hashlib.shake_128(short).hexdigest(500)),
    "hmac": counted(lambda: hmac.new(b"key", short, "sha3_256").hexdigest()),
    "child": counted(lambda: in_child(begun)),
    "parent": counted(lambda: ended(begun, b"parent")),
    "sha256": counted(lambda: hashlib.sha256(short).hexdigest()),
}
print(json.dumps(results))
