"""Whether the problem's own parts behave: its generators, its reader and its brute force."""

import re
from collections.abc import Iterator

from judge.core.case_sets import Entry
from judge.core.errors import InvalidInputError
from judge.core.input import File
from judge.core.problem import Problem
from judge.core.progress import OnProgress
from judge.core.results.audit import Check, CheckStatus
from judge.core.rules import Rules
from judge.core.spool import Spool
from judge.core.text import count, one_line
from judge.core.verdict import Verdict
from judge.problems.generation.calls import GeneratorEntry
from judge.problems.generation.recipes import program_inputs
from judge.problems.generation.reference import proper_input
from judge.problems.solutions import program_of
from judge.sandbox.runner import Runner
from judge.schema.problem_module import load_module, load_schema
from judge.search.counterexamples import CounterexampleMaker
from judge.search.loop import SearchLoop
from judge.search.plan import Plan
from judge.workers.executor import Executor, in_order

_SEEDS = 12


def variety_job(runner: Runner, rules: Rules, file: str, entry: Entry) -> tuple[bool, bool]:
    """Whether a seed gives the same input again, and whether another seed gives another."""

    def made(seed: int) -> str:
        if entry.program:
            return next(program_inputs(runner, rules, entry, [seed]))[0]
        module = load_module(rules.schema.source) if rules.schema.source else None
        return GeneratorEntry(module, entry, file).draw("audit", seed).text

    first = made(1)
    repeats = all(made(1) == first for _ in range(3 if len(first) < 1000 else 1))
    return repeats, any(made(seed) != first for seed in range(2, _SEEDS))


def generators_check(executor: Executor, plan: Plan) -> Check:
    entries = [each for source in plan.generators for each in source.entries]
    if not entries:
        return Check("generators", CheckStatus.SKIP, "the problem has no generator code")
    faults, constant, varied = [], {}, set()
    results = in_order(executor, variety_job, ((plan.rules, *each) for each in entries))
    for (file, entry), (repeats, varies) in zip(entries, results, strict=True):
        name = entry.program.name if entry.program else entry.generator
        call = f"{file}:{entry.line}: {name}"
        if not repeats:
            faults.append(f"{call} gives different cases for the same seed; it must draw only on its seed")
        elif varies:
            varied.add(name)
        elif entry.count > 1:
            faults.append(f"{call} ignores its seed, so its {entry.count} cases are all the same")
        else:
            constant[name] = f"{call} ignores its seed"
    doubts = [line for name, line in constant.items() if name not in varied]
    sound = len(entries) - len(faults) - len(doubts)
    summary = f"{sound} of {count(len(entries), 'call')} repeat, and depend on their seed"
    return Check.of("generators", summary, faults, doubts)


def _damaged(text: str) -> Iterator[tuple[str, str]]:
    lines = text.splitlines()
    yield "an empty input", ""
    yield "a line of junk at the end", text + "@junk@ @junk@\n"
    for index in dict.fromkeys([*range(min(len(lines), 6)), len(lines) - 1]):
        line = lines[index]
        edits = {"a stray token": line + " @", "a stray character": "\x7f" + line[1:]}
        for place, number in enumerate(list(re.finditer(r"(?<!\S)-?[0-9]+(?!\S)", line))[:5], 1):
            for what, value in (
                ("a huge", "9" * 400),
                ("a hugely negative", "-" + "9" * 400),
                ("a garbled", number[0] + "@"),
            ):
                edits[f"{what} number {place}"] = line[: number.start()] + value + line[number.end() :]
        for what, edited in edits.items():
            yield f"{what} on line {index + 1}", "\n".join([*lines[:index], edited, *lines[index + 1 :], ""])


def reader_job(runner: Runner, rules: Rules, file: File) -> Check:
    module = load_schema(rules.schema)
    if module is None:
        return Check("reader", CheckStatus.SKIP, "the problem has no `read`")
    text, _ = proper_input(rules, Spool.of_file(file.path).read(), file.path)
    damaged, accepted = dict(_damaged(text)), []
    for what, edited in damaged.items():
        try:
            module.split(edited, rules.schema.framing)
        except InvalidInputError:
            continue
        accepted.append(f"it accepts {what}")
    summary = f"it rejects {len(damaged) - len(accepted)} of {count(len(damaged), 'damaged input')}"
    return Check.of("reader", summary, accepted[:10])


def brute_force_check(
    executor: Executor, problem: Problem, maker: CounterexampleMaker, progress: OnProgress
) -> Check:
    name, plan = "reference and brute force", maker.plan
    if problem.brute_force is None or not plan.sources:
        example = f"reference/{problem.id}/brute.py"
        reason = f"that needs a `read` or generators, and a brute force such as {example}"
        return Check(name, CheckStatus.SKIP, reason)
    brute = program_of(problem, problem.brute_force)
    corpus = SearchLoop(executor, plan, [brute], progress, small_only=True).run(cases=8 * plan.round_size)
    miss, compared = corpus.misses.get(0), corpus.totals.compared
    if miss is None:
        summary = f"they agree on {count(compared, 'random small case')}"
        return Check.of(
            name, summary, () if compared else ["nothing was compared"], list(corpus.totals.gaps())
        )
    if miss.result.verdict is Verdict.TLE:
        summary = f"the brute force was too slow after {count(compared, 'case')}, on which they agree"
        return Check(name, CheckStatus.WARN, summary)
    found = maker.make(brute, miss)
    said = f"the reference says '{one_line(found.expected)}'; the brute force, '{one_line(found.got)}'"
    where = f"on the input '{one_line(found.input, 200)}'"
    return Check.of(name, "they disagree", (where, f"{said} ({found.verdict})"))
