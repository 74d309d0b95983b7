"""Edits are commands like any other, the forms fit the rules, and the bestiary can fight."""

from contextlib import closing
from pathlib import Path

import pytest

from engine import Refusal
from engine.content import bestiary, encounter, form
from engine.content.folder import Folder
from engine.content.glossary import MEANINGS
from engine.model.abilities import Area
from engine.model.seats import Seat
from engine.model.state import GM
from engine.narration.sentences import narrate
from engine.registry import COMBATS, ORDERS, PRESETS, SWITCHES
from engine.saves import save
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, refusal, send, table_of
from tests.support.player import RandomPlayer

JACK = Seat("Jack")
EDITS = [
    "paint wall brush I1",
    "paint difficult line C1 F1",
    "paint cover rectangle H1 I2",
    "paint difficult fill A1",
    "room G1 I3",
    "room A1 C3 thin",
    "edge window south A3 C3",
    "resize 12 7",
    "title The yard",
    "add Thug I1",
    "equip Jack pike",
    "edit Jack stats.body 6",
    "edit Mira name Mina",
    "rule preset plain",
    "rule diagonals euclid",
]


def play_a_round(table: Table) -> None:
    player, last = RandomPlayer(table, 0), table.fight.round + 1
    for _ in range(300):
        table.submit(player.onward())
        if table.fight.round > last:
            return
    raise AssertionError(f"The round never ends in {table.fight}")


@pytest.mark.parametrize("line", EDITS)
def test_an_edit_is_saved_seen_at_once_and_undone(tmp_path: Path, line: str) -> None:
    with closing(Table.open(encounter_file(tmp_path), 1, tmp_path / "save.jsonl")) as table:
        send(table, "start")
        before, seen, heard = table.fight, table.view(JACK).fight, []
        table.listeners.append(lambda: heard.append(table.view(JACK).fight))
        send(table, line)
        after = table.fight
        assert heard[-1] != seen and save.read(tmp_path / "save.jsonl").history.fight == after
        send(table, "undo")
        assert table.fight == before and heard[-1] == seen
        send(table, "redo")
        assert table.fight == after


def test_players_learn_nothing_of_notes_and_secret_doors() -> None:
    table = table_of()
    seen = table.view(JACK).fight
    send(table, "note A1 a trapdoor", "paint secret brush G2", "edge secret east D1", "undo", "redo")
    assert table.fight.notes and table.view(JACK).fight == seen
    assert not any(table.events_for(JACK, entry) for entry in table.history.entries)


@pytest.mark.parametrize("line", EDITS)
def test_only_the_gm_edits(line: str) -> None:
    with pytest.raises(Refusal):
        table_of().send(line, JACK)


@pytest.mark.parametrize(
    "line",
    [
        "paint wall brush B2",
        "resize 2 2",
        "resize 0 5",
        "edge wall west A1",
        "edit Jack stats.body many",
        "edit Jack weapons.9.damage 1",
        "edit Jack name mira",
        "edit Jack name default",
        "rule order chaos",
        f"save {'long' * 90}",
    ],
    ids=lambda line: line[:30],
)
def test_a_bad_edit_is_refused(line: str) -> None:
    assert refusal(table_of(), line)


def test_an_area_can_be_given_and_taken_away() -> None:
    table = table_of(SKIRMISH, "edit Jack weapons.2.area.size default")
    assert table.fight.figures["Jack"].weapons[1].area is None
    send(table, "edit Jack weapons.2.area.shape cone", "edit Jack weapons.2.area.size 4")
    assert table.fight.figures["Jack"].weapons[1].area == Area("cone", 4)
    send(table, "edit Jack weapons.2.area.shape default")
    assert table.fight.figures["Jack"].weapons[1].area is None


@pytest.mark.parametrize(
    ("preset", "shown", "left_out"),
    [
        ("house", "body passes ap protection second_card", "health tiers roll accuracy columns"),
        ("points", "health psyche accuracy heft penalty columns", "passes tiers roll second_card"),
        ("heroic", "might stamina tiers potency", "body ap protection damage"),
        ("plain", "health defence roll damage", "body passes ap protection tiers carry_hero_tokens"),
    ],
)
def test_forms_show_only_what_the_rules_need(preset: str, shown: str, left_out: str) -> None:
    view = table_of(f'{SKIRMISH}preset = "{preset}"').view()
    jack = view.fight.figures["Jack"]
    fields = [*form.figure_fields(view, jack), *form.weapon_fields(view, jack, 2), *form.rule_fields(view)]
    keys = {field.key.split(".")[-1] for field in fields}
    assert keys >= set(shown.split()) and keys.isdisjoint(left_out.split())
    assert fields[2].key == f"stats.{shown.split()[preset == 'heroic']}"
    assert all(field.note and "999" not in str(field.note) for field in fields)


