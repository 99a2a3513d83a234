"""Says what kind of failure a counterexample shows. Each statement rests on runs made here."""

from typing import NamedTuple

from judge.core.errors import ProblemError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample, Diagnosis, DiagnosisKind
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import MIB, count, decode
from judge.core.verdict import Verdict
from judge.grading.trial import Trial
from judge.problems.generation.reference import Reference
from judge.programs.compiler import build
from judge.programs.sanitizer import summarise
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.reader import Case
from judge.search.known_programs import KnownPrograms, doubt_of_reference, known_mistake
from judge.search.plan import Plan
from judge.search.rounds import BY_OUTPUT, Miss, judged

MAY_BE_UNDEFINED = (*BY_OUTPUT, Verdict.RE)
_MOST_DRAWN, _MOST_REPLAYED = 4, 8


class Findings(NamedTuple):
    """What showed before and during the shrinking."""

    is_erratic: bool = False
    responsible_case: int | None = None


def is_erratic_job(runner: Runner, plan: Plan, candidate: Program, miss: Miss, runs: int) -> bool:
    verdict = miss.result.verdict
    if verdict not in MAY_BE_UNDEFINED or miss.result.cpu_seconds > 0.5:
        return False
    if verdict is Verdict.RE and not miss.answer:  # Were it to end well, there would be nothing to check by.
        return False
    trial = plan.trial(runner, candidate)
    return any(
        again.result.verdict is not verdict or (again.got != miss.got and not again.result.transcript)
        for again in (judged(trial, miss.input, Spool(miss.answer)) for _ in range(runs))
    )


def debug_build_job(runner: Runner, rules: Rules, candidate: Program) -> None:
    if _suits_a_sanitizer(rules, candidate):
        build(runner, candidate, debug=True, lenient=rules.lenient)


def counterexample_job(
    runner: Runner, plan: Plan, candidate: Program, miss: Miss, known: KnownPrograms, findings: Findings
) -> Counterexample:
    rules, verdict = plan.rules, miss.result.verdict
    trial, reference = plan.trial(runner, candidate), Reference(runner, plan.reference, rules)
    answer = _answer_to(miss, reference)
    miss = miss._replace(answer=answer or b"")
    module = load_schema(rules.schema)
    cases = module.split(miss.input, rules.schema.framing) if module else []
    found = [_sanitizer_report(trial, miss)]
    if findings.responsible_case and verdict not in BY_OUTPUT:
        what = {Verdict.RE: "crash", Verdict.TLE: "timeout"}.get(verdict, verdict.value)
        message = f"case {findings.responsible_case} of the original causes the {what} by itself"
        found.append(Diagnosis(DiagnosisKind.RESPONSIBLE_CASE, f"{message} (found by replay)"))
    if findings.is_erratic or is_erratic_job(runner, plan, candidate, miss, 6):
        message = "not deterministic: it gave different output on the same input"
        found.append(Diagnosis(DiagnosisKind.NOT_DETERMINISTIC, message))
    elif verdict is not Verdict.TLE and answer is not None:
        found.append(_across_cases(trial, reference, miss, cases))
        if verdict in BY_OUTPUT and not rules.checker.interactive:
            found += [doubt_of_reference(trial, known, miss), known_mistake(trial, plan, known, miss)]
    drawn = cases if len(cases) <= _MOST_DRAWN else []
    return Counterexample(
        verdict,
        miss.input,
        expected=decode(miss.answer),
        got=miss.got,
        failures=miss.result.failures[:50],
        diagnoses=tuple(filter(None, found)),
        drawings=tuple(map(module.draw, drawn)) if module else (),
        text_drawings=tuple(filter(None, map(module.sketch, drawn))) if module else (),
        stderr=miss.result.stderr,
        has_answer=answer is not None,
    )


def _answer_to(miss: Miss, reference: Reference) -> bytes | None:
    """A crash or a timeout may have been found on an input that is beyond the reference."""
    if miss.answer or miss.result.verdict in BY_OUTPUT:
        return miss.answer
    try:
        return reference.answer(Input(miss.input.encode()), seconds=3).read()
    except ProblemError:
        return None


def _across_cases(trial: Trial, reference: Reference, miss: Miss, cases: list[Case]) -> Diagnosis | None:
    layout = trial.rules.schema.framing
    if not 1 < len(cases) <= _MOST_REPLAYED or layout.min_cases > 1:
        return None
    for text in (framing.join([case], layout) for case in cases):
        if judged(trial, text, reference.answer(Input(text.encode()))).result.verdict is not Verdict.AC:
            return None
    seen = f"each of these {count(len(cases), 'case')} is right alone, but not after the earlier ones"
    # With the right tokens, or a header that does not count up, nothing was carried over.
    if miss.result.verdict is Verdict.PE or any(each.kind.is_structural for each in miss.result.failures):
        advice = "look at the headers, the lines between cases, and the loop over them"
        return Diagnosis(DiagnosisKind.BETWEEN_CASES, f"{seen}: {advice}")
    message = f"state carried between cases: {seen}; look for tables that are not cleared"
    return Diagnosis(DiagnosisKind.CARRIED_STATE, message)


def _suits_a_sanitizer(rules: Rules, program: Program) -> bool:
    return bool(program.language.sanitize) and not rules.checker.interactive


def _sanitizer_report(trial: Trial, miss: Miss) -> Diagnosis | None:
    rules, data = trial.rules, miss.input.encode()
    if miss.result.verdict not in MAY_BE_UNDEFINED or not _suits_a_sanitizer(rules, trial.program):
        return None
    built = build(trial.runner, trial.program, debug=True, lenient=rules.lenient)
    if built.failure or not built.debug:  # The toolchain has no sanitizer libraries.
        return None
    files = {rules.input_file: Spool(data)} if rules.input_file else {}
    command = built.command(10, 2048 * MIB, 64 * MIB, stdin=Spool(data), files=files)
    command.access = command.access._replace(stack_bytes=rules.limits.memory_bytes)
    fault = summarise(built, trial.runner.run(command).stderr)
    if fault is None:
        return None
    place = f" at {fault.file}:{fault.line}, `{fault.code}`" if fault.line else ""
    return Diagnosis(DiagnosisKind.SANITIZER, f"the debug build stops{place}: {fault.error}")
