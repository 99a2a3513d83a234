"""What a stress test returns."""

from judge.core.record import record
from judge.core.results.counterexample import Counterexample
from judge.core.results.growth import Growth
from judge.core.results.kinds import ResultKind
from judge.core.sandbox import Sandbox


@record
class SlowestInput:
    program: str
    seconds: float
    limit_seconds: float
    input_bytes: int
    beginning: str
    growth: Growth | None = None


@record
class StressResult:
    problem: str
    seed: int
    cases_tried: int
    seconds: float
    counterexample: Counterexample | None
    kind: ResultKind = ResultKind.STRESS
    title: str = ""
    candidate: str = ""
    inputs_tried: int = 0
    sandbox: Sandbox = Sandbox()
    warnings: tuple[str, ...] = ()
    interrupted: bool = False
    kept: str = ""
    input_path: str = ""
    answer_path: str = ""
    reproduce: str = ""
    unshrunk_path: str = ""
    cases_compared: int | None = None
    """The other cases were too large for the reference, and were run for crashes and timeouts only."""
    large_cases: int = 0
    large_share: float = 0.0
    """How much of the search's time went on its large cases."""
    notes: tuple[str, ...] = ()
    """What the search checked, and how far it reached."""
    distinct_inputs: int = 0
    """Of those that were compared."""
    input_range: str = ""
    """How long they were, and how large their numbers."""
    search_seconds: float = 0.0
    """The part of `seconds` that went on searching, and not on the first builds or on shrinking."""
    answers_checked: bool = True
    """False if there was no reference."""
    slowest: SlowestInput | None = None
    """If nothing failed, and some input took a time worth telling."""

    @property
    def ok(self) -> bool:
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        return 130 if self.interrupted else int(self.counterexample is not None)
