"""An output validator under the ICPC protocol, which decides exactly as the problem's checker does."""

import sys
from pathlib import Path

from judge.checking.built_in import check
from judge.checking.function import check_by_function
from judge.checking.headerless import InputCases
from judge.core.comparison import Comparison, ComparisonKind
from judge.core.spool import Spool
from judge.core.verdict import Verdict
from judge.problems.export.carried.common import framing_of, load_module, load_settings
from judge.schema import framing


def main() -> int:
    input_path, answer_path, feedback = sys.argv[1:4]
    settings = load_settings()
    layout = framing_of(settings)
    answer, output = Spool.of_file(answer_path), Spool(sys.stdin.buffer.read())
    if settings["checker"]:
        source = Path(input_path).read_text(encoding="utf-8")
        module = load_module(settings["module"])
        cases = (
            framing.split(source, layout, module["read"], module.get("preamble")) if "read" in module else []
        )
        values, texts = (
            [case.text if case.value is None else case.value for case in cases],
            InputCases([case.text for case in cases]),
        )
        finding = check_by_function(
            load_module(settings["checker"])["check"],
            source,
            values,
            answer,
            output,
            settings["header"],
            texts,
        )
    else:
        comparison = settings["comparison"] | {"kind": ComparisonKind(settings["comparison"]["kind"])}
        comparison |= {key: tuple(value) for key, value in comparison.items() if isinstance(value, list)}
        finding = check(answer, output, Comparison(**comparison), settings["header"])
    if finding.verdict is Verdict.AC:
        return 42
    first = finding.failures[0]
    Path(feedback, "judgemessage.txt").write_text(
        first.message or f"expected {first.expected}, got {first.got}", encoding="utf-8"
    )
    if finding.verdict is Verdict.PE:
        Path(feedback, "presentation_error.txt").write_text("yes")
    return 43
