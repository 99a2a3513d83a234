"""Each kind of file, in each site's style, gives the same sections, samples and limits."""

import email.message
import subprocess
from pathlib import Path

import pytest
from support import require, write

from judge.core.errors import UsageError
from judge.core.statement import Sample
from judge.problems.statements.reading import read_statement

MIB = 1 << 20
BOUND = "$1 <= n <= 2 * 10^5$"
TEX = r"1 \le n \le 2 \cdot 10^5"
MATHML = "<mn>1</mn><mo> ≤ </mo><mi>n</mi><mo>≤</mo><mn>2</mn><mo>⋅</mo><msup><mn>10</mn><mn>5</mn></msup>"
DRAWN = "<span>1≤n≤2⋅10<span>5</span></span>"


def read(name, content):
    write(name, content)
    return read_statement(name)


@pytest.mark.parametrize(
    "formula",
    [
        f"$$${TEX}$$$",
        f"${TEX}$",
        rf"\({TEX}\)",
        f"<var>{TEX}</var>",
        f'<span class="math math-inline">{TEX}</span>',
        '<span class="tex-span">1 ≤ <i>n</i> ≤ 2·10<sup class="upper-index">5</sup></span>',
        f'<var><span class="katex"><span class="katex-mathml"><math><semantics>{MATHML}'
        f'<annotation>{TEX}</annotation></semantics></math></span><span class="katex-html">{DRAWN}</span>'
        "</span></var>",
        '<span class="katex"><span class="katex-html">1≤n≤2⋅10<span class="msupsub">'
        '<span class="vlist-t">5</span></span></span></span>',
        f'<span class="MathJax_Preview">{TEX}</span><span class="MathJax">{DRAWN}</span>'
        f'<script type="math/tex">{TEX}</script>',
        f'<span class="MathJax" data-mathml="<math>{MATHML}</math>">{DRAWN}</span>',
        f"<mjx-container><mjx-math></mjx-math><mjx-assistive-mml><math>{MATHML}</math></mjx-assistive-mml>"
        "</mjx-container>",
    ],
)
def test_a_formula_is_read_once_however_the_page_holds_it(formula):
    assert read("a.html", f"<h2>Input</h2><p>One line ({formula}).</p>").input == f"One line ({BOUND})."


CODEFORCES = """<html><body><div id="sidebar">Input</div><div class="problem-statement"><div class="header">
<div class="title">A. Sum</div><div><div>time limit per test</div>1.5 seconds</div>
<div><div>memory limit per test</div>256 megabytes</div><div><div>input</div>standard input</div>
<div><div>output</div>standard output</div></div><div><p>Add them.</p></div>
<div><div class="section-title">Input</div><p>One line.</p></div>
<div><div class="section-title">Output</div><p>Print <span class="tex-font-style-tt">YES</span>.</p></div>
<div><div class="section-title">Example</div><div class="input"><div class="title">Input
<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>1 &lt; 2</div></pre></div>
<div class="output"><div class="title">Output</div><pre>
3<br />$4$<br /></pre></div></div><div class="note"><div>Note</div><p>Easy.</p></div></div></body></html>"""
ATCODER = """<span class="h2">A. Sum</span><p>Time Limit: 1.5 sec / Memory Limit: 256 MiB</p>
<span class="lang-ja"><h3>入力</h3><p>一行</p>
<h3>入力例 1</h3><pre>9</pre><h3>出力例 1</h3><pre>9</pre></span>
<span class="lang-en"><h3>Problem Statement</h3><p>Add them.</p><h3>Input</h3><p>One line.</p>
<h3>Output</h3><p>Print <code>YES</code>.</p><h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>2
1 &lt; 2
</pre><h3>Sample Output 1</h3><pre>3
$4$
</pre><p>Easy.</p></span>"""
KATTIS = """<h1>A. Sum</h1><p>CPU Time limit</p><p>1.5 seconds</p><p>Memory limit</p><p>256 MB</p>
<h2>Input</h2><p>One
  line.</p><h2>Output</h2><p>Print <tt>YES</tt>.</p><table class="sample"><tr><th>Sample Input 1</th>
<th>Sample Output 1</th></tr><tr><td><pre>2
1 &lt; 2</pre></td><td><pre>3
$4$</pre></td></tr></table>"""
HDU = """<h1>A. Sum</h1><span>Time Limit: 3000/1500 MS (Java/Others)&nbsp;
Memory Limit: 524288/262144 K (Java/Others)</span><div class=panel_title>Problem Description</div>Add them.
<div class=panel_title>Input</div><div>One line.<br></div><div class=panel_title>Output</div>
<div>Print <tt>YES</tt>.</div><div class=panel_title>Sample Input</div><pre><div>2
1 &lt; 2</div></pre><div class=panel_title>Sample Output</div><pre><div>3
$4$
<div><div><i>Hint</i></div>Easy.</div></div></pre><div class=panel_title>Author</div>Someone"""
LUOGU = """# A. Sum

时间限制：1.50s 内存限制：256.00MB

## 输入格式
One line.
## 输出格式
Print `YES`.
## 输入输出样例 #1
### 输入 #1
```
2
1 < 2
```
### 输出 #1
~~~
3
$4$
~~~
"""
POLYGON = r"""\begin{problem}{A. Sum}{standard input}{standard output}{1.5 seconds}{256 megabytes}
Add them. % Input
\InputFile
One
line.
\OutputFile
Print \t{YES}.
\Example
\begin{example}
\exmp{2
1 < 2
}{3
\$4\$
}%
\end{example}
\end{problem}"""
PASTED = """A. Sum
time limit per test1.5 seconds
memory limit per test256 megabytes
input
standard input
Input
One line.

Output
Print `YES`.

Example
InputCopy
2
1 < 2
OutputCopy
3
$4$
Note
Easy.
"""
STYLES = {
    "codeforces.html": CODEFORCES,
    "atcoder.html": ATCODER,
    "kattis.html": KATTIS,
    "hdu.html": HDU,
    "luogu.md": LUOGU,
    "polygon.tex": POLYGON,
    "pasted.txt": PASTED,
}


