import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import ROOT, Completed, require

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"nothing may be skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """One cache for the whole run, shared by pytest's workers, so that tests are generated once.

    JUDGE_TEST_CACHE names one that is kept between runs.
    """
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    cache = os.environ.get("JUDGE_TEST_CACHE") or str(base / "cache")
    os.environ.update(JUDGE_CACHE_DIR=cache, XDG_CONFIG_HOME=str(base / "config"))
    os.environ.pop("JUDGE_TRACEBACK", None)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command. A command that has a JSON result gets it parsed."""

    def run(*words, stdin=b"", env=None, launcher=(sys.executable, "-m", "judge")):
        result = tmp_path / "last-result.json"
        result.unlink(missing_ok=True)
        words = [str(word) for word in words]
        if words[:1] in (["grade"], ["stress"], ["ports"], ["audit"], ["demo"]) and "--json" not in words:
            words += ["--json", str(result)]
        done = subprocess.run(
            [*launcher, *words], input=stdin, capture_output=True, env=os.environ | (env or {}), timeout=300
        )
        out, err = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
        assert "a fault in the judge" not in out + err, out + err
        assert done.returncode == 3 or "Traceback" not in err, err
        return Completed(
            done.returncode, out, err, json.loads(result.read_text()) if result.exists() else None
        )

    return run


@pytest.fixture(scope="session")
def browser():
    require("chromium")
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def visit(browser):
    """Opens a page offline, and fails the test if it asks for any other file or raises an error."""
    contexts, faults = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append("a dialog"), dialog.dismiss()))
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        page.goto(Path(path).resolve().as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def codejam():
    folder = ROOT.parent / "shared" / "codejam"
    if not folder.is_dir():
        pytest.skip("needs ../shared/codejam")
    return folder
