"""Writes the chosen tests, and describes them for the result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judge.core.errors import InvalidInputError
from judge.core.input import Basis, Input
from judge.core.results.strengthen import FailureGroup, NewTest, StrengthenResult
from judge.core.rules import Rules
from judge.core.text import clip, decode
from judge.core.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_schema
from judge.search.strengthening.choosing import Selection
from judge.search.strengthening.doubts import Panel
from judge.search.strengthening.entrants import Entrant, names_of
from judge.search.strengthening.matrix import Prospect
from judge.search.strengthening.mutants.mutation import Mutation
from judge.search.strengthening.saving import NewTestFolder
from judge.search.strengthening.trial import Trial

_SHOWN_BYTES, _MOST_DRAWN = 4000, 4
Drawings = tuple[tuple[str, ...], tuple[str, ...]]
"""As pictures, and as text."""


@dataclass
class Describer:
    entrants: Sequence[Entrant]
    panel: Panel
    mutants: Mapping[int, Mutation]
    trial: Trial
    drawings: dict[Prospect, Drawings] = field(default_factory=dict)

    def written(
        self, selection: Selection, folder: NewTestFolder, result: StrengthenResult
    ) -> StrengthenResult:
        names = {each: folder.add(each, self.trial.home_of(each)) for each in selection.added}
        set_aside = [
            replace(
                self._test(each, folder.set_aside(each)),
                doubt=self.panel.doubt(each) or self.panel.objection(each),
            )
            for each in selection.set_aside
        ]
        return replace(
            result,
            added=tuple(self._test(each, name) for each, name in names.items()),
            set_aside=tuple(set_aside),
            groups=tuple(sorted(self._groups(names), key=lambda each: -len(each.programs))),
        )

    def _test(self, prospect: Prospect, name: str) -> NewTest:
        caught = sorted(
            (self.mutants[who] for who in prospect.failures if who in self.mutants),
            key=lambda each: (each.original, each.line),
        )
        drawings, text_drawings = self.drawings.get(prospect, ((), ()))
        return NewTest(
            name,
            exposes=names_of(self.entrants, self.panel.members & prospect.failures.keys()),
            basis=Basis.BEYOND_SAMPLES if prospect.step_beyond else prospect.basis,
            step_beyond=prospect.step_beyond,
            backers=len(self.panel.members - prospect.failures.keys()),
            input=_beginning(prospect.given.read()),
            answer=_beginning(prospect.answer),
            input_bytes=prospect.size,
            args=prospect.given.args,
            set=self.trial.home_of(prospect).set,
            mutants=tuple(f"{each.original} line {each.line}: {each.change}".lstrip() for each in caught),
            drawings=drawings,
            text_drawings=text_drawings,
        )

    def _groups(self, names: Mapping[Prospect, str]) -> Iterable[FailureGroup]:
        alike: dict[tuple[tuple[Prospect, Verdict], ...], list[int]] = {}
        for who in sorted(self.panel.members):
            if failed := tuple((each, each.failures[who]) for each in names if who in each.failures):
                alike.setdefault(failed, []).append(who)
        for failed, members in alike.items():
            graded = self.trial.results.get(failed[0][0], {}).get(members[0])
            yield FailureGroup(
                names_of(self.entrants, members),
                {names[each]: verdict for each, verdict in failed},
                graded.failures[0] if graded and graded.failures else None,
            )


def _beginning(data: bytes) -> str:
    return clip(decode(data[: _SHOWN_BYTES + 4]), _SHOWN_BYTES)


def drawings_job(runner: Runner, rules: Rules, given: Input) -> Drawings:
    module, data = load_schema(rules.schema), given.read()
    if module is None or len(data) > _SHOWN_BYTES:
        return (), ()
    try:
        cases = module.split(decode(data), rules.schema.framing)[:_MOST_DRAWN]
    except InvalidInputError:  # A generator's or a mutated input need not fit a format that was inferred.
        return (), ()
    return tuple(filter(None, map(module.draw, cases))), tuple(filter(None, map(module.sketch, cases)))
