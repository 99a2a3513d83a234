from collections.abc import Iterator
from dataclasses import dataclass

from judge import shapes
from judge.core.errors import InvalidInputError
from judge.schema.kinds.choosing import Menu, Style
from judge.schema.kinds.edits import Cut, windows
from judge.schema.kinds.word import Word
from judge.shapes import rules


@dataclass
class Brackets(Word):
    """Its alphabet lists each opening bracket and then its partner."""

    balanced: bool = True
    shapes = shapes.BRACKET_SHAPES

    def check(self, value: str) -> None:
        super().check(value)
        if self.balanced and (lonely := self._matched(value)[1]):
            place = lonely[0]
            raise InvalidInputError(
                f"{self.name} is not balanced: {value[place]!r} at place {place + 1} has no partner"
            )

    def _matched(self, value: str) -> tuple[list[tuple[int, int]], list[int]]:
        return rules.matched_brackets(value, self.alphabet)

    def generate(self, style: Style) -> str:
        rng, length = style.rng, style.length(self.least, self.most)
        if self.balanced:
            length += length % 2 * (1 if length == self.least else -1)
        elif rng.chance(0.3):
            return shapes.word(rng, length, self.alphabet)
        text = shapes.brackets(rng, length + length % 2, style.shape, pairs=self.alphabet)[:length]
        return text if self.balanced or rng.chance(0.4) else super().disturbed(text, rng)

    def every(self, menu: Menu) -> Iterator[str]:
        if not self.balanced:
            return super().every(menu)
        lengths = range(self.least + self.least % 2, self.most + 1, 2)
        return (text for length in lengths for text in self._every_balanced(length))

    def _every_balanced(self, length: int) -> Iterator[str]:
        if length == 0:
            yield ""
        for inside in range(0, length, 2):
            for opener, closer in zip(self.alphabet[::2], self.alphabet[1::2], strict=True):
                for inner in self._every_balanced(inside):
                    yield from (
                        opener + inner + closer + rest for rest in self._every_balanced(length - inside - 2)
                    )

    def refit(self, value: str, cut: Cut) -> str:
        if not self.balanced or len(value) <= self.most:
            return super().refit(value, cut)
        pairs = sorted(self._matched(value)[0])
        return _kept(value, Cut(cut.start // 2).split(pairs, self.most // 2)[0])

    def shorter(self, value: str) -> Iterator[str]:
        pairs, lonely = self._matched(value)
        pairs.sort()
        for start, size in windows(len(pairs), (len(value) - self.least) // 2):
            yield _kept(value, [*pairs[:start], *pairs[start + size :], tuple(lonely)])
        yield from () if self.balanced else super().shorter(value)

    def simpler(self, value: str) -> Iterator[str]:
        if not self.balanced:
            yield from super().simpler(value)
        for start, end in self._matched(value)[0][:100]:
            yield (
                value[:start]
                + self.alphabet[0]
                + value[start + 1 : end]
                + self.alphabet[1]
                + value[end + 1 :]
            )


def _kept(value: str, groups: list[tuple[int, ...]] | list[tuple[int, int]]) -> str:
    return "".join(value[place] for place in sorted(place for group in groups for place in group))
