"""Imports run one way, and the tests run on the code that is in the repository."""

import shutil

from importlinter.cli import lint_imports
from installation import ROOT, differing_files


def test_no_packages_import_each_other():
    """Late imports and those under TYPE_CHECKING count. The output names the imports to remove."""
    assert lint_imports(config_filename=str(ROOT / "pyproject.toml"), no_cache=True) == 0


def test_a_stale_installation_is_noticed(tmp_path):
    installed = shutil.copytree(ROOT / "cypher", tmp_path / "cypher")
    assert differing_files(ROOT / "cypher", installed) == []
    (installed / "decide.cypher").write_text("RETURN 1")
    (installed / "__init__.py").unlink()
    (installed / "removed.py").touch()
    assert differing_files(ROOT / "cypher", installed) == ["__init__.py", "decide.cypher", "removed.py"]
