import pytest

from engine.base import limits


@pytest.fixture
def short_chains(monkeypatch: pytest.MonkeyPatch) -> None:
    """So that play often meets the limit, and real dice aren't asked for by the thousand."""
    monkeypatch.setattr(limits, "EFFECTS_RUN", 60)
