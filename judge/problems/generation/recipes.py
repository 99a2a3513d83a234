"""Makes the test files of one recipe, in a worker."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.checking.compare import token_difference
from judge.checking.excerpts import shown
from judge.checking.streams import Span
from judge.core import store
from judge.core.case_sets import Entry, Recipe
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.errors import InvalidInputError, ProblemError, UsageError
from judge.core.input import Input
from judge.core.program import Program
from judge.core.rng import Rng
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count, one_line
from judge.problems.generation.caching import Product
from judge.problems.generation.calls import GeneratorEntry
from judge.problems.generation.reference import Reference, proper_input
from judge.problems.generation.shaped import SetFormat
from judge.programs.problem_programs import ProblemObserver
from judge.sandbox.runner import Runner
from judge.schema import framing
from judge.schema.problem_module import HANG_SECONDS, ProblemModule, load_module
from judge.schema.reader import Case


class _TestFile(NamedTuple):
    text: str
    cases: list[Case]
    """Empty if they are not known."""
    literals: dict[int | None, Entry]
    """By the number of the case that each states an answer for; None stands for the whole file."""


def make_job(runner: Runner, rules: Rules, reference: Program, recipe: Recipe, file: str) -> Product:
    """Each input and its answer in turn, and each way in which the reference contradicts an `expected`."""
    inputs = list(_inputs(runner, rules, recipe, file))
    solver = Reference(runner, reference, rules)
    made, contradictions = [], list[str]()
    for each in inputs:
        try:
            answer = solver.answer(Input(each.text.encode()), len(each.cases))
            contradictions += _contradictions(solver, rules, each, answer, file)
        except ProblemError as error:
            first, newline, rest = str(error).partition("\n")
            raise ProblemError(
                f"{first}, on the cases at {file}:{recipe.entries[0].line}{newline}{rest}"
            ) from None
        made += [each.text.encode(), answer.read()]
    return made, contradictions


def program_inputs(
    runner: Runner, rules: Rules, entry: Entry, seeds: Sequence[int], in_one_process: bool = False
) -> Iterator[tuple[str, list[Case] | None]]:
    """Runs a generator program. Its seed replaces {seed} in its arguments, or else comes last."""
    assert entry.program
    generator = ProblemObserver(runner, entry.program, "generator", HANG_SECONDS)
    words = entry.args if any("{seed}" in word for word in entry.args) else (*entry.args, "{seed}")
    calls = [[word.replace("{seed}", str(seed)) for word in words] for seed in seeds]
    inputs = [Input(args=tuple(args)) for args in calls]
    runs = generator.observe_each(inputs) if in_one_process else map(generator.observe, inputs)
    for seed, seen in zip(seeds, runs, strict=True):
        if not seen.outcome.succeeded:
            raise generator.fault(generator.ending(seen))
        try:
            yield proper_input(rules, seen.output.read(), "")
        except InvalidInputError as error:
            raise ProblemError(
                f"{entry.program.path}: with the seed {seed}, the generator made an invalid input: {error}"
            ) from None


def _inputs(runner: Runner, rules: Rules, recipe: Recipe, file: str) -> Iterator[_TestFile]:
    module = load_module(rules.schema.source) if rules.schema.source else None
    narrowed = SetFormat(rules.schema, recipe.bounds, file)
    cases: list[tuple[Case, Entry, int]] = []
    for entry in recipe.entries:
        if entry.program:
            seeds = [Rng(entry.seed, index).randint(1, 2**31 - 1) for index in range(entry.count)]
            for text, parts in program_inputs(runner, rules, entry, seeds):
                narrowed.enforce(parts or (), entry)
                yield _TestFile(text, parts or [], {})
        elif entry.shapes:
            for index, case in enumerate(narrowed.cases(entry)):
                if case.preamble:  # It cannot share a file with a case that follows another preamble.
                    yield _TestFile(framing.join([case], rules.schema.framing), [case], {})
                else:
                    cases.append((case, entry, index))
        elif entry.input is None:
            call = GeneratorEntry(module, entry, file)
            cases += [(call.draw(entry.seed, index), entry, index) for index in range(entry.count)]
        elif isinstance(literal := _literal(module, rules, entry, file), Case):
            cases.append((literal, entry, 0))
        else:
            narrowed.enforce(literal.cases, entry)
            yield literal
    for case, entry, _ in cases:
        narrowed.enforce([] if entry.shapes else [case], entry)
    if recipe.mix:  # By a hash of each case, so that the others keep their order when one is added.
        cases.sort(key=lambda item: store.key_of(item[0].text, item[2]))
    entries = iter(entry for _, entry, _ in cases)
    for batch in framing.pack((case for case, _, _ in cases), rules.schema.framing):
        if len(batch) < rules.schema.framing.min_cases:
            least = count(rules.schema.framing.min_cases, "case")
            raise UsageError(
                f"{file}:{recipe.entries[0].line}: a file needs {least}, but one here gets {len(batch)}"
            )
        literals: dict[int | None, Entry] = {number: next(entries) for number in range(1, len(batch) + 1)}
        yield _TestFile(framing.join(batch, rules.schema.framing), batch, literals)


def _literal(module: ProblemModule | None, rules: Rules, entry: Entry, file: str) -> Case | _TestFile:
    """One case; or a whole file, as a statement's sample is."""
    assert entry.input is not None
    if module is None:
        return Case(entry.input.rstrip("\n") + "\n")
    try:
        if module.function("preamble"):
            raise InvalidInputError("with a preamble, an input is a whole file")
        return module.parse(entry.input)
    except InvalidInputError as as_case:
        try:
            whole = module.split(entry.input, rules.schema.framing)
        except InvalidInputError as as_file:
            error = as_file if (as_file.case or not as_case.line) and as_file.line > as_case.line else as_case
            raise UsageError(
                f"{file}:{entry.input_line + error.line - 1}: invalid input: {error.rule}"
            ) from None
    return _TestFile(framing.join(whole, rules.schema.framing), whole, {None: entry})


def _contradictions(
    solver: Reference, rules: Rules, made: _TestFile, answer: Spool, file: str
) -> Iterator[str]:
    stated = {number: entry for number, entry in made.literals.items() if entry.expected is not None}
    found = solver.sections(answer) if stated else None
    built_in = rules.checker.comparison
    rule = Comparison(ComparisonKind.TOKENS, built_in.absolute, built_in.relative, built_in.ignore_case)
    for number, entry in stated.items():
        wanted = Span.whole(Spool((entry.expected or "").encode()))
        if number is None or (len(made.cases) == 1 and not found):
            given = Span.whole(answer)
        elif found:
            given = found[1].parts(number - 1)[1]
            if header := found[0].strict.match(b"\n" + wanted.read()):
                wanted = wanted.after(header.end() - 1)
        else:  # Nothing marks where this case's answer is, so it is asked for alone.
            alone = framing.join([made.cases[number - 1]], rules.schema.framing)
            given = Span.whole(solver.answer(Input(alone.encode())))
        if not rules.checker.interactive and token_difference(wanted, given, rule, None) is not None:
            yield (
                f"{file}:{entry.line}: the case expects '{one_line(shown(wanted))}', "
                f"but the reference answers '{one_line(shown(given))}'"
            )
