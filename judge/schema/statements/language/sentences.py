"""Cuts a section of a statement into sentences, and finds patterns of senses in them."""

import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from judge.core.text import one_line
from judge.schema.statements.language.lexemes import Lexeme, lexemes_of, plain
from judge.schema.statements.language.terms import with_terms
from judge.schema.statements.language.vocabulary import (
    EMPTY_NOUNS,
    PLURALS,
    THIRD_PERSON,
    Cue,
    Sense,
    cue_pattern,
)

LONGEST_SECTION, _LONGEST_SENTENCE = 12_000, 700
_END = re.compile(
    r"(?<=[。！？])|(?<=[.!?])(?<!\.\.)(?<!\b[a-z]\.[a-z]\.)(?<! \.)(?<!\b[ie]\. [eg]\.)"
    r" +(?=[A-Z$(]|(?<=\. )[a-z][_ ,])|(?<=;)(?= ?对)"
)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_WORDED = re.compile(r"∈|[一-鿿]|\b(?!and|for|all|each|min|max|sum)[a-z]{3}|\bis\b")
_VERB = re.compile(r"\b(?:is|are|has|have|can|do|does|will|contains?|consists?|forms?)\b|[<=一-鿿]")
_GUARANTEE = re.compile(r"^.*(?:guaranteed|assume|holds|known)\b")
_CLAUSE_END = re.compile(
    r",? (?:and|but) (?=that |(?:(?!and |that |which )[^\s,]+ ){1,5}?"
    r"(?:is|are|has|have|can|do|does|will|contains?)\b)|; |并?且(?![不都均小大])"
    r"|,? (?:and|but|(?:al)?though|while) (?=(?:(?!and |that |which )[^\s,]+ ){0,5}?"
    r"(?:may|might|can|could|possibly|not necessarily)\b)"
)
_ENCLOSED = re.compile(r"no (.+?) (?:is|are|will|exceeds)\b", re.IGNORECASE)
_PLURAL = re.compile("(?:ies|y|(?<!s)s|es|e)$")
_CODES = {sense: chr(0x100 + sense.value) for sense in Sense}
_GROUPS = {
    "NOUN": ("INTEGERS", "REALS", "STRINGS", "LETTERS", "VALUES"),
    "RELATION": ("AT_MOST", "AT_LEAST", "BELOW", "ABOVE", "UNEQUAL", "EQUAL"),
    "SIGNED": ("POSITIVE", "UNSIGNED"),
}


