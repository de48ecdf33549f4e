"""Neo4j Browser's files, with Genus's style sheet and guide beside them."""

from pathlib import Path
from zipfile import ZipFile

from genus.loader.downloads import cached
from genus.server.jars import fingerprint, jar_folder

HERE = Path(__file__).parent


def browser_folder() -> Path:
    """A folder for the server's class path."""
    jar = jar_folder() / "browser.jar"
    ours = {"genus.grass": (HERE / "genus.grass").read_text(encoding="utf-8")}

    def unpack(folder: Path) -> None:
        with ZipFile(jar) as archive:
            archive.extractall(folder, [name for name in archive.namelist() if name.startswith("browser/")])
        for name, text in ours.items():
            (folder / "browser" / name).write_text(text, encoding="utf-8")

    return cached(f"browser-{fingerprint(jar.parent.name, *ours.values())}", unpack)
