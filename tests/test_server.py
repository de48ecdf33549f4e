"""The private server, for real: one of its own, since these tests stop, kill and replace it."""

import shutil
import socket
import stat
import subprocess
import sys
import zipfile

import neo4j
import psutil
import pytest
from drafts import link, make_draft

import genus
from genus.cli import main
from genus.errors import GenusError
from genus.server import address, private_server
from genus.server.process import servers_of


def ask(project, query):
    found = address(project)
    with neo4j.GraphDatabase.driver(found.uri, auth=(found.username, found.password)) as driver:
        return [record[0] for record in driver.execute_query(query, database_=found.database).records]


def words(project):
    return ask(project, "MATCH (w:Word) RETURN w.lemma ORDER BY w.lemma")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A project whose server two processes asked for at once."""
    folder = tmp_path_factory.mktemp("own") / "léxico 사전 #1"
    code = "import sys, pathlib, genus.server as s; print(s.address(pathlib.Path(sys.argv[1])).uri)"
    try:
        callers = [
            subprocess.Popen([sys.executable, "-c", code, folder], stdout=subprocess.PIPE) for _ in "ab"
        ]
        uris = {caller.communicate()[0].decode().strip() for caller in callers}
        assert uris == {private_server(folder).status().uri}
        ask(folder, "CREATE (:Word {lemma: 'grúa'})")
        yield folder
    finally:
        private_server(folder).stop()


@pytest.fixture(scope="module")
def backup(project):
    (project / "decisions.jsonl").write_text("old\n")
    (project / "genus.toml").write_text("old\n")
    file = project.parent / "copia de día.zip"
    private_server(project).backup(file, project)
    return file


def test_one_server_listens_on_loopback_only_and_keeps_its_password(project):
    server = private_server(project)
    (process,) = servers_of(server.home)
    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert {a.ip.removeprefix("::ffff:") for a in listening} == {"127.0.0.1"}
    assert {a.port for a in listening} == {server.status().bolt_port, server.status().http_port}
    assert server.password() not in " ".join(process.cmdline()) + repr(server.start())
    if sys.platform != "win32":
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600


def test_a_copied_project_does_not_take_the_originals_server(project, tmp_path):
    copy = private_server(tmp_path)
    copy.home.mkdir(parents=True)
    shutil.copy(private_server(project).status_file, copy.status_file)
    assert copy.status() is None
    assert not copy.stop()
    assert private_server(project).status()


def test_recovers_from_a_kill_even_when_its_port_is_taken(project):
    server = private_server(project)
    before = server.status()
    process = psutil.Process(before.pid)
    process.kill()
    psutil.wait_procs([process], timeout=2)
    assert server.status() is None
    with socket.create_server(("127.0.0.1", before.bolt_port)):
        with pytest.raises(GenusError, match=f"Port {before.bolt_port} is busy"):
            server.start(bolt_port=before.bolt_port)
        assert words(project) == ["grúa"]
    assert server.status().http_port == before.http_port


def test_restore_brings_back_the_graph_and_only_the_lost_files(project, backup):
    ask(project, "CREATE (:Word {lemma: 'later'})")
    (project / "decisions.jsonl").write_text("newer\n")
    (project / "genus.toml").unlink()
    private_server(project).restore(backup, project)
    assert words(project) == ["grúa"]
    assert (project / "decisions.jsonl").read_text() == "newer\n"
    assert (project / "genus.toml").read_text() == "old\n"


@pytest.mark.parametrize("damage", ["empty", "truncated", "flipped", "not a dump", "missing"])
def test_a_bad_backup_changes_nothing(project, backup, tmp_path, damage):
    file, data = tmp_path / "bad.zip", bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 1
    if damage == "not a dump":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("neo4j.dump", "some text")
    elif damage != "missing":
        file.write_bytes({"empty": b"", "truncated": data[: len(data) // 2], "flipped": data}[damage])
    before = private_server(project).status()
    with pytest.raises(GenusError, match=r"bad\.zip"):
        private_server(project).restore(file, project)
    assert private_server(project).status() == before
    assert words(project) == ["grúa"]


def test_a_backup_overwrites_nothing(project, backup):
    with pytest.raises(GenusError, match="exists already"):
        private_server(project).backup(backup)


def test_a_backup_without_room_leaves_the_server_running(project, tmp_path, monkeypatch):
    before, nearly_full = private_server(project).status(), shutil.disk_usage(project)._replace(free=10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: nearly_full)
    with pytest.raises(GenusError, match="has 1 MB free"):
        private_server(project).backup(tmp_path / "copy.zip", project)
    assert private_server(project).status() == before
    assert not list(tmp_path.iterdir())


def test_a_decision_made_in_cypher_outlives_the_server(project, backup):
    def decide_in_cypher(verdict):
        names = {"sense": "oak#1", "hypernym": "tree#1", "by": "Ana", "note": ""}
        opened.graph.write("decide", lang="en", verdict=verdict, **names)

    def run(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main(["--project", str(project), "db", *map(str, arguments)])
        return (project / "decisions.jsonl").read_text()

    for name in "decisions.jsonl", "genus.toml":
        (project / name).unlink()
    with genus.Project(project) as opened:
        opened.load_draft(make_draft(links=[link("oak", "tree")]))
        decide_in_cypher("accept")
    private_server(project).stop()  # as when the machine shuts down
    assert '"accept"' in run("restore", backup)
    with genus.Project(project) as opened:
        opened.load_draft(make_draft(links=[link("oak", "tree")]))
        decide_in_cypher("reject")
    assert '"reject"' in run("stop")


def test_the_environment_names_another_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://localhost:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "secret")
    assert address(tmp_path) == ("bolt://localhost:1", "neo4j", "secret", None)
    assert not list(tmp_path.iterdir())