@dataclass(eq=False)
class Sentence:
    """A whole sentence, or a part of one. A part equals its whole, and so finds what is known of that."""

    text: str
    names: frozenset[str] = frozenset()
    """Words of the statement that are names."""
    is_partial: bool = False
    """Whether it holds only for a subtask."""
    whole: "Sentence | None" = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and (self.whole or self) is (other.whole or other)

    def __hash__(self) -> int:
        return id(self.whole or self)

    @functools.cached_property
    def lexemes(self) -> list[Lexeme]:
        return with_terms(lexemes_of(self.text, self.names), self.text)

    @functools.cached_property
    def _codes(self) -> str:
        return "".join(_CODES[each.sense] for each in self.lexemes)

    @functools.cached_property
    def words(self) -> str:
        """The whole sentence, as it is shown to the user."""
        return one_line((self.whole or self).text.replace("$", ""), 300)

    @functools.cached_property
    def bare(self) -> "Sentence":
        """Without the brackets that hold only inequalities."""

        def blanked(found: re.Match[str]) -> str:
            is_aside = re.search(r"\w[^<>]*(?:[<>]|!=)", found[0]) and not _WORDED.search(found[0])
            return " " + "$" * (found[0].count("$") % 2) if is_aside else found[0]

        return self._part(_BRACKETS.sub(blanked, self.text))

    @functools.cached_property
    def clauses(self) -> "list[Sentence]":
        """Its parts that each say something of their own."""
        text, starts = self.bare.text, [0]
        for found in _CLAUSE_END.finditer(text):
            around = [each for each in self.bare.lexemes if each.end <= found.start()][-1:]
            around += [each for each in self.bare.lexemes if each.start >= found.end()][:1]
            is_list = found[0] == " and " and all(each.sense is Sense.TERM for each in around)
            is_enclosed = text.count("$", 0, found.start()) % 2 or text.count(
                "(", 0, found.start()
            ) > text.count(")", 0, found.start())
            if (
                not is_list
                and not is_enclosed
                and _VERB.search(_GUARANTEE.sub("", text[starts[-1] : found.start()]))
            ):
                starts.append(found.end())
        return [self.bare._part(text[start:end]) for start, end in pairwise([*starts, None])]

    def _part(self, text: str) -> "Sentence":
        return self if text == self.text else Sentence(text, self.names, self.is_partial, self.whole or self)

    @functools.cached_property
    def _plain(self) -> str:
        return " ".join(self.text.replace("$", "").split())

    def has(self, *cues: Cue) -> bool:
        return any(cue_pattern(cue).search(self._plain) for cue in cues)

    def nouns(self, start: int = 0, end: int | None = None) -> list[str]:
        """The longer words in this stretch of lexemes, in the singular."""
        return _stems(each.text for each in self.lexemes[start:end] if each.sense is not Sense.TERM)

    def nouns_within(self, place: int) -> list[str]:
        """The subject that a relation encloses, as in "no score is more than"."""
        found = _ENCLOSED.match(self.lexemes[place].text)
        return _stems(found[1].split()) if found else []

    def is_plural(self, place: int) -> bool:
        word = self.lexemes[place].text.lower() if self.is_at(place, "WORD") else ""
        return word in PLURALS or (word.endswith("s") and not THIRD_PERSON.fullmatch(word))

    def find(self, pattern: str) -> Iterator[re.Match[str]]:
        """`pattern` is a regular expression over the names of senses. Its places are those of lexemes."""
        return _compiled(pattern).finditer(self._codes)

    def is_at(self, place: int, pattern: str) -> bool:
        return place >= 0 and bool(_compiled(pattern).match(self._codes, place))

    def terms(self, start: int = 0, end: int | None = None) -> list[Lexeme]:
        return [each for each in self.lexemes[start:end] if each.sense is Sense.TERM]


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    def code(name: re.Match[str]) -> str:
        return f"[{''.join(_CODES[Sense[each]] for each in _GROUPS.get(name[0], (name[0],)))}]"

    return re.compile(re.sub("[A-Z_]{2,}", code, pattern).replace(" ", ""))


def lines_of(section: str) -> list[str]:
    lines = (re.sub(r"^\s*(?:\\?[*•]|- )\s*", "", line).strip() for line in plain(section).splitlines())
    return [line for line in lines if line]


def sentences_of(section: str, names: frozenset[str] = frozenset()) -> list[Sentence]:
    sentences: list[Sentence] = []
    is_under_subtask, header = False, list[str]()
    for line in lines_of(section[:LONGEST_SECTION]):
        if line.count(" | ") > line.count("$") == 0 or re.search(r"(?:\$|^[^$|]*) \| ", line):
            cells = [cell.strip() for cell in line.split(" | ")]
            sentences += [Sentence(text, names, is_partial=True) for text in _in_table(header, cells)]
            header = header or cells
            continue
        header, is_partial = [], is_under_subtask
        for text in filter(None, map(str.strip, _END.split(line if line.strip("`") else ""))):
            sentence = Sentence(text[:_LONGEST_SENTENCE], names)
            if sentence.has(Cue.SUBTASK, Cue.WHOLE):
                is_partial = not sentence.has(Cue.WHOLE)
                is_under_subtask = is_partial and not re.search("[<>=]", line)
            sentence.is_partial = is_partial
            sentences.append(sentence)
    return sentences


def _in_table(header: list[str], cells: list[str]) -> Iterator[str]:
    """A row of a table of subtasks as inequalities, each cell with the heading of its column."""
    for heading, cell in zip(header, cells, strict=False):
        heading, cell = (each.replace("$", "").strip() for each in (heading, cell))
        if re.match(r"(?:<=?|=)? ?[0-9][-0-9 ,*^{}+e]*$", cell) and re.match("[A-Za-z|]", heading):
            yield f"${heading.rstrip('<= ')} <= {cell.lstrip('<= ')}$"
        elif re.fullmatch(r"[A-Za-z] ?= ?[0-9][0-9 ,*^{}]*", cell):
            yield f"${cell}$"
        elif "<" in cell:
            yield f"${heading} {cell}$" if cell[0] == "<" else cell


def _stems(texts: Iterable[str]) -> list[str]:
    words = (each.lower() for each in texts if each.isalpha() and each[2:])
    stems = (PLURALS.get(each) or _PLURAL.sub("", each) for each in words)
    return [each for each in stems if each not in EMPTY_NOUNS]