@pytest.mark.parametrize("name", STYLES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_style_gives_the_same_statement(name, encoding):
    Path(name).write_bytes(
        STYLES[name].replace("\n", "\n" if encoding == "utf-8" else "\r\n").encode(encoding)
    )
    statement = read_statement(name)
    assert (statement.title, statement.input, statement.output) == ("A. Sum", "One line.", "Print `YES`.")
    assert statement.samples == (Sample("2\n1 < 2\n", "3\n$4$\n"),)
    assert (statement.time_seconds, statement.memory_bytes, statement.doubts) == (1.5, 256 * MIB, ())


def test_a_page_saved_as_a_single_file_is_read():
    message = email.message.EmailMessage()
    message["From"] = "<Saved by Blink>"
    message.add_related(CODEFORCES, subtype="html", cte="quoted-printable")
    Path("a.mhtml").write_bytes(message.as_bytes())
    assert read_statement("a.mhtml").samples == (Sample("2\n1 < 2\n", "3\n$4$\n"),)


def test_a_format_block_keeps_its_lines():
    page = (
        r"<h3>Input</h3><pre><var>N</var> <var>M</var>"
        + "\n<var>A</var><sub>1</sub> <var>\\ldots</var></pre>"
    )
    assert read("a.html", page).input == "```\n$N$ $M$\n$A_1$ $...$\n```"


def test_markdown_leaves_formulas_and_bare_samples_alone():
    text = "## Input\n- $|a_i| * b_i * c_i\n\\le 10^{18}$\n\n【数据范围】$n<5$\n\n"
    text += "Example\n\nInput\n\n* * *\n# .\n\nOutput\n\n1\n"
    statement = read("a.md", text)
    assert (statement.input, statement.constraints) == ("$|a_i| * b_i * c_i <= 10^{18}$", "$n<5$")
    assert statement.samples == (Sample("* * *\n# .\n", "1\n"),)


def test_tex_has_its_constants_filled_in_and_includes_nothing():
    write("secret.tex", "SECRET")
    source = r"\newcommand{\maxn}{100\,000}\section*{Input} $n \le \maxn$, "
    source += r"$m \le \frac{n}{ {{two}} }$\input{secret}"
    write("a.tex", source)
    assert read_statement("a.tex", [("two", "2")]).input == "$n <= 100000$, $m <= (n) / ( 2 )$"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.html", "<div>" * 5000, "nested more than"),
        ("a.tex", "{" * 5000, "nested more than"),
        ("a.txt", "word " * 30_000, "more than 100,000 characters"),
        ("a.html", "<p>word</p>" * 30_000, "more than 100,000 characters"),
        ("a.tex", r"\def\a{" + "x" * 80 + "}" + r"\a" * 5000, "more than 100,000 characters"),
        ("a.pdf", "%PDF-1.4 and no more", "damaged"),
        (
            "a.txt",
            PASTED + "Input\nThe first line has one integer n.\nOutput\nPrint one line with n in it.\n",
            "several",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(UsageError, match=f"^{name}: .*{cause}"):
        read(name, content)


def test_broken_formulas_are_no_obstacle():
    statement = read("a.txt", r"Input" + "\n" + r"$\frac$ $\href$ $\textcolor{a}$ $10^{10^6}$ costs $5 or $6")
    assert statement.input.endswith("$10^{10^6}$ costs $5 or $6")


@pytest.mark.slow
def test_a_pdf_from_tex_has_its_scripts_and_its_columns():
    require("pdflatex")
    write(
        "a.tex",
        r"""\documentclass{article}\pagestyle{empty}\begin{document}
        Time limit: 1 second \section*{Input} Two integers
        ($1 \le a_i \le 2 \cdot 10^{18}$, $u \ne v$).
        \section*{Output} One. \section*{Examples} \begin{tabular}{|p{5cm}|p{5cm}|}\hline
        \multicolumn{1}{|c|}{\tt standard input} & \multicolumn{1}{c|}{\tt standard output}\\\hline
        \tt 3 1\newline 1 2 & \tt YES\\\hline \tt 2 0 & \tt NO\newline 5\\\hline\end{tabular}
        \end{document}""",
    )
    subprocess.run(["pdflatex", "-interaction=batchmode", "a.tex"], check=True, capture_output=True)
    statement = read_statement("a.pdf")
    assert statement.input.replace(" ", "") == "Twointegers(1≤a_i≤2·10^{18},u≠v)."
    assert statement.samples == (Sample("3 1\n1 2\n", "YES\n"), Sample("2 0\n", "NO\n5\n"))
    assert statement.time_seconds == 1


@pytest.mark.slow
def test_a_page_that_a_browser_printed_is_read(browser):
    page = browser.new_page()
    page.set_content(
        KATTIS.replace("One\n", "One n<sub>i</sub> ≤ 10<sup>9</sup> ").replace("<table", "<table width=600")
    )
    page.pdf(path="a.pdf")
    page.set_content("<hr>")
    page.pdf(path="blank.pdf")
    page.close()
    statement = read_statement("a.pdf")
    assert statement.input == "One n_i ≤ 10^9 line."
    assert statement.samples == (Sample("2\n1 < 2\n", "3\n$4$\n"),)
    with pytest.raises(UsageError, match="no text"):
        read_statement("blank.pdf")
