"""One real Neo4j for the whole test session. No test ever reaches a server that the environment names."""

import os

import neo4j
import pytest
from installation import refuse_stale_copy

pytest_plugins = ["browsing"]

for name in [name for name in os.environ if name.startswith("NEO4J_")]:
    del os.environ[name]

# Short-lived servers gain nothing from Java's optimising compiler.
os.environ["JDK_JAVA_OPTIONS"] = "-XX:TieredStopAtLevel=1"


def pytest_configure():
    refuse_stale_copy()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    from genus.server import PrivateServer  # late, since a stale copy may fail to import

    server = PrivateServer(tmp_path_factory.mktemp("server") / "neo4j")
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture(scope="session")
def server_address(shared_server):
    return shared_server.start()


@pytest.fixture
def database(server_address):
    """The address of the shared database, with no nodes in it."""
    return emptied(server_address)


@pytest.fixture
def project_dir(server_address, tmp_path, monkeypatch):
    """An empty project folder whose commands use the emptied shared database."""
    return project_on(emptied(server_address), tmp_path, monkeypatch)


@pytest.fixture(scope="module")
def module_project_dir(server_address, tmp_path_factory):
    """The same, for a module whose tests share one graph."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield project_on(emptied(server_address), tmp_path_factory.mktemp("module"), monkeypatch)


def emptied(address):
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        driver.execute_query("MATCH (node) DETACH DELETE node", database_=address.database)
    return address


def project_on(address, parent, monkeypatch):
    for name, value in address._asdict().items():
        monkeypatch.setenv(f"NEO4J_{name.upper()}", value)
    folder = parent / "mi léxico"
    folder.mkdir()
    return folder
