"""Says what kind of failure a counterexample shows. Each statement rests on runs made here."""

from dataclasses import replace

from judge.core.comparison import FailureKind
from judge.core.input import Basis
from judge.core.program import Program
from judge.core.results.counterexample import Counterexample, Diagnosis, DiagnosisKind, Validity
from judge.core.text import count, decode
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import load_schema
from judge.schema.reader import Case
from judge.search.answers import Answers
from judge.search.conditions import shared_condition
from judge.search.corpus import Miss
from judge.search.cross_tester import sanitized, sanitizer_report, tester_for
from judge.search.known_programs import KnownPrograms, doubt_of_reference, known_mistake
from judge.search.plan import Plan
from judge.search.tester import BY_OUTPUT, Tester

MAY_BE_UNDEFINED = (*BY_OUTPUT, Verdict.RE)
_MOST_DRAWN, _MOST_REPLAYED = 4, 8


def as_counterexample(plan: Plan, miss: Miss) -> Counterexample:
    """The failure as it stands, with no further run."""
    given, basis = miss.given, plan.basis_of(miss.given)
    return Counterexample(
        miss.result.verdict,
        miss.text,
        expected=decode(miss.answer or b""),
        got=miss.got,
        failures=miss.result.failures[:50],
        stderr=miss.result.stderr,
        origin=given.origin,
        validity=Validity.INFERRED if basis.is_guess else Validity.VALIDATED,
        basis=basis,
        assumed_rules=plan.assumed_rules if basis.is_guess else (),
        has_answer=miss.answer is not None,
        args=given.args,
        files=tuple(name for name, _ in given.files),
        call=_call(plan, miss),
        unread=plan.unread if basis.is_guess else (),
        step_beyond=plan.step_beyond if basis is Basis.BEYOND_SAMPLES else "",
        outputs=miss.outputs,
        found_by=miss.found_by,
        exit_code=miss.effects.exit_code,
    )


def _call(plan: Plan, miss: Miss) -> str:
    if plan.rules.function is None:
        return ""
    from judge.schema.values.calls import call_text  # Few problems need it.

    return call_text(plan.rules.function, miss.text)


def diagnosis_job(
    runner: Runner,
    plan: Plan,
    candidate: Program,
    miss: Miss,
    known: KnownPrograms,
    is_erratic: bool,
    responsible_case: int | None,
) -> Counterexample:
    rules, verdict = plan.rules, miss.result.verdict
    # A crash or a timeout may have been found on an input that the reference was not given.
    if miss.answer is None and (answer := Answers(runner, plan, patience=3).confirmed(miss.given)):
        miss = miss._replace(answer=answer.read())
    module = load_schema(rules.schema)
    cases = module.split(miss.text, rules.schema.framing) if module else []
    found = [_sanitizer_report(runner, plan, candidate, miss)]
    if responsible_case and verdict not in BY_OUTPUT:
        what = {Verdict.RE: "crash", Verdict.TLE: "timeout"}.get(verdict, verdict.value)
        message = f"case {responsible_case} of the original causes the {what} by itself (found by replay)"
        found.append(Diagnosis(DiagnosisKind.RESPONSIBLE_CASE, message))
    if is_erratic or is_erratic_job(runner, plan, candidate, miss, 6):
        message = "not deterministic: it gave different output on the same input"
        found.append(Diagnosis(DiagnosisKind.NOT_DETERMINISTIC, message))
    elif verdict is not Verdict.TLE and miss.answer is not None:
        found.append(_across_cases(runner, plan, candidate, miss, cases))
        if verdict in BY_OUTPUT and not rules.checker.interactive:
            found += [
                each(runner, plan, candidate, known, miss) for each in (doubt_of_reference, known_mistake)
            ]
        if len(cases) == 1 and not any(each and each.kind is DiagnosisKind.KNOWN_MISTAKE for each in found):
            found.append(shared_condition(runner, plan, candidate, miss))
    example = replace(as_counterexample(plan, miss), diagnoses=tuple(filter(None, found)))
    if module is None or len(cases) > _MOST_DRAWN:
        return example
    sketches = tuple(filter(None, map(module.sketch, cases)))
    return replace(
        example,
        drawings=tuple(map(module.draw, cases)),
        text_drawings=sketches,
        case_inputs=tuple(case.text for case in cases),
    )


def is_erratic_job(runner: Runner, plan: Plan, candidate: Program, miss: Miss, runs: int) -> bool:
    if miss.result.verdict not in MAY_BE_UNDEFINED or miss.result.cpu_seconds > 0.5:
        return False
    tester, answer = tester_for(runner, plan, candidate), miss.expected
    for _ in range(runs):
        again = tester.miss(miss.given, answer)
        if again is None or again.result.verdict is not miss.result.verdict:
            return True
        if again.got != miss.got and not again.result.transcript:
            return True
    return False


def _across_cases(
    runner: Runner, plan: Plan, candidate: Program, miss: Miss, cases: list[Case]
) -> Diagnosis | None:
    layout = plan.rules.schema.framing
    if not 1 < len(cases) <= _MOST_REPLAYED or layout.min_cases > 1:
        return None
    tester, answers = Tester(runner, plan, candidate), Answers(runner, plan)
    for case in cases:
        alone = replace(miss.given, stdin=framing.join([case], layout).encode(), case_bytes=())
        if (answer := answers.confirmed(alone)) is None or tester.miss(alone, answer):
            return None
    seen = f"each of these {count(len(cases), 'case')} is right alone, but not after the earlier ones"
    # With the right tokens, or a header that does not count up, nothing was carried over.
    if miss.result.verdict is Verdict.PE or any(
        each.kind is FailureKind.STRUCTURE for each in miss.result.failures
    ):
        advice = "look at the headers, the lines between cases, and the loop over them"
        return Diagnosis(DiagnosisKind.BETWEEN_CASES, f"{seen}: {advice}")
    message = f"state carried between cases: {seen}; look for tables that are not cleared"
    return Diagnosis(DiagnosisKind.CARRIED_STATE, message)


def debug_build_job(runner: Runner, plan: Plan, candidate: Program) -> None:
    sanitized(runner, plan, candidate)


def _sanitizer_report(runner: Runner, plan: Plan, program: Program, miss: Miss) -> Diagnosis | None:
    observer = sanitized(runner, plan, program) if miss.result.verdict in MAY_BE_UNDEFINED else None
    fault = observer and sanitizer_report(observer, miss.given, len(miss.answer or b""))
    if not fault:
        return None
    return Diagnosis(DiagnosisKind.SANITIZER, f"the debug build stops{fault.place}: {fault.error}")
