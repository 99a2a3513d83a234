"""What a package says of its submissions: by folder, submissions.yaml, or DOMjudge's tag in the source."""

import fnmatch
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.model.program import Program
from judge.model.results.grade import SubmissionResult
from judge.model.verdict import Verdict
from judge.yaml_reader import Node, load_yaml

_CODES = {Verdict.PE: "WA", Verdict.OLE: "WA", Verdict.RE: "RTE", Verdict.MLE: "RTE"}
_ANY = ("AC", "WA", "TLE", "RTE")
_FOLDERS = {  # The verdicts that a submission may get, and those that its single tests may.
    "accepted": (("AC",), ("AC",)),
    "wrong_answer": (("WA",), ("AC", "WA")),
    "time_limit_exceeded": (("TLE",), ("AC", "TLE", "WA")),
    "run_time_error": (("RTE",), _ANY),
    "rejected": (("WA", "TLE", "RTE"), _ANY),
    "brute_force": (("TLE", "RTE"), ("AC", "TLE", "RTE")),
    "partially_accepted": (("PARTIAL",), _ANY),
    "compiler_error": (("CE",), _ANY),
    "no_output": (("WA",), _ANY),
    "output_limit": (("WA",), _ANY),
}
_TAGS = {"correct": "accepted", "timelimit": "time_limit_exceeded", "run_error": "run_time_error"}


class Label(NamedTuple):
    verdicts: tuple[str, ...]
    """Empty if nothing says what it should get."""
    permitted: tuple[str, ...]
    rules: tuple[dict[str, Node], ...]

    def __str__(self) -> str:
        return " or ".join(self.verdicts) or ("submissions.yaml" if self.rules else "nothing")


def _matches(pattern: str, path: str) -> bool:
    """A pattern matches a path or any of its parents; it may hold * and {a,b}."""
    if braces := re.search(r"\{([^{}]*)\}", pattern):
        return any(
            _matches(pattern[: braces.start()] + each + pattern[braces.end() :], path)
            for each in braces[1].split(",")
        )
    wanted, parts = pattern.strip("/").split("/"), path.split("/")
    return len(wanted) <= len(parts) and all(map(fnmatch.fnmatchcase, parts, wanted))


def settings_for(package: Path, name: str) -> dict[str, dict[str, Node]]:
    """The entries of submissions.yaml that apply to 'folder/submission', by their patterns."""
    path = package / "submissions" / "submissions.yaml"
    patterns = load_yaml(path).mapping() if path.is_file() else {}
    return {pattern: node.mapping() for pattern, node in patterns.items() if _matches(pattern, name)}


def label_of(name: str, program: Program, settings: dict[str, dict[str, Node]]) -> Label:
    folder = name.partition("/")[0]
    verdicts, permitted = _FOLDERS.get(folder, ((), _ANY))
    if {"permitted", "required"} & settings.get(folder, {}).keys():  # The folder's own rule is replaced.
        verdicts, permitted = (), _ANY
    for _, content in program.files:
        if tag := re.search(rb"@EXPECTED_(?:RESULTS|SCORE)@:([\w ,-]+)", content):
            words = (word.strip().lower().replace("-", "_") for word in tag[1].decode().split(","))
            named = [verdict for word in words for verdict in _FOLDERS.get(_TAGS.get(word, word), ((),))[0]]
            verdicts, permitted = tuple(dict.fromkeys(named)), _ANY
    rules = tuple(
        keys
        for keys in settings.values()
        if keys.keys() - {"language", "entrypoint", "authors", "model_solution"}
    )
    return Label(verdicts, permitted, rules)


def _code(verdict: Verdict) -> str:
    return _CODES.get(verdict, verdict.value)


def compare_with_label(label: Label, result: SubmissionResult, max_score: float | None) -> tuple[str, str]:
    """A check's status, and a note."""
    if result.verdict is Verdict.JE:
        return "fail", result.message or next(
            test.message for test in result.tests if test.verdict is Verdict.JE
        )
    if broken := [fault for rule in label.rules for fault in _breaches(rule, result, "*")]:
        return "fail", "; ".join(broken)
    if not label.verdicts:
        return ("pass", "") if label.rules else ("skip", "its folder states no verdict")
    is_partial = bool(result.score) and (max_score is None or (result.score or 0) < max_score)
    seen = {_code(test.verdict) for test in result.tests if test.verdict is not Verdict.SKIPPED}
    if "PARTIAL" in label.verdicts:
        return ("pass", "") if is_partial else ("fail", f"it scores {result.score}")
    if _code(result.verdict) not in label.verdicts:
        is_later = "AC" not in label.verdicts and seen & set(label.verdicts) and seen <= set(label.permitted)
        return ("pass", "") if is_later else ("fail", result.message)
    stray = sorted(seen - set(label.permitted)) if result.verdict is not Verdict.AC else []
    return ("warn", f"some tests give {', '.join(stray)}") if stray else ("pass", "")


def _breaches(rule: dict[str, Node], result: SubmissionResult, pattern: str) -> Iterator[str]:
    tests = [test for test in result.tests if _matches(pattern, test.name)]
    seen = {_code(test.verdict) for test in tests} or {_code(result.verdict)}
    where = "" if pattern == "*" else f" on {pattern}"
    for key, node in rule.items():
        if key == "permitted" and (extra := seen - {"SKIPPED", *node.texts()}):
            yield f"{', '.join(sorted(extra))} is not permitted{where}"
        elif key == "required" and not seen & {"SKIPPED", *node.texts()}:
            yield f"{' or '.join(node.texts())} is required{where}"
        elif key == "message" and not any(node.text() in test.message for test in tests):
            yield f"no judge message{where} holds '{node.text()}'"
        elif key == "score":
            ends = [each.number(-1e300) for each in node.several()]
            score = (
                result.score
                if pattern == "*"
                else sum(s.score or 0 for s in result.sets if _matches(pattern, s.name))
            )
            if ends and not ends[0] - 1e-4 <= (score or 0) <= ends[-1] + 1e-4:
                yield f"it scores {score}{where}, not {' to '.join(node.texts())}"
        elif isinstance(node.value, dict) and key != "authors":
            yield from _breaches(node.value, result, key)
