"""Decides whether an input may become a test, from who fails it."""

from collections.abc import Mapping
from dataclasses import dataclass

from judge.core.input import Basis
from judge.core.verdict import Verdict
from judge.search.strengthening.matrix import ANY_STEP, Prospect

REFERENCE = 0
"""Its index among the entrants."""
_LEAST_MAJORITY = 3
"""Fewer programs than this say nothing against the reference, even if they are all that there are."""
_LEAST_BACKERS, _SHARE_OF_BACKERS = 5, 0.75
"""An input a little beyond the existing tests needs so many programs that agree with the reference."""
_LONGEST_NEAR_ANSWER = 1000
"""A value that makes a longer one is a size, and may outgrow the tables of a right program."""
_OVER_A_LIMIT = (Verdict.TLE, Verdict.MLE)


@dataclass(frozen=True)
class Panel:
    """The programs that pass the existing tests, by their index among the entrants."""

    members: frozenset[int]
    declared_right: Mapping[int, str]
    """Their names."""
    declared_wrong: frozenset[int]
    takes_guesses: bool = False
    fixed_answers: frozenset[bytes] | None = None
    """Where many answers are right and there is no checker: those that have no equal."""
    known_wrong: frozenset[int] = frozenset()
    """Those that fail an input within the existing tests' ranges."""

    @property
    def can_vouch(self) -> bool:
        """Whether there are enough programs to speak for an input beyond the existing tests."""
        return len(self.members - self.declared_wrong) >= _LEAST_BACKERS

    def doubt(self, prospect: Prospect) -> str:
        """Why a person must read the input first; empty if nobody need."""
        if self.fixed_answers is not None and prospect.answer.strip().lower() not in self.fixed_answers:
            return "other answers may be right too, and there is no checker to accept them"
        if dissent := self.dissent(prospect):
            return dissent
        if prospect.is_rounded_apart:
            return "some programs differ from the reference only in how they round the last digit"
        if self.takes_guesses or not prospect.goes_beyond:
            return ""
        question = f"it is legal only if {prospect.step_beyond or ANY_STEP}"
        is_long = "larger" in prospect.step_beyond and len(prospect.answer) > _LONGEST_NEAR_ANSWER
        if prospect.basis is Basis.BEYOND_SAMPLES or is_long:
            return question
        voters = self.members - self.declared_wrong - (self.known_wrong & prospect.failures.keys())
        backers = len(voters - prospect.failures.keys())
        if any(prospect.failures.get(who) in _OVER_A_LIMIT for who in voters):
            return f"{question}, and a program that is only slow on it may be right"
        if backers < max(_LEAST_BACKERS, _SHARE_OF_BACKERS * len(voters)):
            return f"{question}, and only {backers} of {len(voters)} programs agree with the reference"
        return ""

    def dissent(self, prospect: Prospect) -> str:
        """What the programs' verdicts say against the reference or the input."""
        basis, failures = prospect.basis, prospect.failures
        if REFERENCE in failures:
            is_only_slow = failures[REFERENCE] in _OVER_A_LIMIT
            if not (is_only_slow and self.members - self.declared_wrong - failures.keys()):
                return f"the reference itself gets {failures[REFERENCE]} on it"
        # Being slow on an input of a legal size disputes neither the input nor its answer.
        has_legal_size = basis not in (Basis.SAMPLES, Basis.BEYOND_SAMPLES)
        against = {
            who for who, verdict in failures.items() if verdict not in _OVER_A_LIMIT or not has_legal_size
        }
        objectors = [who for who in self.declared_right if who in against]
        backers = self.declared_right.keys() - failures.keys()
        if objectors and (basis.is_guess or len(objectors) > len(backers)):
            return self.objection(prospect)
        if backers and not basis.is_guess:
            return ""
        voters = self.members - self.declared_wrong
        dissenters = len(against & voters)
        if dissenters >= _LEAST_MAJORITY and 2 * dissenters > len(voters):
            return (
                f"{dissenters} of {len(voters)} distinct programs disagree with the reference, "
                "so the reference or the input is suspect"
            )
        return ""

    def objection(self, prospect: Prospect) -> str:
        """Names the solutions that are declared right and fail; empty if there are none."""
        return "; ".join(
            f"{name} is declared right, but gets {prospect.failures[who]}"
            for who, name in self.declared_right.items()
            if who in prospect.failures
        )
