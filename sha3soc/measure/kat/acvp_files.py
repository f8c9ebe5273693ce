"""The syntax of NIST's ACVP files: groups of cases, whole or as a prompt and its results."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from .entries import KatFileError

_T = TypeVar("_T")
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


@dataclass(frozen=True, repr=False)
class Fields:
    """A JSON object. Its errors name a field, and never show a value, which may be a key."""

    path: Path
    place: str
    values: Mapping[str, Any]

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(f"{key} is missing")
        if type(value) is not kind:
            raise self.error(f"{key} is not {_KINDS[kind]}")
        return value

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if not least <= (value := self.get(key, int, default)) <= most:
            raise self.error(f"{key} must be from {least} to {most}")
        return value

    def hex(self, key: str) -> bytes:
        try:
            return bytes.fromhex(self.get(key, str))
        except ValueError:
            raise self.error(f"{key} is not whole bytes in hex") from None

    def objects(self, key: str) -> list["Fields"]:
        items = self.get(key, list)
        if not all(isinstance(item, dict) for item in items):
            raise self.error(f"{key} is not a list of objects")
        return [replace(self, values=item) for item in items]

    def error(self, complaint: str) -> KatFileError:
        return KatFileError(f"{self.path}: {self.place}{self.place and ': '}{complaint}")


@dataclass(frozen=True)
class VectorSet:
    header: Fields
    cases: list[Fields]  # Each has its group's fields too, where it has none of that name.

    @property
    def identity(self) -> list[object]:
        return [self.header.values.get(key) for key in ("vsId", "algorithm", "revision")]

    @property
    def has_questions(self) -> bool:
        return any("testType" in case for case in self.cases)

    @property
    def has_answers(self) -> bool:
        return any(_is_answered(case) for case in self.cases)


def is_json(text: str) -> bool:
    """A CAVP file may begin with a bracket too, as in `[L = 256]`."""
    return bool(re.match(r'\s*(\[\s*)?\{\s*["}]', text))


def join(texts: Mapping[Path, str]) -> dict[Path, VectorSet]:
    """The sets with their answers, by the file that has the questions."""
    sets = {path: _parse(path, text) for path, text in texts.items()}
    results = [each for each in sets.values() if not each.has_questions]
    joined = {path: each for path, each in sets.items() if each.has_questions}
    for path, prompt in joined.items():
        if prompt.has_answers:
            continue
        answers = next((each for each in results if each.identity == prompt.identity), None)
        if not answers:
            raise prompt.header.error("a prompt has no answers; name its expectedResults file too")
        results.remove(answers)
        joined[path] = _answered(prompt, answers)
    if results:
        raise results[0].header.error("these results have no questions; name their prompt file too")
    return joined


def _is_answered(case: Fields) -> bool:
    if case.values.get("testType") == "MVT":  # There the MAC is the question.
        return "testPassed" in case
    return any(key in case for key in ("md", "mac", "resultsArray"))


def _parse(path: Path, text: str) -> VectorSet:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise KatFileError(f"{path}: damaged JSON: {error}") from None
    parts = (
        document if isinstance(document, list) else [document]
    )  # A server's has a version first.
    bodies = [part for part in parts if isinstance(part, dict) and "testGroups" in part]
    if len(bodies) != 1:
        raise KatFileError(f"{path}: expected one set of ACVP's vectors, with its testGroups")
    header = Fields(path, "", bodies[0])
    cases = [
        Fields(path, f"tcId {case.get('tcId', int)}", {**group.values, **case.values})
        for group in header.objects("testGroups")
        for case in group.objects("tests")
    ]
    if not cases:
        raise header.error("no test vectors")
    return VectorSet(header, cases)


def _answered(prompt: VectorSet, results: VectorSet) -> VectorSet:
    answers = {case.place: case.values for case in results.cases}
    for case in prompt.cases:
        if case.place not in answers:
            raise case.error(f"{results.header.path} has no result for it")
    cases = [replace(case, values={**answers[case.place], **case.values}) for case in prompt.cases]
    return VectorSet(prompt.header, cases)
