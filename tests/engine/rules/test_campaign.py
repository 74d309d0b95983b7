from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest

from engine.grid.cells import cell_name
from engine.model.space import no_room
from engine.referee import report
from engine.referee.view import staged
from engine.registry import COMBATS
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, refusal, send

CELLAR = '''title = "Cellar"

[map]
grid = """
.....
.....
.....
"""

[[figure]]
name = "Rat"
side = "foes"
at = "A1"

[[figure]]
name = "jack"
side = "heroes"
at = "E3"
weapons = [{ name = "spoon" }]

[rules]
'''


def campaign(folder: Path, rules: str = "", then: str | None = None, cellar: str = CELLAR) -> Table:
    (folder / "cellar.toml").write_text(cellar + (rules if then is None else then), encoding="utf-8")
    return Table.open(encounter_file(folder, SKIRMISH + rules), 1)


def pool(table: Table) -> int:
    return int(report.state(table.view())["hero_tokens"])


def test_heroes_keep_their_wounds_and_gear(tmp_path: Path) -> None:
    table = campaign(tmp_path, 'preset = "points"')
    weapons = table.fight.figures["Jack"].weapons
    send(table, "start", "damage Jack 7", "condition Jack prone", "condition Jack dazed save", "end", "load cellar")
    jack = table.fight.figures["Jack"]
    assert (table.fight.title, table.fight.phase) == ("Cellar", "setup")
    assert list(table.fight.figures) == ["Rat", "Jack", "Mira"]
    assert (cell_name(jack.at), jack.values["health"], jack.weapons) == ("E3", 13, weapons)
    assert [condition.label for condition in jack.conditions] == ["serious"]


def test_loading_ends_a_running_fight_with_its_tokens_and_surges(tmp_path: Path) -> None:
    table = campaign(tmp_path, 'order = "turns"')
    send(table, "start", "Jack: hero surges", "set Jack tokens 2", "load cellar")
    values = table.fight.figures["Jack"].values
    assert (values["tokens"], values["surges"], pool(table)) == (0, 0, 1)


def test_surprise_stays_behind(tmp_path: Path) -> None:
    table = campaign(tmp_path, 'preset = "heroic"')
    send(table, "surprise heroes", "load cellar", "start heroes")
    assert set(table.view().acting) == {"Jack", "Mira"}


@pytest.mark.parametrize(("between", "tokens"), [("say on", 5), ("session end", 2), ("session end keep", 5)])
def test_H9_the_pool_lasts_for_the_session(tmp_path: Path, between: str, tokens: int) -> None:
    table = campaign(tmp_path, 'preset = "heroic"')
    send(table, "start", "award 3", "end", between, "load cellar", "start")
    assert pool(table) == tokens


def test_H10_a_carried_pool_is_neither_refilled_nor_emptied(tmp_path: Path) -> None:
    table = campaign(tmp_path, 'preset = "heroic"\ncarry_hero_tokens = true')
    send(table, "start", "award", "end", "session end", "load cellar", "start")
    assert pool(table) == 1


@pytest.mark.parametrize(("health", "left"), [(30, 23), (10, 3)])
def test_a_new_maximum_keeps_the_wound(tmp_path: Path, health: int, left: int) -> None:
    cellar = CELLAR.replace('at = "E3"', f'at = "E3"\nstats = {{ health = {health} }}')
    table = campaign(tmp_path, 'preset = "points"', cellar=cellar)
    send(table, "set Jack health 13", "load cellar")
    assert table.fight.figures["Jack"].values["health"] == left


@pytest.mark.parametrize(("first", "second"), list(permutations(COMBATS, 2)))
def test_another_combat_system_keeps_the_share_of_the_wound(tmp_path: Path, first: str, second: str) -> None:
    table = campaign(tmp_path, f'combat = "{first}"', f'combat = "{second}"')
    play = staged(table.view())
    send(table, f"damage Jack {play.combat.gauges(play, play.figure('Jack'))[0].full // 2}", "load cellar")
    play = staged(table.view())
    jack, mira = (play.combat.gauges(play, play.figure(name))[0] for name in ("Jack", "Mira"))
    assert (2 * jack.left, mira.left) == (jack.full, mira.full)
    send(table, "start", "next all")


@pytest.mark.parametrize("combat", COMBATS)
def test_the_dead_do_not_rise_and_come_only_if_named(tmp_path: Path, combat: str) -> None:
    table = campaign(tmp_path, 'preset = "heroic"', f'combat = "{combat}"')
    send(table, "damage Jack 30", "damage Mira 30", "load cellar")
    assert not table.fight.figures["Jack"].active and "Mira" not in table.fight.figures


def test_a_large_hero_stands_where_it_fits(tmp_path: Path) -> None:
    (tmp_path / "cellar.toml").write_text(CELLAR.replace("jack", "Troll"), encoding="utf-8")
    text = SKIRMISH.replace('side = "foes"\nat = "E4"', 'side = "heroes"\nat = "E4"')
    table = Table.open(encounter_file(tmp_path, text), 1)
    send(table, "load cellar")
    troll = table.fight.figures["Troll"]
    assert troll.size == 2 and not no_room(table.fight, troll, troll.at)


def test_no_hero_is_lost_for_want_of_room(tmp_path: Path) -> None:
    table = campaign(tmp_path, cellar=CELLAR.replace(".....\n.....\n.....", ".####\n#####\n####."))
    assert "no room for Mira" in refusal(table, "load cellar")


def test_a_missing_encounter_leaves_the_fight_running(tmp_path: Path) -> None:
    table = campaign(tmp_path)
    send(table, "start")
    assert "attic" in refusal(table, "load attic")


def test_one_save_holds_the_campaign_and_undo_crosses_fights(tmp_path: Path) -> None:
    path, cellar = tmp_path / "campaign.jsonl", tmp_path / "cellar.toml"
    cellar.write_text(f'{CELLAR}preset = "heroic"', encoding="utf-8")
    with closing(Table.open(encounter_file(tmp_path), 1, path)) as table:
        send(table, "start", "damage Jack 2", "end")
        first = table.fight
        send(table, "load cellar")
        second = table.fight
    cellar.unlink()
    with closing(Table.open(path)) as table:
        assert table.fight == second and list(table.fight.figures) == list(second.figures)
        send(table, "undo")
        assert table.fight == first
        send(table, "redo", "start heroes")
        assert pool(table) == 2
