"""The web page and Neo4j Browser, in real Chromium."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest
from drafts import link, links_of
from playwright.sync_api import expect, sync_playwright
from showcase import AWKWARD_GLOSS, publish

from genus.errors import GenusError
from genus.web.completion import Completer
from genus.web.server import create_server
from genus.web.site import create_site

FLEET = [link(f"truck {number:03}", "truck") for number in range(130)]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def project(module_project_dir):
    with publish(module_project_dir, ("en", "ko"), FLEET) as project:
        yield project


@pytest.fixture(scope="module")
def url(project):
    server = create_server(project, 0)
    threading.Thread(target=server.run, daemon=True).start()
    yield f"http://127.0.0.1:{server.effective_port}/"
    server.close()


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("the page tests need Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def tab(chromium):
    """A page that gets no answer from another host."""
    page, answered = chromium.new_page(), []
    page.set_default_timeout(60_000)
    page.on("response", lambda response: answered.append(response.url))
    yield page
    page.close()
    assert [
        url for url in answered if not url.startswith(("http://127.0.0.1:", "http://localhost:", "blob:"))
    ] == []


@pytest.fixture
def page(tab):
    faults = []
    tab.on("pageerror", faults.append)
    yield tab
    assert faults == []


def test_search_forgives_accents_and_case(page, url):
    page.goto(url)
    expect(page.locator("h1")).to_have_text("Semantic types")
    page.keyboard.type("/COUPE")
    expect(page.get_by_role("listbox")).to_have_text("coupé")
    page.keyboard.press("Enter")
    expect(page.locator(".chain a").nth(1)).to_have_text("car1")


def test_senses_chains_and_evidence(page, url):
    page.goto(f"{url}#en/noun/crane")
    expect(page.locator("section")).to_have_count(3)
    page.get_by_title("Why wader#1 → bird#1?").click()
    expect(page.locator(".evidence")).to_contain_text("wader is a bird")
    page.get_by_label("Obsolete and slang").uncheck()
    expect(page.locator("section")).to_have_count(2)
    page.goto(f"{url}#en/noun/crame")
    page.get_by_role("link", name="crane").click()
    expect(page.locator("h1")).to_have_text("crane")


def test_markup_in_a_dictionary_stays_text(page, url):
    page.goto(f"{url}#en/noun/wine")
    page.get_by_text("Hyponyms").click()
    expect(page.locator(".tree")).to_contain_text('<b>"bold"</b> & co')
    page.get_by_role("link", name="=sum(a1)").click()
    expect(page.locator(".gloss")).to_have_text(AWKWARD_GLOSS)
    assert page.locator("main img, main b").count() == 0


def test_the_tree_opens_a_page_at_a_time(page, url):
    page.goto(f"{url}#en/noun/truck")
    page.get_by_text("Hyponyms").click()
    expect(page.locator(".tree a")).to_have_count(100)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".tree a")).to_have_text([f"{name}1" for name, *_ in FLEET])


def test_review_by_keyboard(page, url, project):
    def press(key, then):
        page.keyboard.press(key)
        expect(page.locator(".card[aria-busy=false] .pair a").first).to_have_text(then)

    page.goto(f"{url}#en/review")
    expect(page.locator(".card")).to_contain_text("Affects 131 nouns")
    page.keyboard.type("nrarely so\n")
    press("a", then="wine1")
    press("r", then="car1")
    assert ("wine#1", "liquor#1") not in links_of(project)
    press("u", then="wine1")
    page.keyboard.type("cbever\n")
    expect(page.locator(".chooser button")).to_be_focused()
    press("Enter", then="car1")
    press("j", then="wader1")
    decisions = project.decisions()
    assert [(made.summary, made.note) for made in decisions] == [
        ("accept truck#1 → vehicle#1", "rarely so"),
        ("accept wine#1 → beverage#1", ""),
    ]
    for made in decisions:
        project.undo(made.id)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Origin": "http://other.example", "Host": "other.example"},
        {"Origin": "http://localhost", "Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_pages_cannot_decide(project, headers):
    client = create_site(project).test_client()
    body = {"lang": "en", "sense": "heron#1", "hypernym": "wader#1"}
    assert client.post("/api/reject", json=body, headers=headers).status_code == 403
    assert project.decisions() == []


def test_bad_requests_get_a_reason(project):
    client, own = create_site(project).test_client(), {"Origin": "http://localhost"}
    cycle = {"lang": "en", "sense": "wader#1", "hypernym": "heron#1"}
    assert "cycle" in client.post("/api/accept", json=cycle, headers=own).json["error"]
    assert client.post("/api/accept", data=cycle, headers=own).status_code == 415
    assert client.post("/api/accept", json=[1], headers=own).status_code == 400
    assert client.get("/api/languages", headers={"Host": "other.example"}).status_code == 403


def test_a_busy_port_is_named(project, url):
    with pytest.raises(GenusError, match="busy"):
        create_server(project, int(url.strip("/").rpartition(":")[2]))


def test_twenty_users_see_whole_chains_during_a_refresh(project, url):
    finished = threading.Event()

    def ask(path):
        with urlopen(f"{url}api/{path}&lang=en") as answer:
            return json.load(answer)

    def user():
        seen = []
        while True:
            is_last = finished.wait(0.3)
            seen.append(
                [tuple(step["name"] for step in chain["steps"][:3]) for chain in ask("chains?name=heron")]
            )
            completed = ask("complete?text=egre")
            if is_last:
                return seen, completed

    with ThreadPoolExecutor(20) as pool:
        users = [pool.submit(user) for _ in range(20)]
        try:
            publish(project.path, more_links=[*FLEET, link("heron", "egret"), link("egret", "bird")]).close()
        finally:
            finished.set()
    old, new = [("wader#1", "bird#1", "Bird")], [("egret#1", "bird#1", "Bird")]
    for seen, completed in (user.result() for user in users):
        assert all(chains in (old, new) for chains in seen)
        assert (seen[-1], completed) == (new, [{"name": "egret", "is_type": False}])


def test_completion_puts_the_exact_word_first():
    completer = Completer([("año", 9), ("ano", 1), ("anotación", 50), ("두루미", 1)], ["Animal"])
    assert [entry.name for entry in completer.complete("ano")] == ["ano", "año", "anotación"]
    assert [entry.name for entry in completer.complete("두ㄹ")] == ["두루미"]


def test_browser_takes_the_guide_and_draws_a_chain(tab, project, shared_server):
    tab.goto(shared_server.status().browser_url)
    tab.get_by_test_id("password").fill(shared_server.password())
    tab.get_by_test_id("connect").click()
    tab.locator("pre.runnable", has_text="RETURN path").first.click()
    expect(tab.get_by_test_id("activeEditor")).to_contain_text("RETURN path")
    tab.get_by_test_id("editor-Run").click()
    node = tab.locator("g.node", has_text="Vehicle").filter(has=tab.locator('circle[fill="#3E7D4F"]'))
    expect(node).to_have_count(1)
