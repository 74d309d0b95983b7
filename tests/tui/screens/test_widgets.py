"""The widgets of the board."""

import re

import pytest

from tests.support import table_of
from tests.support.screen import Screen, row_text, sample, text_of
from tui.drawing.chips import shortened
from tui.widgets.part import Part
from tui.widgets.popup import Popup
from tui.widgets.roster import Roster
from tui.widgets.token_die import TokenDie


@pytest.fixture
def told(monkeypatch: pytest.MonkeyPatch) -> list[tuple[str, str]]:
    """Each widget that is sent a change, with what it then shows."""
    found, post = [], Part.post_message

    def noting(self: Part, message: object) -> bool:
        if isinstance(message, Part.Changed):
            found.append((type(self).__name__, text_of(self.rows)))
        return post(self, message)

    monkeypatch.setattr(Part, "post_message", noting)
    return found


def test_a_widget_is_told_only_when_its_part_changes(told: list[tuple[str, str]]) -> None:
    table = sample("docks", "start")
    with Screen(table, (120, 36)) as screen:
        assert "Tokens" in screen.text
        told.clear()
        screen.press("right")
        assert "Preview" in dict(told) and dict(told).keys() <= {"Preview", "Keys"}
        told.clear()
        table.send("say Hello")
        screen.settle()
        assert "Log" in dict(told) and dict(told).keys() <= {"Log", "Preview", "Keys"}


@pytest.mark.parametrize("motion", [True, False])
def test_the_die_turns_to_its_new_face_if_motion_is_on(told: list[tuple[str, str]], motion: bool) -> None:
    table = sample("docks", "start")
    with Screen(table, (120, 36)) as screen:
        assert "Tokens" in screen.text
        screen.app.fluent = lambda: True
        screen.ui.motion, die = motion, screen.app.screen.query_one(TokenDie)
        told.clear()
        table.send(f"set {screen.ui.selected} tokens 3")
        while text_of(die.rows).count("●") != 3:
            screen.glance()
        assert (sum(name == "TokenDie" for name, _ in told) > 1) == motion and "−6 dice" in screen.text


def test_twelve_figures_show_their_tokens_and_cards_at_80_by_24() -> None:
    text = '[map]\ngrid = """\n' + ("." * 12 + "\n") * 2 + '"""\n'
    for n in range(1, 13):
        text += (
            f'[[figure]]\nname = "Goblin Sniper {n}"\nside = "{"foes" if n > 1 else "heroes"}"\nat = "{chr(64 + n)}1"\n'
        )
    table = table_of(text, "start", *(f'set "Goblin Sniper {n}" tokens {n % 7}' for n in range(1, 13)))
    with Screen(table) as screen:
        shown, view = text_of(screen.app.screen.query_one(Roster).rows), screen.ui.view
        for n, who in enumerate(table.fight.figures, 1):
            hand = next(panel.cards for panel in view.panels(who) if hasattr(panel, "cards"))
            cards = ".?.?".join(card if card[-1] == "J" else card[:-1] for card in hand)
            assert re.search(f" {view.labels[who]} . {n % 7} {cards}", shown), shown
        assert all(line.rstrip() in screen.text for line in shown.splitlines())


def test_a_name_that_is_cut_keeps_its_number() -> None:
    assert shortened("Goblin Sniper 12", 12) == "Goblin S… 12" and shortened("Goblin", 6) == "Goblin"


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
def test_a_menu_leaves_the_map_in_sight(size: tuple[int, int]) -> None:
    with Screen(sample("docks", "start"), size) as screen:
        screen.press(" ")
        assert "type to search" in screen.text
        assert not screen.app.screen.query_one(Popup).region.overlaps(screen.app.screen.map.region)


def test_an_entry_cut_by_the_top_of_the_log_keeps_its_outcome() -> None:
    with Screen(sample("docks", "damage Thug 3", "damage Lookout 30")) as screen:
        for height in range(1, 6):
            rows = [row_text(row) for row in screen.ui.log.rows(24, height)]
            assert any("†" in row for row in rows) and (height == 1 or "GM" in rows[0])


def test_a_narrow_roster_gives_initiative_for_all_or_none() -> None:
    with Screen(sample("foundry", "stat Finch initiative 12", "stat Oda initiative 8", "start")) as screen:
        assert text_of(screen.app.screen.query_one(Roster).rows).count("initiative") in (0, 6)
