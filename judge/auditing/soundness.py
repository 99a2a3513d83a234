"""Whether the problem's own parts behave: its generators, its reader and its brute force."""

import re
from collections.abc import Iterator

from judge.errors import InvalidInputError
from judge.formats.problem_module import load_module, reading_module
from judge.generation.calls import Call
from judge.generation.recipes import program_inputs
from judge.generation.reference import proper_input
from judge.model.case_sets import Entry
from judge.model.problem import File, Problem
from judge.model.program import Program
from judge.model.progress import OnProgress
from judge.model.results.audit import Check
from judge.model.rules import Rules
from judge.model.verdict import Verdict
from judge.sandbox.runner import Runner
from judge.spool import Spool
from judge.stressing.investigation import investigate_job
from judge.stressing.plan import Plan, Witnesses
from judge.stressing.search import Search
from judge.text import count, one_line
from judge.workers.executor import Executor, in_order

_SEEDS = 12


def variety_job(runner: Runner, rules: Rules, file: str, entry: Entry) -> tuple[bool, bool]:
    """Whether a seed gives the same input again, and whether another seed gives another."""

    def made(seed: int) -> str:
        if entry.program:
            return next(program_inputs(runner, rules, entry, [seed]))[0]
        return (
            Call(load_module(rules.format.source) if rules.format.source else None, entry, file)
            .draw("audit", seed)
            .text
        )

    first = made(1)
    return all(made(1) == first for _ in range(3 if len(first) < 1000 else 1)), any(
        made(seed) != first for seed in range(2, _SEEDS)
    )


def generators_check(executor: Executor, plan: Plan) -> Check:
    if not plan.sources:
        return Check("generators", "skip", "no case set calls a generator")
    faults, constant, varied = [], {}, set()
    results = in_order(executor, variety_job, ((plan.rules, *source) for source in plan.sources))
    for (file, entry), (repeats, varies) in zip(plan.sources, results, strict=True):
        name = entry.program.name if entry.program else entry.generator
        if not repeats:
            faults.append(
                f"{file}:{entry.line}: {name} gives different cases for the same seed; "
                "it must draw only on its seed"
            )
        elif varies:
            varied.add(name)
        elif entry.count > 1:
            faults.append(
                f"{file}:{entry.line}: {name} ignores its seed, so its {entry.count} cases are all the same"
            )
        else:
            constant[name] = f"{file}:{entry.line}: {name} ignores its seed"
    doubts = [line for name, line in constant.items() if name not in varied]
    status = "fail" if faults else "warn" if doubts else "pass"
    summary = (
        f"{len(plan.sources) - len(faults) - len(doubts)} of {count(len(plan.sources), 'call')} repeat, "
        "and depend on their seed"
    )
    return Check("generators", status, summary, (*faults, *doubts))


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
    author = reading_module(rules.format.source)
    if author is None:
        return Check("reader", "skip", "the problem has no `read`")
    text, _ = proper_input(rules, Spool.of_file(file.path).read(), file.path)
    damaged, accepted = dict(_damaged(text)), []
    for what, edited in damaged.items():
        try:
            author.split(edited, rules.format.framing)
        except InvalidInputError:
            continue
        accepted.append(f"it accepts {what}")
    summary = f"it rejects {len(damaged) - len(accepted)} of {count(len(damaged), 'damaged input')}"
    return Check("reader", "fail" if accepted else "pass", summary, tuple(accepted[:10]))


def brute_force_check(
    executor: Executor, problem: Problem, plan: Plan, brute: Program | None, progress: OnProgress
) -> Check:
    name = "reference and brute force"
    if brute is None or not plan.sources:
        return Check(
            name, "skip", f"that needs generators, and a brute force such as reference/{problem.id}/brute.py"
        )
    search = Search(executor, plan, [brute], progress, small_only=True)
    search.run(None, 8 * plan.round_size)
    miss = search.misses.get(0)
    if miss is None:
        return Check(name, "pass", f"they agree on {count(search.cases, 'random small case')}")
    if miss.result.verdict is Verdict.TLE:
        return Check(
            name,
            "warn",
            f"the brute force was too slow after {count(search.cases, 'case')}, on which they agree",
        )
    example = executor.submit(investigate_job, plan, brute, miss, Witnesses(), 10.0).result()
    assert example
    said = (
        f"the reference says '{one_line(example.expected)}'; "
        f"the brute force, '{one_line(example.got)}' ({example.verdict})"
    )
    return Check(name, "fail", "they disagree", (f"on the input '{one_line(example.input, 200)}'", said))
