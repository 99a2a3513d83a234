"""Finds the lines that list edges, and what the statement guarantees of their graph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from judge.schema.parts.formulas import names_in
from judge.schema.statements.algebra import tidy
from judge.schema.statements.language.sentences import Sentence
from judge.schema.statements.language.vocabulary import Cue, cue_pattern
from judge.schema.statements.layout.lines import UNTIL_END
from judge.schema.statements.rules.facts import (
    OBSERVED,
    Certainty,
    Condition,
    Fact,
    Guarantee,
    Inequality,
    Promise,
    Source,
    numbered,
)
from judge.schema.statements.rules.glossary import DataType, Datum, Glossary

_SEVERAL = re.compile(r"\bgraphs\b|(?:[Ee]ach|[Ee]ither) graph|\bare (?:all |both )?simple")
_JOINING = re.compile(r"\bjoin|\blink|between (?:them|these|the two)")
_CLAUSE_END = re.compile(r"[,;()]|\bbut\b|但")


class EdgeList(NamedTuple):
    start: Datum
    end: Datum
    vertices: str
    """The formula for their number."""

    @property
    def names(self) -> tuple[str, str]:
        return self.start.name, self.end.name

    @property
    def first(self) -> int:
        return min(self.start.first_label, self.end.first_label)

    @property
    def may_be_tree(self) -> bool:
        return self.start.count == f"{self.vertices} - 1"


def graph_facts(
    glossary: Glossary, facts: Sequence[Fact], sentences: dict[Sentence, Certainty]
) -> Iterator[Fact]:
    stated = [each for each, certainty in sentences.items() if certainty is Certainty.STATED]
    about_graphs = next((each for each in sentences if each.has(Cue.GRAPH, Cue.TREE)), None) or next(
        (each for each in stated if each.has(Cue.CONNECTED, Cue.ACYCLIC, Cue.REPEATED_EDGES)), None
    )
    lists = list(_edge_lists(glossary, facts, may_guess=bool(about_graphs)))
    trees = [each for each in sentences if each.has(Cue.TREE, Cue.CONNECTED) and not each.is_partial]
    for edges in lists if about_graphs else ():
        if edges.start.count == lists[0].start.count or any(
            each.has(Cue.GRAPH) and not each.has(Cue.QUERIES) for each in glossary.sentences_on(edges.start)
        ):
            yield Guarantee(Promise.EDGES, edges.names, OBSERVED)
            yield from _as_simple_as_the_examples(edges, sentences)
        for name in edges.names:
            yield from numbered(name, edges.first, edges.vertices, Source(Certainty.IMPLIED, about_graphs))
    for edges in lists[:1] if about_graphs else ():
        yield from _usual_vertices(edges, glossary, Source(Certainty.USUAL, about_graphs))
    for edges in (each for each in lists if each.may_be_tree):
        said = [each for each in trees if each.has(Cue.RESTRICTION) or sentences[each] is Certainty.STATED]
        sources = [Source(Certainty.LEGEND, each) for each in said or trees[:1]]
        for source in sources or [OBSERVED] * bool(about_graphs):
            yield Guarantee(Promise.TREE, edges.names, source, edges.vertices)
    guarantees = [each for each in sentences if each.has(Cue.TREE) and each.has(Cue.GUARANTEE)] or trees[:1]
    guarantees = guarantees or [each for each in sentences if each.has(Cue.PARENTS)][:1]
    for datum, sentence in product(glossary.data, guarantees):
        vertices = datum.count.removesuffix(" - 1")
        if datum.type is DataType.INTEGER and len(datum.group) == 1 and vertices != datum.count and not lists:
            yield Guarantee(Promise.TREE, (datum.name,), Source(Certainty.IMPLIED, sentence), vertices)
    yield from () if lists else _marked_roots(glossary, sentences)
    directed = next((each for each in sentences if each.has(Cue.DIRECTED)), None)
    for sentence, certainty in sentences.items() if lists else ():
        home = glossary.at_home(sentence)
        edges = next((each for each in lists if each.start in home and any(sentence.find("LINES"))), lists[0])
        if not sentence.is_partial and not sentence.has(Cue.ANSWER):
            for one in lists if _SEVERAL.search(sentence.text) else [edges]:
                yield from _said_of(one, sentence, Source(certainty, sentence), bool(directed))
            if certainty is Certainty.STATED or sentence.has(Cue.GUARANTEE):
                for clause in sentence.clauses:
                    yield from _reachable(edges, clause, glossary, bool(directed))
    for edges in lists:
        yield from (
            [Guarantee(Promise.DIRECTED, edges.names, Source(Certainty.LEGEND, directed))] if directed else []
        )
        for each in facts:
            if isinstance(each, Guarantee) and each.promise is Promise.DISTINCT and each.names == edges.names:
                yield from _no_repeats(edges, each.source, bool(directed))


def _usual_vertices(edges: EdgeList, glossary: Glossary, source: Source) -> Iterator[Fact]:
    """Beside a graph, these letters name its vertices."""
    for each in glossary.data:
        is_free = each.type is DataType.INTEGER and not each.is_size and each.group is not edges.start.group
        if is_free and each.spoken in ("s", "t", "u", "v"):
            yield from numbered(each.name, edges.first, edges.vertices, source)


def _as_simple_as_the_examples(edges: EdgeList, sentences: Iterable[Sentence]) -> Iterator[Fact]:
    """Statements often leave it unsaid that a graph has no loops or repeated edges."""
    permitted = [each for each in sentences if each.has(Cue.PERMISSION) and each.has(Cue.GRAPH, Cue.LOOPS)]
    if not any(each.has(Cue.LOOPS) and Cue.LOOPS not in _denied_in(each) for each in permitted):
        yield Condition("{} != {}".format(*edges.names), OBSERVED)
        if not any(each.has(Cue.REPEATED_EDGES, Cue.REPETITION) for each in permitted):
            yield Guarantee(Promise.DISTINCT, edges.names, OBSERVED)
            is_directed = any(each.has(Cue.DIRECTED) for each in sentences)
            yield from [] if is_directed else [Guarantee(Promise.UNORDERED, edges.names, OBSERVED)]


def _marked_roots(glossary: Glossary, sentences: dict[Sentence, Certainty]) -> Iterator[Fact]:
    """A parent for each of n vertices, with 0 or -1 in the place of a root's."""
    said = [each for each in sentences if each.has(Cue.PARENTS, Cue.ACYCLIC) and not each.is_partial]
    sources = [Source(Certainty.IMPLIED, each) for each in said]
    for datum in glossary.data if said else ():
        is_first = datum.column is datum.group[0] and datum.count.isidentifier() and datum.count != UNTIL_END
        values = set(map(int, datum.tokens)) if is_first and datum.type is DataType.INTEGER else set()
        if len(values) < 3 or min(values) not in (0, -1) or not set(said) & set(glossary.sentences_on(datum)):
            continue
        first = 0 if {0, -1} <= values else 1
        for promise in (Promise.FOREST, Promise.ROOTED):
            if promise is Promise.FOREST or any(each.has(Cue.TREE) for each in said):
                yield from (Guarantee(promise, (datum.name,), each, first) for each in sources)
        yield Inequality(str(min(values)), "<=", datum.name, sources[0])
        yield Inequality(datum.name, "<=" if first else "<", datum.count, sources[0])
        if first and -1 in values:
            yield Condition(f"{datum.name} != 0", sources[0])


