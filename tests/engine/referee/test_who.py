"""Who is who, and who is next."""

import pytest

from engine.model.seats import GM_SEAT, Seat
from engine.table.table import Table
from tests.support import table_of


def table_with(*figures: str, order: str = "cards", lines: tuple[str, ...] = ()) -> Table:
    """Each is a name, and then any more of its keys. Ann and Bob are heroes."""
    text = f'[rules]\norder = "{order}"\n[map]\ngrid = """\n' + ("." * 20 + "\n") * 2 + '"""\n'
    for number, figure in enumerate(figures):
        name, _, more = figure.partition("\n")
        side = "heroes" if name in ("Ann", "Bob") else "foes"
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{chr(65 + number)}1"\n{more}\n'
    return table_of(text, *lines)


def stops(table: Table, seat: Seat = GM_SEAT) -> list[tuple[str, ...]]:
    count = table.view(seat).count
    return [(str(label), *who) for label, who in zip(count.stops, count.who, strict=True)]


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ([f"Goblin Sniper {n}" for n in range(1, 5)], ["G1", "G2", "G3", "G4"]),
        (["Goblin Sniper 1", "Goblin Warrior 1", "Goblin Warrior 2"], ["G1", "W1", "W2"]),
        (["Rat 1", "Rat 11", "Bat 11"], ["R1", "11", "B1"]),
        (["Grey Mouser", "Ann", "Anvil", "ß"], ["GR", "An", "AV", "S "]),
    ],
)
def test_labels(names: list[str], labels: list[str]) -> None:
    table = table_with(*names)
    assert [table.view(GM_SEAT).labels[name] for name in names] == labels


def test_a_hidden_figure_takes_no_label_from_one_that_players_see() -> None:
    table = table_with("Ann", "Thief\nhidden = true", "Thug")
    assert table.view(GM_SEAT).labels["Thug"] == table.view(Seat("Ann")).labels["Thug"] == "TH"


def test_the_count_shows_ties_and_no_card_that_is_face_down() -> None:
    deals = "deal Ann KS 9S", "deal Bob KH", "deal Orc KD 9D 4D"
    table = table_with("Ann", "Bob", "Orc", lines=(*deals, "start"))
    assert stops(table) == [("K", "Ann", "Bob", "Orc"), ("9", "Ann", "Orc"), ("4", "Orc")]
    assert stops(table, Seat("Ann")) == [("K", "Ann", "Bob", "Orc"), ("9", "Ann")]
    assert table.view(Seat("Ann")).count.unplaced == ("Orc",)
    table.send("Bob: pass")
    assert stops(table)[0] == ("K", "Ann", "Orc")


@pytest.mark.parametrize("order", ["turns", "points", "sides", "cards"])
def test_the_current_stop_has_just_those_who_act_and_the_next_one_comes_true(order: str) -> None:
    table = table_with("Ann", "Bob", 'Rat 1\nsquad = "Rats"', 'Rat 2\nsquad = "Rats"', "Orc", order=order)
    table.send("start")
    while acting := table.view(GM_SEAT).acting:
        now, *later = stops(table)
        assert now[1:] == acting
        table.send(f"{acting[0]}: pass")
        after = table.view(GM_SEAT).acting
        if after and set(after).isdisjoint(acting) and later[0][1:]:
            assert set(after) == set(later[0][1:])
    assert table.fight.phase == "pause"
