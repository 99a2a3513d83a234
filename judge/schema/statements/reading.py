"""From a statement and its examples to a schema, with all that is doubtful about it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from judge.core.errors import UsageError
from judge.core.record import record
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.core.text import decode_typed
from judge.schema.inference.examples import Example, smallest
from judge.schema.parts.formulas import constant
from judge.schema.parts.refusing import first_refused
from judge.schema.statements.fallback import inferred_with_names
from judge.schema.statements.language.sentences import LONGEST_SECTION, Sentence
from judge.schema.statements.language.vocabulary import Cue, cue_pattern
from judge.schema.statements.layout.blocks import block_descriptions
from judge.schema.statements.layout.descriptions import forms_of
from judge.schema.statements.layout.fitting import Fit, best_fit
from judge.schema.statements.layout.lines import INDEX
from judge.schema.statements.layout.proposals import UNSTATED
from judge.schema.statements.prose import Prose
from judge.schema.statements.rules.building import built
from judge.schema.statements.rules.chains import facts_of_chains
from judge.schema.statements.rules.edges import graph_facts
from judge.schema.statements.rules.facts import Certainty, Fact, Guarantee, Inequality, Promise
from judge.schema.statements.rules.glossary import DataType, Glossary
from judge.schema.statements.rules.guarantees import guarantees_in
from judge.schema.statements.rules.identities import identity_facts
from judge.schema.statements.rules.implied_bounds import implied_facts
from judge.schema.statements.rules.letters import word_facts
from judge.schema.statements.rules.naming import glossary_of
from judge.schema.statements.rules.selection import selected_facts
from judge.schema.statements.rules.worded_bounds import facts_in_words

_CHECKED_BYTES, _GOOD_FIT = 1_000_000, 2


@record
class Understood:
    schema: Schema
    unread: tuple[str, ...] = ()
    """The sentences of constraints and guarantees that the schema does not hold."""
    refuted: tuple[str, ...] = ()
    """A sentence on each rule that was dropped because an example breaks it."""
    unbounded: tuple[str, ...] = ()
    """The values that go no higher than in the examples, as no upper bound was read."""
    notes: tuple[str, ...] = ()


def schema_of(statement: Statement, examples: Sequence[Example]) -> Understood | None:
    """Every example fits the schema. With none given, the statement's own samples are used.

    None if neither the statement nor the examples give a layout.
    """
    own = [
        Example(f"sample {place + 1}", each.input.encode()) for place, each in enumerate(statement.samples)
    ]
    examples = sorted(examples or own, key=Example.size)
    checked, prose = smallest(examples, _CHECKED_BYTES) or examples[:1], Prose(statement)
    texts = {each.name: decode_typed(each.data()) for each in checked}
    fit = _layout(statement, prose, texts)
    understood = (fit and _from_layout(fit, prose, texts)) or _from_examples(examples, prose, texts)
    if understood and len(texts) < len(examples):
        note = f"what was read is checked on the {len(texts)} smallest of {len(examples)} examples"
        return replace(understood, notes=(*understood.notes, note))
    return understood


def _layout(statement: Statement, prose: Prose, texts: dict[str, str]) -> Fit | None:
    """From the format block if that fits well, and else from whichever of it and the prose fits better."""
    examples = [list(filter(None, map(str.split, text.split("\n")))) for text in texts.values()]
    forms = forms_of(list(prose.sentences))
    has_cases = any(each.counts_cases for each in prose.descriptions)
    has_cases |= bool(cue_pattern(Cue.EACH_CASE).search(statement.output[:LONGEST_SECTION]))
    fits = []
    for descriptions in (block_descriptions(statement.input), prose.descriptions):
        if descriptions and (
            fit := best_fit(descriptions, forms, examples, has_cases, partial(_doubts, prose))
        ):
            fits.append(fit)
            if fit.cost < _GOOD_FIT:
                break
    return min(fits, key=lambda each: each.cost, default=None)


def _doubts(prose: Prose, fit: Fit) -> float:
    """A layout is doubtful if a bounded name is not in it, or is a word, or has values outside its bounds."""
    glossary = glossary_of(fit.layout, fit.seen, prose.descriptions, prose.stated, prose.story)
    faults = 0
    for sentence in (each for each in prose.stated if "<" in each.text and not each.is_partial):
        facts = list(facts_of_chains(sentence, glossary, Certainty.STATED))
        faults += None in facts or any(
            _is_broken(each, glossary) for each in facts if isinstance(each, Inequality)
        )
    return 1.5 * min(faults, 2)


def _is_broken(fact: Inequality, glossary: Glossary) -> bool:
    """Whether its left side reaches higher than its right, where each is a name or a number."""
    ends = []
    for side in (fact.left, fact.right):
        if (
            side.isidentifier()
            and side != INDEX
            and glossary[side].type is DataType.INTEGER
            and glossary[side].tokens
        ):
            ends.append(max(map(int, set(glossary[side].tokens))))
        else:
            ends.append(constant(side))
    return None not in ends and ends[0] > ends[1]


def _facts(glossary: Glossary, prose: Prose) -> tuple[list[Fact], set[Sentence]]:
    """Also the sentences with an inequality that is not understood."""
    facts, failed = list[Fact](), set[Sentence]()
    for sentence, certainty in prose.sentences.items():
        in_signs = list(facts_of_chains(sentence, glossary, certainty))
        failed |= {sentence} if None in in_signs else set()
        facts += filter(None, in_signs)
        for clause in (
            sentence.clauses
            if certainty is Certainty.STATED or sentence.has(Cue.GUARANTEE)
            else [sentence.bare]
        ):
            facts += facts_in_words(clause, glossary, certainty)
            facts += guarantees_in(clause, glossary, certainty)
    facts += word_facts(glossary, prose.sentences)
    facts += list(implied_facts(glossary, facts, prose.sentences))
    facts += list(identity_facts(glossary, facts, prose.sentences))
    return [*facts, *graph_facts(glossary, facts, prose.sentences)], failed


def _from_layout(fit: Fit, prose: Prose, texts: dict[str, str]) -> Understood | None:
    glossary = glossary_of(fit.layout, fit.seen, prose.descriptions, prose.stated, prose.story)
    try:
        if first_refused(built(fit.layout, glossary, ())[0], dict(islice(texts.items(), 1))):
            return None
        facts, failed = _facts(glossary, prose)
        selection = selected_facts(fit.layout, glossary, facts, texts)
        schema, constraints = built(fit.layout, glossary, selection.kept)
        if not selection.kept and first_refused(schema, texts):
            return None
    except (UsageError, ArithmeticError):  # As when its numbers are too large to work with.
        return None
    refuted = {
        each: f"test {example} breaks the rule that {each}, read from: {each.source.origin.words}"
        for each, example in selection.refuted.items()
        if each.source.certainty <= Certainty.SUBTASK
    }
    lost = [each for each in selection.unstatable if each.source.certainty is Certainty.STATED]
    unread = prose.unread(_sentences_of([*selection.kept, *refuted]), failed | set(_sentences_of(lost)))
    unbounded = tuple(each.name for each in reversed(constraints.unstated) if each.is_high)
    floorless = [each.name for each in reversed(constraints.unstated) if each.name not in unbounded]
    notes = ["part of the layout is guessed from the examples"] if fit.cost > UNSTATED + 1 else []
    if floorless:
        notes.append(f"no lower bound was read on {', '.join(floorless)}, so the examples' least is kept")
    return Understood(schema, unread, tuple(refuted.values()), unbounded, tuple(notes))


def _sentences_of(facts: Iterable[Fact]) -> list[Sentence]:
    """A value that is only taken to be one of n things does not show that its sentence is understood."""
    sources = (
        each.source
        for each in facts
        if not isinstance(each, Guarantee) or each.promise is not Promise.DIRECTED
    )
    return [
        each.sentence
        for each in sources
        if each.sentence and (each.words or each.certainty < Certainty.USUAL)
    ]


def _from_examples(examples: Sequence[Example], prose: Prose, texts: dict[str, str]) -> Understood | None:
    inferred = inferred_with_names(examples, prose.descriptions, prose.sentences, texts)
    if not inferred:
        return None
    schema, used, unbounded = inferred
    note = "the Input section could not be fitted to the examples, so the layout is inferred from them"
    return Understood(schema, prose.unread(used, set()), (), unbounded, (note,))
