"""Reading the web page, in real Chromium, and who may."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.request import Request, urlopen

import polars as pl
import pytest
from drafts import link, make_draft
from playwright.sync_api import expect
from showcase import AWKWARD_GLOSS, publish, run

from genus.build.draft import READINGS, SYNSETS
from genus.cli.serve import _open_privately
from genus.errors import GenusError
from genus.web.completion import Completer
from genus.web.server import create_server
from genus.web.site import create_site
from genus.workbench.team import Team

FLEET = [link(f"truck {number:03}", "truck") for number in range(130)]
MORE = [
    *FLEET,
    *(link(word, "place") for word in ("carse", "carotene", "año", "ano")),
    link("coupé#1", "chair", 0.95, "pattern"),  # its cluster votes for car
    link("derrick#1", "crane#2"),
    link("derrick#1", "crane#1", 0.4, "pattern"),
]


@pytest.fixture(scope="module")
def published(module_project_dir):
    with publish(module_project_dir, ("en", "ko"), MORE) as project:
        yield project


@pytest.fixture
def project(undoing):
    return undoing


def signed(project, name="Ana"):
    return {"Authorization": f"Bearer {Team(project.path).address_of(name).partition('#key=')[2]}"}


def test_search_forgives_accents_and_case(page, url):
    expect(page.locator("h1")).to_have_text("Semantic types")
    page.keyboard.type("/COUPE")
    expect(page.get_by_role("listbox")).to_have_text("coupé")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("coupé")


def test_enter_looks_up_what_was_typed(page):
    for typed, found in (
        ("cars", "car"),
        ("AÑO", "año"),
        ("ano", "ano"),
        ("Vehicle", "Vehicle"),
        ("crane#2", "crane"),
    ):
        page.keyboard.type(f"/{typed}")
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text(found)
    page.keyboard.type("/carot")
    expect(page.get_by_role("listbox")).to_have_text("carotene")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Unknown word 'carot'")
    page.keyboard.type("/carot")
    page.get_by_role("option", name="carotene").wait_for()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("carotene")


def test_a_wrong_address_says_so(page, url):
    for address, reason in [
        ("en/noun/crane%239", "no sense crane#9"),
        ("xx/noun/crane", "no language “xx”"),
        ("en/nuon/crane", "no page “nuon”"),
        ("en/type/Gizmo", "no semantic type “Gizmo”"),
        ("en/noun/%E0%A4", "damaged"),
    ]:
        page.goto(f"{url}#{address}")
        expect(page.get_by_role("alert")).to_contain_text(reason)


def test_evidence_sets_apart_lost_votes_and_other_senses(page, url):
    page.goto(f"{url}#en/noun/coupé")
    page.get_by_title("Why coupé#1 → chair#1?").click()
    expect(page.locator(".backing b")).to_have_text(["pattern"])
    expect(page.locator(".uncounted")).to_contain_text("lost to car")
    page.goto(f"{url}#en/noun/derrick")
    page.get_by_title("Why derrick#1 → crane#2?").click()
    expect(page.locator(".backing b")).to_have_text(["definition_classifier"])
    expect(page.locator(".rival")).to_contain_text("another sense of crane")


def test_synonyms_readings_and_objections_show_everywhere(page, url, project, capsys):
    draft = make_draft(
        {"grue": ["Un engin."], "palan": ["Un treuil."]},
        [link("grue#1", "oiseau#1", objection="it reads as a machine"), link("grue#1", "engin#1")],
        lang="fr",
    )
    synsets = pl.DataFrame([(sense, "wn.xml", "s1", "", "") for sense in (0, 1)], SYNSETS, orient="row")
    readings = pl.DataFrame([(0, "Machine", 0.9, 0.4)], READINGS, orient="row")
    project.load_draft(replace(draft, synsets=synsets, readings=readings))
    for command in "explain", "senses":
        printed = run(project, capsys, command, "grue", "--lang", "fr")
        assert "synonyms: palan#1" in printed and "reads as [Machine] (90%)" in printed
        assert ("passed over: it reads as a machine" in printed) == (command == "explain")
    page.goto(f"{url}#fr/noun/grue")
    page.reload()  # for the new language
    expect(page.locator(".synonyms")).to_have_text("Synonyms: palan1")
    expect(page.locator(".reading")).to_have_text("Reads as Machine (90%)")
    page.get_by_title("Why grue#1 → engin#1?").click()
    expect(page.locator(".rivals")).to_contain_text("passed over: it reads as a machine")
    page.get_by_role("button", name="Reject").click()
    expect(page.locator("#message")).to_contain_text("grue1 is now under Machine")


def test_evidence_fits_a_phone(page, url):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{url}#en/noun/sedan")
    page.get_by_title("Why sedan#1 → car#1?").click()
    assert page.locator(".backing .said > :last-child").first.bounding_box()["width"] > 240
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_type_shows_its_parents_and_a_change_of_language_keeps_it(page, url):
    page.goto(f"{url}#en/type/Bird")
    expect(page.locator(".chain a").nth(1)).to_have_text("Animal")
    page.get_by_label("Language").select_option("ko")
    expect(page.locator(".tree a")).to_have_text(["새1"])
    page.goto(f"{url}#en/noun/crane%232")
    page.get_by_label("Language").select_option("ko")
    expect(page.get_by_role("alert")).to_contain_text("Unknown word 'crane'")


def test_a_failed_request_can_be_tried_again(page, url):
    page.goto(f"{url}#en/noun/wader")
    page.route("**/api/hyponyms?*", lambda route: route.abort(), times=1)
    page.get_by_text("Hyponyms").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".tree a")).to_have_text(["crane1", "heron1"])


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


def test_paging_skips_nothing_and_back_returns_to_the_place(page, url, project):
    page.goto(f"{url}#en/noun/vehicle")
    page.get_by_text("Hyponyms").click()
    page.locator(".tree summary", has_text="truck").locator(".size").click()
    fleet = page.locator(".tree .tree a")
    expect(fleet).to_have_count(100)
    project.accept("truck 000", "car", lang="en")
    page.get_by_role("button", name="Show more").click()
    expect(fleet).to_have_text([f"{name}1" for name, *_ in FLEET[1:]])
    fleet.nth(110).scroll_into_view_if_needed()
    place = fleet.nth(110).bounding_box()["y"]
    fleet.nth(110).click()
    expect(page.locator("h1")).to_have_text("truck 111")
    page.go_back()
    expect(fleet.nth(110)).to_be_in_viewport()
    assert fleet.nth(110).bounding_box()["y"] == pytest.approx(place, abs=2)


def test_only_a_link_admits_and_each_tab_keeps_its_person(page, url, project, capsys, monkeypatch):
    assert "key" not in page.url
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    _open_privately(Team(project.path), run(project, capsys, "team", "add", "Ben").strip())
    assert "key" not in opened[0]
    ben, stranger = page.context.new_page(), page.context.new_page()
    ben.goto(opened[0], wait_until="commit")
    expect(ben.locator("#person")).to_have_text("Ben")
    page.reload()
    expect(page.locator("#person")).to_have_text("Ana")
    stranger.goto(url)
    expect(stranger.get_by_role("alert")).to_contain_text("your own link")
    run(project, capsys, "team", "remove", "ben")
    ben.reload()
    expect(ben.get_by_role("alert")).to_contain_text("your own link")
    assert run(project, capsys, "team", "list") == "Ana\n"


def test_every_request_needs_a_key_and_the_key_gives_the_name(project):
    site, own = create_site(project), {"Origin": "http://localhost"}
    client = site.test_client()
    for rule in site.url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            path, method = (
                ("/api/accept" if rule.arguments else rule.rule),
                "POST" if "POST" in rule.methods else "GET",
            )
            for key in {}, {"Authorization": "Bearer "}, {"Authorization": "Bearer é"}:
                assert client.open(path, method=method, headers=own | key).status_code == 401
    body = {"lang": "en", "senses": ["heron#1"], "hypernym": "wader#1", "by": "Ben"}
    assert (
        client.post("/api/accept", json=body, headers=own | signed(project)).json["decisions"][0]["by"]
        == "Ana"
    )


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
    body = {"lang": "en", "senses": ["heron#1"], "hypernym": "wader#1"}
    assert client.post("/api/reject", json=body, headers=headers | signed(project)).status_code == 403
    assert project.decisions() == []


def test_bad_requests_get_a_reason(project):
    client, own = create_site(project).test_client(), {"Origin": "http://localhost"} | signed(project)
    cycle = {"lang": "en", "senses": ["wader#1"], "hypernym": "heron#1"}
    assert "cycle" in client.post("/api/accept", json=cycle, headers=own).json["error"]
    assert client.post("/api/accept", data=cycle, headers=own).status_code == 415
    assert client.post("/api/accept", json=[1], headers=own).status_code == 400
    assert client.get("/api/session", headers={"Host": "other.example"}).status_code == 403


def test_a_busy_port_is_named(project, url):
    with pytest.raises(GenusError, match="busy"):
        create_server(project, int(url.strip("/").rpartition(":")[2]))


def test_twenty_users_see_whole_chains_during_a_refresh(project, url):
    finished, key = threading.Event(), signed(project)

    def ask(path):
        with urlopen(Request(f"{url}api/{path}&lang=en", headers=key)) as answer:
            return json.load(answer)

    def user():
        seen = []
        while True:
            is_last = finished.wait(0.3)
            seen.append(
                [
                    tuple(step["name"] for step in chain["steps"][:3])
                    for chain in ask("noun?name=heron")["chains"]
                ]
            )
            completed = ask("complete?text=egre")
            if is_last:
                return seen, completed

    with ThreadPoolExecutor(20) as pool:
        users = [pool.submit(user) for _ in range(20)]
        try:
            publish(project.path, more_links=[*MORE, link("heron", "egret"), link("egret", "bird")]).close()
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
