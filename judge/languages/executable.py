"""A built program, and the commands that compile and run it."""

import dataclasses
import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from judge import store, text
from judge.languages.definitions import PLACEHOLDER
from judge.languages.toolchain import Toolchain
from judge.model.program import Program
from judge.sandbox.facts import Access, Command
from judge.text import MIB

SCRATCH_BYTES = 64 * MIB
BINARY_NAME = "program.bin"


@dataclass(frozen=True)
class Build:
    program: Program
    toolchain: Toolchain
    folder: str = ""
    digests: Mapping[str, str] = dataclasses.field(default_factory=dict)
    log: str = ""
    failure: str = ""
    """Why it did not compile."""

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
        role: str = "candidate",
        args: Sequence[str] = (),
        **more: Any,
    ) -> Command:
        argv, env = self.expand(self.program.language.run, self.folder, memory)
        # Room for files to be placed and collected, in coarse steps so that runs can share a launcher.
        placed = sum(file.size for file in more.get("files", {}).values() if file)
        scratch = SCRATCH_BYTES * (1 + math.ceil(placed / SCRATCH_BYTES))
        scratch += output if more.get("collect") else 0
        access = Access((self.folder, *self.toolchain.readable), memory, scratch, role)
        more |= {"cpu_seconds": seconds, "idle_seconds": max(1.0, seconds) + 1}
        return Command((*argv, *args), env, access, memory_bytes=memory, output_bytes=output, **more)

    def expand(self, words: Sequence[str], folder: str, memory: int) -> tuple[list[str], dict[str, str]]:
        program, memory_mib = self.program, max(16, memory // MIB)
        values = {
            "build": folder,
            "main": f"{folder}/{program.main}",
            "binary": f"{folder}/{BINARY_NAME}",
            "class": program.entry_class,
            "memory_mib": memory_mib,
            "heap_mib": max(memory_mib - 40, memory_mib * 3 // 4),
            "slack_mib": max(8, memory_mib // 4),
            "stack_kib": min(1 << 20, max(1024, memory // 1024 - 2048)),
        }
        headers = {os.path.dirname(name) for name, _ in program.files if name not in program.sources} - {""}
        lists = {
            "{sources}": [f"{folder}/{name}" for name in program.sources],
            "{includes}": [f"-iquote{folder}/{each}" for each in sorted(headers)],
        }

        def fill(word: str) -> str:
            return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), word)

        argv = [self.toolchain.tools.get(words[0]) or fill(words[0])]
        for word in words[1:]:
            argv += lists.get(word, [fill(word)])
        env = {"PATH": self.toolchain.search_path, "LANG": "C.UTF-8", "ONLINE_JUDGE": "1"}
        env["ASAN_OPTIONS"] = "detect_leaks=0:handle_abort=1:handle_sigill=1"  # Leak checks need ptrace.
        return argv, env | {name: fill(value) for name, value in program.language.env}

    def plain_message(self, raw: bytes) -> str:
        """Standard error, without the cache's paths."""
        message = text.decode(raw).replace(self.folder + "/", "") if self.folder else text.decode(raw)
        return self.program.in_own_words(message)
