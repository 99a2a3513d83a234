"""From a statement and its examples to a schema, with all that is doubtful about it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from judge.core.errors import UsageError
from judge.core.record import record
from judge.core.schema import Schema
from judge.core.statement import Statement
from judge.core.text import decode_typed
from judge.schema.inference.examples import Example
from judge.schema.statements.fallback import inferred_with_names
from judge.schema.statements.language.lexemes import CHINESE, long_names, plain
from judge.schema.statements.language.sentences import LONGEST_SECTION, Sentence, sentences_of
from judge.schema.statements.language.vocabulary import Cue, cue_pattern
from judge.schema.statements.layout.blocks import block_descriptions
from judge.schema.statements.layout.descriptions import Description, descriptions_of, forms_of, name_of
from judge.schema.statements.layout.fitting import Fit, best_fit
from judge.schema.statements.layout.proposals import UNSTATED
from judge.schema.statements.rules.building import built
from judge.schema.statements.rules.chains import chains_in, facts_of_chains
from judge.schema.statements.rules.customs import implied_facts
from judge.schema.statements.rules.edges import graph_facts
from judge.schema.statements.rules.facts import Fact, Plainness
from judge.schema.statements.rules.guarantees import guarantees_in
from judge.schema.statements.rules.letters import word_facts
from judge.schema.statements.rules.sifting import refuter_of, sifted
from judge.schema.statements.rules.values import Glossary, glossary_of
from judge.schema.statements.rules.worded import facts_in_words

_CHECKED_BYTES = 1_000_000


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
    sentences, prose = _sentences(statement)
    descriptions = descriptions_of(prose, _bounded_names(sentences))
    fit = _layout(statement, descriptions, sentences, texts)
    understood = fit and _understood(fit, descriptions, sentences, texts)
    if not understood:
        inferred = inferred_with_names(examples, descriptions, sentences, texts)
        if not inferred:
            return None
        schema, used, unbounded = inferred
        note = "the Input section fits no example, so the layout is inferred from the examples"
        understood = Understood(schema, _unread(sentences, used, set()), (), unbounded, (note,))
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


def _sentences(statement: Statement) -> tuple[dict[Sentence, Plainness], list[Sentence]]:
    """All that may state a fact, and those of the Input section."""
    names = long_names(plain(statement.input[:LONGEST_SECTION] + statement.constraints[:LONGEST_SECTION]))
    prose = sentences_of(statement.input, names)
    every_note, is_chinese = sentences_of(statement.notes, names), bool(CHINESE.search(statement.notes))
    notes = [each for each in every_note if _is_constraint(each, is_chinese)]
    constraints = [replace(each, is_constraint=True) for each in sentences_of(statement.constraints, names)]
    sentences = {
        each: Plainness.SUBTASK if each.is_partial else Plainness.STATED
        for each in prose + constraints + notes
    }
    legend = sentences_of(statement.legend, names)
    legend += [each for each in every_note if "<=" in each.text and each not in notes]
    return sentences | {
        each: Plainness.SUBTASK if each.is_partial else Plainness.LEGEND for each in legend
    }, prose


def _is_constraint(note: Sentence, is_chinese: bool) -> bool:
    """Chinese statements give their bounds among the notes, often with no heading."""
    is_limit = "<" in note.text or note.has(Cue.PROMISE)
    return is_limit and (is_chinese or note.is_partial or note.has(Cue.WHOLE))


def _bounded_names(sentences: Iterable[Sentence]) -> set[str]:
    chains = (
        chain for each in sentences if "<" in each.text or ">" in each.text for chain in chains_in(each)
    )
    symbols = [
        one for chain in chains for group in chain.groups for each in group for one in each.term.symbols
    ]
    return {name.lower() for each in symbols for name in (each.whole, name_of(each))}


def _layout(
    statement: Statement,
    descriptions: list[Description],
    sentences: dict[Sentence, Plainness],
    texts: dict[str, str],
) -> Fit | None:
    examples = [list(filter(None, map(str.split, text.split("\n")))) for text in texts.values()]
    forms = forms_of(list(sentences))
    has_cases = any(each.counts_cases for each in descriptions)
    has_cases |= bool(cue_pattern(Cue.EACH_CASE).search(statement.output[:LONGEST_SECTION]))
    fits = []
    for proposed in (block_descriptions(statement.input), descriptions):
        if proposed and (fit := best_fit(proposed, forms, examples, has_cases)):
            fits.append(fit)
            if fit.cost < 2:
                break
    return min(fits, key=lambda each: each.cost, default=None)


def _facts(glossary: Glossary, sentences: dict[Sentence, Plainness], failed: set[Sentence]) -> Iterator[Fact]:
    """Adds to `failed` each sentence with an inequality that is not understood."""
    for sentence, plainness in sentences.items():
        for fact in facts_of_chains(sentence, glossary, plainness):
            if fact is None:
                failed.add(sentence)
            else:
                yield fact
        yield from facts_in_words(sentence, glossary, plainness)
        yield from guarantees_in(sentence, glossary, plainness)
    yield from word_facts(glossary, sentences)
    yield from implied_facts(glossary, sentences)


def _understood(
    fit: Fit, descriptions: list[Description], sentences: dict[Sentence, Plainness], texts: dict[str, str]
) -> Understood | None:
    stated = [each for each, plainness in sentences.items() if plainness is not Plainness.LEGEND]
    glossary, failed = glossary_of(fit.layout, fit.seen, descriptions, stated), set[Sentence]()
    facts = list(_facts(glossary, sentences, failed))
    sifting = sifted(fit.layout, glossary, [*facts, *graph_facts(glossary, facts, sentences)], texts)
    try:
        schema, constraints = built(fit.layout, glossary, sifting.kept)
    except UsageError:
        return None
    if not sifting.kept and refuter_of(schema, texts):
        return None
    failed |= {
        each.source.sentence
        for each in sifting.unstatable
        if each.source.sentence and each.source.plainness is Plainness.STATED
    }
    refuted = {
        each: f"{example} breaks the rule that {each}, read from: {each.source.origin.words}"
        for each, example in sifting.refuted.items()
        if each.source.plainness <= Plainness.SUBTASK
    }
    used = {each.source.sentence for each in [*sifting.kept, *refuted] if each.source.sentence}
    notes = ["part of the layout is guessed from the examples"] if fit.cost >= UNSTATED + 1 else []
    unbounded = tuple(name for name, is_high in reversed(constraints.unstated) if is_high)
    if lowest := [
        name for name, is_high in reversed(constraints.unstated) if not is_high and name not in unbounded
    ]:
        notes.append(f"no lower bound was read on {', '.join(lowest)}, so the examples' least value is kept")
    return Understood(
        schema, _unread(sentences, used, failed), tuple(refuted.values()), unbounded, tuple(notes)
    )


def _unread(
    sentences: dict[Sentence, Plainness], used: set[Sentence], failed: set[Sentence]
) -> tuple[str, ...]:
    def is_unread(sentence: Sentence, plainness: Plainness) -> bool:
        if plainness is not Plainness.STATED:
            return plainness is Plainness.LEGEND and sentence not in used and sentence.has(Cue.VOW)
        is_binding = sentence.has(Cue.PROMISE) or sentence.is_constraint or "<" in sentence.text
        is_void = sentence.has(Cue.HARMLESS, Cue.PERMISSION) or sentence.text.endswith(":")
        return sentence in failed or (sentence not in used and is_binding and not is_void)

    return tuple(
        dict.fromkeys(each.words for each, plainness in sentences.items() if is_unread(each, plainness))
    )
