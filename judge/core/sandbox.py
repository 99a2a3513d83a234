"""How programs were confined."""

from enum import StrEnum

from judge.core.record import record


class SandboxMode(StrEnum):
    REQUIRED = "required"
    AUTO = "auto"
    OFF = "off"


@record
class Sandbox:
    mode: SandboxMode = SandboxMode.AUTO
    confined: bool = False
    mechanisms: tuple[str, ...] = ()
    reason: str = ""
    """Why programs were not confined."""

    @property
    def warning(self) -> str:
        if self.confined:
            return ""
        return (
            f"programs are not confined ({self.reason}): time, memory and output limits apply, "
            "but access to files, the network and other processes is not restricted"
        )
