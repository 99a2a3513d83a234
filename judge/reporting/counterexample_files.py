"""Saves a counterexample as a test, with the command that tries it again."""

import dataclasses
import shlex
from collections.abc import Sequence
from pathlib import Path

from judge import store
from judge.model.results.stress import StressResult


def save_counterexample(result: StressResult, base: Path, command: Sequence[str]) -> StressResult:
    """Writes BASE.in and BASE.ans."""
    assert result.counterexample
    input_path, answer_path = base.with_suffix(".in"), base.with_suffix(".ans")
    store.write_text(input_path, [result.counterexample.input])
    store.write_text(answer_path, [result.counterexample.expected])
    reproduce = shlex.join([*command, "--from", str(input_path)])
    return dataclasses.replace(
        result, input_path=str(input_path), answer_path=str(answer_path), reproduce=reproduce
    )
