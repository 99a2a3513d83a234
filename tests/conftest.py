import contextlib
import json
import os
import shutil
import signal
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import command
import pytest
from hypothesis import HealthCheck, settings
from support import ROOT, Completed, own_workers, require

import judge
from judge.workers import shared
from judge.workers.pool import WorkerPool

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"nothing may be skipped in CI: {report.longrepr[2]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call():
    """A worker looks for its toolchains again whenever the environment changes."""
    del os.environ["PYTEST_CURRENT_TEST"]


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


@pytest.fixture(scope="session", autouse=True)
def lasting_worker(private_cache):
    """All jobs run on one worker that outlasts them, unless they ask for several or for a cluster."""
    lasting = WorkerPool().grow(1)
    borrowed = SimpleNamespace(executor=lasting.executor, close=lambda: None)

    class Pool:
        def grow(self, jobs, fixes_hashes):
            return borrowed if jobs == 1 else WorkerPool().grow(jobs, fixes_hashes)

    with contextlib.closing(lasting), mock.patch.multiple(shared, WorkerPool=Pool, core_count=lambda: 1):
        yield


@pytest.fixture
def own_processes():
    """Each command gets a process, and each job its workers, as they do for a user."""
    with own_workers():
        yield


@pytest.fixture
def one_worker():
    with judge.Workers(1) as workers:
        yield workers


@pytest.fixture
def cli(tmp_path, request):
    """Runs the command. A command that has a JSON result gets it parsed.

    It runs in this process, unless it is given `stdin`, `env` or a `launcher`, or the test has
    `own_processes`.
    """
    needs_process = "own_processes" in request.fixturenames

    def run(*words, stdin=b"", env=None, launcher=None):
        result = tmp_path / "last-result.json"
        result.unlink(missing_ok=True)
        words = [str(word) for word in words]
        if words[:1] in (["grade"], ["stress"], ["ports"], ["audit"], ["demo"]) and "--json" not in words:
            words += ["--json", str(result)]
        if needs_process or stdin or env or launcher:
            code, out, err = command.in_new_process(words, stdin, env or {}, launcher or command.LAUNCHER)
        else:
            code, out, err = command.in_this_process(words)
        assert "a fault in the judge" not in out + err, out + err
        assert code == 3 or "Traceback" not in err, err
        return Completed(code, out, err, json.loads(result.read_text()) if result.exists() else None)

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
