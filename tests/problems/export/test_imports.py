import subprocess
import sys

import pytest
from support import write

from judge.problems.export.imports import carried_modules


@pytest.mark.parametrize(
    "source",
    [
        "from judge import Reader, Rng",
        "import judge\njudge.Reader",
        "def later():\n    from judge.checking.built_in import check\nlater()",
        "from judge.problems.export.carried import validate_input, validate_output",
    ],
)
def test_what_is_carried_is_enough_with_only_the_standard_library(source):
    files = carried_modules([source.encode()])
    for name, content in files.items():
        write(name, content)
    done = subprocess.run([sys.executable, "-SE", write("main.py", source)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not [name for name in files if name.startswith(("judge/commands", "judge/sandbox"))]
