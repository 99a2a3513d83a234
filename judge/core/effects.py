"""What a test expects of a run besides its output."""

from judge.core.input import Content
from judge.core.record import record


@record
class Effects:
    exit_code: int = 0
    files: tuple[tuple[str, Content], ...] = ()
    """Those that the run must leave in its working folder. It may leave others too."""
    is_output_free: bool = False
    """Whether the program may print anything, since the test has no answer file."""


NO_EFFECTS = Effects()
"""What most tests expect: exit code 0, and no file."""
