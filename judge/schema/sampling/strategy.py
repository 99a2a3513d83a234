"""What is asked of a random case, and the manner in which one attempt goes about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from judge.core.rng import Rng
from judge.schema.reading.recorder import Narrowing

T = TypeVar("T")


@dataclass(frozen=True)
class CaseRequest:
    size: int | None = None
    """The most that a length or a count may be above its least. None: at its bound."""
    shape: str | None = None
    """None: it varies from case to case."""
    bounds: Narrowing = field(default_factory=dict)
    cases: int | None = None
    """How many to try to put in a file. None: it varies."""
    magnitude: int | None = None
    """The most that other values may be from their simplest. None: it varies, up to the bounds."""
    rules: tuple[str, ...] = ()
    """A subtask's, as formulas."""
    constants: tuple[int, ...] = ()
    """Numbers that the programs use. A `Sampler` tries them and their neighbours, as values and as sizes."""


@dataclass
class Strategy:
    """The choices that give a case its character. A small case shows whether they suit a large one."""

    rng: Rng
    request: CaseRequest
    is_bold: bool = False
    """Whether every size goes as far as it may."""
    is_firm: bool = False
    """Whether sizes stay large. Small cases pass a rule most easily, and would crowd out the rest."""
    is_frugal: bool = False
    """Whether lengths inside a loop stay short, as a limit on their sum demands."""
    is_guessing: bool = False
    """Whether some values obey a common rule on the chance that `read` requires it."""

    def __post_init__(self) -> None:
        self._chosen: dict[tuple[str, str], Any] = {}
        request, self.magnitude = self.request, self.request.magnitude
        if (
            request.magnitude is None
            and request.shape is None
            and self.rng.chance(0.15 if request.size is None else 0.5)
        ):
            self.magnitude = self.rng.choice((2, 4, 10, 100, (request.size or 0) + 1))

    def pick(self, topic: str, name: str, options: Sequence[T]) -> T:
        if (topic, name) not in self._chosen or self._chosen[topic, name] not in options:
            self._chosen[topic, name] = self.rng.choice(options)
        chosen: T = self._chosen[topic, name]
        return chosen

    def shape(self, topic: str, name: str, known: Sequence[str], by_name: Sequence[str] = ()) -> str:
        if self.request.shape in (*known, *by_name):
            return str(self.request.shape)
        return self.pick(topic, name, known[:1] if self.pick("plain", name, range(4)) == 0 else known)
