"""The rows about the schema that a statement and its samples give."""

import time
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.inference.tally import Tally, note, share
from benchmarks.statements.material import Posed
from judge.commands.job import opened
from judge.commands.loading import load_problem
from judge.core.errors import JudgeError
from judge.core.input import Basis, Input
from judge.core.problem import InputValidator
from judge.core.rng import Rng
from judge.core.sandbox import SandboxMode
from judge.core.schema import Field, Schema
from judge.core.text import decode
from judge.problems.validation import InputCheck, validators_for
from judge.sandbox.runner import Runner
from judge.schema.parts.editing import walk
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import CaseRequest
from judge.schema.statements.reading import Understood, schema_of

_TARGETS = {"Kattis": 0.85, "Codeforces": 0.85, "Luogu": 0.7}
_SIZES = (1, 2, 3, 5, 8, 12, 20, 50, 100, 300) * 3
_MOST_SECONDS = 0.3


def understood(problem: Posed) -> Understood | None:
    try:
        return schema_of(problem.statement(), ())
    except JudgeError:
        return None


def miss_of(problem: Posed, found: Understood | None) -> str:
    """Why the problem does not count, if it does not."""
    if not found or found.schema.basis is not Basis.STATEMENT:
        return "no layout"
    if any(isinstance(each, Field) and each.kind == "line" for each in walk(found.schema.parts)):
        return "free text"
    if found.unbounded:
        return f"no stated bound on {', '.join(found.unbounded)}"
    module = load_schema(found.schema)
    assert module
    try:
        module.sample(found.schema.framing, Rng(1), CaseRequest(size=5))
    except JudgeError as error:
        return f"no input can be made: {error}"
    for path in problem.hidden:
        try:
            module.split(decode(path.read_bytes()), found.schema.framing)
        except JudgeError as error:
            return f"{path.name} does not fit: {error}"
    return ""


def fitting(problems: list[Posed]) -> Iterator[Tally]:
    outcomes, seconds = defaultdict(list), []
    for problem in problems[:1]:
        understood(problem)  # Loading the libraries is not timed.
    for problem in problems:
        start = time.process_time()
        found = understood(problem)
        seconds.append(time.process_time() - start)
        miss = miss_of(problem, found)
        outcomes[problem.source].append(not miss)
        if miss:
            note(problem.path, miss)
    for source, own in outcomes.items():
        tests = (
            "hidden tests" if any(each.hidden for each in problems if each.source == source) else "samples"
        )
        tally = share(
            f"{source}: the {tests} fit, with a stated bound on every value", own, _TARGETS.get(source, 0)
        )
        yield tally if source in _TARGETS else tally._replace(target="")
    if seconds:
        seconds.sort()
        median, slow = seconds[len(seconds) // 2], seconds[len(seconds) * 95 // 100]
        measured = f"median {median:.2f} s, 95% within {slow:.2f} s, most {seconds[-1]:.2f} s"
        yield Tally("CPU time to read a statement", measured, f"{_MOST_SECONDS} s", slow <= _MOST_SECONDS)


def validity(problems: list[Posed]) -> Iterator[Tally]:
    outcomes = []
    for posed in problems:
        problem = load_problem(posed.package, {}) if posed.package else None
        if not problem or not problem.validators:
            continue
        faults = ["no layout"]
        if found := understood(posed):
            with opened(problem, {}, sandbox=SandboxMode.REQUIRED) as (executor, _, _):
                faults = executor.submit(_faults_job, found.schema, validators_for(problem)).result()
        outcomes.append(faults.count("") >= 0.9 * len(faults))
        if not outcomes[-1]:
            note(posed.path, f"{faults.count('')} of {len(faults)} valid; {max(faults, key=len)}")
    yield share("Packages where nine in ten generated inputs pass the withheld validator", outcomes, 0.8)


def _faults_job(runner: Runner, schema: Schema, validators: tuple[InputValidator, ...]) -> list[str]:
    """An input that cannot be made counts as an invalid one."""
    module, check, faults = load_schema(schema), InputCheck(runner, validators), []
    assert module
    for seed, size in enumerate(_SIZES):
        try:
            text = module.sample(schema.framing, Rng(seed), CaseRequest(size=size)).text
            faults.append(check.fault(Input(text.encode())))
        except JudgeError as error:
            faults.append(str(error))
        if len(faults) - faults.count("") > len(_SIZES) // 10:
            break  # The package is a miss already.
    return faults
