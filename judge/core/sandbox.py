"""How programs were confined."""

from dataclasses import dataclass
from enum import StrEnum


class SandboxMode(StrEnum):
    REQUIRED = "required"
    AUTO = "auto"
    OFF = "off"


@dataclass(frozen=True)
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
