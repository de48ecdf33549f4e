"""Neo4j Browser's files, with Genus's style sheet and guide beside them."""

import re
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from zipfile import ZipFile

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


def _guide() -> str:
    """An opening slide, then one for each query of the cookbook."""
    slides, queries = [], {}
    for file in sorted((files("genus.cypher") / "cookbook").iterdir(), key=lambda file: file.name):
        text, name = escape(file.read_text(encoding="utf-8")), file.name.removesuffix(".cypher")
        queries[name] = re.sub(r"(?m)^//.*\n", "", text).strip()
        title, purpose = name.replace("_", " ").capitalize(), text.splitlines()[0].removeprefix("// ")
        slides.append(SLIDE.format(title=title, purpose=purpose, query=queries[name]))
    page = Template((HERE / "guide.html").read_text(encoding="utf-8"))
    return page.substitute(first=queries["chain_drawn"], slides="\n".join(slides))
