"""Fixtures for tests in real Chromium. conftest.py loads them."""

import shutil
import threading

import pytest

PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("the page tests need Chromium or Chrome on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def tab(chromium):
    """A page that gets no answer from another host."""
    context, answered = chromium.new_context(), []
    context.set_default_timeout(PATIENCE_MS)
    context.on("response", lambda response: answered.append(response.url))
    yield context.new_page()
    context.close()
    own = "http://127.0.0.1:", "http://localhost:", "blob:", "file:"
    assert [url for url in answered if not url.startswith(own)] == []


@pytest.fixture(scope="module")
def url(published):
    """Where the module's `published` project is served."""
    from genus.web.server import create_server

    server = create_server(published, 0)
    threading.Thread(target=server.run, daemon=True).start()
    yield f"http://127.0.0.1:{server.effective_port}/"
    server.close()


@pytest.fixture
def page(tab, url, undoing):
    """The page, opened through Ana's link."""
    from genus.workbench.team import Team

    faults = []
    tab.on("pageerror", faults.append)
    tab.goto(Team(undoing.path).address_of("Ana"))
    tab.wait_for_selector("h1")
    yield tab
    assert faults == []


@pytest.fixture
def undoing(published):
    """The `published` project, whose decisions and team end with the test."""
    from genus.workbench.team import Team

    yield published
    if made := [decision.id for decision in published.decisions()]:
        published.undo(*made, overrule=True)
    team = Team(published.path)
    for name in {*team.names(), *(share["by"] for share in team._read()["shares"])}:
        team.remove(name)
