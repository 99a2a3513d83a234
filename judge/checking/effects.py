"""Judges what a run did besides printing: its exit code, and the files that it left."""

from dataclasses import replace

from judge.checking import built_in
from judge.core.comparison import Comparison, ComparisonKind, Failure, FailureKind, Finding
from judge.core.effects import Effects
from judge.core.input import spool_of
from judge.core.text import one_line
from judge.core.verdict import Verdict
from judge.programs.observer import Observation


def effects_of(seen: Observation) -> Effects:
    """What a reference did, for others to match. Observe it with `collect=("*",)` to learn of its files."""
    placed = seen.command.files
    written = (
        (name, file.read())
        for name, file in sorted(seen.outcome.files.items())
        if (before := placed.get(name)) is None or before.read() != file.read()
    )
    return Effects(seen.outcome.exit_code, tuple(written))


def has_exited(seen: Observation) -> bool:
    """Whether it ended by itself, with any exit code, and not by a signal or at a limit."""
    return seen.verdict in (None, Verdict.RE) and seen.outcome.exit_code >= 0 and not seen.outcome.stopped


def effects_fault(expected: Effects, seen: Observation, rule: Comparison) -> Finding | None:
    """How a run that got no verdict for its ending differs. Text files are compared by `rule`."""
    if expected.exit_code and (code := seen.outcome.exit_code) != expected.exit_code:
        return _wrong(f"expected exit code {expected.exit_code}, got {code}")
    for name, content in expected.files:
        if (written := seen.outcome.files.get(name)) is None:
            return _wrong(f"the program did not write {one_line(name)}")
        answer = spool_of(content)
        is_binary = b"\0" in answer.read(0, 8192)
        own = Comparison(ComparisonKind.EXACT) if is_binary else replace(rule, wording=None, telling_words=())
        finding = built_in.check(answer, written, own, template="")
        if finding.verdict is Verdict.AC:
            continue
        if is_binary:
            return _wrong(f"the bytes of the file {one_line(name)} differ")
        first = finding.failures[0]
        said = first.message or f"expected '{one_line(first.expected)}', got '{one_line(first.got)}'"
        failure = replace(first, case=None, message=f"in the file {one_line(name)}: {said}", line=None)
        return Finding(finding.verdict, (replace(failure, kind=FailureKind.EFFECT),))
    return None


def _wrong(message: str) -> Finding:
    return Finding(Verdict.WA, (Failure(None, message=message, kind=FailureKind.EFFECT),), message=message)