def _edge_lists(glossary: Glossary, facts: Sequence[Fact], may_guess: bool) -> Iterator[EdgeList]:
    scalars = [each for each in glossary.data if not each.count and each.type is DataType.INTEGER]
    highs: dict[str, list[str]] = {}
    for each in facts:
        if isinstance(each, Inequality) and each.source.certainty < Certainty.IMPLIED:
            highs.setdefault(each.left.removeprefix("abs(").removesuffix(")"), []).append(each.right)
    for start, end in zip(glossary.data, glossary.data[1:], strict=False):
        is_pair = start.group[:2] == (start.column, end.column) and not (
            start.column.length or end.column.length
        )
        if not is_pair or start.stanza.times in ("", UNTIL_END) or start.stanza.variants:
            continue
        if start.type is not DataType.INTEGER or end.type is not DataType.INTEGER:
            continue
        stated = [
            each.name
            for each in scalars
            for last in (each.name, f"{each.name} - 1")
            if last in highs.get(end.name, ()) and {last, end.name} & set(highs.get(start.name, ()))
        ]
        stated += [
            each for each in highs.get(end.name, ()) if f"{each} - 1" == start.count
        ]  # As with 2k towns.
        is_of_a_graph = any(each.has(Cue.GRAPH) for each in glossary.sentences_on(start))
        is_of_a_graph |= may_guess and (len(start.group) == 2 or start.count.endswith(" - 1"))
        is_of_a_graph |= may_guess and any(
            _JOINING.search(each.text) for each in glossary.sentences_on(start)
        )
        is_unbounded = (
            is_of_a_graph and end.name not in highs and highs.get(start.name, [end.name]) == [end.name]
        )
        earlier = [each.name for each in scalars if each.name != start.count and not each.counts_cases]
        guessed = [each for each in earlier if tidy(f"{each} - 1") == start.count] or earlier
        for vertices in (stated or guessed * is_unbounded)[:1]:
            yield EdgeList(start, end, vertices)


