"""What to run, and what happened."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple, Protocol

from judge.core.record import record
from judge.core.spool import Spool
from judge.sandbox.scratch import Scratch

MAX_PROCESSES = 64
MAX_THREADS = 512
STAND_INS = ".files"
"""The part of the scratch folder that holds redirected files."""
TEST_STAND_IN = f"{STAND_INS}/test"


class Role(StrEnum):
    CANDIDATE = "candidate"
    COMPILER = "compiler"
    PROBLEM = "author"
    """One of the problem's own programs."""
    DEBUG = "debug"
    """A sanitizer build, which must read about itself in /proc."""


class Access(NamedTuple):
    """What a program may touch. Runs with equal access share one confined launcher."""

    readable: tuple[str, ...]
    stack_bytes: int
    scratch_bytes: int
    role: Role = Role.CANDIDATE


@record
class Redirection:
    """How a program that names its own files is given the test. None of those is a real file."""

    input_name: str = ""
    """What it called the test. Any other name will do too; if there is none, no file holds the test."""
    output_name: str = ""
    """The file that counts as its output, if standard output does not."""
    arguments: tuple[str, ...] = ()
    listed_name: str = ""
    """The test also lies in the current folder under this name, for a program that searches there."""
    ends_last_line: bool = False
    """A test that lacks its last newline is given one."""


class Watch(IntFlag):
    """The system calls that stop a program, beyond the few that always do."""

    NOTHING = 0
    PATHS = auto()
    READS = auto()


@dataclass(eq=False, repr=False)
class Command:
    argv: tuple[str, ...]
    env: Mapping[str, str]
    access: Access
    cpu_seconds: float
    idle_seconds: float
    """How long it may be asleep or blocked. Waiting for a core counts towards neither limit."""
    memory_bytes: int
    output_bytes: int
    stdin: Spool = field(default_factory=Spool)
    files: Mapping[str, Spool | None] = field(default_factory=dict)
    """Placed in the scratch folder beforehand; None makes a folder."""
    collect: tuple[str, ...] = ()
    """Files to take from the scratch folder afterwards; '*' takes all but hidden ones."""
    alone: bool = False
    """Wait until no other worker runs anything, and keep them waiting."""
    counts_stderr: bool = False
    """Standard error counts towards `output_bytes`."""
    paced: bool = False
    """Hand over standard input a token at a time, and fill in `Outcome.reads`."""
    forks_often: bool = False
    """Spare its children a stop as they end. The limits hold, but time may be overstated and peaks missed."""
    observed: bool = False
    """Fill in `Outcome.file_uses`."""
    redirection: Redirection | None = None
    translated: bool = False
    """Lead /tmp and the like into the scratch folder. The runner sets it when a program needs it."""

    @property
    def watch(self) -> Watch:
        paths = Watch.PATHS if self.observed or self.translated or self.redirection else Watch.NOTHING
        return paths | Watch.READS if self.paced else paths


class Stop(StrEnum):
    """Why the judge ended a program."""

    CPU = "cpu"
    IDLE = "idle"
    MEMORY = "memory"
    OUTPUT = "output"
    SCRATCH = "scratch"
    PROCESSES = "processes"
    SIGNALLING = "signalling"
    PARTNER = "partner"


class InputRead(NamedTuple):
    """The program asked for more input, having printed something new."""

    printed: int
    consumed: int


class FileResult(StrEnum):
    OPENED = "opened"
    MISSING = "missing"
    REFUSED = "refused"


class FileUse(NamedTuple):
    path: str
    writing: bool
    result: FileResult


@dataclass(eq=False, repr=False)
class TraceNotes:
    """What the tracer notes while a program runs."""

    printed: Callable[[], int]
    """Tells the tracer how much output there is so far."""
    reads: list[InputRead] = field(default_factory=list)
    file_uses: list[FileUse] = field(default_factory=list)
    system_refusals: list[FileUse] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    network_refused: bool = False
    needs_translation: bool = False
    reopened_input: bool = False


@record
class Outcome:
    exit_code: int
    """Negative for death by a signal."""
    stopped: Stop | None
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    stdout: Spool
    stderr: bytes
    """Its beginning and its end."""
    files: dict[str, Spool] = field(default_factory=dict)
    input_read: int = 0
    """How far standard input was read. A buffer reads ahead, unless the run was paced."""
    reads: tuple[InputRead, ...] = ()
    file_uses: tuple[FileUse, ...] = ()
    """Files of the program's own choosing, without its runtime's."""
    system_refusals: tuple[FileUse, ...] = ()
    """The other files that confinement refused. Runtimes do without most of them."""
    network_refused: bool = False
    written: dict[str, Spool] = field(default_factory=dict)
    """Under a redirection, the files that it left, by its own names for them."""

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and self.stopped is None


class Usage(NamedTuple):
    runnable: bool
    in_disk_wait: bool


class ProcessTree(Protocol):
    """A running program with all its threads and children."""

    exit_code: int | None
    """Of the first process, once it has ended."""
    breach: Stop | None

    def sample(self, exact_above: int = 0) -> Usage:
        """Below `exact_above` bytes, the peak of several processes may be taken as that of the largest."""

    def cpu_seconds(self) -> float: ...
    def peak_bytes(self) -> int: ...
    def pids(self) -> list[int]: ...
    def kill(self) -> None: ...
    def is_gone(self) -> bool: ...


class Launcher(Protocol):
    scratch: Scratch
    listener: int | None
    """Readable when the running program waits for `serve_listener`."""

    def serve_listener(self) -> None: ...
    def start(
        self, command: Command, env: dict[str, str], streams: list[int], seen: TraceNotes
    ) -> ProcessTree: ...
    def is_alive(self) -> bool: ...
    def close(self) -> None: ...


class Backend(Protocol):
    can_observe: bool

    def launcher(
        self, access: Access, watch: Watch, hidden: tuple[str, ...], scratch_path: str
    ) -> Launcher: ...
    def pump(self) -> None:
        """Takes in what has happened to child processes."""
