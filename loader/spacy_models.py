"""Find a spaCy model, fetching it from conda-forge when it is not installed."""

import asyncio
import re
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from genus.errors import GenusError
from genus.loader.downloads import cache_folder, cached
from genus.progress import stage

SERIES = "3.8"  # the spaCy release that pyproject.toml asks for


def model_folder(name: str) -> Path:
    """A folder that `spacy.load` accepts, for a model such as `en_core_web_sm`."""
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise GenusError(f"{name!r} is not the name of a spaCy model. Give one such as en_core_web_sm.")
    installed = find_spec(name)
    if installed and installed.origin:
        package = Path(installed.origin).parent
    else:
        package = cached(f"{name}-{SERIES}", partial(_fetch, name)) / "site-packages" / name
    configs = sorted(package.glob("*/config.cfg"))
    if not configs:
        raise GenusError(f"{package} holds no spaCy model. Remove it, and Genus will fetch {name} again.")
    return configs[-1].parent


def _fetch(name: str, folder: Path) -> None:
    with stage(f"Fetching the spaCy model {name}"):
        try:
            asyncio.run(_download(name, folder))
        except Exception as error:  # rattler's errors share no base class
            raise GenusError(
                f"Cannot fetch the spaCy model {name} from conda-forge: {error}. "
                f"Check the network, or install it with `python -m spacy download {name}`."
            ) from error


async def _download(name: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=cache_folder() / "conda-index")
    spec = f"spacy-model-{name} {SERIES}.*"
    found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for source in found for record in source if record.sha256]
    if not records:
        raise LookupError("it has no such model")
    newest = max(records, key=lambda record: (record.version, record.build_number, record.file_name))
    await download_and_extract(Client(), newest.url, folder, newest.sha256)
