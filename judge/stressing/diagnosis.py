"""Says what kind of failure a counterexample shows. Each statement rests on runs made here."""

import re

from judge.errors import UnavailableError
from judge.formats import framing
from judge.formats.problem_module import reading_module
from judge.generation.reference import Reference
from judge.grading.trial import Trial
from judge.languages.compiler import build
from judge.model.program import Program
from judge.model.results.counterexample import Counterexample, Diagnosis, DiagnosisKind
from judge.model.verdict import Verdict
from judge.spool import Spool
from judge.stressing.inputs import InputMaker
from judge.stressing.plan import Plan
from judge.stressing.rounds import BY_OUTPUT, Miss, judged
from judge.text import MIB, count, decode, one_line

_SEVERAL = 3


class Examiner:
    """Looks into one failure, in a worker."""

    def __init__(self, trial: Trial, reference: Reference, plan: Plan, miss: Miss) -> None:
        self._trial, self._reference, self._plan, self._miss = trial, reference, plan, miss
        self._verdict, self._answer = miss.result.verdict, reference.answer(miss.input.encode())

    def is_erratic(self, runs: int) -> bool:
        miss = self._miss
        if self._verdict not in (*BY_OUTPUT, Verdict.RE) or miss.result.cpu_seconds > 0.5:
            return False
        return any(
            again.result.verdict is not self._verdict
            or (again.got != miss.got and not again.result.transcript)
            for again in (judged(self._trial, miss.input, self._answer) for _ in range(runs))
        )

    def counterexample(self, is_erratic: bool, responsible_case: int | None) -> Counterexample:
        miss, rules = self._miss, self._plan.rules
        module = reading_module(rules.format.source)
        cases = module.split(miss.input, rules.format.framing) if module else []
        found: list[Diagnosis | None] = []
        if responsible_case and self._verdict not in BY_OUTPUT:
            what = {Verdict.RE: "crash", Verdict.TLE: "timeout"}.get(self._verdict, self._verdict.value)
            message = f"case {responsible_case} of the original causes the {what} by itself (found by replay)"
            found.append(Diagnosis(DiagnosisKind.RESPONSIBLE_CASE, message))
        if is_erratic or self.is_erratic(6):
            message = "not deterministic: it gave different output on the same input"
            found.append(Diagnosis(DiagnosisKind.NOT_DETERMINISTIC, message))
        elif self._verdict is not Verdict.TLE:
            if 1 < len(cases) <= 8 and rules.format.framing.min_cases <= 1:
                found.append(
                    self._across_cases([framing.join([each], rules.format.framing) for each in cases])
                )
            if self._verdict in BY_OUTPUT and not rules.checker.interactive:
                found += [self._doubt_of_reference(), self._known_mistake()]
        if self._verdict is Verdict.RE:
            found.append(self._sanitizer_line())
        return Counterexample(
            self._verdict,
            miss.input,
            expected=decode(self._answer.read()),
            got=miss.got,
            failures=miss.result.failures[:50],
            diagnoses=tuple(filter(None, found)),
            drawings=tuple(map(module.draw, cases)) if module and len(cases) <= 4 else (),
            stderr=miss.result.stderr,
        )

    def _judge(self, text: str, cut_off: float | None = None) -> Miss:
        return judged(self._trial, text, self._reference.answer(text.encode()), cut_off)

    def _across_cases(self, alone: list[str]) -> Diagnosis | None:
        if any(self._judge(text).result.verdict is not Verdict.AC for text in alone):
            return None
        seen = f"each of these {count(len(alone), 'case')} is right alone, but not after the earlier ones"
        # With the right tokens, or a header that does not count up, nothing was carried over.
        if self._verdict is Verdict.PE or any(each.kind.is_structural for each in self._miss.result.failures):
            advice = "look at the headers, the lines between cases, and the loop over them"
            return Diagnosis(DiagnosisKind.BETWEEN_CASES, f"{seen}: {advice}")
        message = f"state carried between cases: {seen}; look for tables that are not cleared"
        return Diagnosis(DiagnosisKind.CARRIED_STATE, message)

    def _sanitizer_line(self) -> Diagnosis | None:
        trial, program, data = self._trial, self._trial.program, self._miss.input.encode()
        if not program.language.sanitize or trial.rules.checker.interactive:
            return None
        built = build(trial.runner, program, sanitize=True)
        if built.failure:  # The toolchain has no sanitizer libraries.
            return None
        files = {trial.rules.input_file: Spool(data)} if trial.rules.input_file else {}
        command = built.command(10, 2048 * MIB, 64 * MIB, "debug", stdin=Spool(data), files=files)
        command.access = command.access._replace(stack_bytes=trial.rules.limits.memory_bytes)
        said = trial.runner.run(command).stderr.decode("utf-8", "replace")
        names = "|".join(re.escape(name) for name, _ in program.files)
        place = re.search(rf"(?:^|[ /])({names}):([0-9]+)", said, re.M)
        cause = re.search(r"runtime error: ([^\n]*)|(Assertion [^\n]*)|AddressSanitizer: ([\w-]+)", said)
        if not place or not cause:
            return None
        line = decode(b"".join(dict(program.files)[place[1]].splitlines()[int(place[2]) - 1 :][:1]))
        where = f"{program.in_own_words(place[1])}:{place[2]}, `{one_line(line.strip(), 80)}`"
        what = one_line(cause[cause.lastindex or 0], 160)
        return Diagnosis(DiagnosisKind.SANITIZER, f"the sanitizer stops at {where}: {what}")

    def _known_mistake(self) -> Diagnosis | None:
        """A program in wrong/ that gives the same answers on every case tried, several of them wrong."""
        plan = self._plan
        alike = [(words, program) for words, program in plan.mistakes if self._agrees(program, self._miss)]
        tried = wrong = 0
        for number in range(16 if alike and plan.sources else 0):
            maker = InputMaker(self._trial.runner, plan)
            for text, cases in maker.inputs(number, plan.cases_in(0), small_only=True):
                seen = self._judge(text, self._trial.seconds)
                alike = [(words, program) for words, program in alike if self._agrees(program, seen)]
                if not alike or seen.result.verdict not in (Verdict.AC, *BY_OUTPUT):
                    return None
                tried, wrong = tried + (len(cases) if cases else 1), wrong + seen.result.wrong_cases
            if wrong >= _SEVERAL and number >= 2:
                words, program = alike[0]
                evidence = f"the same answers as {program.name} on all {tried:,} cases tried"
                message = f"behaves like: {words} ({evidence}, {wrong:,} of them wrong)"
                return Diagnosis(DiagnosisKind.KNOWN_MISTAKE, message)
        return None

    def _doubt_of_reference(self) -> Diagnosis | None:
        brute_force, miss = self._plan.brute_force, self._miss
        if not brute_force or brute_force.content == self._trial.program.content or len(miss.input) > 500:
            return None
        if self._verdict is not Verdict.WA or not self._agrees(brute_force, miss):
            return None
        message = "the reference is suspect: the brute force agrees with the candidate here"
        return Diagnosis(DiagnosisKind.REFERENCE_SUSPECT, message)

    def _agrees(self, program: Program, seen: Miss) -> bool:
        """Whether another program prints what the candidate did. One that cannot be run here does not."""
        rules = self._plan.rules
        try:
            other = Trial(self._trial.runner, rules, program)
        except UnavailableError:
            return False
        if other.build.failure:
            return False
        run = other.run(Spool(seen.input.encode()), Spool(), rules.checker, cut_off=other.seconds)
        output = run.outcome.files.get(rules.output_file, run.outcome.stdout)
        return not run.verdict and decode(output.read()).split() == seen.got.split()
