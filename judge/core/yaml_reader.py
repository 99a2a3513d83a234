"""YAML that is typed by what the reader asks for, not by how a value looks, and that knows its lines."""

import math
import os
import re
import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from judge.core.errors import UsageError, did_you_mean
from judge.core.files import read_at_most
from judge.core.text import MIB, decode_typed, one_line

E = TypeVar("E", bound=StrEnum)
MAX_BYTES = 8 * MIB
MAX_VALUES = 300_000
_MAX_DEPTH = 30
_MAX_REPEATED = 2_000_000
INTEGER = re.compile(r"[-+]?[0-9][0-9_]{0,400}")
NUMBER = re.compile(r"[-+]?([0-9][0-9_]*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_COMMENT = re.compile(r"\s*#\S")
_USE_A_BLOCK = "write the text on the lines below, in a `|` block"


@dataclass(eq=False, repr=False)
class Node:
    file: str
    line: int
    value: "str | list[Node] | dict[str, Node]"
    key: str = ""
    style: str = ""
    """'' for a plain scalar, else its quote or block character."""
    trap: str = ""
    """How YAML has changed this plain scalar without a word."""

    def fail(self, message: str) -> NoReturn:
        raise UsageError(f"{self.file}:{self.line}: {message}")

    def _wrong(self, wanted: str) -> NoReturn:
        if isinstance(self.value, str):
            found = f"'{one_line(self.value, 40)}'" if self.value else "empty"
        else:
            found = "a list" if isinstance(self.value, list) else "a mapping"
        self.fail(f"{f'`{self.key}`' if self.key else 'this'} must be {wanted}, but is {found}")

    @property
    def is_empty(self) -> bool:
        return not self.style and self.value in ("", "~", "null")

    def text(self) -> str:
        if not isinstance(self.value, str):
            self._wrong("text (in quotes, if it begins with a bracket)")
        return self.value

    def verbatim(self) -> str:
        """Text in which every character and line break matters."""
        if self.trap:
            self.fail(f"YAML would change this `{self.key}`: {self.trap}; {_USE_A_BLOCK}")
        if not isinstance(self.value, str):
            self.fail(f"`{self.key}` must be text; {_USE_A_BLOCK}")
        return self.value

    def integer(self, low: int = 0, high: int = 10**9) -> int:
        if not isinstance(self.value, str) or not INTEGER.fullmatch(self.value):
            self._wrong("a whole number")
        if not low <= (number := int(self.value.replace("_", ""))) <= high:
            self._wrong(f"from {low} to {high:,}")
        return number

    def number(self, low: float = 0, high: float = math.inf) -> float:
        if not isinstance(self.value, str) or not NUMBER.fullmatch(self.value):
            self._wrong("a number")
        if not low <= (number := float(self.value.replace("_", ""))) <= high or math.isinf(number):
            self._wrong(f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}")
        return number

    def boolean(self) -> bool:
        if not isinstance(self.value, str) or self.value.lower() not in BOOLEANS:
            self._wrong("true or false")
        return BOOLEANS[self.value.lower()]

    def choice(self, choices: Collection[str]) -> str:
        by_folded = {choice.lower(): choice for choice in choices}
        if self.text().lower() not in by_folded:
            self.fail(f"`{self.key}` cannot be '{one_line(self.text())}'{did_you_mean(self.text(), choices)}")
        return by_folded[self.text().lower()]

    def member(self, kind: type[E]) -> E:
        return kind(self.choice(list(kind)))

    def items(self) -> "list[Node]":
        if self.is_empty:
            return []
        if not isinstance(self.value, list):
            self._wrong("a list")
        return self.value

    def several(self) -> "list[Node]":
        """A list, or one value that stands for a list of one."""
        return [self] if isinstance(self.value, str) and not self.is_empty else self.items()

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.several())

    def words(self) -> tuple[str, ...]:
        """Arguments: a list, or one line split as a shell would."""
        try:
            return tuple(shlex.split(self.value)) if isinstance(self.value, str) else self.texts()
        except ValueError as error:
            self.fail(f"`{self.key}`: {str(error).lower()}")

    def mapping(self, known: Collection[str] | None = None) -> "dict[str, Node]":
        if self.is_empty:
            return {}
        if not isinstance(self.value, dict):
            self._wrong("a mapping of keys to values")
        for key, node in self.value.items():
            if known is not None and key not in known:
                node.fail(f"unknown key '{one_line(key)}'{did_you_mean(key, known)}")
        return self.value


def setting(keys: dict[str, Node], key: str, default: object = "") -> Node:
    """A key's node, or one that holds the default."""
    return keys.get(key) or Node("", 0, str(default), key)


def check_format(keys: dict[str, Node], newest: int = 1) -> None:
    if "format" in keys and keys["format"].integer(1) > newest:
        keys["format"].fail(
            f"format {keys['format'].value} is newer than this judge reads; upgrade casejudge"
        )


def settings_file(folder: Path, stem: str) -> Path | None:
    """STEM.yaml, also as people save it: as .yml, in other letter case, or with .txt added."""
    pattern = re.compile(re.escape(stem) + r"\.ya?ml(\.txt)?", re.IGNORECASE)
    found = sorted(filter(pattern.fullmatch, os.listdir(folder))) if folder.is_dir() else []
    if len(found) > 1:
        raise UsageError(f"{folder}: it holds {' and '.join(found)}; keep one of them")
    return folder / found[0] if found else None


