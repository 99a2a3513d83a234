"""Gathers the sentences of a statement that may bear on its input, and tells which were not understood."""

import re

from judge.core.statement import Statement
from judge.schema.statements.language.lexemes import CHINESE, long_names, plain
from judge.schema.statements.language.sentences import LONGEST_SECTION, Sentence, sentences_of
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.descriptions import descriptions_of, name_of
from judge.schema.statements.rules.chains import chains_in
from judge.schema.statements.rules.facts import Plainness

_CLAUSE_END = re.compile(r",? and (?=that |(?:\w+ ){1,3}(?:is|are|has|have|can|do|does|will)\b)|;|并?且")
_UNDERSTOOD = (
    *(
        Cue.DISTINCT,
        Cue.RISING,
        Cue.FALLING,
        Cue.PERMUTATION,
        Cue.TREE,
        Cue.CONNECTED,
        Cue.ACYCLIC,
        Cue.LOOPS,
    ),
    *(Cue.REPEATED_EDGES, Cue.SIMPLE, Cue.COLLINEAR, Cue.ALPHABETIC, Cue.DIGITS, Cue.HARMLESS),
)


class Prose:
    def __init__(self, statement: Statement) -> None:
        names = long_names(plain(statement.input[:LONGEST_SECTION] + statement.constraints[:LONGEST_SECTION]))
        given, self._constraints, notes, legend = (
            sentences_of(each, names)
            for each in (statement.input, statement.constraints, statement.notes, statement.legend)
        )
        is_chinese = bool(CHINESE.search(statement.notes))
        self.stated = given + self._constraints + [each for each in notes if _is_constraint(each, is_chinese)]
        """Those of the Input section and the constraints."""
        story = legend + [each for each in notes if "<=" in each.text and each not in self.stated]
        self.sentences = {
            each: Plainness.SUBTASK if each.is_partial else plainness
            for own, plainness in ((self.stated, Plainness.STATED), (story, Plainness.LEGEND))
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

    def unread(self, used: set[Sentence], failed: set[Sentence]) -> tuple[str, ...]:
        """`used` gave the schema a fact, and `failed` hold an inequality that it lacks."""
        unread = (each for each in self.sentences if self._is_unread(each, each in used, each in failed))
        return tuple(dict.fromkeys(each.words for each in unread))

    def _is_unread(self, sentence: Sentence, is_used: bool, has_failed: bool) -> bool:
        plainness = self.sentences[sentence]
        if plainness is Plainness.SUBTASK or (plainness is Plainness.LEGEND and not sentence.has(Cue.VOW)):
            return False
        is_binding = sentence.has(Cue.PROMISE) or sentence in self._constraints or "<" in sentence.text
        if sentence.has(Cue.FIRST_LETTERS):
            return True
        if is_used:
            return has_failed or (is_binding and _says_more(sentence))
        is_void = sentence.has(Cue.HARMLESS, Cue.PERMISSION) or sentence.text.endswith(":")
        return has_failed or (
            (is_binding or sentence.has(Cue.INEXPRESSIBLE, Cue.SAME_LENGTH)) and not is_void
        )


def _is_constraint(note: Sentence, is_chinese: bool) -> bool:
    """Chinese statements give their bounds among the notes, often with no heading."""
    is_limit = "<" in note.text or note.has(Cue.PROMISE)
    return is_limit and (is_chinese or note.is_partial or note.has(Cue.WHOLE))


def _says_more(sentence: Sentence) -> bool:
    """Whether a sentence that gave a fact may hold another, as in "it is a tree and its depth is small"."""
    clauses = [Sentence(each) for each in _CLAUSE_END.split(sentence.text)] if sentence.has(Cue.VOW) else []
    is_silent = [
        not each.has(*_UNDERSTOOD) and not any(each.find("RELATION|BETWEEN|OR_LESS")) for each in clauses
    ]
    return sentence.has(Cue.INEXPRESSIBLE) or (len(clauses) > 1 and any(is_silent))
