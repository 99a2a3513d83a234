"""The Jinja2 environment that all pages share."""

import contextlib
import functools
import marshal
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from judge import store, text
from judge.model.results.grade import case_key
from judge.reporting import markup, summary


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiling the templates takes longer than grading a sample, so it is done once."""

    def _path(self, bucket: Bucket) -> Path:
        import sys

        return store.cache_folder("templates") / store.key_of(
            bucket.key, bucket.checksum, sys.version, jinja2.__version__
        )

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            if saved := store.read_record(self._path(bucket)):
                bucket.code = marshal.loads(bytes.fromhex(saved))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            store.write_record(self._path(bucket), marshal.dumps(bucket.code).hex())


def _harmless(value: object) -> object:
    return text.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@functools.cache
def environment() -> jinja2.Environment:
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_harmless,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    made.filters |= {"size": text.size, "count": text.count, "number": summary.number, "clip": text.clip}
    made.filters |= {"marked": markup.marked, "drawing": markup.drawing, "highlighted": markup.highlighted}
    helpers = (
        summary.summary_line,
        summary.failure_words,
        summary.counterexample_line,
        summary.shrinking_line,
    )
    made.globals |= {helper.__name__: helper for helper in (*helpers, markup.first_difference, case_key)}
    return made
