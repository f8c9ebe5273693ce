"""Known-answer tests: the files of NIST's competitions, CAVP's and ACVP's, and RFC 9861's table."""

from .runner import mismatches, run_suites
from .suites import read_suites
from .vectors import read_messages, read_vectors

__all__ = ["mismatches", "read_messages", "read_suites", "read_vectors", "run_suites"]
