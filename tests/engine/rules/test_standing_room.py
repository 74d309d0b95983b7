"""No command leaves two active figures on a cell."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engine import Refusal
from engine.grid.cells import cell_name
from engine.model.seats import Seat
from engine.narration.sentences import narrate
from engine.registry import PRESETS
from engine.table.table import Table
from tests.support import encounter_file, refusal, send, table_of
from tests.support.player import RandomPlayer


def room(grid: str, preset: str = "plain", **figures: str) -> str:
    """Figures are given as `Name="side cell"`, with a size if it is not 1."""
    text = f'[rules]\npreset = "{preset}"\n[map]\ngrid = """\n' + grid.replace(" ", "\n") + '\n"""\n'
    for name, spec in figures.items():
        side, at, size = [*spec.split(), "1"][:3]
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\nsize = {size}\n'
        text += 'weapons = [{ name = "axe" }]\n'
    return text


PARTY = {"Zoë": "heroes A1", "Семён": "heroes A2", "Dell": "heroes A3", "Orc": "foes D1"}


def party_before(tmp_path: Path, following: str) -> Table:
    (tmp_path / "next-room.toml").write_text(following, encoding="utf-8")
    return Table.open(encounter_file(tmp_path, room("...... ...... ......", **PARTY)), 1)


def shared_cells(table: Table) -> list[str]:
    cells = Counter(cell for figure in table.fight.figures.values() if figure.active for cell in figure.cells)
    return [cell_name(cell) for cell, figures in cells.items() if figures > 1]


def test_load_gives_each_fallen_hero_a_cell(tmp_path: Path) -> None:
    table = party_before(tmp_path, room("...... ......", Guard="foes F2"))
    send(table, "damage Zoë 10", "damage Семён 10", "load next-room")
    assert len({figure.at for figure in table.fight.figures.values()}) == 4
    assert [event.kind for event in table.history.entries[-1].events] == ["loaded"]
    send(table, "heal heroes full")
    assert len(table.fight.present) == 4 and not shared_cells(table)


@pytest.mark.parametrize(
    ("following", "stuck"),
    [
        (room("..#... ..#...", Guard="foes F2"), "Zoë, Семён and Dell"),
        (room("..+... ..#...", Guard="foes F2"), ""),
        (room(".#.... ##....", Guard="foes F2"), "Zoë"),
        (room(".#.... ##...."), "Zoë"),
    ],
)
def test_load_warns_the_gm_of_heroes_who_are_walled_in(tmp_path: Path, following: str, stuck: str) -> None:
    table = party_before(tmp_path, following)
    (entry,) = table.send("load next-room").entries
    warnings = [narrate(event).text.partition(". ")[0] for event in entry.events[1:]]
    assert warnings == [f"Walled in: {stuck}"] * bool(stuck)
    assert len(table.events_for(Seat("Zoë"), entry)) == 1


@pytest.mark.parametrize("cure", ["heal Ann 5", "heal Ann full", "set Ann health 3"])
def test_G2_a_figure_gets_up_beside_one_that_stands_over_it(cure: str) -> None:
    table = table_of(room("...", Ann="heroes A1", Orc="foes C1"), "damage Ann 10", "place Orc A1", cure)
    assert [cell_name(figure.at) for figure in table.fight.present] == ["B1", "A1"]
    assert "made_way" in [event.kind for event in table.history.entries[-1].events]


def test_with_no_cell_to_get_up_on_healing_is_refused() -> None:
    table = table_of(room("..", Ann="heroes A1", Orc="foes B1"), "damage Ann 10", "add Orc A1")
    assert "no free cell" in refusal(table, "heal Ann full")


MEDDLING = (
    *["damage {who} 12", "place {who} {fallen}", "heal {who} full"] * 3,
    *("add {who} {fallen}", "{who}: move {fallen}", "heal heroes full", "heal {who} 9", "stat {who} body 30"),
    *("edit {who} size {size}", "edit {who} stats.health 40", "rule preset {preset}", "resize {side} {side}"),
    *("load fight", "load next-room", "import next-room.toml", "import crew.csv", "hide {who}", "undo", "redo"),
)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", PRESETS)
def test_no_command_leaves_two_active_figures_on_a_cell(tmp_path: Path, preset: str, seed: int) -> None:
    (tmp_path / "next-room.toml").write_text(room(".... .... ....", preset, Dell="heroes B1", Ogre="foes C2 2"))
    (tmp_path / "crew.csv").write_text("name,side\nAnn,heroes\n")
    table = Table.open(encounter_file(tmp_path, room(".... .... ....", preset, **PARTY)), seed)
    random, accepted = Random(f"{preset}{seed}"), 0
    for _ in range(400):
        figures = list(table.fight.figures.values())
        if not figures:
            send(table, "undo")
            continue
        line = random.choice(MEDDLING).format(
            who=f'"{random.choice(figures).name}"',
            fallen=cell_name(random.choice([each for each in figures if not each.active] or figures).at),
            size=random.randint(1, 2),
            side=random.randint(3, 5),
            preset=random.choice(list(PRESETS)),
        )
        try:
            if random.random() < 0.3:
                table.submit(RandomPlayer(table, random.getrandbits(32), edits=True).invent())
            else:
                table.send(line)
        except Refusal:
            continue
        accepted += 1
        assert not shared_cells(table), table.history.entries[-1].line.command
    assert accepted > 100