def test_every_key_that_a_system_reads_is_explained() -> None:
    read = {key for each in (*ORDERS.values(), *COMBATS.values(), *SWITCHES.values()) for key in each.reads}
    assert read - MEANINGS.keys() <= {f"stats.{combat.tracks[0]}" for combat in COMBATS.values()}


@pytest.mark.parametrize(
    ("combat", "name"), [(combat, name) for combat in COMBATS for name in bestiary.ours(combat).figures]
)
def test_every_figure_of_the_bestiary_fights(combat: str, name: str) -> None:
    table = Table(encounter.blank(), 1)
    figure = bestiary.ours(combat).figures[name]
    send(table, "rule order turns", f"rule combat {combat}", f'add "{name}" C3 heroes')
    send(table, f'add "{name}" {"CDE"[figure.size]}3 foes', f'edit "{name}" stats.initiative 99', "start")
    player = RandomPlayer(table, 1)
    for _ in range(12):
        if name in table.view().acting and not table.fight.prompt:
            send(table, f'{name}: attack "{name} 2"')
        while table.fight.prompt:
            table.submit(player.onward())
        if any(
            event.roll and event.roll.purpose == "attack" for each in table.history.entries for event in each.events
        ):
            return
        table.submit(player.onward())
    raise AssertionError(f"{name} never attacks")


@pytest.mark.parametrize("first", ["house", "points", "heroic", "plain"])
def test_changing_the_preset_leaves_a_playable_fight(first: str) -> None:
    for preset in PRESETS:
        table = Table(encounter.blank(), 1)
        names = list(bestiary.ours(PRESETS[first].combat).figures)
        send(table, f"rule preset {first}", f'add "{names[0]}" C3', f'add "{names[-1]}" D3', f"rule preset {preset}")
        assert all(table.view().look(name) == "unhurt" for name in table.fight.figures)
        send(table, "start")
        player = RandomPlayer(table, 1, corrections=False)
        for _ in range(8):
            player.step()
        play_a_round(table)


def test_a_kept_figure_serves_in_another_encounter() -> None:
    kept = table_of(SKIRMISH, "keep Troll").fight.figures["Troll"]
    table = Table(encounter.blank())
    send(table, "add Troll C3", "add Thug F3", "equip Thug rock")
    assert table.fight.figures["Troll"].stats == kept.stats
    assert table.fight.figures["Thug"].weapons[-1] == kept.weapons[0]


def test_a_remote_gm_writes_only_in_the_served_folder(tmp_path: Path) -> None:
    (served := tmp_path / "served").mkdir()
    (served / "out").symlink_to(tmp_path)
    table, remote = Table.open(encounter_file(served)), Seat(GM, remote=True)
    for name in ("../copy", str(tmp_path / "copy"), "out/copy"):
        with pytest.raises(Refusal, match="served folder"):
            table.send(f'save "{name}"', remote)
    table.send("save copy", remote)
    table.send("keep Troll", remote)
    assert list(tmp_path.iterdir()) == [served]
    assert (served / "copy.toml").exists() and (served / "bestiary/troll.toml").exists()
    assert not any(str(served) in narrate(event).text for each in table.history.entries for event in each.events)


def random_edits(preset: str, seed: int, steps: int) -> None:
    table = table_of(f'{SKIRMISH}preset = "{preset}"', "start", seed=seed)
    player = RandomPlayer(table, seed, edits=True)
    changes = [
        f"rule {key} {name}"
        for key, names in (
            ("order", ORDERS),
            ("combat", COMBATS),
            ("preset", PRESETS),
            *((s, ("on", "off")) for s in SWITCHES),
        )
        for name in names
    ]
    for step in range(steps):
        if step % 8 == 7 and table.view().allows(change := table.view().parse(player.random.choice(changes))):
            table.submit(change)
        else:
            player.step()
        fight = table.fight
        assert bool(fight.steps) == bool(fight.prompt)
        assert fight.prompt or bool(table.view().acting) == (fight.phase == "round")
        assert all(narrate(event).text for event in table.events_for(JACK, table.history.entries[-1]))
    play_a_round(table)


@pytest.mark.parametrize("preset", PRESETS)
def test_random_edits_in_a_fight_lead_to_no_dead_end(preset: str) -> None:
    random_edits(preset, len(preset), 120)


def test_a_remote_gms_bestiary_follows_no_link_out_of_the_served_folder(tmp_path: Path) -> None:
    (served := tmp_path / "served" / "bestiary").mkdir(parents=True)
    (served / "link.toml").symlink_to(encounter_file(tmp_path))
    assert "Troll" not in Folder(served.parent, confined=True).bestiary("hits").figures
    (served / "own.toml").write_bytes((served / "link.toml").read_bytes())
    assert "Troll" in Folder(served.parent, confined=True).bestiary("hits").figures
