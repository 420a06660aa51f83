import pytest

from tests.rooms.devices import Server


@pytest.fixture
def server(tmp_path, monkeypatch):
    made = Server(tmp_path, monkeypatch)
    yield made
    made.close()
