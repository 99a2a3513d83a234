"""Asks a trusted, installed tool about itself. Never used for users' programs."""

import os


def ask_tool(argv: list[str]) -> tuple[bool, str]:
    """Whether it succeeded, and what it printed. It sees the user's environment, as version managers need."""
    import subprocess  # Slow to load, and the answers are cached.

    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return False, str(error)
    said = done.stdout if done.returncode == 0 and done.stdout.strip() else done.stderr
    return done.returncode == 0, os.fsdecode(said).strip()
