"""An input validator under the ICPC protocol: strict about layout, as the format expects."""

import sys

from judge.core.errors import InvalidInputError
from judge.problems.export.carried.common import framing_of, load_module, load_settings
from judge.schema import framing


def main() -> int:
    settings = load_settings()
    layout = framing_of(settings)
    module = load_module(settings["module"])
    text = sys.stdin.buffer.read().decode("utf-8", "replace")
    try:
        cases = framing.split(text, layout, module["read"], module.get("preamble"))
        fault = framing.layout_fault(text, framing.join(cases, layout))
    except InvalidInputError as error:
        fault = error
    if fault:
        print(fault, file=sys.stderr)
    return 43 if fault else 42
