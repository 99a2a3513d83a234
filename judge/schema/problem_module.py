"""Runs a problem's Python module inside a worker. Its crashes and hangs are the problem's fault."""

import contextlib
import functools
import importlib
import inspect
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from judge.core import store
from judge.core.errors import InvalidInputError, JudgeError, ProblemError
from judge.core.program import ModuleSource
from judge.core.rng import Rng
from judge.core.schema import UNSTATED_MAX_CASES, Framing, FramingStyle, Part, Schema
from judge.schema import framing
from judge.schema.reader import Case, narrowed
from judge.schema.reading.recorder import Narrowing

if TYPE_CHECKING:
    from judge.schema.drawing.picture import Picture
    from judge.schema.sampling.generator import CaseRequest, Generator, Outline
    from judge.schema.varying.sampler import FileText, Sampler

HANG_SECONDS = 15
"""CPU time for one call; a call that sleeps gets twice as long."""


class TooSlowError(ProblemError):
    """A function of the module did not finish in time."""


class _Hang(BaseException):
    pass


def _interrupt(*_: object) -> None:
    raise _Hang


class ProblemModule:
    def __init__(self, code: ModuleSource, key: str) -> None:
        self.code = code
        self.root = store.cache_folder("modules") / key
        signal.signal(signal.SIGALRM, _interrupt)
        signal.signal(signal.SIGVTALRM, _interrupt)
        self._module = ModuleType("problem")
        self._parts: tuple[tuple[Part, ...], tuple[Part, ...]] | None = None
        """Those of a case and of the preamble, if the schema is data."""
        self._guarded_since = 0.0
        self._seconds: float = HANG_SECONDS

    def load(self) -> None:
        store.mark_used(self.root)
        for name, content in self.code.files:
            path = self.root / name
            if not path.is_file() or path.read_bytes() != content:
                store.write_atomically(path, content)
        path = self.root / self.code.module
        # Its folder comes last, so that generators/random.py does not hide the standard library's.
        sys.path[:] = [str(self.root), *sys.path, str(path.parent)]
        importlib.invalidate_caches()
        self._module.__file__ = str(path)
        sys.modules["problem"] = self._module
        with self.guard("loading the module"):
            exec(compile(path.read_bytes(), path, "exec"), vars(self._module))

    def unload(self) -> None:
        root = str(self.root)
        for name, module in list(sys.modules.items()):
            if name.partition(".")[0] in ("reference", "generators") or root in str(
                vars(module).get("__file__")
            ):
                del sys.modules[name]
        sys.path[:] = [entry for entry in sys.path if not entry.startswith(root)]

    def function(self, name: str) -> Callable[..., Any] | None:
        found = vars(self._module).get(name)
        return found if callable(found) else None

    def generators(self) -> dict[str, Callable[..., Any]]:
        """The public functions whose first parameter is `rng`."""
        functions = {name: each for name, each in vars(self._module).items() if inspect.isfunction(each)}
        return {
            name: function
            for name, function in functions.items()
            if name[0] != "_" and inspect.unwrap(function).__code__.co_varnames[:1] == ("rng",)
        }

    def renew_guard(self) -> None:
        """Lets one guard serve many calls. Setting the timers costs more than a small call does."""
        if time.monotonic() > self._guarded_since + 0.1:
            self._set_timers()

    def _set_timers(self) -> None:
        self._guarded_since = time.monotonic()
        signal.setitimer(signal.ITIMER_VIRTUAL, self._seconds)
        signal.setitimer(signal.ITIMER_REAL, 2 * HANG_SECONDS)
        # A loop inside C code never sees a Python handler, so this one ends the worker.
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS + 5)

    @contextlib.contextmanager
    def guard(self, doing: str, seconds: float | None = None) -> Iterator[None]:
        self._seconds = seconds or HANG_SECONDS
        self._set_timers()
        try:
            yield
        except JudgeError:
            raise
        except _Hang as error:
            raise TooSlowError(
                f"{self._place(error)}: {doing} did not finish within {self._seconds:g} s"
            ) from None
        except (Exception, SystemExit) as error:
            cause = error.msg if isinstance(error, SyntaxError) else error
            raise ProblemError(
                f"{self._place(error)}: {doing} failed: {type(error).__name__}: {cause}"
            ) from None
        finally:
            for timer in (signal.ITIMER_VIRTUAL, signal.ITIMER_REAL, signal.ITIMER_PROF):
                signal.setitimer(timer, 0)

    def _place(self, error: BaseException) -> str:
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        for file, line in reversed(places):
            if Path(file).is_relative_to(self.root):
                return f"{self.code.root}/{Path(file).relative_to(self.root)}:{line}"
        return self.code.path

    def syntax(
        self, layout: Framing, bounds: Narrowing | None = None, rules: tuple[str, ...] = ()
    ) -> framing.Syntax:
        read, preamble = self.function("read"), self.function("preamble")
        if read is None:
            raise InvalidInputError(f"{self.code.path} has no `read` function")
        return framing.Syntax(
            layout, narrowed(read, bounds, rules), preamble and narrowed(preamble, bounds, rules)
        )

    def parse(self, text: str, bounds: Narrowing | None = None) -> Case:
        """One case. Without a `read`, it is taken as it is."""
        read = self.function("read")
        if read is None:
            return Case(text if text.endswith("\n") else text + "\n")
        if self.function("preamble"):
            raise ProblemError(
                f"{self.code.path}: with a `preamble`, inputs are made and read as whole files"
            )
        with self.guard("`read`"):
            return framing.parse_case(text, narrowed(read, bounds))

    def split(
        self, text: str, layout: Framing, bounds: Narrowing | None = None, rules: tuple[str, ...] = ()
    ) -> list[Case]:
        with self.guard("`read`"):
            return framing.split(text, *self.syntax(layout, bounds, rules))

    def fitting_framings(self, inputs: Sequence[str]) -> list[Framing]:
        """For a `read` that states none: those that read every input, the likeliest first."""
        several = [Framing(style, 1, UNSTATED_MAX_CASES) for style in (FramingStyle.COUNT, FramingStyle.EOF)]
        fitting = [layout for layout in (Framing(), *several) if self._reads_all(inputs, layout)]
        if not inputs and self.outline().has_totals:
            fitting.insert(1, fitting.pop(0))
        return fitting

    def _reads_all(self, inputs: Sequence[str], layout: Framing) -> bool:
        try:
            for text in inputs:
                self.split(text, layout)
        except (
            InvalidInputError,
            ProblemError,
        ):  # Under the wrong framing, `read` meets values it never expects.
            return False
        return True

    @functools.cached_property
    def _generator(self) -> "Generator":
        from judge.schema.sampling.generator import Generator

        return Generator(self.syntax(Framing()), self.renew_guard)

    @functools.cached_property
    def _sampler(self) -> "Sampler":
        from judge.schema.varying.constructing import Constructor, hints_of  # Only a search needs these.
        from judge.schema.varying.maker import Hints
        from judge.schema.varying.sampler import Sampler

        if self._parts:
            constructor = Constructor(*self._parts)
            syntax, hints = framing.Syntax(Framing(), **constructor.functions), hints_of(constructor.parts)
        else:
            syntax, hints = (
                self.syntax(Framing()),
                Hints(self._generator.structure.roles, takes_any_text=True),
            )
        return Sampler(syntax, hints, lambda: self._generator, self.renew_guard)

    @contextlib.contextmanager
    def _making(self, seconds: float | None) -> Iterator[None]:
        try:
            with self.guard("`read`", seconds):
                yield
        except InvalidInputError as error:
            raise ProblemError(f"{self.code.path}: {error.rule}") from None

    @contextlib.contextmanager
    def generating(self, seconds: float | None = None) -> Iterator["Generator"]:
        with self._making(seconds):
            yield self._generator

    @contextlib.contextmanager
    def sampling(self, seconds: float | None = None) -> Iterator["Sampler"]:
        """For a search's inputs. TooSlowError if one case takes `seconds` of CPU time."""
        with self._making(seconds):
            yield self._sampler

    def sample(
        self, layout: Framing, rng: Rng, request: "CaseRequest", seconds: float | None = None
    ) -> "FileText":
        with self.sampling(seconds) as sampler:
            return sampler.file(layout, rng, request)

    def generate(
        self, layout: Framing, rng: Rng, request: "CaseRequest", seconds: float | None = None
    ) -> list[Case]:
        """One valid file with its record, the same in every release. TooSlowError as in `sampling`."""
        with self.generating(seconds) as generator:
            return generator.file(layout, rng, request)

    def outline(self) -> "Outline":
        with self._making(None):
            if not self._parts or self._sampler.needs_luck:
                return self._generator.outline
            from judge.schema.varying.constructing import outline_of  # Only a search needs it.

            return outline_of(self._parts[1] + self._parts[0], self._sampler.largest_size)

    def obstacle(self) -> str:
        """A sentence on the rule that keeps generated cases small, if one does."""
        with self._making(None):
            return self._generator.obstacle() if self._sampler.needs_luck or not self._parts else ""

    def check(self, case: object, expected: str, got: str) -> object:
        check = self.function("check")
        if check is None:
            raise ProblemError(f"{self.code.path}: there is no function `check(case, expected, got)`")
        with self.guard("`check`"):
            return check(case, expected, got)

    def draw(self, case: Case) -> str:
        """A picture is an extra: a fault in `draw` is shown in its place and changes no result."""
        draw = self.function("draw")
        if draw is None:
            return self._picture(case).svg
        if case.value is None:
            return ""
        try:
            with self.guard("`draw`"):
                return str(draw(case.value) or "")
        except ProblemError as error:
            return str(error)

    def sketch(self, case: Case) -> str:
        """A picture for the terminal, if the case has one."""
        return "" if self.function("draw") else self._picture(case).text

    def _picture(self, case: Case) -> "Picture":
        from judge.schema.drawing.cases import picture_of

        return picture_of(case)


