"""Deciding on the web page, in real Chromium. It records what was meant, once, and nothing else."""

import pytest
from drafts import link, links_of
from playwright.sync_api import expect
from showcase import publish

from genus.graph.locking import file_lock
from genus.workbench.team import Team

MORE = [
    link("time interval", "place"),
    link("crane#2", "truck", 0.5),
    link("car#1", "tube", 0.2),
    *(link(f"lorry {number:02}", "truck", 0.95) for number in range(12)),
]


@pytest.fixture(scope="module")
def published(module_project_dir):
    with publish(module_project_dir, more_links=MORE) as project:
        yield project


@pytest.fixture
def project(undoing):
    return undoing


@pytest.fixture
def review(page, url, project):
    """The queue, which starts with truck, wine, car and wader."""
    page.goto(f"{url}#en/review")
    shows(page, "truck1")
    return page


def shows(page, sense):
    expect(page.locator("body:not([aria-busy=true]) .pair a").first).to_have_text(sense)


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def recorded(page, summary):
    expect(page.locator("body[aria-busy=false] #message.done")).to_contain_text(summary)


def summaries(project):
    return [made.summary for made in project.decisions()]


def parents(project, sense):
    return sorted(parent for child, parent in links_of(project) if child == sense)


def test_review_by_keyboard(review, project):
    review.keyboard.type("nrarely so\na")
    shows(review, "wine1")
    expect(review.locator(".progress")).to_contain_text("1 decided")
    review.keyboard.press("r")
    expect(review.locator(".card")).to_contain_text("Nothing took its place")
    review.reload()
    shows(review, "car1")
    review.keyboard.press("u")
    shows(review, "wine1")
    review.keyboard.type("cbev")
    review.keyboard.press("Escape")
    expect(review.locator("dialog")).to_have_count(0)
    review.keyboard.type("cbeverge\n")
    expect(review.get_by_role("dialog")).to_contain_text("Unknown word")
    review.keyboard.type("beverages\n")
    expect(review.locator(".option-sense")).to_be_focused()
    review.keyboard.press("Enter")
    shows(review, "car1")
    assert [(made.summary, made.by, made.note) for made in project.decisions()] == [
        ("accept truck#1 → vehicle#1", "Ana", "rarely so"),
        ("accept wine#1 → beverage#1", "Ana", ""),
    ]


def test_text_typed_during_a_save_is_never_a_command(review, project):
    with file_lock(project.path, "write"):
        review.keyboard.type("actime ")
        expect(review.locator("#message")).to_contain_text("Saving: accept truck#1 → vehicle#1")
    expect(review.get_by_role("dialog")).to_contain_text("Hypernym of wine#1")
    review.keyboard.type("interval\n")
    expect(review.locator(".option-sense")).to_be_focused()
    review.keyboard.press("Enter")
    shows(review, "car1")

    with file_lock(project.path, "write"):
        review.keyboard.type("anas a ")
    shows(review, "wader1")
    review.keyboard.type("rule\n")
    expect(review.get_by_label("Note", exact=True)).to_have_value("as a rule")
    review.keyboard.type("water craft")  # at no box
    shows(review, "wader1")
    assert summaries(project) == [
        "accept truck#1 → vehicle#1",
        "accept wine#1 → time interval#1",
        "accept car#1 → vehicle#1",
    ]


def test_a_double_click_or_space_decides_one_link(review, project):
    review.get_by_role("button", name="Accept").hover()
    for clicks in 1, 2:
        review.mouse.down(click_count=clicks)
        review.mouse.up(click_count=clicks)
        shows(review, "wine1")
    review.keyboard.press("Space")
    review.keyboard.press("Enter")
    shows(review, "wine1")
    assert summaries(project) == ["accept truck#1 → vehicle#1"]


@pytest.mark.parametrize(
    "retry", [lambda page: page.keyboard.press("a"), lambda page: press(page, "Try again")]
)
def test_a_retry_after_a_lost_reply_is_recorded_once(review, project, retry):
    review.route("**/api/accept", lambda route: route.fetch() and route.abort(), times=1)
    review.keyboard.press("a")
    expect(review.locator("body[aria-busy=false] #message.error")).to_contain_text("did not answer")
    retry(review)
    shows(review, "wine1")
    assert summaries(project) == ["accept truck#1 → vehicle#1"]


def test_the_queue_is_filtered_and_a_rejection_shows_its_successor(review, project):
    review.get_by_label("Below the type").select_option("Bird")
    expect(review.locator(".progress")).to_have_text("0 decided, 3 to go")
    review.get_by_label("Confidence up to").select_option("60%")
    shows(review, "heron1")
    review.reload()
    shows(review, "heron1")
    review.get_by_label("Below the type").select_option("Machine")
    review.get_by_label("Confidence up to").select_option("Any")
    review.get_by_label("Word").fill("cranes")
    review.keyboard.press("Enter")
    shows(review, "crane2")
    review.keyboard.press("r")
    expect(review.locator(".card")).to_contain_text("You rejected machine#1. It is now under truck#1.")


