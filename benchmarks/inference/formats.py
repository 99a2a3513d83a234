"""The rows about the inferred format itself."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inference.tally import Settings, Tally, loaded, note, share
from judge.commands.job import opened
from judge.core.errors import JudgeError
from judge.core.input import Input
from judge.core.problem import InputValidator
from judge.core.rng import Rng
from judge.core.sandbox import SandboxMode
from judge.core.schema import Schema
from judge.core.spool import Spool
from judge.problems.generation.examples import example_of
from judge.problems.validation import InputCheck, validators_for
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.inference.document import text_of
from judge.schema.inference.examples import Example
from judge.schema.inference.learn import infer
from judge.schema.inference.splitting import split_cases
from judge.schema.problem_module import load_schema
from judge.schema.sampling.generator import CaseRequest

_SECONDS = 60
_SIZES = (1, 2, 3, 5, 8, 12, 20, 50, 100, 300)
_INPUTS_OF_A_SIZE = 4


def examples_in(package: Path) -> list[Example]:
    inputs = [file for file in sorted(package.glob("data/**/*.in")) if file.with_suffix(".ans").is_file()]
    inputs = [file for file in inputs if file.relative_to(package).parts[1] in ("sample", "secret")]
    return [
        example_of(
            str(file.relative_to(package / "data")), file, Spool.of_file(str(file.with_suffix(".ans")))
        )
        for file in inputs
    ]


def splitting(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    outcomes = []
    for package in packages:
        examples = examples_in(package)
        if examples and all(example.cases for example in examples):
            found = {name: len(split.case_lines) for name, split in split_cases(examples, seconds=10).items()}
            outcomes.append(found == {example.name: example.cases for example in examples})
            if not outcomes[-1]:
                note(package, "not split")
    yield share("Problems with headed answers, every file split into its cases", outcomes, 0.99)


def accepting_formats(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    outcomes = []
    for package in packages:
        examples = examples_in(package)
        if inferred := infer(examples, _SECONDS):
            refusal = _refusal(inferred.schema, examples)
            outcomes.append(not refusal)
            if refusal:
                note(package, f"the format refuses {refusal}")
        elif examples:
            note(package, "no format")
    yield share("Formats that accept every input they were learned from", outcomes, 1)


def _refusal(found: Schema, examples: list[Example]) -> str:
    module = load_schema(found)
    assert module
    for example in examples:
        try:
            module.split(text_of(example), found.framing)
        except JudgeError as error:
            return f"{example.name}: {error}"
    return ""


def generated_inputs(packages: list[Path], settings: Settings) -> Iterator[Tally]:
    outcomes = []
    for package, problem in loaded(packages):
        if not problem.validators:
            continue
        inferred = infer(examples_in(package), _SECONDS)
        faults = ["no format"]
        if inferred:
            with opened(problem, {}, sandbox=SandboxMode.REQUIRED) as (executor, _, _):
                faults = executor.submit(_faults_job, inferred.schema, validators_for(problem)).result()
        outcomes.append(faults.count("") >= 0.9 * len(faults))
        if not outcomes[-1]:
            note(package, f"{faults.count('')} of {len(faults)} valid; {max(faults, key=len)}")
    yield share("Problems where nine in ten generated inputs pass the withheld validator", outcomes, 0.75)


def _faults_job(runner: Runner, found: Schema, validators: tuple[InputValidator, ...]) -> list[str]:
    """An input that cannot be made counts as an invalid one."""
    module, check, faults = load_schema(found), InputCheck(runner, validators), []
    assert module
    for seed, size in enumerate(_SIZES * _INPUTS_OF_A_SIZE):
        try:
            cases = module.generate(found.framing, Rng(seed), CaseRequest(size=size))
            faults.append(check.fault(Input(framing.join(cases, found.framing).encode())))
        except JudgeError as error:
            faults.append(str(error))
    return faults
