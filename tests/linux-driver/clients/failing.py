"""Runs on a board without the device. Prints the error that each way of hashing ends in."""

import hashlib
import hmac

LONG = bytes(5000)  # Python lets go of its lock for an update of 2 KiB or more.

for state, lengths in [
    (hashlib.new("sha3_256", LONG), ()),
    (hashlib.shake_128(LONG), (16,)),
    (hmac.new(b"key", LONG, "sha3_256"), ()),
]:
    state.update(LONG)
    try:
        print(state.hexdigest(*lengths))
    except ValueError as error:
        print(error)
