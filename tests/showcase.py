"""A small model-written taxonomy in three languages, for the tests of exports, the cookbook and the pages."""

from drafts import link, make_draft

import genus
from genus.cli import main

AWKWARD = ["=sum(a1)", "o'clock wine", '<b>"bold"</b> & co']
AWKWARD_GLOSS = '=1+1 <img src=x onerror="alert(1)">\ta \\ "tab"'
SENSES = {
    "crane": ["A tall wading bird.", "A machine that lifts loads.", "(obsolete) A bent tube for wine."],
    "port": ["A town with a harbour.", "A sweet dark wine."],
    "sedan": ["A closed car with four doors."],
    "car": ["A road vehicle with an engine."],
    "houseboat": ["A boat or building to live in."],
    "=sum(a1)": [AWKWARD_GLOSS],
}
ANCHORS = {
    "bird": "Bird",
    "animal": "Animal",
    "machine": "Machine",
    "vehicle": "Vehicle",
    "beverage": "Beverage",
    "drink": "Beverage",
    "liquor": "Alcoholic Drink",
    "place": "Location",
    "building": "Building",
}
LINKS = [
    link("crane#1", "wader"),
    link("heron", "wader", 0.55),
    link("wader", "bird", 0.8),
    link("crane#2", "machine"),
    link("crane#3", "tube"),
    link("sedan#1", "car"),
    link("sedan", "chair", 0.4, "asymmetric"),
    link("coupé", "car", 0.7),
    link("taxi", "car", 1.0, "thesaurus"),
    link("car#1", "vehicle"),
    link("truck", "vehicle"),
    link("houseboat#1", "vehicle", 0.8, joint=True),
    link("houseboat#1", "building", 0.7, joint=True),
    link("port#1", "place"),
    link("port#2", "wine"),
    link("wine", "liquor"),
    link("brandy", "liquor"),
    link("coffee", "beverage"),
    *(link(f"{word}#1", "wine") for word in AWKWARD),
]


def publish(folder, languages=("en",), more_links=()):
    drafts = {
        "en": make_draft(
            SENSES | {"gadget": [[]]},
            [*LINKS, *more_links],
            [("distributional", ["sedan", "coupé", "taxi"])],
            ANCHORS,
            frequencies={"car": 90, "gadget": 50, "coupé": 5},
        ),
        "es": make_draft(links=[link("grúa", "máquina")], anchors={"máquina": "Machine"}, lang="es"),
        "ko": make_draft({"두루미": ["목이 긴 새."]}, [link("두루미#1", "새")], (), {"새": "Bird"}, "ko"),
    }
    project = genus.Project(folder)
    for lang in languages:
        project.load_draft(drafts[lang])
    return project


def run(project, capsys, *arguments):
    """What a command prints. It must succeed."""
    capsys.readouterr()
    try:
        main(["--project", str(project.path), *map(str, arguments)])
    except SystemExit as ending:
        assert not ending.code, capsys.readouterr().err
    return capsys.readouterr().out
