import hashlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from genus.errors import GenusError
from genus.loader.downloads import cached
from genus.loader.spacy_models import model_folder
from genus.server.jars import fetch_jar


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GENUS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_interrupted_download_leaves_nothing_that_counts():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("thing", interrupted)
    folder = cached("thing", lambda folder: (folder / "whole").touch())
    assert [file.name for file in folder.iterdir()] == ["whole"]


def test_callers_at_once_download_once():
    calls = []

    def fill(folder):
        calls.append(folder)
        time.sleep(0.1)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: cached("thing", fill), range(4)))) == 1
    assert len(calls) == 1


def test_an_unusable_cache_names_the_cure(cache):
    cache.touch()
    with pytest.raises(GenusError, match="GENUS_CACHE"):
        cached("thing", print)


def test_an_installed_model_needs_no_download(tmp_path, monkeypatch, cache):
    model = tmp_path / "xx_tiny_sm" / "xx_tiny_sm-3.8.0"
    model.mkdir(parents=True)
    (model / "config.cfg").touch()
    (model.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert model_folder("xx_tiny_sm") == model
    assert not cache.exists()


def test_a_jar_is_kept_only_with_the_right_checksum(tmp_path, monkeypatch):
    release = tmp_path / "mirror/org/example/part/1"
    release.mkdir(parents=True)
    (release / "part-1.jar").write_bytes(b"jar")
    jar = {"group": "org.example", "artifact": "part", "version": "1", "classifier": ""}
    (tmp_path / "lib").mkdir()
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    ) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("GENUS_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        with pytest.raises(GenusError, match="wrong checksum"):
            fetch_jar(jar | {"sha256": "0" * 64}, tmp_path)
        assert not list((tmp_path / "lib").iterdir())
        with pytest.raises(GenusError, match="Cannot fetch absent"):
            fetch_jar(jar | {"artifact": "absent"}, tmp_path)
        fetch_jar(jar | {"sha256": hashlib.sha256(b"jar").hexdigest()}, tmp_path)
        mirror.shutdown()
    assert (tmp_path / "lib" / "part-1.jar").read_bytes() == b"jar"