def load_yaml(path: Path, shown: str = "") -> Node:
    return parse_yaml(read_source(path, shown), shown or str(path))


def read_source(path: Path, shown: str = "") -> str:
    return decode_typed(read_at_most(path, MAX_BYTES, f"{shown or path}: a YAML file"))


def parse_yaml(source: str, file: str, most_values: int = MAX_VALUES) -> Node:
    import yaml  # Slow to load, and many runs read no YAML.

    source = source.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    builder = _Builder(file, source.split("\n"))
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        if len(source) > most_values:  # Counting is several times quicker than building.
            _check_size(yaml.parse(source, loader), file, most_values)
        for event in yaml.parse(source, loader):
            builder.take(type(event).__name__, event)
    except yaml.MarkedYAMLError as error:
        index = min(error.problem_mark.line if error.problem_mark else 0, len(builder.lines) - 1)
        advice = ""
        if "mapping values are not allowed" in (error.problem or ""):
            advice = f". Check the indentation; if a value holds ': ', {_USE_A_BLOCK}"
        elif "\t" in builder.lines[index]:
            advice = ". Indent with spaces, not tabs"
        raise UsageError(f"{file}:{index + 1}: not valid YAML: {error.problem}{advice}") from None
    except yaml.YAMLError:
        control = re.search("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f]", source)
        line = source.count("\n", 0, control.start()) + 1 if control else 1
        raise UsageError(f"{file}:{line}: not valid YAML: it holds a control character") from None
    return builder.root or Node(file, 1, "")


def _check_size(events: Iterable[Any], file: str, most_values: int) -> None:
    depth = 0
    for number, event in enumerate(events):
        if number > most_values:
            line = event.start_mark.line + 1
            raise UsageError(f"{file}:{line}: a YAML file may hold at most {most_values:,} values")
        kind = type(event).__name__
        depth += kind.endswith("StartEvent") - kind.endswith("EndEvent")
        if depth > 2 * _MAX_DEPTH:  # The parser slows down with depth. Building names this fault.
            return


class _Builder:
    """Builds nodes from parser events, without recursion."""

    def __init__(self, file: str, lines: list[str]) -> None:
        self.root: Node | None = None
        self.lines = lines
        self._file = file
        self._open: list[tuple[Node, list[Node]]] = []  # Each collection, with its key awaiting a value.
        self._anchors: dict[str, Node] = {}
        # Sizes count what aliases stand for, since merging and reading cost that much.
        self._size = self._repeated = 0
        self._starts: list[int] = []
        self._sizes: dict[int, int] = {}

    def take(self, kind: str, event: Any) -> None:
        line = event.start_mark.line + 1
        self._size += 1
        if kind == "ScalarEvent":
            self._add(
                Node(self._file, line, event.value, style=event.style or "", trap=self._trap(event)), event
            )
        elif kind == "AliasEvent":
            self._repeat(event.anchor, Node(self._file, line, ""))
        elif kind in ("SequenceStartEvent", "MappingStartEvent"):
            node = Node(self._file, line, [] if kind == "SequenceStartEvent" else {})
            if len(self._open) > _MAX_DEPTH:
                node.fail(f"nested more than {_MAX_DEPTH} levels deep")
            self._add(node, event)
            self._open.append((node, []))
            self._starts.append(self._size)
        elif kind in ("SequenceEndEvent", "MappingEndEvent"):
            closed = self._open.pop()[0]
            entries, self._sizes[id(closed)] = closed.value, self._size - self._starts.pop()
            if isinstance(entries, dict) and "<<" in entries:
                merged = entries.pop("<<")
                for source in merged.value if isinstance(merged.value, list) else [merged]:
                    entries.update(source.mapping() | entries)

    def _repeat(self, anchor: str, place: Node) -> None:
        if (node := self._anchors.get(anchor)) is None:
            place.fail(f"'*{anchor}' refers to no anchor; quote it if it is text")
        if any(node is each for each, _ in self._open):
            place.fail(f"'*{anchor}' stands inside the value that it refers to")
        size = 0 if isinstance(node.value, str) else self._sizes[id(node)]
        self._size, self._repeated = self._size + size, self._repeated + size
        if self._repeated > _MAX_REPEATED:
            place.fail(f"aliases and `<<` repeat more than the limit of {_MAX_REPEATED:,} values")
        self._add(Node(**vars(node)), None)

    def _trap(self, event: Any) -> str:
        end = event.end_mark
        if event.style == ">" or (
            event.style != "|" and end.line > event.start_mark.line and "\n" not in event.value
        ):
            return "its lines would be joined into one"
        if (
            not event.style
            and end.line < len(self.lines)
            and _COMMENT.match(self.lines[end.line], end.column)
        ):
            return "' #' starts a comment, so the rest of the line would be lost"
        return ""

    def _add(self, node: Node, event: Any) -> None:
        if event is not None and event.anchor:
            self._anchors[event.anchor] = node
        if not self._open:
            if self.root is not None and not node.is_empty:
                node.fail("a second YAML document begins here; a file holds one")
            self.root = self.root or node
            return
        parent, pending = self._open[-1]
        if isinstance(parent.value, list):
            node.key = parent.key
            parent.value.append(node)
        elif not pending:
            pending.append(node)
        else:
            assert isinstance(parent.value, dict)
            key = pending.pop()
            node.key, node.line = key.text(), key.line
            if node.key in parent.value:
                key.fail(f"repeated key '{one_line(node.key)}' (first on line {parent.value[node.key].line})")
            parent.value[node.key] = node
