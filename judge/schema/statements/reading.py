"""From a statement and its examples to a schema, with all that is doubtful about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.record import record
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.core.text import decode_typed
from judge.schema.inference.examples import Example
from judge.schema.statements.fallback import inferred_with_names
from judge.schema.statements.language.lexemes import long_names, plain
from judge.schema.statements.language.sentences import LONGEST_SECTION, Sentence, sentences_of
from judge.schema.statements.language.vocabulary import Cue
from judge.schema.statements.layout.blocks import block_passages
from judge.schema.statements.layout.fitting import Fit, best_fit
from judge.schema.statements.layout.passages import Passage, forms_of, passages_of
from judge.schema.statements.layout.proposals import UNSTATED
from judge.schema.statements.rules.building import built
from judge.schema.statements.rules.chains import facts_of_chains
from judge.schema.statements.rules.edges import graph_facts
from judge.schema.statements.rules.facts import Fact, Standing
from judge.schema.statements.rules.guarantees import guarantees_in
from judge.schema.statements.rules.letters import word_facts
from judge.schema.statements.rules.sifting import Sifting, refuter_of
from judge.schema.statements.rules.values import Glossary, glossary_of
from judge.schema.statements.rules.worded import facts_in_words

_CHECKED_BYTES = 400_000
_VOW = re.compile("guarant|保证", re.IGNORECASE)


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
        Example(f"sample {number}", each.input.encode()) for number, each in enumerate(statement.samples, 1)
    ]
    examples = sorted(examples or own, key=Example.size)
    texts = _texts(examples)
    standings, prose = _sentences(statement)
    passages = passages_of(prose)
    fit = _layout(statement, passages, standings, texts)
    understood = fit and _understood(fit, passages, standings, texts)
    if not understood:
        inferred = inferred_with_names(examples, passages, standings, texts)
        if not inferred:
            return None
        schema, used, unbounded = inferred
        note = "the Input section fits no example, so the layout is inferred from the examples"
        understood = Understood(schema, _unread(standings, used, set()), (), unbounded, (note,))
    if len(texts) < len(examples):
        note = f"what was read is checked on the {len(texts)} smallest of {len(examples)} examples"
        understood = replace(understood, notes=(*understood.notes, note))
    return understood


def _texts(examples: Sequence[Example]) -> dict[str, str]:
    texts, room = dict[str, str](), _CHECKED_BYTES
    for example in examples:
        if (room := room - example.size()) < 0 and texts:
            break
        texts[example.name] = decode_typed(example.data())
    return texts


def _sentences(statement: Statement) -> tuple[dict[Sentence, Standing], list[Sentence]]:
    """All that may state a fact, and those of the Input section."""
    names = long_names(plain(statement.input[:LONGEST_SECTION] + statement.constraints[:LONGEST_SECTION]))
    prose = sentences_of(statement.input, names)
    notes = [each for each in sentences_of(statement.notes, names) if each.is_partial or each.has(Cue.WHOLE)]
    constraints = [replace(each, is_constraint=True) for each in sentences_of(statement.constraints, names)]
    standings = {
        each: Standing.SUBTASK if each.is_partial else Standing.STATED for each in prose + constraints + notes
    }
    legend = sentences_of(statement.legend, names)
    return standings | {
        each: Standing.SUBTASK if each.is_partial else Standing.LEGEND for each in legend
    }, prose


def _layout(
    statement: Statement, passages: list[Passage], standings: dict[Sentence, Standing], texts: dict[str, str]
) -> Fit | None:
    examples = [list(filter(None, map(str.split, text.split("\n")))) for text in texts.values()]
    forms = forms_of(list(standings))
    has_cases = any(each.counts_cases for each in passages)
    fits = []
    for proposed in (block_passages(statement.input), passages):
        if proposed and (fit := best_fit(proposed, forms, examples, has_cases)):
            fits.append(fit)
            if fit.cost < 2:
                break
    return min(fits, key=lambda each: each.cost, default=None)


def _facts(glossary: Glossary, standings: dict[Sentence, Standing], failed: set[Sentence]) -> Iterator[Fact]:
    """Adds to `failed` each sentence with an inequality that is not understood."""
    for sentence, standing in standings.items():
        for fact in facts_of_chains(sentence, glossary, standing):
            if fact is None:
                failed.add(sentence)
            else:
                yield fact
        yield from facts_in_words(sentence, glossary, standing)
        yield from guarantees_in(sentence, glossary, standing)
    yield from word_facts(glossary, standings)


def _understood(
    fit: Fit, passages: list[Passage], standings: dict[Sentence, Standing], texts: dict[str, str]
) -> Understood | None:
    stated = [each for each, standing in standings.items() if standing is not Standing.LEGEND]
    glossary, failed = glossary_of(fit.layout, fit.seen, passages, stated), set[Sentence]()
    facts = list(_facts(glossary, standings, failed))
    sifting = Sifting(fit.layout, glossary, texts)
    sifting.sift([*facts, *graph_facts(glossary, facts, standings)])
    try:
        schema, constraints = built(fit.layout, glossary, sifting.kept)
    except UsageError:
        return None
    if not sifting.kept and refuter_of(schema, texts):
        return None
    failed |= {
        each.source.sentence
        for each in sifting.unstatable
        if each.source.sentence and each.source.standing is Standing.STATED
    }
    refuted = {
        each: f"{example} breaks the rule that {each}, read from: {each.source.origin.words}"
        for each, example in sifting.refuted.items()
        if each.source.standing <= Standing.SUBTASK
    }
    used = {each.source.sentence for each in [*sifting.kept, *refuted] if each.source.sentence}
    notes = ["part of the layout is guessed from the examples"] if fit.cost >= UNSTATED + 1 else []
    unbounded = tuple(name for name, is_high in reversed(constraints.unstated) if is_high)
    if lowest := [
        name for name, is_high in reversed(constraints.unstated) if not is_high and name not in unbounded
    ]:
        notes.append(f"no lower bound was read on {', '.join(lowest)}, so the examples' least value is kept")
    return Understood(
        schema, _unread(standings, used, failed), tuple(refuted.values()), unbounded, tuple(notes)
    )


def _unread(
    standings: dict[Sentence, Standing], used: set[Sentence], failed: set[Sentence]
) -> tuple[str, ...]:
    def is_unread(sentence: Sentence, standing: Standing) -> bool:
        if standing is not Standing.STATED:
            return standing is Standing.LEGEND and sentence not in used and bool(_VOW.search(sentence.text))
        is_binding = sentence.has(Cue.PROMISE) or sentence.is_constraint or "<" in sentence.text
        is_void = sentence.has(Cue.HARMLESS, Cue.PERMISSION) or sentence.text.endswith(":")
        return sentence in failed or (sentence not in used and is_binding and not is_void)

    return tuple(
        dict.fromkeys(each.words for each, standing in standings.items() if is_unread(each, standing))
    )
