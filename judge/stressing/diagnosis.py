"""Says what kind of failure a counterexample shows. Each statement rests on runs made here."""

import contextlib
import re

from judge.errors import JudgeError, ProblemError
from judge.generation.reference import Reference
from judge.grading.trial import Trial
from judge.languages.compiler import build
from judge.model.results.counterexample import Diagnosis
from judge.model.verdict import Verdict
from judge.spool import Spool
from judge.stressing.inputs import InputMaker
from judge.stressing.plan import Plan, Witnesses
from judge.stressing.rounds import Miss, judged
from judge.text import MIB, one_line

_SEVERAL = 3


def sanitizer_line(trial: Trial, text: str) -> Diagnosis | None:
    program = trial.program
    if not program.language.sanitize or trial.rules.checker.interactive:
        return None
    built = build(trial.runner, program, sanitize=True)
    if built.failure:  # The toolchain has no sanitizer libraries.
        return None
    files = {trial.rules.input_file: Spool(text.encode())} if trial.rules.input_file else {}
    command = built.command(10, 2048 * MIB, 64 * MIB, "debug", stdin=Spool(text.encode()), files=files)
    command.access = command.access._replace(stack_bytes=trial.rules.limits.memory_bytes)
    said = trial.runner.run(command).stderr.decode("utf-8", "replace")
    own = "|".join(re.escape(name) for name, _ in program.files)
    place = re.search(rf"(?:^|[ /])({own}):([0-9]+)", said, re.M)
    cause = re.search(r"runtime error: ([^\n]*)|(Assertion [^\n]*)|AddressSanitizer: ([\w-]+)", said)
    if not place or not cause:
        return None
    line = b"".join(dict(program.files)[place[1]].splitlines()[int(place[2]) - 1 :][:1]).decode(
        "utf-8", "replace"
    )
    what = one_line(cause[cause.lastindex or 0], 160)
    return Diagnosis(
        "sanitizer",
        f"the sanitizer stops at {program.in_own_words(place[1])}:{place[2]}, "
        f"`{one_line(line.strip(), 80)}`: {what}",
    )


def known_mistake(
    trial: Trial, reference: Reference, plan: Plan, witnesses: Witnesses, miss: Miss
) -> Diagnosis | None:
    """A program in wrong/ that gives the same answers on every case tried, several of them wrong."""
    alike = []
    for mistake, program in witnesses.mistakes:
        with contextlib.suppress(JudgeError):
            other = Trial(trial.runner, plan.rules, program)
            if not other.build.failure and _prints(other, miss.input) == miss.got.split():
                alike.append((mistake, other))
    tried = wrong = 0
    for number in range(16 if alike and plan.sources else 0):
        for text, cases in InputMaker(trial.runner, plan).inputs(number, plan.cases_in(0), small_only=True):
            seen = judged(trial, text, reference.answer(text.encode()), trial.seconds)
            alike = [(mistake, other) for mistake, other in alike if _prints(other, text) == seen.got.split()]
            if not alike or seen.result.verdict not in (Verdict.AC, Verdict.WA, Verdict.PE):
                return None
            tried, wrong = tried + (len(cases) if cases else 1), wrong + seen.result.wrong_cases
        if wrong >= _SEVERAL and number >= 2:
            mistake, other = alike[0]
            evidence = (
                f"the same answers as {other.program.name} on all {tried:,} cases tried, "
                f"{wrong:,} of them wrong"
            )
            return Diagnosis("known-mistake", f"behaves like: {mistake} ({evidence})")
    return None


def _prints(trial: Trial, text: str) -> list[str] | None:
    run = trial.run(Spool(text.encode()), Spool(), trial.rules.checker, cut_off=trial.seconds)
    output = run.outcome.files.get(trial.rules.output_file, run.outcome.stdout)
    return None if run.verdict else output.read().decode("utf-8", "backslashreplace").split()


def doubt_of_reference(trial: Trial, witnesses: Witnesses, miss: Miss, answer: Spool) -> Diagnosis | None:
    if (
        witnesses.brute_force is None
        or witnesses.brute_force.content == trial.program.content
        or len(miss.input) > 500
    ):
        return None
    with contextlib.suppress(ProblemError):
        brute = Trial(trial.runner, trial.rules, witnesses.brute_force)
        second = None if brute.build.failure else judged(brute, miss.input, answer, 2.0)
        if second and second.result.verdict is Verdict.WA and second.got.split() == miss.got.split():
            return Diagnosis(
                "reference-suspect",
                "the reference is suspect: the brute force agrees with the candidate here",
            )
    return None
