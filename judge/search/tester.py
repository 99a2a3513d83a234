"""The one way to ask whether a program fails on an input."""

from collections.abc import Callable, Iterator, Sequence

from judge.checking.output_checker import OutputChecker
from judge.core import store
from judge.core.errors import ProblemError
from judge.core.input import Input, spool_of
from judge.core.program import Program
from judge.core.results.grade import TestResult
from judge.core.spool import Spool
from judge.core.text import MIB, decode
from judge.core.verdict import Verdict
from judge.grading.judged_program import JudgedProgram
from judge.sandbox.runner import Runner
from judge.search.corpus import AnswerWithEffects, Mark, Miss, effects_in
from judge.search.plan import Plan

BY_OUTPUT = (Verdict.WA, Verdict.PE)
_AGREED_FOR_A_CHECK = 8
_MARGIN = 1.2
"""A run that ends within this share of the limit is no suspect: another machine may well pass it."""


class Tester:
    """One program, in a worker. Where there is no answer, only a crash or a broken limit is a failure."""

    def __init__(self, runner: Runner, plan: Plan, program: Program, peers: Sequence[str] = ()) -> None:
        self._fixed_answers, self._exit_codes = plan.fixed_answers, plan.exit_codes
        self._agreed = 0
        self.judged = JudgedProgram(runner, plan.rules, program, peers, reference=plan.reference)

    def miss(self, given: Input, answer: Spool | None, cut_off: float | None = None) -> Miss | None:
        """How it fails in an ordinary run, judged as in grading. None if it passes."""
        result, output = self._run(given, answer, cut_off)
        if result.verdict is Verdict.JE:
            raise ProblemError(result.message)
        if result.verdict is Verdict.AC:
            return None
        got = result.transcript or decode(output.read(0, 4 * MIB))
        return Miss(given, result, got, None if answer is None else answer.read(), effects=effects_in(answer))

    def screen(
        self,
        inputs: Sequence[Input],
        answer_to: Callable[[Input], Spool | None],
        cut_off: float | None = None,
        traced: bool = False,
    ) -> Iterator[Mark]:
        """Marks each input in turn, by shortcuts. Any mark but AC is a suspicion, for `miss` to settle."""
        cut_off = cut_off or _MARGIN * self.judged.seconds
        is_interactive = self.judged.rules.checker.interactive
        observations = self.judged.observe_each(inputs, cut_off=cut_off, traced=traced)
        for given in inputs:
            answer = answer_to(given)
            seen = None if is_interactive else next(observations)
            if seen and (
                seen.verdict is Verdict.TLE
                or (not seen.verdict and self._is_right(given, answer, seen.output))
            ):
                verdict, output = seen.verdict or Verdict.AC, seen.output
                cost = seen.outcome.cpu_seconds, seen.outcome.memory_bytes
            else:
                result, output = self._run(given, answer, cut_off)
                verdict, cost = result.verdict, (result.cpu_seconds, result.memory_bytes)
            mark = Mark(verdict, digest_of(output), *cost)
            trace = seen and seen.trace
            yield mark._replace(coverage=trace.coverage, steps=trace.steps) if trace else mark

    def _run(self, given: Input, answer: Spool | None, cut_off: float | None) -> tuple[TestResult, Spool]:
        if answer is not None:
            result, output = self.judged.test(given, answer, cut_off=cut_off, effects=effects_in(answer))
            is_excused = result.verdict in BY_OUTPUT and self._may_be_as_good(answer, output)
            return (TestResult(result.name, Verdict.AC) if is_excused else result), output
        result, output = self.judged.unjudged(given, cut_off)
        # The right answer may be as long, and may end with any code that some test expects.
        has_known_code = result.verdict is Verdict.RE and self._ends_as_some_test(given, cut_off)
        if result.verdict is Verdict.OLE or has_known_code:
            result = TestResult(result.name, Verdict.AC)
        return result, output

    def _ends_as_some_test(self, given: Input, cut_off: float | None) -> bool:
        codes = self._exit_codes
        return bool(codes) and self.judged.observe(given, cut_off=cut_off).outcome.exit_code in codes

    def _is_right(self, given: Input, answer: Spool | None, output: Spool) -> bool:
        rules = self.judged.rules
        if answer is None:
            return True
        if (rules.output_file and not output.size) or isinstance(answer, AnswerWithEffects):
            return False
        if output.read() == answer.read():
            # A checker's run costs more than both programs', and it seldom faults what they agree on.
            self._agreed += 1
            if not rules.checker.program or self._agreed % _AGREED_FOR_A_CHECK != 1:
                return True
        if self._fixed_answers is not None:
            return self._may_be_as_good(answer, output)
        checker = OutputChecker(self.judged.runner, rules, rules.checker, spool_of(given.stdin), answer)
        try:
            return checker.check(output, names_cases=False).verdict is Verdict.AC
        except ProblemError:  # A `check` may need the reference, which the ordinary run gives it.
            return False

    def _may_be_as_good(self, answer: Spool, output: Spool) -> bool:
        """Where many answers are right, only whether there is one can be compared, as by IMPOSSIBLE."""
        if (fixed := self._fixed_answers) is None:
            return False

        def fixed_lines(printed: Spool) -> list[bytes] | None:
            lines = [line.strip() for line in printed.read().lower().splitlines()]
            return [line for line in lines if line in fixed] if any(lines) else None

        return fixed_lines(answer) == fixed_lines(output)


def digest_of(output: Spool) -> str:
    """The same for outputs with the same tokens."""
    return store.digest(b" ".join(output.read().split()))
