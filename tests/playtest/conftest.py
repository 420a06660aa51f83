import pytest


@pytest.fixture(autouse=True)
def runs(tmp_path_factory, monkeypatch):
    """The folder in which the commands keep their unfinished runs."""
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    return cache / "tabletop" / "runs"
