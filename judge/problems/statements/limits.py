"""The time and memory limits, as the sites word them."""

import re

from judge.core.text import MIB

# Of "2000/1000 MS (Java/Others)", the second number counts.
_AMOUNT = r"(?: per test)?[\s:：*|$]{0,8}(?:\d+/)?(\d{1,9}(?:[.,]\d{1,3})?)[\s$]{0,3}"
_TIME = re.compile(
    rf"(?:time limit|时间限制|時間制限){_AMOUNT}(ms|millisec|毫秒|s|秒)",
    re.IGNORECASE,
)
_MEMORY = re.compile(rf"(?:memory limit|内存限制|空间限制|メモリ制限){_AMOUNT}([kmg])", re.IGNORECASE)
_BYTES = {"k": 1024, "m": MIB, "g": 1024 * MIB}


def time_seconds(text: str) -> float | None:
    found = _TIME.search(text)
    if not found:
        return None
    seconds = _number(found[1]) / (1 if found[2].lower() in ("s", "秒") else 1000)
    return seconds if 0 < seconds <= 600 else None


def memory_bytes(text: str) -> int | None:
    found = _MEMORY.search(text)
    amount = int(_number(found[1]) * _BYTES[found[2].lower()]) if found else 0
    return amount if MIB <= amount <= 65536 * MIB else None


def _number(text: str) -> float:
    return float(re.sub(r",(?=\d{3})", "", text).replace(",", "."))
