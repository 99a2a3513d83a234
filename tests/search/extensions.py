"""An objective and a source, in a module that workers can import."""

from dataclasses import dataclass, replace

from judge.core.input import Basis
from judge.search.loop import Objective
from judge.search.sources.base import InputSource


def who_agrees(entry):
    digests = [mark.output_digest for mark in entry.marks.values()]
    return [(tuple(map(digests.index, digests)), len(entry.given.read()) // 8)]


class Everything(Objective):
    stops_at_failure = False
    feedback = (who_agrees,)

    def keeps(self, program, corpus):
        return True


@dataclass(frozen=True)
class Doubled(InputSource):
    uses_corpus = True

    def parents(self, entries, number):
        return tuple(entries[-2:])

    def most_cases(self, request):
        return len(request.parents)

    def inputs(self, runner, request):
        for parent in request.parents[: request.most_cases]:
            numbers = 40 * parent.given.read().decode().split()[1:]
            given = request.input(f"{len(numbers)}\n{' '.join(numbers)}\n", None, Basis.WRITTEN)
            yield replace(given, origin="doubled")
