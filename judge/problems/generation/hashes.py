"""hashes.json: what each case set generated when its author last looked."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from judge.core import files, store
from judge.core.case_sets import CaseSet, Entry, NarrowedRange, SetBounds
from judge.core.errors import UsageError
from judge.core.problem import Problem, Test
from judge.core.text import decode_typed

FORMAT = 1


def recipe_digest(case_set: CaseSet) -> str:
    """Tells an edited set from one that has drifted. It is stored, so what goes into it must not change."""
    recipes = [[each.mix, *map(_digested, each.entries), *_ranges(each.bounds)] for each in case_set.recipes]
    return store.key_of(recipes)[:16]


def _ranges(bounds: SetBounds) -> list[object]:
    return [
        [each.name, each.low, each.high] if isinstance(each, NarrowedRange) else each.text for each in bounds
    ]


def _digested(entry: Entry) -> list[object]:
    program = entry.program and entry.program.name
    params = ([each.name, each.kind, [value.text for value in each.values]] for each in entry.params)
    shaped = [entry.shapes, entry.size, _ranges(entry.bounds)] if entry.shapes else []
    return [entry.input, entry.generator, program, entry.args, entry.seed, entry.count, *params, *shaped]


def _digests(tests: Sequence[Test]) -> dict[str, dict[str, str]]:
    """A generated file is named by its digest."""
    return {t.name: {"input": Path(t.input.path).name, "answer": Path(t.answer.path).name} for t in tests}


def read_hashes(problem: Problem) -> dict[str, Any] | None:
    path = Path(problem.folder, "hashes.json")
    if not path.exists():
        return None
    try:
        saved = json.loads(decode_typed(path.read_bytes()))
        if saved["format"] > FORMAT:
            raise UsageError(
                f"{path}: format {saved['format']} is newer than this judge reads; upgrade casejudge"
            )
        return {
            name: {"recipe": each["recipe"], "tests": dict(each["tests"])}
            for name, each in saved["sets"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        line = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise UsageError(
            f"{path}{line}: it is damaged; restore it, or delete it and pass --update-hashes"
        ) from None


def write_hashes(problem: Problem, made: Mapping[str, Sequence[Test]]) -> None:
    saved = read_hashes(problem) or {}
    sets = {
        each.name: {"recipe": recipe_digest(each), "tests": _digests(made[each.name])}
        if each.name in made
        else saved[each.name]
        for each in problem.case_sets
        if each.name in made or each.name in saved
    }
    content = json.dumps({"format": FORMAT, "sets": sets}, indent=2) + "\n"
    files.write(Path(problem.folder, "hashes.json"), content, like=rb".")  # `read_hashes` has vouched for it.


def compare_hashes(problem: Problem, made: Mapping[str, Sequence[Test]]) -> tuple[list[str], list[str]]:
    """The sets that were edited since the hashes were written, and the drift in those that were not."""
    saved = read_hashes(problem)
    edited, drifted = [], []
    for case_set in problem.case_sets:
        if saved is None or case_set.name not in made:
            continue
        before, now = saved.get(case_set.name), _digests(made[case_set.name])
        if before and before["tests"] == now:
            continue
        if not before or before["recipe"] != recipe_digest(case_set):
            edited.append(case_set.name)
            continue
        for test in {**before["tests"], **now}:
            old, new = before["tests"].get(test), now.get(test, {})
            if old != new:
                part = "answer" if isinstance(old, dict) and old.get("input") == new.get("input") else "input"
                drifted.append(f"the {part} of {test}")
    return edited, drifted
