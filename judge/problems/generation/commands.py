"""Makes the tests that a package leaves out: inputs by its generator commands, answers by its reference."""

import dataclasses
from collections.abc import Callable

from judge.checking.programs import CheckerProgram
from judge.core import store
from judge.core.errors import ProblemError
from judge.core.input import File, Input, spool_of
from judge.core.problem import GeneratorCall, Group, Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.problems.generation.reference import Reference
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.runner import Runner
from judge.workers.executor import Executor, in_order

_SECONDS = 60
Work = tuple[str, tuple[object, ...]]
"""A cache key, and the arguments of the job that makes what it stands for."""


def with_made_tests(executor: Executor, problem: Problem, root: Group, progress: OnProgress) -> Group:
    """Each file is made once and kept in the cache."""
    if problem.reference is None or all(test.has_answer for test in root):
        return root
    inputs: dict[str, Work] = {
        test.name: (store.key_of(call.program.content, call.args, call.writes), (call,))
        for test in root
        if (call := test.made_by)
    }
    made = _files(executor, input_job, inputs, progress)
    root = root.with_tests(
        lambda test: dataclasses.replace(test, input=made.get(test.name, test.input), made_by=None)
    )
    rules, reference = problem.rules, problem.reference
    interactor = (
        rules.checker.program.content if rules.checker.interactive and rules.checker.program else None
    )
    shared = store.key_of(reference.content, interactor, rules.input_file, rules.output_file)
    answers: dict[str, Work] = {
        test.name: (
            store.key_of(shared, store.file_digest(test.input.path), test.args),
            (rules, reference, test.given),
        )
        for test in root
        if not test.has_answer
    }
    answered = _files(executor, answer_job, answers, progress)
    return root.with_tests(
        lambda test: dataclasses.replace(test, answer=answered.get(test.name, test.answer))
    )


def _files(
    executor: Executor, job: Callable[..., bytes], work: dict[str, Work], progress: OnProgress
) -> dict[str, File]:
    records, files = store.cache_folder("made"), {}
    for name, (key, _) in work.items():
        if (digest := store.read_record(records / key)) and (path := store.find_blob(digest)):
            files[name] = File(str(path))
    missing = [name for name in work if name not in files]
    results = in_order(executor, job, (work[name][1] for name in missing))
    for done, name in enumerate(missing):
        progress(Progress("generating", done, len(missing), "test", name))
        try:
            path = store.put_blob(next(results))
        except ProblemError as error:
            raise ProblemError(f"while making test {name}: {error}") from None
        store.write_record(records / work[name][0], path.name)
        files[name] = File(str(path))
    return files


def input_job(runner: Runner, call: GeneratorCall) -> bytes:
    generator = ProblemObserver(runner, call.program, "generator", _SECONDS)
    seen = generator.observe(Input(args=call.args), collect=[call.writes] if call.writes else [])
    if not seen.outcome.succeeded:
        raise generator.fault(generator.ending(seen))
    if call.writes and call.writes not in seen.outcome.files:
        raise generator.fault(f"did not write the file {call.writes}")
    return seen.outcome.files.get(call.writes, seen.output).read()


def answer_job(runner: Runner, rules: Rules, reference: Program, given: Input) -> bytes:
    """With an interactor, the answer is what that writes after talking to the reference."""
    if not rules.checker.interactive:
        return Reference(runner, reference, rules).answer(given).read()
    solver, interactor = (
        ProblemObserver(runner, reference, "reference", _SECONDS),
        CheckerProgram(runner, rules.checker),
    )
    partner = interactor.partner(spool_of(given.stdin), Spool())
    seen = solver.observe(dataclasses.replace(given, stdin=b""), partner=partner)
    assert seen.dialogue
    finding = interactor.read(seen.dialogue.interactor, partner.command)
    if finding.verdict is not Verdict.AC or not seen.outcome.succeeded:
        raise solver.fault(f"fails against the interactor: {finding.message or solver.ending(seen)}")
    return seen.dialogue.interactor.files.get("output", Spool()).read()
