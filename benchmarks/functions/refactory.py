"""Refactory: whether each student's function gets the course's label from the course's tests."""

import ast
import random
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import judge
from benchmarks.inference.tally import Tally, note, share


def labels(question: Path, sample: int, scratch: Path, workers: judge.Workers) -> Iterator[Tally]:
    folder = scratch / question.name
    programs = sorted(
        path for label in ("correct", "wrong") for path in (question / "code" / label).glob("*.py")
    )
    programs = random.Random(1).sample(programs, min(sample, len(programs)))
    given = question / "code" / "global.py"
    shared = given.read_text() if given.exists() else ""
    (students := folder / "class").mkdir(parents=True)
    for path in programs:  # The course ran each program together with the question's own definitions.
        (students / path.name).write_text(f"{shared}\n{path.read_text()}")
    passing = {path.name for path in programs}
    for name, tests in _folders_of_tests(question, shared, folder):
        candidates = [students / each for each in sorted(passing)]
        result = judge.grade(tests, candidates, function=name, fail_fast=True, time_limit=1, workers=workers)
        for each in result.submissions:
            if not each.accepted:
                passing.remove(each.name)
                if each.name.startswith("correct"):
                    note(each.name, f"rejected: {each.message or each.deciding_test}")
    wrongly = [name for name in passing if name.startswith("wrong")]
    for name in wrongly:
        note(name, "accepted")
    right = [(path.name in passing) == path.name.startswith("correct") for path in programs]
    shutil.rmtree(folder)
    yield share(f"Programs that get the course's label, {question.name}", right, 0.98)


def _folders_of_tests(question: Path, shared: str, folder: Path) -> Iterator[tuple[str, Path]]:
    """A test is a call. No type is both a tuple and a list, so each kind of call is a problem."""
    constants = {
        target.id: node.value
        for node in ast.parse(shared).body
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    kinds = defaultdict(list)
    for path in sorted((question / "ans").glob("input_*.txt")):
        call = ast.parse(path.read_text().strip(), mode="eval").body
        assert isinstance(call, ast.Call)
        call.args = [constants.get(ast.unparse(each), each) for each in call.args]
        kind = (ast.unparse(call.func), *(isinstance(each, ast.Tuple) for each in call.args))
        kinds[kind].append(
            (ast.unparse(call), path.with_name(path.name.replace("input", "output")).read_text())
        )
    for number, (kind, tests) in enumerate(kinds.items()):
        (home := folder / f"tests{number}").mkdir()
        for index, (given, answer) in enumerate(tests):
            (home / f"{index}.in").write_text(given + "\n")
            (home / f"{index}.ans").write_text(answer)
        yield str(kind[0]), home
