"""Pairs inputs with answers by their paths alone.

The rule: two files are a test if their paths are the same once words for "input" are taken out of one,
and words for "answer" out of the other. A layout that uses other words needs them added here.
"""

import itertools
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.core.errors import UsageError
from judge.core.text import natural_order

INPUT_WORDS = {"i", "in", "inp", "input", "inputs", "stdin"}
OUTPUT_WORDS = {"o", "ou", "out", "output", "outputs", "stdout"}
"""These may also name what a program printed, so they give way to the others."""
ANSWER_WORDS = OUTPUT_WORDS | {"a", "ans", "answer", "answers", "exp", "expect", "expected", "correct", "ok"}
ANSWER_WORDS |= {"res", "result", "results", "sol"}

_ALL_WORDS = INPUT_WORDS | ANSWER_WORDS
_WORD = r"[0-9]+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_A-Za-z]+"
_PLAIN_ENDING = r"(?i)(\.(txt|text|dat))+$"
_PART = re.compile(r"(.*?[^/])\.(?:(files|writes)(?=/)|(args|exit)$)", re.IGNORECASE)
_NOT_DATA = (
    r"(?i)\.(c|cc|cpp|cxx|h|hpp|py|pyc|java|class|jar|kt|cs|go|rs|js|ts|rb|php|pas|hs|sh|bat|exe|bin|obj"
    r"|ipynb|md|tex|pdf|docx?|html?|png|jpe?g|gif|svg|ya?ml|toml|xml|prob|zip|gz|tar|rar|7z|log|bak|swp)$"
)


class SidePart(NamedTuple):
    """What a command-line program's test has beside its input: 1.args, 1.exit, 1.files/ or 1.writes/."""

    path: str
    stem: str
    ending: str


def side_part(path: str) -> SidePart | None:
    """The part that a file is, or lies in."""
    found = _PART.match(path)
    return SidePart(found[0], found[1], (found[2] or found[3]).lower()) if found else None


class FilePair(NamedTuple):
    name: str
    input: str
    answer: str | None


@dataclass(eq=False, repr=False)
class PairedFiles:
    pairs: list[FilePair] = field(default_factory=list)
    lone_inputs: list[FilePair] = field(default_factory=list)
    lone_answers: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """A line for each other file that looks like a test and is not used."""


class _Reading(NamedTuple):
    """A path with some of its words taken out."""

    path: str
    dropped: tuple[re.Match[str], ...]
    kept: tuple[str, ...]

    @property
    def words(self) -> list[str]:
        return [word[0].lower() for word in self.dropped]

    @property
    def folders(self) -> int:
        """How many folders are left that are named for inputs or for answers."""
        dropped = {word.start() for word in self.dropped}
        found = re.finditer("[^/]+(?=/)", self.path)
        return sum(each[0].lower() in _ALL_WORDS and each.start() not in dropped for each in found)

    @property
    def name(self) -> str:
        name = re.sub(_PLAIN_ENDING, "", self.path)
        for word in reversed(self.dropped):
            before, after = name[: word.start()], name[word.end() :]
            is_last = not after or after[0] in "/._- "
            name = before.rstrip("._- ") + after if is_last else before + after
        return "/".join(filter(None, (part.strip("._- ") for part in name.split("/"))))


def pair_files(paths: Sequence[str]) -> PairedFiles:
    """Raises UsageError where two pairings are equally likely."""
    pairing = PairedFiles(_usual_pairs(paths))
    used = {path for pair in pairing.pairs for path in pair[1:]}
    if rest := [path for path in paths if path not in used and not re.search(_NOT_DATA, path)]:
        _pair_by_words(pairing, rest)
    taken: set[str] = set()
    for pairs in (pairing.pairs, pairing.lone_inputs):
        for index, pair in enumerate(pairs):
            if pair.name in taken:
                pairs[index] = pair._replace(name=pair.input)
            taken.add(pairs[index].name)
        pairs.sort(key=lambda pair: natural_order(pair.name))
    return pairing


def files_of_tests(paths: Sequence[str]) -> set[str]:
    """Those among a program's files that may be a test's answer or input, and are to be kept from it."""
    parts = {path: part for path in paths if (part := side_part(path))}
    plain = [path for path in paths if path not in parts]
    try:
        pairing = pair_files(list(dict.fromkeys([*plain, *(f"{part.stem}.in" for part in parts.values())])))
    except UsageError:
        return {
            *parts,
            *(path for path in plain if _marks(path, _ALL_WORDS) and not re.search(_NOT_DATA, path)),
        }
    inputs = (pair.input for pair in pairing.pairs if _marks(pair.input, INPUT_WORDS))
    # A program's own quiz.txt and quiz_answers.txt are no test.
    answers = (pair.answer or "" for pair in pairing.pairs if pair.name == "test" or not _is_doubtful(pair))
    rivals = (path for path in plain if path.lower().endswith((".ans", ".out")))
    return {*parts, *inputs, *answers, *rivals, *pairing.lone_answers}.intersection(paths)


def is_named_like_a_test(path: str) -> bool:
    return bool(side_part(path) or _marks(path, _ALL_WORDS) or path.endswith(".a"))


def _usual_pairs(paths: Sequence[str]) -> list[FilePair]:
    """NAME.in with NAME.ans, or else NAME.out. They go first, and need no search."""
    by_stem: dict[str, dict[str, str]] = {}
    for path in paths:
        stem, ending = posixpath.splitext(path)
        by_stem.setdefault(stem, {})[ending.lower()] = path
    return [
        FilePair(stem, files[".in"], answer)
        for stem, files in by_stem.items()
        if ".in" in files and (answer := files.get(".ans") or files.get(".out"))
    ]


