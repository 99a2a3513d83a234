"""A system call at which a traced program has stopped: its arguments, its memory and its result."""

import os
import struct
from collections.abc import Callable
from typing import NamedTuple

from judge.sandbox import kernel, syscalls

_GET_REGISTERS, _SET_REGISTERS = 0x4204, 0x4205
_GENERAL, _ARM_CALL_NUMBER = 1, 0x404
_RED_ZONE = 128
_MAX_PATH = 4096
CURRENT_FOLDER = -100


class _RegisterLayout(NamedTuple):
    """Where things lie among the saved registers."""

    size: int
    arguments: tuple[int, ...]
    number: int
    result: int
    stack: int


_LAYOUTS = {
    "x86_64": _RegisterLayout(size=27, arguments=(14, 13, 12, 7, 9, 8), number=15, result=10, stack=19),
    "aarch64": _RegisterLayout(size=34, arguments=(0, 1, 2, 3, 4, 5), number=8, result=0, stack=31),
}
MACHINE = os.uname().machine
CALL_NAMES = syscalls.names(MACHINE) if MACHINE in _LAYOUTS else {}


class CallData:
    def __init__(self, thread: int, name: str, arguments: list[int]) -> None:
        self.thread, self.name, self.arguments = thread, name, arguments

    def integer(self, index: int) -> int:
        """An argument that is a C int: the kernel ignores its upper half."""
        return (self.arguments[index] + (1 << 31)) % (1 << 32) - (1 << 31)

    def read(self, address: int, size: int) -> bytes:
        """Fewer bytes where the program's memory ends. Raises OSError for a bad address."""
        with open(f"/proc/{self.thread}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), size, address)

    def write(self, address: int, data: bytes) -> None:
        with open(f"/proc/{self.thread}/mem", "r+b", buffering=0) as memory:
            os.pwrite(memory.fileno(), data, address)

    def path(self, index: int) -> str:
        address = self.arguments[index]
        return os.fsdecode(self.read(address, _MAX_PATH).partition(b"\0")[0]) if address else ""


class SystemCall(CallData):
    """One that the tracer may change or answer."""

    def __init__(self, thread: int) -> None:
        self.thread = thread
        self.on_return: list[Callable[[int], None]] = []
        """Each is given the call's result: an error number is negative."""
        self._layout = _LAYOUTS[MACHINE]
        self._format = f"{self._layout.size}q"
        self._registers = self._load()
        self._replaced: dict[int, int] = {}
        self._free_stack = self._registers[self._layout.stack] - _RED_ZONE
        name = CALL_NAMES.get(self._registers[self._layout.number], "")
        super().__init__(thread, name, [self._registers[index] for index in self._layout.arguments])

    def _load(self) -> list[int]:
        blank = bytes(struct.calcsize(self._format))
        saved = kernel.exchange_registers(_GET_REGISTERS, self.thread, _GENERAL, blank)
        return list(struct.unpack(self._format, saved))

    def _save(self) -> None:
        packed = struct.pack(self._format, *self._registers)
        kernel.exchange_registers(_SET_REGISTERS, self.thread, _GENERAL, packed)

    def replace(self, index: int, value: int) -> None:
        """Changes an argument for the length of the call."""
        register = self._layout.arguments[index]
        self._replaced.setdefault(register, self._registers[register])
        self._registers[register] = value
        self._save()

    def replace_path(self, index: int, path: str) -> None:
        encoded = os.fsencode(path) + b"\0"
        self._free_stack -= len(encoded)
        self.write(self._free_stack, encoded)
        self.replace(index, self._free_stack)

    def answer(self, result: int) -> None:
        """Gives the program this result, in place of making the call."""
        self._registers[self._layout.result] = result
        if MACHINE == "x86_64":
            self._registers[self._layout.number] = -1
        else:
            kernel.exchange_registers(_SET_REGISTERS, self.thread, _ARM_CALL_NUMBER, struct.pack("i", -1))
        self._save()

    @property
    def must_be_followed(self) -> bool:
        return bool(self.on_return or self._replaced)

    def finish(self) -> None:
        """At the call's return. Programs rely on the kernel leaving their argument registers alone."""
        self._registers = self._load()
        result = self._registers[self._layout.result]
        self._replaced.pop(self._layout.result, None)
        if self._replaced and not (self.name == "execve" and result == 0):
            for register, value in self._replaced.items():
                self._registers[register] = value
            self._save()
        for notice in self.on_return:
            notice(result)
