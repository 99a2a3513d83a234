"""Why a program ended, in words."""

import signal

from judge.core import text
from judge.sandbox.facts import MAX_PROCESSES, MAX_THREADS, Command, Outcome, Stop

_MEANINGS = {
    signal.SIGSEGV: "segmentation fault: a bad pointer, an index out of range or a stack overflow",
    signal.SIGBUS: "bus error: a bad memory access",
    signal.SIGFPE: "arithmetic error, usually an integer division by zero",
    signal.SIGABRT: "aborted: a failed assertion, an uncaught exception or a corrupted heap",
    signal.SIGILL: "illegal instruction, often a function that ends without returning its value",
    signal.SIGTRAP: "trap instruction, often undefined behaviour",
    signal.SIGSYS: "a forbidden system call",
    signal.SIGPIPE: "wrote to a closed pipe",
    signal.SIGKILL: "killed",
}


def cause_of_end(outcome: Outcome, command: Command) -> str:
    if outcome.stopped:
        return {
            Stop.CPU: f"did not finish within {command.cpu_seconds:g} s of CPU time",
            Stop.IDLE: f"slept or waited for more than {command.idle_seconds:g} s (wall-clock limit)",
            Stop.MEMORY: f"used more than {text.size(command.memory_bytes)} of memory",
            Stop.OUTPUT: f"printed more than {text.size(command.output_bytes)}",
            Stop.SCRATCH: f"wrote more than {text.size(command.access.scratch_bytes)} of files, or too many",
            Stop.PROCESSES: f"ran more than {MAX_PROCESSES} processes or {MAX_THREADS} threads at once",
            Stop.SIGNALLING: "tried to signal a process that is not its own",
            Stop.PARTNER: "was stopped when the interactor ended",
        }[outcome.stopped]
    if outcome.exit_code >= 0:
        return f"ended with exit code {outcome.exit_code}"
    try:
        number = signal.Signals(-outcome.exit_code)
    except ValueError:
        return f"ended by signal {-outcome.exit_code}"
    return f"ended by {number.name} ({_MEANINGS.get(number) or signal.strsignal(number)})"


def cause_with_stderr(outcome: Outcome, command: Command) -> str:
    said = text.tail(text.decode(outcome.stderr))
    return cause_of_end(outcome, command) + (f"\n{said}" if said else "")
