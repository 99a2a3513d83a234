import pytest

from judge.problems.export.statement import to_latex


@pytest.mark.parametrize(
    ("markdown", "latex"),
    [
        ("100% of a_b & **all** *one*", r"100\% of a\_b \& \textbf{all} \emph{one}"),
        ("$a_i \\le 10^9$ costs $5 or $6", r"$a_i \le 10^9$ costs \$5 or \$6"),
        ("`x{1}` and [a link](http://example.com)", r"\texttt{x\{1\}} and a link"),
        ("## Input", r"\section*{Input}"),
        ("```\n#.S\n```", "\\begin{verbatim}\n#.S\n\\end{verbatim}"),
        ("- a\n  1. b", "\\item{} a\n\n\\begin{enumerate}\n\\item{} b"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "{ll}\n{}a & b \\\\\n{}1 & 2 \\\\\n\\end{tabular}"),
        ("\\input{secret} <b>", r"\textbackslash{}input\{secret\} $<$b$>$"),
    ],
)
def test_markdown_becomes_latex(markdown, latex):
    assert latex in to_latex("Title", markdown)


def test_the_title_replaces_the_first_heading():
    latex = to_latex("A & B", "# Old title\n\nText")
    assert r"\problemname{A \& B}" in latex and "Old" not in latex