def test_two_reviewers_get_different_links_and_share_their_doubts(review, project, url):
    ben = review.context.new_page()
    ben.goto(Team(project.path).address_of("Ben"))
    ben.get_by_role("link", name="Review").click()
    expect(ben.locator(".queue li")).to_have_count(10)
    hers, his = (set(tab.locator(".queue li").all_inner_texts()) for tab in (review, ben))
    assert len(hers | his) == 20
    review.keyboard.type("nor a car?\ns")
    shows(review, "wine1")
    ben.get_by_role("link", name="Doubts").click()
    expect(ben.locator(".opinion")).to_have_text("Ana: unsure truck#1 → vehicle#1 (“or a car?”)")
    ben.keyboard.press("a")
    expect(ben.locator(".card")).to_have_text("No link is left here.")
    assert [made.by for made in project.decisions()] == ["Ana", "Ben"]


def test_anothers_decision_is_replaced_or_undone_only_after_confirming(page, url, project):
    project.accept("heron", "wader", by="Ben", note="it wades")
    page.goto(f"{url}#en/noun/heron")
    page.get_by_title("Why heron#1 → wader#1?").click()
    press(page, "Reject")
    expect(page.get_by_role("dialog")).to_contain_text("accept heron#1 → wader#1it wades")
    page.keyboard.press("Enter")  # cancels
    expect(page.locator("body[aria-busy=false]")).to_be_visible()
    assert len(project.decisions()) == 1
    press(page, "Reject")
    press(page, "Overrule Ben")
    recorded(page, "heron1 has no hypernym now")

    page.get_by_role("link", name="History").click()
    page.get_by_label("Person").select_option("Ben")
    expect(page.locator(".history li")).to_have_count(
        len([1 for one in project.decisions(undone=True) if one.by == "Ben"])
    )
    press(page, "Undo accept heron#1 → wader#1")
    press(page, "Overrule Ben")
    recorded(page, "Took back")
    assert summaries(project) == ["reject heron#1 → wader#1"]
    page.get_by_label("To", exact=True).fill("2001-01-01")
    expect(page.locator("main")).to_contain_text("0 decisions")


def test_a_thesaurus_link_and_an_unlinked_sense_are_mended_where_they_show(page, url, project):
    page.goto(f"{url}#en/noun/car")
    page.get_by_text("Hyponyms").click()
    page.get_by_title("Why taxi#1 → car#1?").click()
    press(page, "Reject")
    press(page, "Choose a hypernym", "#message")
    page.keyboard.type("Vehicle\n")
    press(page, "Vehicle semantic type")
    recorded(page, "accept taxi#1 → Vehicle")
    expect(page.locator(".tree a")).to_have_text(["coupé1", "sedan1"])
    page.goto(f"{url}#en/noun/car")
    page.get_by_title("Why car#1 → vehicle#1?").click()
    press(page, "Use tube")
    page.locator(".option-sense").click()
    page.get_by_title("Give tube#1 a hypernym").click()
    expect(page.locator(".evidence")).to_contain_text("No algorithm proposes")
    assert parents(project, "car#1") == ["tube#1"]


def test_a_verdict_on_one_of_two_parents_leaves_the_other(page, url, project):
    page.goto(f"{url}#en/noun/houseboat")
    page.get_by_title("Why houseboat#1 → building#1?").click()
    press(page, "Accept")
    recorded(page, "accept houseboat#1 → building#1")
    assert parents(project, "houseboat#1") == ["building#1", "vehicle#1"]
    page.get_by_title("Why houseboat#1 → building#1?").click()
    press(page, "Correct")
    page.keyboard.type("place\n")
    page.locator(".option-sense").click()
    recorded(page, "accept houseboat#1 → place#1")
    assert parents(project, "houseboat#1") == ["place#1", "vehicle#1"]


def test_several_hyponyms_move_at_once_and_back(page, url, project):
    before = links_of(project)
    page.goto(f"{url}#en/noun/car")
    page.get_by_text("Hyponyms").click()
    for sense in "sedan#1", "taxi#1":
        page.get_by_label(f"Select {sense}").check()
    press(page, "Move 2 senses")
    page.keyboard.type("truck\n")
    page.locator(".option-sense").click()
    recorded(page, "taxi1 is now under truck1")
    assert parents(project, "sedan#1") == ["truck#1"]
    press(page, "Undo")
    recorded(page, "Took back")
    assert links_of(project) == before


def test_senses_are_reordered_reworded_hidden_merged_and_split(page, url, project):
    def edit(tool, fill, then):
        press(page, tool)
        fill()
        press(page, tool.split()[0], "dialog")
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(page.locator(".gloss")).to_have_text(then)

    bird, machine, tube = (sense.gloss for sense in project.senses("crane"))
    page.goto(f"{url}#en/noun/crane%233")
    press(page, "Move up crane#2")
    recorded(page, "order crane#2, crane#1, crane#3")
    edit("Reword crane#2", lambda: page.get_by_label("Gloss").fill("A hoist."), ["A hoist.", bird, tube])
    edit("Hide crane#3", lambda: None, ["A hoist.", bird])
    edit("Merge crane#1", lambda: page.get_by_label("A hoist.").check(), ["A hoist."])
    edit("Split crane#1", lambda: page.get_by_label(machine).check(), [bird, "A hoist."])
