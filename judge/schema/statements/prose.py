"""Gathers the sentences of a statement that may bear on its input, and tells which were not understood."""

import re
from collections.abc import Collection

from judge.core.statement import Statement
from judge.schema.statements.language.lexemes import CHINESE, long_names, plain
from judge.schema.statements.language.sentences import LONGEST_SECTION, Sentence, sentences_of
from judge.schema.statements.language.vocabulary import Cue, cue_pattern
from judge.schema.statements.layout.descriptions import descriptions_of, name_of
from judge.schema.statements.rules.chains import chains_in
from judge.schema.statements.rules.facts import Certainty
from judge.schema.statements.rules.guarantees import is_on_numbering

_OF_WHOLE_SENTENCES = (
    *(Cue.TREE, Cue.CONNECTED, Cue.ACYCLIC, Cue.LOOPS, Cue.REPEATED_EDGES, Cue.SIMPLE, Cue.ONCE),
    *(Cue.ALPHABETIC, Cue.DIGITS, Cue.LOWER_CASE, Cue.UPPER_CASE, Cue.BINARY, Cue.BALANCED, Cue.SAME_LENGTH),
)
"""What is read of graphs and of words is read from a whole sentence, and not clause by clause."""
_CONSTANT = re.compile(r"\b([A-Z][A-Z_]{2,}) ?= ?([0-9]+)\b")
_EXPLANATION = re.compile(r"\b(?:meaning|denoting|indicating|means|denotes|indicates) that\b.*")
_IN_SIGNS = re.compile(r"\([^()<]*!=[^()<]*\)\W*$")
"""A bracket that ends a sentence by saying it again."""
_RANGE_OF_AN_INDEX = re.compile(r"\b[01] ?<=? ?[ij] ?<=? ?[A-Za-z]\b")
_NOTE_LENGTH = 300


class Prose:
    def __init__(self, statement: Statement) -> None:
        legend = statement.legend.removeprefix(statement.title)
        for name, value in _CONSTANT.findall(legend[:LONGEST_SECTION]):  # As in "n < MAX, where MAX=100".
            legend = re.sub(rf"\b{name}\b(?! ?=)", value, legend)
        names = long_names(plain(statement.input[:LONGEST_SECTION] + statement.constraints[:LONGEST_SECTION]))
        given, self._constraints, notes, story, output = (
            sentences_of(each, names)
            for each in (statement.input, statement.constraints, statement.notes, legend, statement.output)
        )
        self._given = given
        if not given:  # A short note is all about the input.
            given = [each for each in story if len(legend) < _NOTE_LENGTH or each.has(Cue.READING)]
        is_chinese = bool(CHINESE.search(statement.notes))
        self.stated = given + self._constraints + [each for each in notes if _is_constraint(each, is_chinese)]
        """Those of the Input section and the constraints."""
        story += [each for each in notes if "<=" in each.text]
        story += [each for each in output if each.has(Cue.GUARANTEE)]
        self.story = [each for each in story if each not in self.stated]
        self.sentences = {
            each: Certainty.SUBTASK if each.is_partial else certainty
            for own, certainty in ((self.stated, Certainty.STATED), (self.story, Certainty.LEGEND))
            for each in own
        }
        self.descriptions = descriptions_of(given, self._bounded_names())

    def _bounded_names(self) -> set[str]:
        chains = [
            chain for each in self.sentences if re.search("[<>]", each.text) for chain in chains_in(each)
        ]
        terms = [each.term for chain in chains for group in chain.groups for each in group]
        return {
            name.lower() for term in terms for each in term.symbols for name in (each.whole, name_of(each))
        }

    def unread(self, used: Collection[Sentence], failed: set[Sentence]) -> tuple[str, ...]:
        """`used` are the sentences and clauses that gave a fact. `failed` hold one that the schema lacks."""
        unread = (each for each in self.sentences if self._is_unread(each, used, each in failed))
        return tuple(dict.fromkeys(each.words for each in unread))

    def _is_unread(self, sentence: Sentence, used: Collection[Sentence], has_failed: bool) -> bool:
        certainty = self.sentences[sentence]
        is_story = certainty is Certainty.LEGEND and not sentence.has(Cue.GUARANTEE)
        if is_story or certainty is Certainty.SUBTASK:
            return False
        own = [each.text for each in used if each == sentence]
        has_inequality = "<" in _RANGE_OF_AN_INDEX.sub("", sentence.text)
        if has_failed or sentence.has(Cue.FIRST_LETTERS) or (has_inequality and not own):
            return True
        for clause in sentence.clauses:
            is_binding = sentence.has(Cue.GUARANTEE) or sentence in self._constraints
            is_binding |= sentence.has(Cue.RESTRICTION) and not any(sentence.find("LINES|CASES|NEXT|THEN"))
            is_binding |= Sentence(_EXPLANATION.sub("", clause.text)).has(Cue.RESTRICTION, Cue.SAME_LENGTH)
            is_binding |= sentence in self._given and not own and not _may_explain(sentence)
            is_read = clause.text in own and clause is not sentence
            if sentence.text in own:
                is_read |= bool(chains_in(clause)) or clause.has(*_OF_WHOLE_SENTENCES) or clause is sentence
                is_read |= clause is sentence.clauses[-1] and bool(_IN_SIGNS.search(sentence.text))
                is_read |= sentence in self._constraints and len(sentence.clauses) == 1
            is_void = clause.has(Cue.HARMLESS) or _only_permits(clause) or clause.text.endswith(":")
            is_void |= is_on_numbering(clause) and clause.has(Cue.DISTINCT) and not clause.has(Cue.GUARANTEE)
            is_inexpressible = clause.has(Cue.INEXPRESSIBLE) and not (
                is_read and clause.has(Cue.REACHABLE, Cue.APART)
            )
            is_inexpressible &= "whether" not in clause.text
            if not is_void and (is_inexpressible or (is_binding and not is_read)):
                return True
        return False


def _only_permits(clause: Sentence) -> bool:
    """A "can be" within a guarantee is part of what is guaranteed."""
    permission, guarantee = (cue_pattern(cue).search(clause.text) for cue in (Cue.PERMISSION, Cue.GUARANTEE))
    return permission is not None and (guarantee is None or permission.start() <= guarantee.start())


def _may_explain(sentence: Sentence) -> bool:
    """If not, a sentence of the Input section is taken to restrict the input."""
    is_on_lines = any(sentence.find("LINES|CASES|NEXT|THEN|NOUN TERM")) and not sentence.has(Cue.DENIAL)
    return is_on_lines or not sentence.text.endswith(".") or sentence.has(Cue.EXPLANATION, Cue.CONDITION)


def _is_constraint(note: Sentence, is_chinese: bool) -> bool:
    """Chinese statements give their bounds among the notes, often with no heading."""
    is_limit = "<" in note.text or note.has(Cue.RESTRICTION)
    return is_limit and (is_chinese or note.is_partial or note.has(Cue.WHOLE))
