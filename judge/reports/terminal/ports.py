"""How ports agree, as text."""

from collections.abc import Iterator

from judge.core.results.grade import GradeResult
from judge.core.text import count, one_line
from judge.reports.port_classes import MASKED, class_cell, class_names, difference_briefly, given_briefly
from judge.reports.terminal.layout import table


def _class_lines(result: GradeResult) -> Iterator[str]:
    ports = [port for port in result.ports if len(port.classes) > 1]
    if not ports:
        return
    yield ""
    yield from table(
        [["cases that agree", *class_names(ports)]]
        + [[one_line(port.name, 200), *map(class_cell, port.classes)] for port in ports]
    )
    if any(each.is_masked for port in ports for each in port.classes):
        yield MASKED
    for port in ports:
        for each in port.classes:
            if example := each.difference:
                where = f"{one_line(port.name, 200)}, {each.name}"
                yield f"{where}: on {given_briefly(example)}: {difference_briefly(example)}"
                yield from [f"  usual cause: {each.cause}"] if each.cause else []
    if any(each.difference and each.difference.step_beyond for port in ports for each in port.classes):
        yield "If such values cannot occur, say so with --bounds, by the names that `judge infer` prints."


def port_lines(result: GradeResult) -> Iterator[str]:
    if not result.ports:
        return
    rows = [["port", "agrees", "fresh cases", "time", "memory"]]
    for port in result.ports:
        ratios = ("" if ratio is None else f"{ratio:.2f}x" for ratio in (port.time_ratio, port.memory_ratio))
        agreement = "yes" if port.cases_tried else "on the tests only"
        cells = (agreement if port.agrees else "NO", f"{port.cases_tried:,}" if port.cases_tried else "none")
        rows.append([one_line(port.name, 200), *cells, *ratios])
    yield ""
    yield from table(rows)
    if agreeing := next((port for port in result.ports if port.agrees and port.input_range), None):
        inputs = count(agreeing.distinct_inputs, "distinct input")
        yield f"Agreement is on {inputs} of {agreeing.input_range}."
    yield from _class_lines(result)
    if result.seed is not None:
        yield f"Time and memory are relative to the reference. Seed {result.seed}."
    if result.reference_suspect:
        yield "The ports all agree with each other against the reference: the reference is suspect."
