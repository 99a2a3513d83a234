"""HumanEvalPack: each right solution is driven, and each bug is sought against the Python solution."""

import functools
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import judge
from benchmarks.inference.tally import Tally, note, share
from judge.commands.candidates import programs_of, with_programs
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.core.options import Options
from judge.core.results.counterexample import Counterexample
from judge.core.rng import Rng
from judge.core.text import one_line
from judge.programs.functions.building import build_driven
from judge.sandbox.facts import Role
from judge.schema.values.making import Palette
from judge.search.diagnosis import as_counterexample
from judge.search.loop import SearchLoop
from judge.search.planning import plan_for
from judge.search.sources.from_signature import CallInputs

EXTENSIONS = {"python": "py", "cpp": "cpp", "java": "java", "go": "go", "js": "js", "rust": "rs"}
_SECONDS, _CALLS_FOR_A_RIGHT_ONE = 5, 2600
_GO_PACKAGES = "crypto/md5 fmt math math/rand regexp sort strconv strings"
Task = tuple[dict[str, Any], dict[str, Any]]
"""In Python, and in the language that is measured."""


def tasks_in(folder: Path, language: str, is_held_out: bool, sample: int) -> list[Task]:
    def rows(name: str) -> dict[int, dict[str, Any]]:
        read = map(json.loads, (folder / f"{name}.jsonl").read_text().splitlines())
        return {int(row["task_id"].split("/")[1]): row for row in read}

    python, own = rows("python"), rows(language)
    numbers = [number for number in sorted(own) if (number % 3 == 0) == is_held_out]
    random.Random(language).shuffle(numbers)
    return [(python[number], own[number]) for number in numbers[:sample]]


def _source(row: dict[str, Any], language: str, solution: str) -> str:
    """The data's own harness adds Go's imports, and gives every Rust file three crates that few use."""
    code: str = row["declaration"] + row[solution]
    if language == "go":
        used = [each for each in _GO_PACKAGES.split() if re.search(rf"\b{Path(each).name}\.[A-Z]", code)]
        return "package main\n" + "".join(f'import "{each}"\n' for each in used) + code
    return re.sub(r"(?m)^use (rand|regex|md5)\b.*", "", code) if language == "rust" else code


def measured(tasks: list[Task], language: str, folder: Path, workers: judge.Workers) -> Iterator[Tally]:
    driven = found = own = differing = 0
    for python, row in tasks:
        (folder / "reference.py").write_text(
            python["prompt"] + python["canonical_solution"] + _examples(python)
        )
        reference, named = f"{folder}/reference.py:{python['entry_point']}", {}
        for solution in ("canonical_solution", "buggy_solution"):
            path = folder / f"{solution}.{EXTENSIONS[language]}"
            path.write_text(_source(row, language, solution))
            named[solution] = f"{path}:{_name(row)}"
        trial = _Trial(row["task_id"], reference, workers)
        if not trial.is_driven(right := named["canonical_solution"]):
            continue
        driven += 1
        if language != "python" and (
            difference := trial.search(right, seconds=_SECONDS, cases=_CALLS_FOR_A_RIGHT_ONE)
        ):
            differing += 1
            trial.tell("a right solution differs", difference)
        if not (bug := trial.search(named["buggy_solution"], seconds=_SECONDS)):
            note(row["task_id"], "the bug was not found")
            continue
        found += 1
        if trial.passes(right, bug):
            own += 1
            note(row["task_id"], "the bug was found")
        else:
            trial.tell("the right solution fails there too", bug)
    yield share(f"Right solutions driven, {language}", _outcomes(driven, len(tasks)), 0.9)
    yield share(f"Planted bugs found in {_SECONDS} s, {language}", _outcomes(found, len(tasks)), 0.9)
    yield Tally("... by a call that the right solution passes", f"{own} of {len(tasks)}", "", True)
    yield Tally("Right solutions that differ from the Python one", f"{differing} of {driven}", "", True)


def _name(row: dict[str, Any]) -> str:
    """The data's `entry_point` is sometimes misspelled."""
    declared = re.search(r"(\w+)\s*(?:<[^(]*>\s*|=\s*)?\(", row["signature"])
    return str(declared[1] if declared and declared[1] in row["declaration"] else row["entry_point"])


def _outcomes(good: int, total: int) -> list[bool]:
    return [at < good for at in range(total)]


def _examples(python: dict[str, Any]) -> str:
    """The docstring's examples, which the data also gives as asserts. Its hidden tests are not used."""
    return "\n" + str(python["example_test"]).replace("candidate(", f"{python['entry_point']}(")


class _Trial:
    def __init__(self, task: str, reference: str, workers: judge.Workers) -> None:
        self._task, self._reference, self._workers = task, reference, workers
        self._problem = with_programs(load_problem(None, {}), reference, None)

    def _fault(self, candidate: str, call: str, answer: str | None = None) -> str:
        signature = str(self._problem.rules.function)
        result = judge.run(candidate, stdin=call, answer=answer, function=signature, workers=self._workers)
        return result.compile_failure or "".join(str(run.failure) for run in result.runs if run.is_rejected)

    def is_driven(self, candidate: str) -> bool:
        """Whether it is built, and returns a value for the first example, or else for a random call."""
        examples = CallInputs.of(self._problem).examples
        assert self._problem.rules.function
        palette, arguments = Palette(Rng(1), "random", 4), self._problem.rules.function.arguments
        call = examples[0] if examples else [palette.maker(each.type, (), (1, 9))() for each in arguments]
        fault = self._fault(candidate, "\n".join(call))
        if fault:
            note(self._task, f"not driven: {one_line(fault, 250)}")
        return not fault

    def search(self, candidate: str, **effort: Any) -> Counterexample | None:
        """The search of `judge stress`, without the shrinking and the debug build that would follow it."""
        if not self.builds(candidate):
            return None
        options: Options = {"workers": self._workers}
        with opened(self._problem, options) as running:
            plan = plan_for(running.executor, self._problem)
            programs = programs_of(self._problem, candidate, (), options)
            miss = SearchLoop(running.executor, plan, programs).run(**effort).misses.get(0)
        return miss and as_counterexample(plan, miss)

    def builds(self, candidate: str) -> bool:
        """Compiling is not counted in the search's time."""
        options: Options = {"workers": self._workers}
        (program,) = programs_of(self._problem, candidate, (), options)
        with opened(self._problem, options) as running:
            job = functools.partial(build_driven, self._problem.rules, Role.CANDIDATE)
            return not running.executor.submit(job, program).result().failure

    def passes(self, candidate: str, found: Counterexample) -> bool:
        return not self._fault(candidate, found.input, found.expected or None)

    def tell(self, what: str, found: Counterexample) -> None:
        texts = (found.call, found.expected.strip(), found.got.strip() or found.failures[0].message)
        call, expected, got = (one_line(text, 90) for text in texts)
        note(self._task, f"{what} ({found.basis}): {call} is {expected}, not {got}")