_loaded: dict[str, ProblemModule] = {}


def load_module(code: ModuleSource) -> ProblemModule:
    """One problem's module is loaded at a time, since its helpers' names could clash with another's."""
    key = store.key_of(code.module, code.files)
    if key not in _loaded:
        while _loaded:
            _loaded.popitem()[1].unload()
        module = ProblemModule(code, key)
        try:
            module.load()
        except ProblemError:
            module.unload()
            raise
        _loaded[key] = module
    _loaded[key].code = code
    return _loaded[key]


def load_schema(schema: Schema) -> ProblemModule | None:
    """The schema, ready to read and make inputs. None if nothing describes a case."""
    module = load_module(schema.source) if schema.source else None
    if schema.parts:
        return _with_parts(module, schema.parts, schema.preamble)
    if not module or not module.function("read"):
        return None
    return _with_narrowing(module, schema.narrowing) if schema.narrowing else module


@functools.lru_cache(16)
def _with_narrowing(written: ProblemModule, ranges: tuple[tuple[str, float, float], ...]) -> ProblemModule:
    module = ProblemModule(written.code, written.root.name)
    _, read, preamble = written.syntax(Framing(), {name: (low, high) for name, low, high in ranges})
    vars(module._module).update(vars(written._module), read=read, preamble=preamble)
    return module


@functools.lru_cache(16)
def _with_parts(
    written: ProblemModule | None, parts: tuple[Part, ...], preamble: tuple[Part, ...]
) -> ProblemModule:
    """The parts give `read` and `preamble`; any other function is the written module's."""
    from judge.schema.parts.interpreting import interpreted  # Most jobs have no such schema.

    code = written.code if written else ModuleSource("inferred", "format", ())
    module = ProblemModule(code, written.root.name if written else "format")
    vars(module._module).update(vars(written._module) if written else {}, preamble=None)
    vars(module._module).update(interpreted(parts, preamble))
    module._parts = parts, preamble
    return module
