"""The Jinja2 environment that all pages share."""

import contextlib
import functools
from pathlib import Path

import jinja2
from markupsafe import Markup

from judge.core import store, text
from judge.core.results.grade import case_key
from judge.reports import markup, port_classes, strengthening, stress_wording, summary
from judge.reports.notices import is_warning


class _TemplateCache(jinja2.FileSystemBytecodeCache):
    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with contextlib.suppress(OSError):  # A full cache must not cost the report.
            super().dump_bytecode(bucket)


def _template_cache() -> jinja2.BytecodeCache | None:
    """Compiling the templates takes longer than grading a sample, so it is done once."""
    try:
        folder = store.cache_folder("templates")
    except OSError:  # A saved result can be rendered without a cache.
        return None
    return _TemplateCache(str(folder))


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
        bytecode_cache=_template_cache(),
    )
    made.filters |= {"size": text.size, "count": text.count, "number": summary.number, "clip": text.clip}
    made.filters |= {"marked": markup.marked, "drawing": markup.drawing, "highlighted": markup.highlighted}
    made.filters |= {"with_marks": markup.with_marks, "with_code": markup.with_code}
    helpers = (
        summary.summary_line,
        summary.failure_words,
        summary.counterexample_line,
        summary.shrinking_line,
    )
    made.globals |= {
        helper.__name__: helper for helper in (*helpers, markup.first_difference, case_key, is_warning)
    }
    made.globals |= {
        "strengthening": strengthening,
        "stress_wording": stress_wording,
        "port_classes": port_classes,
    }
    return made
