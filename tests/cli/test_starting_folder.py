"""The macOS app is moved into its bundle as it starts, which these tests act out."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from blockwell import paths
from blockwell.cli import main


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    """Return the folder that the launcher has moved into. The shell was in the folder above it."""
    (tmp_path / "Resources").mkdir()
    monkeypatch.chdir(tmp_path / "Resources")
    monkeypatch.setenv("PWD", str(tmp_path))
    monkeypatch.setattr(
        paths, "sys", SimpleNamespace(frozen=True, platform="darwin", executable=sys.executable)
    )
    return Path.cwd()


def start():
    with pytest.raises(SystemExit):
        main(["--version"])
    return Path.cwd()


def test_the_macos_app_goes_back_to_where_the_shell_was(bundle):
    assert start() == bundle.parent


def test_it_stays_if_no_shell_started_it_or_the_folder_is_gone(bundle, monkeypatch):
    monkeypatch.setenv("PWD", str(bundle / "gone"))
    assert start() == bundle
    monkeypatch.delenv("PWD")
    assert start() == bundle


@pytest.mark.parametrize(("frozen", "platform"), [(False, "darwin"), (True, "linux")])
def test_nothing_else_believes_pwd(bundle, frozen, platform):
    paths.sys.frozen, paths.sys.platform = frozen, platform
    assert start() == bundle
