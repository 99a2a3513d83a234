"""How quickly a search's inputs are made, and how few of them it takes to show a bug."""

import contextlib
import io
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.bugs.catalogue import Bug, load_bugs
from benchmarks.harness import Bench, Row
from judge import Rng
from judge.core.program import ModuleSource
from judge.core.schema import Field, Formula, Framing, FramingStyle, Repeat, Schema, Variants
from judge.schema import framing
from judge.schema.parts.editing import between
from judge.schema.problem_module import ProblemModule, load_schema
from judge.schema.sampling.strategy import CaseRequest

_MOST, _SEEDS, _MOST_INPUTS = 200_000, 5, 2000
_SIZES = (1, 2, 3, 4, 5, 6, 8, 10)
_ARRAY = 'r.array("a", r.integer("n", 1, 200000), 1, 10**9)'
_READS = {
    "200,000 tagged queries, from a `read`": """n, q = r.ints(n=(1, 200000), q=(1, 200000))
    r.array("x", n, 1, 10**9)
    for _ in r.repeat("query", q):
        if r.choice("type", [1, 2]) == 1:
            r.ints(k=(1, n), u=(1, 10**9))
        else:
            r.integer("b", r.integer("a", 1, n, newline=False), n)""",
    "an array of 200,000": _ARRAY,
    "a weighted tree of 200,000": 'r.tree("edges", r.integer("n", 1, 200000), weight=(1, 10**9))',
    "a weighted graph of 200,000 edges": """n, m = r.ints(n=(2, 100000), m=(1, 200000))
    r.graph("edges", n, m, connected=True, weight=(1, 10**9))""",
    "a grid of 1,000 by 1,000": 'r.grid("g", *r.ints(n=(1, 1000), m=(1, 1000)), ".#")',
    "200,000 words": 'for _ in r.repeat("row", r.integer("n", 1, 200000)): r.word("s", (1, 10))',
    "10,000 cases under a sum of 200,000": """n = r.integer("n", 1, 200000)
    r.total("n", n, 200000)
    r.array("a", n, 1, 10**9)""",
}
_Make = Callable[[Framing, Rng, CaseRequest], str]


def _loaded(schema: Schema) -> ProblemModule:
    module = load_schema(schema)
    assert module
    return module


def _written(source: str) -> ProblemModule:
    return _loaded(Schema(source=ModuleSource("benchmark", "read.py", (("read.py", source.encode()),))))


def _queries() -> ProblemModule:
    def number(name: str, low: int | str, high: int | str, ends_line: bool = False) -> Field:
        return Field(name, "integer", bounds=between(low, high), ends_line=ends_line)

    bodies = (
        (number("k", 1, "n"), number("u", 1, 10**9, True)),
        (number("a", 1, "n"), number("b", "a", "n", True)),
    )
    parts = (
        *(number("n", 1, _MOST), number("q", 1, _MOST, True)),
        Field("x", "array", (Formula("n"),), between(1, 10**9)),
        Repeat("query", (Variants("type", ("1", "2"), bodies),), Formula("q")),
    )
    return _loaded(Schema(parts=parts))


def _ways(module: ProblemModule) -> tuple[_Make, _Make]:
    """A search's sampler, and the generator that case sets use."""
    return (
        lambda layout, rng, request: module.sample(layout, rng, request).text,
        lambda layout, rng, request: framing.join(module.generate(layout, rng, request), layout),
    )


def _cpu_seconds(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return time.process_time() - started


def speed(_: Bench) -> Iterator[Row]:
    modules = {"200,000 tagged queries, from a statement's schema": _queries}
    modules |= {work: partial(_written, f"def read(r):\n    {body}\n") for work, body in _READS.items()}
    for work, load in modules.items():
        module = load()
        cases = 10_000 if module.outline().has_totals else 1
        layout, request = Framing(FramingStyle.COUNT, 1, cases), CaseRequest(cases=cases)
        quick, recorded = _ways(module)
        ours = statistics.median(_cpu_seconds(partial(quick, layout, Rng(x), request)) for x in range(_SEEDS))
        ratio = _cpu_seconds(partial(recorded, layout, Rng(0), request)) / ours
        beside = f"; {ratio:.1f} times as quick as for a case set" if cases == 1 else ""
        yield Row(f"Making {work}", f"{ours:.2f} s{beside}", "1 s", ours <= 1)
    with _written(f"def read(r):\n    {_ARRAY}\n").sampling() as sampler:
        rng, request = Rng(0), CaseRequest(8)
        seconds = _cpu_seconds(lambda: [sampler.file(Framing(), rng, request) for _ in range(10_000)])
    yield Row("Making an array of at most 9", f"{10_000 / seconds:,.0f} a second")


def _answerer(source: str) -> Callable[[str], list[str] | None]:
    """Runs one of the benchmark's own programs in this process."""
    code = compile(source, "program", "exec")

    def answer(text: str) -> list[str] | None:
        stdin, sys.stdin = sys.stdin, io.TextIOWrapper(io.BytesIO(text.encode()))
        try:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(code, {"__name__": "__main__"})
        except (Exception, SystemExit):
            return None
        finally:
            sys.stdin = stdin
        return output.getvalue().split()

    return answer


def _inputs_needed(bug: Bug, make: _Make, seed: int) -> int:
    right, wrong = (_answerer(bug.files[name]) for name in ("right.py", "wrong.py"))
    rng, layout = Rng(seed), bug.syntax().framing
    texts = (make(layout, rng, CaseRequest(rng.choice(_SIZES))) for _ in range(_MOST_INPUTS))
    return next((count for count, text in enumerate(texts, 1) if right(text) != wrong(text)), _MOST_INPUTS)


def variety(_: Bench) -> Iterator[Row]:
    needed: tuple[list[float], list[float]] = [], []
    for bug in load_bugs():
        for counts, make in zip(needed, _ways(_written(bug.files["read.py"])), strict=True):
            counts.append(statistics.mean(_inputs_needed(bug, make, seed) for seed in range(2 * _SEEDS)))
        print(bug.name, *(each[-1] for each in needed), file=sys.stderr)
    for counts, who in zip(needed, ("a search's", "a case set's"), strict=True):
        measured = f"{statistics.geometric_mean(counts):.1f} on average, {max(counts):.0f} for the rarest"
        yield Row(f"Small inputs in {who} styles until each of {len(counts)} bugs shows", measured)
