"""What to run, and what happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol

from judge.sandbox.scratch import Scratch
from judge.spool import Spool

MAX_PROCESSES = 64
MAX_THREADS = 512


class Role(StrEnum):
    CANDIDATE = "candidate"
    COMPILER = "compiler"
    PROBLEM = "author"
    """One of the problem's own programs."""
    DEBUG = "debug"
    """A sanitizer build, which must read /proc."""


class Access(NamedTuple):
    """What a program may touch. Runs with equal access share one confined launcher."""

    readable: tuple[str, ...]
    stack_bytes: int
    scratch_bytes: int
    role: Role = Role.CANDIDATE


@dataclass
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


@dataclass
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

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and self.stopped is None


class Usage(NamedTuple):
    runnable: bool
    in_disk_wait: bool


class Tree(Protocol):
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

    def start(self, argv: tuple[str, ...], env: Mapping[str, str], streams: list[int]) -> Tree: ...
    def is_alive(self) -> bool: ...
    def close(self) -> None: ...


class Backend(Protocol):
    def launcher(self, access: Access, hidden: tuple[str, ...], scratch_path: str) -> Launcher: ...
    def pump(self) -> None:
        """Takes in what has happened to child processes."""