def _pair_by_words(pairing: PairedFiles, paths: list[str]) -> None:
    free, chosen = set(paths), dict[str, tuple[object, FilePair]]()
    for cost, pair in sorted(_possible_pairs(paths, paths)):
        assert pair.answer
        if {pair.input, pair.answer} <= free:
            free -= {pair.input, pair.answer}
            chosen[pair.input] = chosen[pair.answer] = cost, pair
            pairing.pairs.append(pair)
        for taken, other in ((pair.input, pair.answer), (pair.answer, pair.input)):
            if other in free and taken in chosen and chosen[taken][0] == cost:
                rival = chosen[taken][1]
                raise UsageError(
                    f"two pairings are possible: {rival.input} with {rival.answer}, "
                    f"or {pair.input} with {pair.answer}; rename or remove one of the files"
                )
    doubtful = [pair for _, pair in dict.fromkeys(chosen.values()) if _is_doubtful(pair)]
    if len(doubtful) < len(pairing.pairs):
        pairing.pairs = [pair for pair in pairing.pairs if pair not in doubtful]
        pairing.notes += [f"{pair.input} and {pair.answer} are not named like tests" for pair in doubtful]
    pairing.pairs = [pair._replace(name=pair.name or "test") for pair in pairing.pairs]
    _sort_out(pairing, sorted(free, key=natural_order))


def _is_doubtful(pair: FilePair) -> bool:
    """Beside other tests, input.txt and output.txt are scratch files, and so are notes and notes.out."""
    is_unmarked = pair.name == re.sub(_PLAIN_ENDING, "", pair.input)
    return not pair.name or (is_unmarked and not re.search("[0-9]", pair.name))


def _sort_out(pairing: PairedFiles, paths: list[str]) -> None:
    """What is left: half a test, a rival to a file that is used, or a file of some other kind."""
    shapes: dict[bool, set[object]] = {
        True: {_shape(pair.input, INPUT_WORDS) for pair in pairing.pairs if paths},
        False: {_shape(pair.answer or "", ANSWER_WORDS) for pair in pairing.pairs if paths},
    }
    marked = [path for path in paths if _marks(path, _ALL_WORDS)]
    partners = {path: other for _, *files in pairing.pairs for path, other in (files, files[::-1]) if path}
    used = list(partners) if marked else []
    rivals = {pair.answer: pair.input for _, pair in _possible_pairs(used, marked)}
    rivals |= {pair.input: pair.answer or "" for _, pair in _possible_pairs(marked, used)}
    for path in paths:
        ending = posixpath.splitext(re.sub(_PLAIN_ENDING, "", path))[1].lower()
        is_input = bool(_marks(path, INPUT_WORDS)) and not _marks(path, ANSWER_WORDS)
        if path in rivals:
            pairing.notes.append(f"{path} could go with {rivals[path]}, which has {partners[rivals[path]]}")
        elif ending == ".in" or _shape(path, INPUT_WORDS) in shapes[True] or (is_input and not pairing.pairs):
            *_, barest = _readings(path, INPUT_WORDS)
            pairing.lone_inputs.append(FilePair(barest.name or "test", path, None))
        elif ending == ".ans" or (ending != ".out" and _shape(path, ANSWER_WORDS) in shapes[False]):
            pairing.lone_answers.append(path)
        elif path in marked:
            pairing.notes.append(f"{path} has no {'answer' if is_input else 'input'}")


def _possible_pairs(inputs: list[str], answers: list[str]) -> Iterator[tuple[tuple[int, ...], FilePair]]:
    """Each with a cost: the lower, the likelier."""
    by_key: dict[tuple[str, ...], list[_Reading]] = {}
    for path in inputs:
        for reading in _readings(path, INPUT_WORDS):
            if reading.dropped or not _marks(path, ANSWER_WORDS):  # Polygon's 01 goes with 01.a.
                by_key.setdefault(reading.kept, []).append(reading)
    for path in answers:
        for answer in itertools.islice(_readings(path, ANSWER_WORDS), 1, None):
            for given in by_key.get(answer.kept, ()):
                words = given.words + answer.words
                letters = sum(len(word) == 1 for word in words)
                is_output = OUTPUT_WORDS.issuperset(answer.words)
                is_renamed = any(
                    "/" not in word.string[word.end() :] for word in given.dropped + answer.dropped
                )
                folders = given.folders + answer.folders
                cost = (not given.dropped, folders, is_renamed, letters, is_output, len(words))
                if given.path != path:
                    yield cost, FilePair(given.name, given.path, path)


def _readings(path: str, droppable: set[str]) -> Iterator[_Reading]:
    """Every way to take words out, the fewest first: a test's own name may hold one of them."""
    words = list(re.finditer(_WORD, re.sub(_PLAIN_ENDING, "", path)))
    found = [word for word in words if word[0].lower() in droppable]
    found = found[:3] + found[3:][-2:]
    for size in range(len(found) + 1):
        for dropped in itertools.combinations(found, size):
            yield _Reading(path, dropped, tuple(word[0].lower() for word in words if word not in dropped))


def _marks(path: str, words: set[str]) -> tuple[str, ...]:
    """Single letters are too common to mark a file by themselves."""
    return tuple(word for word in re.findall(_WORD, path) if len(word) > 1 and word.lower() in words)


def _shape(path: str, words: set[str]) -> object:
    """What the inputs of one layout have in common, or its answers."""
    folders = posixpath.dirname(path)
    return folders if _marks(folders, words) else re.sub("[0-9]+([a-z](?![a-z]))?", "#", path.lower())
