"""Who may open the web page, and who is reviewing which senses. Only the project's owner can read either."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from genus.decisions.people import same_person
from genus.errors import GenusError
from genus.graph.connection import Row
from genus.graph.locking import file_lock
from genus.graph.names import tidy
from genus.storage.files import write_atomically
from genus.storage.versions import refuse_newer

FORMAT = 1
USUAL_PORT = 8570


class Team:
    """Each call reads the file anew, so a change reaches a running server at once."""

    def __init__(self, project: Path) -> None:
        self.project = project
        self.folder = project / ".genus" / "team"
        self._file = self.folder / "team.json"

    def names(self) -> list[str]:
        return sorted(self._read()["keys"])

    def address_of(self, name: str) -> str:
        """A person's secret address of the page. A new person joins the team."""
        if not (name := tidy(name)):
            raise GenusError("Give the person's name.")
        with self._changing() as team:
            known = next((other for other in team["keys"] if same_person(other, name)), name)
            key = team["keys"].setdefault(known, secrets.token_urlsafe(24))
        return f"http://127.0.0.1:{team['port']}/#key={key}"

    def remove(self, name: str) -> None:
        """Their link stops working, and others may have the senses that they were reviewing."""
        with self._changing() as team:
            keys = {other: key for other, key in team["keys"].items() if not same_person(other, tidy(name))}
            shares = [share for share in team["shares"] if not same_person(share["by"], tidy(name))]
            if (keys, shares) == (team["keys"], team["shares"]):
                raise GenusError(f"{name} is not in the team. See `genus team list`.")
            team |= {"keys": keys, "shares": shares}

    def holder_of(self, key: str) -> str | None:
        given = key.encode(errors="replace")
        keys: dict[str, str] = self._read()["keys"]
        return next((name for name in keys if secrets.compare_digest(keys[name].encode(), given)), None)

    def note_port(self, port: int) -> None:
        with self._changing() as team:
            team["port"] = port

    def taken_by_others(self, lang: str, name: str) -> set[str]:
        return _taken_by_others(self._read(), lang, name)

    def share_out(
        self, lang: str, name: str, links: list[Row], limit: int, use: str, seconds: float
    ) -> list[Row]:
        """The first links whose senses no one else has. They replace the person's last share for this use."""
        with self._changing() as team:
            taken = _taken_by_others(team, lang, name)
            mine = [link for link in links if link["sense"] not in taken][:limit]
            owner = {"lang": lang, "by": name, "use": use}
            team["shares"] = [share for share in _current(team) if not owner.items() <= share.items()]
            senses = [link["sense"] for link in mine]
            team["shares"].append(owner | {"senses": senses, "until": time.time() + seconds})
        return mine

    def _read(self) -> dict[str, Any]:
        team: dict[str, Any] = {"format": FORMAT, "port": USUAL_PORT, "keys": {}, "shares": []}
        try:
            team |= json.loads(self._file.read_bytes()) if self._file.exists() else {}
        except (ValueError, TypeError) as error:
            raise GenusError(
                f"{self._file} is damaged. Delete it, and make people's links again with `genus team add`."
            ) from error
        refuse_newer(self._file, team["format"], FORMAT)
        return team

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with file_lock(self.project, "team"):
            self.folder.mkdir(mode=0o700, exist_ok=True)
            yield (team := self._read())
            write_atomically(self._file, json.dumps(team).encode())


def _current(team: dict[str, Any]) -> list[Row]:
    return [share for share in team["shares"] if share["until"] > time.time()]


def _taken_by_others(team: dict[str, Any], lang: str, name: str) -> set[str]:
    others = [
        share for share in _current(team) if share["lang"] == lang and not same_person(share["by"], name)
    ]
    return {sense for share in others for sense in share["senses"]}
