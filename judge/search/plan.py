"""What a search draws from and judges by, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from judge.core.input import Basis, Input
from judge.core.problem import InputValidator
from judge.core.program import Program
from judge.core.rules import Rules
from judge.core.schema import Origin
from judge.core.text import one_line
from judge.search.corpus import CorpusEntry
from judge.search.schedule import Schedule, SizeStep
from judge.search.sources.base import InputRequest, InputSource
from judge.search.sources.from_generators import GeneratorInputs, round_size

_MOST_RULES = 8


@dataclass(frozen=True)
class Plan:
    rules: Rules
    reference: Program | None
    """Without one, only crashes and broken limits are failures."""
    sources: tuple[InputSource, ...] = ()
    seed: int = 1
    cases_per_input: int | None = None
    template: Input = Input()
    """The arguments and files that go with a made input."""
    has_read: bool = False
    validators: tuple[InputValidator, ...] = ()
    has_every_validator: bool = True
    witnesses: tuple[Program, ...] = ()
    """Other right solutions, which may object to a guessed input."""
    known_inputs: tuple[Input, ...] = ()
    """A few that are valid. A witness that objects to one of these is not heard."""
    patience: float | None = None
    """How long the reference gets for an input, if it may be a brute force."""
    notes: tuple[str, ...] = ()
    """What was guessed."""
    unread: tuple[str, ...] = ()
    """The sentences of the statement that were not understood."""
    step_beyond: str = ""
    """What the schema allows that the samples do not show, such as 'n may be 1'."""
    rivals: tuple[Program, ...] = ()
    """With no reference: the programs to compare with each other. One alone is compared with itself."""
    fixed_answers: frozenset[bytes] | None = None
    """Where many answers are right and there is no checker: the lines that can still be compared."""
    exit_codes: frozenset[int] = frozenset()
    """Those other than 0 that the tests expect. From the reference, such a code is an answer and no fault."""
    compares_files: bool = False
    """Whether the files that the reference writes are part of its answer."""
    admits: Callable[[Input], bool] | None = None
    """A further condition on inputs, which keeps a shrinking within one class of them."""

    @property
    def basis(self) -> Basis:
        """Of any input that gets past the format and the validators."""
        by_format = self.rules.schema.basis if self.has_read else Basis.BEYOND_SAMPLES
        is_validated = self.validators and self.has_every_validator
        return _surer(by_format, Basis.VALIDATOR) if is_validated else by_format

    def basis_of(self, given: Input) -> Basis:
        """Of one that has got past them."""
        is_outside = given.basis is Basis.BEYOND_SAMPLES and self.basis.is_guess
        return given.basis if is_outside else _surer(given.basis, self.basis)

    @property
    def generators(self) -> list[GeneratorInputs]:
        return [each for each in self.sources if isinstance(each, GeneratorInputs)]

    @property
    def named_generator(self) -> Program | None:
        """The user's own, which takes the place of the problem's."""
        return next(
            (entry.program for each in self.generators for file, entry in each.entries if not file), None
        )

    @property
    def round_size(self) -> int:
        return round_size(self.rules.schema.framing)

    @property
    def assumed_rules(self) -> tuple[str, ...]:
        """Each with the statement's words for it, if it has any."""
        from judge.schema.parts.wording import rules_of  # Most searches have a written format.

        def remark(origin: Origin) -> str:
            if origin.words:
                return f' ("{one_line(origin.words, 100)}")'
            if origin.basis is Basis.BEYOND_SAMPLES:
                return " (beyond the samples)"
            return " (little evidence)" if origin.is_weak else ""

        return tuple(rule + remark(origin) for rule, origin in rules_of(self.rules.schema).items())

    @property
    def guess(self) -> str | None:
        """What was assumed of an inferred format."""
        schema = self.rules.schema
        if not schema.is_inferred:
            return None
        if self.rules.function:
            return "any arguments of the signature's types that the reference accepts"
        layout = (
            "one case in a file" if schema.framing.max_cases == 1 else "several independent cases in a file"
        )
        rules = "; ".join([layout, *self.assumed_rules[:_MOST_RULES]])
        return f"the format is a guess, which `judge infer` shows in full: {rules}"

    def schedule(self, source: InputSource) -> Schedule:
        return Schedule(source.outline, self.rules.schema.framing, self.seed)

    def request(
        self,
        source: InputSource,
        number: int,
        step: SizeStep | None = None,
        parents: tuple[CorpusEntry, ...] = (),
    ) -> InputRequest:
        """For a round of the source; by default, one of small inputs."""
        step = step or self.schedule(source).small(number)
        request = InputRequest(
            self.rules, self.seed, number, step, self.template, self.cases_per_input, parents
        )
        return request._replace(most_cases=source.most_cases(request))

    def without_witness(self, candidate: Program) -> "Plan":
        """A program is no witness in its own case."""
        return replace(
            self, witnesses=tuple(each for each in self.witnesses if each.digest != candidate.digest)
        )


def _surer(one: Basis, other: Basis) -> Basis:
    return min(one, other, key=list(Basis).index)
