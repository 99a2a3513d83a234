"""Makes the tests that a package leaves out: inputs by its generator commands, answers by its reference."""

from collections.abc import Callable
from dataclasses import replace

from judge.checking.programs import CheckerProgram
from judge.core import store
from judge.core.input import File, Input, spool_of
from judge.core.problem import GeneratorCall, Group, Problem
from judge.core.program import Program
from judge.core.progress import OnProgress
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.problems.generation.caching import FileRequest, Product, made_once
from judge.problems.generation.reference import Reference
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.runner import Runner
from judge.workers.executor import Executor

_SECONDS = 60


def with_made_tests(executor: Executor, problem: Problem, root: Group, progress: OnProgress) -> Group:
    """Each file is made once and kept in the cache."""
    rules, reference, checker = problem.rules, problem.reference, problem.rules.checker
    assert reference
    interactor = checker.program.digest if checker.interactive and checker.program else None
    shared = store.key_of(reference.digest, interactor, rules.input_file, rules.output_file)

    inputs = [
        FileRequest(test.name, store.key_of(call.program.digest, call.args, call.writes), (call,))
        for test in root
        if (call := test.made_by)
    ]
    made = _files(executor, input_job, inputs, progress)
    root = root.with_tests(lambda test: replace(test, input=made.get(test.name, test.input), made_by=None))
    answers = [
        FileRequest(
            t.name, store.key_of(shared, store.file_digest(t.input.path), t.args), (rules, reference, t.given)
        )
        for t in root
        if not t.has_answer
    ]
    made = _files(executor, answer_job, answers, progress)
    return root.with_tests(lambda test: replace(test, answer=made.get(test.name, test.answer)))


def _files(
    executor: Executor, job: Callable[..., Product], work: list[FileRequest], progress: OnProgress
) -> dict[str, File]:
    results = made_once(executor, job, work, progress)
    return {each.name: stored.files[0] for each, stored in zip(work, results, strict=True)}


def input_job(runner: Runner, call: GeneratorCall) -> Product:
    generator = ProblemObserver(runner, call.program, "generator", _SECONDS)
    seen = generator.observe(Input(args=call.args), collect=[call.writes] if call.writes else [])
    if not seen.outcome.succeeded:
        raise generator.fault(generator.ending(seen))
    if call.writes and call.writes not in seen.outcome.files:
        raise generator.fault(f"did not write the file {call.writes}")
    return [seen.outcome.files.get(call.writes, seen.output).read()], []


def answer_job(runner: Runner, rules: Rules, reference: Program, given: Input) -> Product:
    """With an interactor, the answer is what that writes after talking to the reference."""
    if not rules.checker.interactive:
        return [Reference(runner, reference, rules).answer(given).read()], []
    solver = ProblemObserver(runner, reference, "reference", _SECONDS)
    interactor = CheckerProgram(runner, rules.checker)
    partner = interactor.partner(spool_of(given.stdin), Spool())
    seen = solver.observe(replace(given, stdin=b""), partner=partner)
    assert seen.dialogue
    finding = interactor.read(seen.dialogue.interactor, partner.command)
    if finding.verdict is not Verdict.AC or not seen.outcome.succeeded:
        raise solver.fault(f"fails against the interactor: {finding.message or solver.ending(seen)}")
    return [seen.dialogue.interactor.files.get("output", Spool()).read()], []