def _reachable(edges: EdgeList, clause: Sentence, glossary: Glossary, is_directed: bool) -> Iterator[Fact]:
    """As in "t can be reached from s". A connected graph is one way to meet that."""
    if not clause.has(Cue.REACHABLE) or clause.has(Cue.CONNECTED, Cue.DENIAL, Cue.CONDITION, Cue.PERMISSION):
        return
    source, terms = Source(Certainty.IMPLIED, clause), clause.terms()
    if not is_directed:
        yield Guarantee(Promise.CONNECTED, edges.names, source, edges.vertices)
    elif len(terms) == 2:
        is_backwards = "from" in clause.text[terms[0].end : terms[1].start]
        for ends in glossary.formulas([each.term for each in terms[:: -1 if is_backwards else 1]], clause):
            if not any(glossary[name].count for each in ends for name in names_in(each)):
                yield Guarantee(Promise.REACHABLE, edges.names, source, tuple(ends))


def _said_of(edges: EdgeList, sentence: Sentence, source: Source, is_directed: bool) -> Iterator[Fact]:
    is_simple, denied = sentence.has(Cue.SIMPLE), _denied_in(sentence)
    if is_simple or Cue.LOOPS in denied:
        yield Condition("{} != {}".format(*edges.names), source)
    if is_simple or Cue.REPEATED_EDGES in denied:
        yield from _no_repeats(edges, source, is_directed)
    is_story = source.certainty is Certainty.LEGEND and not sentence.has(Cue.GUARANTEE)
    if sentence.has(Cue.PERMISSION) or (is_story and sentence.has(Cue.CONDITION, Cue.WISH)):
        return
    if sentence.has(Cue.CONNECTED) and not edges.may_be_tree:
        # Directions are not heeded, so of a directed graph the sentence stays unread.
        in_part = Source(source.certainty, words=sentence.words) if is_directed else source
        yield Guarantee(Promise.CONNECTED, edges.names, in_part, edges.vertices)
    if sentence.has(Cue.ACYCLIC) and not edges.may_be_tree:
        yield Guarantee(Promise.ACYCLIC, edges.names, source, edges.vertices)


def _no_repeats(edges: EdgeList, source: Source, is_directed: bool) -> Iterator[Fact]:
    yield Guarantee(Promise.DISTINCT, edges.names, source)
    yield Condition("{} != {}".format(*edges.names), OBSERVED)
    if not is_directed or (source.sentence and "between" in source.sentence.text):
        yield Guarantee(Promise.UNORDERED, edges.names, Source(Certainty.IMPLIED, source.sentence))


def _denied_in(sentence: Sentence) -> set[Cue]:
    """A clause that neither denies nor permits goes on from the one before."""
    denied, is_denying = set[Cue](), False
    for clause in _CLAUSE_END.split(sentence.words):
        is_denying = bool(cue_pattern(Cue.DENIAL).search(clause)) or (
            is_denying and not cue_pattern(Cue.PERMISSION).search(clause)
        )
        is_denying &= not re.search("not guaranteed|不保证", clause)
        denied |= {
            cue for cue in (Cue.LOOPS, Cue.REPEATED_EDGES) if is_denying and cue_pattern(cue).search(clause)
        }
    return denied
