"""Neo4j Browser's files, with Genus's style sheet and guide beside them."""

import re
from html import escape
from pathlib import Path
from string import Template
from zipfile import ZipFile

from genus.cypher import named_queries, statement
from genus.loader.downloads import cached
from genus.server.jars import fingerprint, jar_folder

HERE = Path(__file__).parent
SLIDE = """\
    <slide class="row-fluid">
      <div class="col-sm-3"><h3>{title}</h3><p>{purpose}</p></div>
      <div class="col-sm-9"><pre class="pre-scrollable code runnable">{query}</pre></div>
    </slide>"""


def browser_folder() -> Path:
    """A folder for the server's class path."""
    jar = jar_folder() / "browser.jar"
    ours = {"genus.grass": (HERE / "genus.grass").read_text(encoding="utf-8"), "guide.html": _guide()}

    def unpack(folder: Path) -> None:
        with ZipFile(jar) as archive:
            archive.extractall(folder, [name for name in archive.namelist() if name.startswith("browser/")])
        for name, text in ours.items():
            (folder / "browser" / name).write_text(text, encoding="utf-8")

    return cached(f"browser-{fingerprint(jar.parent.name, *ours.values())}", unpack)


def parameters_command() -> str:
    """The command of Browser that sets the cookbook's parameters from the graph, without its colon."""
    query = " ".join(_without_comments("web/browser_parameters").split())
    return f"param [{{lang, word, other, type, limit, marked, note}}] => {{ {query} }}"


def _guide() -> str:
    """An opening slide, one for each query of the cookbook, and one on deciding."""
    slides = [
        SLIDE.format(
            title=name.replace("_", " ").capitalize(),
            purpose=escape(statement(file).splitlines()[0].removeprefix("// ")),
            query=escape(_without_comments(file)),
        )
        for name, file in named_queries().items()
        if name != "decide"
    ]
    return Template((HERE / "guide.html").read_text(encoding="utf-8")).substitute(
        first=escape(_without_comments("cookbook/chain_drawn")),
        slides="\n".join(slides),
        decide=escape(_without_comments("decide")),
    )


def _without_comments(query: str) -> str:
    return re.sub(r"(?m)^//.*\n", "", statement(query)).strip()
