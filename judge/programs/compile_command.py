"""The confined command that runs a compiler, and its limits."""

from dataclasses import replace

from judge.core.spool import Spool
from judge.core.text import MIB
from judge.programs.executable import Build
from judge.sandbox.facts import Access, Command, Role

COMPILE_SECONDS = 30
COMPILE_MEMORY = 2048 * MIB
COMPILE_SCRATCH = 512 * MIB


def compile_command(draft: Build, seconds: float = COMPILE_SECONDS) -> Command:
    argv, env = draft.expand(draft.program.language.compile, ".", COMPILE_MEMORY)
    readable = (*draft.toolchain.readable, *draft.toolchain.libraries)
    return Command(
        argv=tuple(argv),
        env=env,
        access=Access(readable, 64 * MIB, COMPILE_SCRATCH, Role.COMPILER),
        cpu_seconds=seconds,
        idle_seconds=10,
        memory_bytes=COMPILE_MEMORY,
        output_bytes=4 * MIB,
        files=draft.beside_own_data({name: Spool(content) for name, content in draft.program.files}),
        collect=("*",),
    )


def also_reading(command: Command, folder: str) -> Command:
    return replace(command, access=command.access._replace(readable=(*command.access.readable, folder)))
