import pytest

from tests.viewer.driving import Player


@pytest.fixture
def sit(tmp_path, monkeypatch, request):
    """Opens the main screen. Only slow tests count solutions, which compiles a search."""
    monkeypatch.chdir(tmp_path)
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("viewer.story.advice.can_count", lambda _: False)
    users = []
    yield lambda *arguments, **options: users.append(Player(*arguments, **options)) or users[-1]
    for user in users:
        user.window.close()


@pytest.fixture
def no_searches(monkeypatch):
    """They take long to compile, so only the slow tests use them."""
    monkeypatch.setattr("viewer.story.advice._is_hopeless", lambda *_: False)
