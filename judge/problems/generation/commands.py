"""Makes the tests that a package leaves out: inputs by its generator commands, answers by its reference."""

import dataclasses
from collections.abc import Callable, Sequence

from judge.checking.programs import Validator
from judge.core import store
from judge.core.errors import ProblemError
from judge.core.problem import File, GeneratorCall, Group, Problem
from judge.core.program import Program
from judge.core.progress import OnProgress, Progress
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.core.verdict import Verdict
from judge.problems.generation.reference import Reference
from judge.programs.problem_programs import build_problem_program
from judge.sandbox.causes import cause_with_stderr
from judge.sandbox.facts import Role
from judge.sandbox.runner import Runner
from judge.workers.executor import Executor, in_order

_SECONDS = 60
Work = tuple[str, tuple[object, ...]]
"""A cache key, and the arguments of the job that makes what it stands for."""


def with_made_tests(executor: Executor, problem: Problem, root: Group, progress: OnProgress) -> Group:
    """Each file is made once and kept in the cache."""
    if problem.reference is None or all(test.has_answer for test in root.tests()):
        return root
    inputs: dict[str, Work] = {
        test.name: (store.key_of(call.program.content, call.args, call.writes), (call,))
        for test in root.tests()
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
        test.name: (store.key_of(shared, store.file_digest(test.input.path)), (rules, reference, test.input))
        for test in root.tests()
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
    built = build_problem_program(runner, call.program, "generator")
    collect: Sequence[str] = (call.writes,) if call.writes else ()
    command = built.command(_SECONDS, 2048 * MIB, 1024 * MIB, Role.PROBLEM, call.args, collect=collect)
    outcome = runner.run(command)
    if not outcome.succeeded:
        cause = built.plain_message(cause_with_stderr(outcome, command).encode())
        raise ProblemError(f"{call.program.path}: the generator {cause}")
    if call.writes and call.writes not in outcome.files:
        raise ProblemError(f"{call.program.path}: the generator did not write the file {call.writes}")
    return outcome.files.get(call.writes, outcome.stdout).read()


def answer_job(runner: Runner, rules: Rules, reference: Program, test_input: File) -> bytes:
    """With an interactor, the answer is what that writes after talking to the reference."""
    given = Spool.of_file(test_input.path)
    if not rules.checker.interactive:
        return Reference(runner, reference, rules).answer(given.read()).read()
    command = build_problem_program(runner, reference, "reference").command(_SECONDS, 2048 * MIB, 1024 * MIB)
    interactor = Validator(runner, rules.checker)
    partner = interactor.command(given, Spool(), None)
    dialogue = runner.interact(command, partner, interactor.acceptance)
    finding = interactor.read(dialogue.interactor, partner)
    if finding.verdict is not Verdict.AC or not dialogue.candidate.succeeded:
        cause = finding.message or cause_with_stderr(dialogue.candidate, command)
        raise ProblemError(f"{reference.path}: the reference fails against the interactor: {cause}")
    return dialogue.interactor.files.get("output", Spool()).read()
