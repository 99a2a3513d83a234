"""What the exported validators need: the settings, and the problem's own module."""

import json
import runpy
import sys
from pathlib import Path
from typing import Any

from judge.core.schema import Framing, FramingStyle

ROOT = Path(sys.path[0])


def load_settings() -> dict[str, Any]:
    settings: dict[str, Any] = json.loads((ROOT / "settings.json").read_text(encoding="utf-8"))
    return settings


def framing_of(settings: dict[str, Any]) -> Framing:
    return Framing(**settings["framing"] | {"style": FramingStyle(settings["framing"]["style"])})


def load_module(name: str | None) -> dict[str, Any]:
    if name is None:
        return {}
    sys.path.append(str((ROOT / name).parent))
    return runpy.run_path(str(ROOT / name), run_name="problem")
