"""A built program, and the commands that compile and run it."""

import dataclasses
import functools
import math
import posixpath
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from judge.core import store, text
from judge.core.program import PLACEHOLDER, BuildWarning, Program
from judge.core.record import record
from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.data_files import clashes
from judge.programs.toolchain import Toolchain
from judge.sandbox.facts import Access, Command, Role

SCRATCH_BYTES = 64 * MIB
BINARY_NAME = "program.bin"


@record
class Build:
    program: Program
    toolchain: Toolchain
    folder: str = ""
    digests: Mapping[str, str] = dataclasses.field(default_factory=dict)
    log: str = ""
    failure: str = ""
    """Why it did not compile, in one line."""
    hit_limit: bool = False
    """Whether it failed for a limit on time, memory or size, rather than for an error."""
    would_accept: tuple[str, ...] = ()
    """After a strict failure: what a lenient build would use."""
    accommodations: tuple[str, ...] = ()
    warnings: tuple[BuildWarning, ...] = ()
    debug: bool = False
    """Whether it was built with sanitizers."""
    remark: str = ""
    """Why a project was not built by its own tool."""
    compile_seconds: float = dataclasses.field(default=0.0, compare=False)

    @functools.cached_property
    def _expanded(self) -> dict[int, tuple[list[str], dict[str, str]]]:
        """The run's words and variables for each memory limit, since every test asks for them."""
        return {}

    def is_intact(self) -> bool:
        try:
            return self.digests == {name: store.file_digest(f"{self.folder}/{name}") for name in self.digests}
        except OSError:
            return False

    def command(
        self,
        seconds: float,
        memory: int,
        output: int,
        role: Role = Role.CANDIDATE,
        args: Sequence[str] = (),
        **more: Any,
    ) -> Command:
        if memory not in self._expanded:
            self._expanded[memory] = self.expand(self.program.language.run, self.folder, memory)
        argv, env = self._expanded[memory]
        if self.program.data:
            more["files"] = self.beside_own_data(more.get("files", {}), more.get("collect", ()))
        # Room for files to be placed and collected, in coarse steps so that runs can share a launcher.
        placed = sum(file.size for file in more.get("files", {}).values() if file)
        scratch = SCRATCH_BYTES * (1 + math.ceil(placed / SCRATCH_BYTES))
        scratch += output if more.get("collect") else 0
        readable = (self.folder, *self.toolchain.readable)
        access = Access(readable, memory, scratch, role)
        if self.debug:  # The stack must run out before the memory does, for the sanitizer to say where.
            access = Access(readable, min(memory // 4, 256 * MIB), scratch, Role.DEBUG)
        more |= {"cpu_seconds": seconds, "idle_seconds": max(1.0, seconds) + 1}
        return Command((*argv, *args), env, access, memory_bytes=memory, output_bytes=output, **more)

    def beside_own_data(
        self, files: Mapping[str, Spool | None], outputs: Sequence[str] = ()
    ) -> dict[str, Spool | None]:
        """The program's data never replaces a test's file, nor stands in for one that it is to write."""
        taken = dict.fromkeys([*outputs, *(name for name, file in files.items() if file is not None)])
        own = {
            name: Spool(content)
            for name, content in self.program.data
            if name not in files and not clashes(name, taken)
        }
        return {**own, **files}

    def expand(self, words: Sequence[str], folder: str, memory: int) -> tuple[list[str], dict[str, str]]:
        program, memory_mib = self.program, max(16, memory // MIB)
        values = {
            "build": folder,
            "main": f"{folder}/{program.main}",
            "stem": f"{folder}/{posixpath.splitext(program.main)[0]}",
            "binary": f"{folder}/{BINARY_NAME}",
            "class": program.entry_class,
            "prefix": self.toolchain.prefix,
            "memory_mib": memory_mib,
            "heap_mib": max(memory_mib - 40, memory_mib * 3 // 4),
            "slack_mib": max(8, memory_mib // 4),
            "stack_kib": min(1 << 20, max(1024, memory // 1024 - 2048)),
        }
        lists = {
            "{sources}": [f"{folder}/{name}" for name in program.sources],
            "{includes}": _include_flags(program, folder),
        }

        def fill(word: str) -> str:
            return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), word)

        argv = [self.toolchain.tools.get(words[0]) or fill(words[0])]
        for word in words[1:]:
            argv += lists.get(word, [fill(word)])
        env = {"PATH": self.toolchain.search_path, "LANG": "C.UTF-8", "ONLINE_JUDGE": "1"}
        env["ASAN_OPTIONS"] = "detect_leaks=0:handle_abort=1:handle_sigill=1"  # Leak checks need ptrace.
        env["UBSAN_OPTIONS"] = "print_stacktrace=1"
        env |= self.toolchain.env
        return argv, env | {name: fill(value) for name, value in program.language.env}

    def plain_message(self, raw: bytes) -> str:
        """Standard error, without the cache's paths."""
        message = text.decode(raw).replace(self.folder + "/", "") if self.folder else text.decode(raw)
        return self.program.in_own_words(message)


def _include_flags(program: Program, folder: str) -> list[str]:
    """-idirafter serves `#include <own.h>`, and cannot hide a standard header."""
    headers = [PurePosixPath(name) for name, _ in program.files if name not in program.sources]
    holding = sorted({str(header.parent) for header in headers})
    above = sorted({str(parent) for header in headers for parent in header.parents})
    quoted = [f"-iquote{folder}/{each}" for each in holding if each != "."]
    return quoted + [f"-idirafter{folder}/{each}" for each in above]
