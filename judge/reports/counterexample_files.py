"""Saves a counterexample as a test, with the command that tries it again."""

import dataclasses
import shlex
from collections.abc import Sequence
from pathlib import Path

from judge.core import files
from judge.core.results.stress import StressResult


def save_counterexample(result: StressResult, base: Path, command: Sequence[str]) -> StressResult:
    """Writes BASE.in, .ans, .args and .exit, and the unshrunk failure beside one that is only inferred."""
    found = result.counterexample
    assert found
    input_path, answer_path = _save(
        base, found.args, found.input, found.expected if found.has_answer else None
    )
    if found.exit_code:
        files.write(base.with_suffix(".exit"), f"{found.exit_code}\n")
    unshrunk_path = ""
    if found.unshrunk_input:
        beside = base.with_name(f"{base.stem}-unshrunk.in")
        unshrunk_path, _ = _save(beside, found.args, found.unshrunk_input, found.unshrunk_expected or None)
    return dataclasses.replace(
        result,
        input_path=input_path,
        answer_path=answer_path,
        reproduce=shlex.join([*command, "--from", input_path]),
        unshrunk_path=unshrunk_path,
    )


def _save(base: Path, args: Sequence[str], test_input: str, answer: str | None) -> tuple[str, str]:
    input_path, answer_path = base.with_suffix(".in"), base.with_suffix(".ans")
    files.write(input_path, test_input)
    if args:
        files.write(base.with_suffix(".args"), shlex.join(args) + "\n")
    if answer is None:
        return str(input_path), ""
    files.write(answer_path, answer)
    return str(input_path), str(answer_path)
