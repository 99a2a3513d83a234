"""Gives simpler spellings to words that recur, in all their places at once, since they may be names."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from judge.schema.kinds.choosing import Menu
from judge.schema.kinds.word import Word
from judge.schema.reading.record import mapped, walk
from judge.schema.shrinking.rebuild import Edit
from judge.schema.shrinking.reduction import CasePart

_MOST_ONE_BY_ONE = 20


def renamings(part: CasePart) -> Iterator[Edit]:
    words = [(field.kind, field.value) for _, field in walk(part.fields) if isinstance(field.kind, Word)]
    times = Counter(word for _, word in words)
    recurring = [(kind, word) for kind, word in words if times[word] > 1]
    if not recurring:
        return

    def renamed(new_names: dict[str, str]) -> Edit:
        return Edit(
            mapped(
                part.fields,
                lambda field: (
                    new_names.get(field.value, field.value) if isinstance(field.kind, Word) else field.value
                ),
            )
        )

    first_kind = recurring[0][0]
    alike = list(dict.fromkeys(word for kind, word in words if kind.name == first_kind.name))
    simplest = list(islice(first_kind.every(Menu(is_complete=True)), len(alike)))
    for order in (alike, sorted(alike)):  # The second keeps every comparison between words of one length.
        yield renamed(dict(zip(order, simplest, strict=False)))
    for word, kind in islice({word: kind for kind, word in recurring}.items(), _MOST_ONE_BY_ONE):
        yield from (renamed({word: other}) for other in kind.shorter(word))
