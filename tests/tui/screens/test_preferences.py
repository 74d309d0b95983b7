"""The theme, the glyphs, the zoom and motion are remembered."""

import pytest

from tests.support.screen import Screen, sample
from tui.control.preferences import Preferences, Settings
from tui.text.styles import LIGHT


def looks(screen: Screen) -> Settings:
    app = screen.app
    return Settings(app.theme == LIGHT, app.plain, app.screen.map.zoom, screen.ui.motion)


def test_the_next_sitting_looks_as_the_last_was_left(user_folder) -> None:
    with Screen(sample()) as screen:
        screen.press("T", "A", "z", "O")
        left = looks(screen)
    assert left.light and left.ascii and left.zoom is not None and not left.motion
    assert user_folder in Preferences.local().path.parents
    with Screen(sample()) as screen:
        assert looks(screen) == left


def test_a_flag_wins_and_is_not_remembered() -> None:
    Preferences.local().keep(light=False, ascii=False)
    with Screen(sample(), light=True, plain=True) as screen:
        screen.press("O")
        assert looks(screen) == Settings(light=True, ascii=True, motion=False)
    assert Preferences.local().now == Settings(motion=False)


def test_each_seat_of_each_table_has_its_own() -> None:
    Preferences.of_seat("one", "../Jack").keep(light=True)
    assert Preferences.of_seat("one", "../Jack").now.light
    others = Preferences.of_seat("one", "Jack"), Preferences.of_seat("two", "../Jack"), Preferences.local()
    assert not any(each.now.light for each in others)


@pytest.mark.parametrize("damage", [b'{"light": tr', b"\xff\x00", b"[1]", b'{"\xff": 1}', b"[" * 9000, b" " * 20_000])
def test_a_damaged_file_is_set_aside(damage: bytes) -> None:
    path = Preferences.local().path
    path.parent.mkdir(parents=True)
    path.write_bytes(damage)
    assert Preferences.local().now == Settings()
    Preferences.local().keep(motion=False)
    assert Preferences.local().now == Settings(motion=False)
    assert path.with_suffix(".damaged").read_bytes() == damage


def test_one_bad_value_costs_no_other() -> None:
    Preferences.local().keep(zoom=2)
    Preferences.local().path.write_text('{"zoom": "large", "light": true, "sound": "off"}')
    Preferences.local().keep(motion=False)
    assert Preferences.local().now == Settings(light=True, motion=False)
    assert "sound" in Preferences.local().path.read_text()


def test_a_change_holds_though_it_cannot_be_written() -> None:
    Preferences.local().path.mkdir(parents=True)
    with Screen(sample()) as screen:
        screen.press("T")
        assert looks(screen).light and "holds until you leave" in screen.text
