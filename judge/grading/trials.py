"""Tests a suspicion: changes that one thing in the program or its input, and runs the failed test again."""

import functools
import re
from collections.abc import Callable
from dataclasses import replace

from judge.core.errors import JudgeError
from judge.core.input import Input, spool_of
from judge.core.program import BuildWarning, Family, Program, WarningKind
from judge.core.results.cause import Cause, CauseKind
from judge.core.spool import Spool
from judge.core.text import decode
from judge.grading.slips import quoted
from judge.programs import parsing
from judge.programs.observer import Observation, Observer

_MENDED_BY_LENIENCE = {
    WarningKind.PYTHON_2: CauseKind.PYTHON_2,
    WarningKind.VOID_MAIN: CauseKind.VOID_MAIN,
    WarningKind.MISSING_RETURN: CauseKind.MISSING_RETURN,
    WarningKind.WINDOWS_FORMAT: CauseKind.OTHER_DIALECT,
    WarningKind.MIXED_STREAMS: CauseKind.WARNING,
    WarningKind.LOST_INCREMENT: CauseKind.WARNING,
}
_SMALL_INPUT = 2000
_SEES_LINE_BREAKS = re.compile(r"getc|fgetc|gets|getline|%c|\.get\(|stdin|System\.in\.read")
_OWN_POSITION = re.compile(rb"/dev/|/proc/|mmap|pread|rewind|seek")
"""Ways to read the input that do not show how far it was read."""
_MISMATCH = re.compile(r"format .%(\w+). expects argument of type .*? has type .([\w ]+?)( ?\*)?[’']")
_CONVERSIONS = {"int": "d", "long int": "ld", "long long int": "lld", "float": "f", "double": "lf"}
_NEW_SCANNER = re.compile(r"new\s+(?:java\.util\.)?Scanner\s*\(\s*System\.in\s*\)")
_ONE_SCANNER = "\nclass OneScanner { static java.util.Scanner in = new java.util.Scanner(System.in); }\n"


