"""What every platform's reader takes and gives."""

import fnmatch
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from judge.core.archive import Item
from judge.core.text import natural_order

Tops = dict[str, list[Item]]
"""Items by the first name in their path. The rest is their name: '' for a file, '/' for the folder itself."""


class DownloadLayout(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"
    GRADESCOPE = "gradescope"
    GITHUB = "github"
    PLAIN = "plain"
    """A file or folder for each student."""


class LayoutMatch(Enum):
    NO = auto()
    MAYBE = auto()
    """The names could as well be students' own."""
    YES = auto()


class Clues(NamedTuple):
    """What is known apart from the download."""

    ids: frozenset[str] = frozenset()
    """The roster's, as `names.id_key` gives them."""
    groups: frozenset[str] = frozenset()
    """The roster's, as `names.squashed` gives them."""
    problems: Sequence[str] = ()
    entries: Sequence[str] = ()
    """Patterns for the files that are to be run."""
    extensions: frozenset[str] = frozenset()
    wrapper: str = ""
    """The name of the folder that holds the class."""

    def is_entry(self, name: str) -> bool:
        patterns = (*self.entries, *(f"{problem}.*" for problem in self.problems))
        return any(matches(name, pattern) for pattern in patterns if not pattern.startswith("*"))


def matches(name: str, pattern: str) -> bool:
    """Whether a path ends in the pattern. Letter case, and a '.txt' that an editor added, do not count."""
    name, pattern = name.casefold(), pattern.casefold()
    paths = (name, name.removesuffix(".txt"))
    return any(fnmatch.fnmatchcase(path, each) for path in paths for each in (pattern, f"*/{pattern}"))


Restore = Callable[[list[Item]], tuple[list[Item], list[str]]]


@dataclass
class Attempt:
    items: list[Item]
    when: str = ""
    """As the platform writes it."""
    restore: Restore | None = None
    """Undoes the platform's renaming, with notes. It reads the files, so it waits for their turn."""
    number: int = 0
    """Orders attempts that have no time."""

    @property
    def label(self) -> str:
        return f"of {self.when}" if self.when else f"number {self.number}"


@dataclass
class HandIn:
    id: str
    name: str
    path: str = ""
    """Empty for someone who handed in nothing."""
    attempts: list[Attempt] = field(default_factory=list)
    """The newest first."""
    late: bool = False
    is_named: bool = False
    """Whether `name` is a person's or group's by the platform's word, rather than a file's."""
    is_files_name: bool = False
    """Whether a file is named after its student, so that its name cannot be the one that --entry asks for."""
    other_ids: tuple[str, ...] = ()
    group: str = ""
    attachment: str = ""
    """The number of a file that Canvas can attach feedback to."""
    notes: tuple[str, ...] = ()
    roster_id: str = ""
    roster_line: int = 0
    recorded_time: str = ""
    """When it was handed in, by the roster."""
    extension: str = ""
    """The student's own deadline, by the roster."""

    def order(self) -> tuple[object, ...]:
        return natural_order(self.name), natural_order(self.id)


def is_file(inner: list[Item]) -> bool:
    return all(not item.name for item in inner)


def files_of(inner: list[Item], lone_name: str) -> list[Item]:
    """A folder's contents, or a file under the name that its student gave it."""
    return [item._replace(name=item.name or lone_name) for item in inner if item.name != "/"]
