"""The files that hold a test in a plain folder."""

import shlex

from judge.core.effects import NO_EFFECTS, Effects
from judge.core.input import Content, Input, spool_of


def files_of_test(given: Input, answer: Content | None, effects: Effects = NO_EFFECTS) -> dict[str, bytes]:
    """By what follows the test's name: `.in`, `.ans`, `.args`, `.files/NAME`, `.exit` and `.writes/NAME`."""
    parts: dict[str, Content] = {".in": given.stdin}
    if answer is not None and not effects.is_output_free:
        parts[".ans"] = answer
    if given.args:
        parts[".args"] = f"{shlex.join(given.args)}\n".encode(errors="surrogateescape")
    if effects.exit_code or effects.is_output_free:
        parts[".exit"] = b"%d\n" % effects.exit_code
    for name, content in given.files:
        parts[f".files/{name}.gitkeep" if name.endswith("/") else f".files/{name}"] = content
    parts |= {f".writes/{name}": content for name, content in effects.files}
    return {ending: spool_of(content).read() for ending, content in parts.items()}