class Trials:
    def __init__(
        self, runs: Observer, given: Input, run: Observation, passes: Callable[[Spool], bool]
    ) -> None:
        self._runs, self._given, self._run, self._passes = runs, given, run, passes
        self._program = runs.program

    def of_warnings(self) -> Cause | None:
        """A warning is the cause only if the run shows it, or if the test passes once it is mended."""
        warnings = self._runs.build.warnings
        for each in warnings:
            if each.kind is WarningKind.FOLDER_SEARCH and not self._run.outcome.input_read:
                return Cause(CauseKind.OPENS_FILE, str(each))
            if each.kind is WarningKind.PYTHON_2 and self._is_in_traceback(each):
                return Cause(CauseKind.PYTHON_2, str(each), advice="--lenient runs it as Python 2")
        if self._run.dialogue:
            return None
        habits = [each for each in warnings if each.kind in _MENDED_BY_LENIENCE]
        if habits and not self._runs.rules.lenient and self._is_right(self._leniently()):
            words = "; ".join(map(str, habits[:3]))
            return Cause(_MENDED_BY_LENIENCE[habits[0].kind], words, advice="--lenient accepts it")
        return self._wrong_format([each for each in warnings if each.kind is WarningKind.FORMAT])

    def never_called(self) -> Cause | None:
        """For a Python program that prints nothing."""
        if self._program.language.family is not Family.PYTHON or self._run.outcome.input_read:
            return None
        source = self._source()
        idle = [
            found
            for found in re.finditer(r"(?m)^def (\w+)\(\s*\)", source)
            if found[1] == "main" or len(re.findall(rf"\b{found[1]}\b", source)) == 1
        ]
        found = next((each for each in idle if each[1] == "main"), idle[-1] if idle else None)
        run = found and self._with_source(f"{source}\n{found[1]}()\n")
        if not (found and run and run.output.size):
            return None
        words = f"`{found[1]}` is defined but never called; end the file with `{found[1]}()`"
        return Cause(CauseKind.NEVER_CALLED, f"{self._place(source, found.start())}: {words}")

    def second_scanner(self) -> Cause | None:
        """For a Java program that ran out of input."""
        source = self._source() if self._program.language.family is Family.JAVA else ""
        made = list(_NEW_SCANNER.finditer(source))
        if not made:
            return None
        shared = _NEW_SCANNER.sub("OneScanner.in", source)
        for name in re.findall(r"(\w+)\s*=\s*OneScanner\.in", shared):
            shared = shared.replace(f"{name}.close()", "")
        run = self._with_source(shared + _ONE_SCANNER)
        if run is None or run.verdict:
            return None
        words = (
            "a second `Scanner` is made on `System.in`, but the first has already taken the input; "
            "make one `Scanner`, and use it everywhere"
        )
        return Cause(CauseKind.SECOND_SCANNER, f"{self._place(source, made[-1].start())}: {words}")

    def of_last_newline(self) -> Cause | None:
        """Whether the test passes once its last line break is added, or taken away."""
        stdin, has_one = self._small_input, self._small_input.endswith(b"\n")
        is_suspect = not has_one if self._run.verdict else _SEES_LINE_BREAKS.search(self._source())
        if not (is_suspect and stdin and self._run.outcome.input_read):
            return None
        if not self._is_right(self._on(stdin.rstrip(b"\r\n") if has_one else stdin + b"\n")):
            return None
        if not self._run.verdict and self._is_right(self._on(stdin)):  # It is right by chance.
            return None
        if has_one:
            words = "the program takes the input's last line break for data, and is right without it"
            return Cause(CauseKind.LAST_NEWLINE, words)
        words = "this input has no line break at its end, and the program needs one; test for EOF too"
        return Cause(CauseKind.LAST_NEWLINE, words, advice="--lenient adds one")

    def of_unread_input(self) -> Cause | None:
        """C and C++ hand back what they have read ahead as they end. Elsewhere little is ever left."""
        stdin, position = self._small_input, self._run.outcome.input_read
        if self._runs.rules.input_file or any(_OWN_POSITION.search(data) for _, data in self._program.files):
            return None
        taken, left = (decode(part).strip() for part in (stdin[:position], stdin[position:]))
        if len(left) <= len(taken):  # A right program may well leave the last few values unread.
            return None
        if not taken and self._run.output.size and "=" not in self._source():
            return None  # Whoever prints a bare constant knows this already.
        words = f"stops reading after {quoted(taken[-20:])}, and leaves {quoted(left)} unread"
        return Cause(CauseKind.UNREAD_INPUT, f"the program {words if taken else 'reads none of its input'}")

    def of_joined_texts(self, answer: bytes) -> Cause | None:
        """In some languages `+` joins what was read, unless it is made a number first."""
        values = self._small_input.split()
        joined = b"".join(values)
        if len(values) < 2 or self._run.output.read(0, _SMALL_INPUT).split() != [joined]:
            return None
        if not re.fullmatch(rb"[-0-9.]+", joined) or joined in b"".join(answer.split()):
            return None
        other = re.sub(rb"\S+", rb"\g<0>7", self._small_input)
        is_loose = self._program.language.id in ("python", "pypy", "javascript", "ruby")
        if not is_loose or self._on(other).output.read().strip() != b"".join(other.split()):
            return None
        words = "the output is the input's numbers joined as text; convert them to numbers before you add"
        return Cause(CauseKind.ECHO, words)

    def opening(self) -> bytes:
        """What the program prints before it first reads."""
        reads = self._runs.observe(self._given, cut_off=self._runs.seconds, paced=True).outcome.reads
        printed = max((each.printed for each in reads if not each.consumed), default=0)
        return self._run.output.read(0, printed).strip()

    @functools.cached_property
    def _small_input(self) -> bytes:
        """Nothing if it is large, or if the program does not read it by itself."""
        is_own = not (self._run.dialogue or self._runs.rules.function or self._runs.rules.drivers)
        return self._given.read() if is_own and spool_of(self._given.stdin).size <= _SMALL_INPUT else b""

    def _on(self, stdin: bytes) -> Observation:
        """A run that was too slow is not waited for as long again."""
        seconds = self._runs.seconds / (4 if self._run.outcome.stopped else 1)
        return self._runs.observe(replace(self._given, stdin=stdin), cut_off=seconds)

    def _wrong_format(self, warnings: list[BuildWarning]) -> Cause | None:
        lines, mended = self._source().split("\n") if warnings else [], []
        for each in warnings:
            found = _MISMATCH.search(each.text)
            is_here = each.file == self._program.in_own_words(self._program.main) and each.line <= len(lines)
            if found and found[2] in _CONVERSIONS and is_here:
                wrong, right = rf"(%[-+ #0-9.]*){found[1]}", rf"\g<1>{_CONVERSIONS[found[2]]}"
                lines[each.line - 1] = re.sub(wrong, right, lines[each.line - 1], count=1)
                mended.append(each)
        if mended and self._is_right(self._with_source("\n".join(lines))):
            return Cause(CauseKind.WRONG_FORMAT, str(mended[0]))
        return None

    def _is_in_traceback(self, warning: BuildWarning) -> bool:
        name = re.search(r"`([\w.]+)", warning.text)
        last = self._run.outcome.stderr.strip().rpartition(b"\n")[2]
        return bool(name and f"'{name[1].rpartition('.')[2]}'".encode() in last)

    def _is_right(self, run: Observation | None) -> bool:
        return run is not None and not run.verdict and self._passes(run.output)

    def _source(self) -> str:
        return self._program.text_of(self._program.main) if self._program.sources else ""

    def _place(self, source: str, position: int) -> str:
        return f"{self._program.in_own_words(self._program.main)}:{parsing.line_at(source, position)}"

    def _with_source(self, source: str) -> Observation | None:
        files = {**dict(self._program.files), self._program.main: source.encode()}
        variant: Program = replace(self._program, files=tuple(files.items()))
        return self._observed(lambda: Observer(self._runs.runner, self._runs.rules, variant))

    def _leniently(self) -> Observation | None:
        def mended() -> Observer | None:
            lenient = Observer(self._runs.runner, replace(self._runs.rules, lenient=True), self._program)
            return next(
                (each for each in lenient.second_chances(self._given) if each.build.accommodations), None
            )

        return self._observed(mended)

    def _observed(self, make: Callable[[], Observer | None]) -> Observation | None:
        try:
            other = make()
            return (
                other.observe(self._given, cut_off=other.seconds)
                if other and not other.build.failure
                else None
            )
        except JudgeError:  # The verdict stands without its cause.
            return None
