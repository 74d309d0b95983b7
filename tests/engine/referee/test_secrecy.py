"""Two fights that differ only in a secret are one fight to a player, until the secret comes into play."""

import json
import subprocess
from functools import partial
from random import Random

import pytest

from engine.grid.cells import cell_name
from engine.kernel.syntax import write
from engine.model.display import BACK
from engine.model.seats import GM_SEAT, Seat
from engine.narration import look
from engine.referee import report
from engine.registry import PRESETS
from engine.rules.commands.movement import Move
from engine.table.session import LineSeat
from engine.table.table import Outcome
from tests.support import SKIRMISH, encounter_file, table_of
from tests.support.boards import cells_of
from tests.support.player import RandomPlayer
from tests.support.screen import Bench
from tests.support.terminal import PROGRAM
from tests.support.twins import accepted_alike, attempt

JACK, WATCH = Seat("Jack"), Seat("watch")
VAULT = """\
.........#...
..o...#..#...
...~..+..#...
.O....#..#...
.........#...
"""
PLAIN = SKIRMISH.replace(SKIRMISH.split('"""')[1], "\n" + VAULT)
FOGGY = PLAIN.replace("[map]", "[map]\nfog = true")
LURKER = """[[figure]]
name = "Old Lurker"
side = "foes"
at = "C3"
hidden = true
weapons = [{ name = "claw", kind = "melee" }]

"""
TWINS = {
    "hidden figure": (PLAIN, PLAIN.replace("[[figure]]", LURKER + "[[figure]]", 1)),
    "hidden figure in fog": (FOGGY, FOGGY.replace("[rules]", LURKER + "[rules]")),
    "secret door": (
        PLAIN.replace('"D1-E1"', '"D1-E1", "A2-B2"'),
        PLAIN.replace("doors", 'secret_doors = ["A2-B2"]\ndoors'),
    ),
    "note": (PLAIN, PLAIN.replace("[map]", '[map]\nnotes = { B2 = "A trap" }')),
    "unseen room": (FOGGY, FOGGY.replace("+..#...", "+..#~#o").replace('"H4-H5"', '"H4-H5", "K1-L1"')),
    "stats": (
        PLAIN,
        PLAIN.replace("{ body = 7 }", "{ body = 9, dodge = 5, edge = 3, health = 33, defence = 17, stamina = 44 }")
        .replace("size = 2", "size = 2\narmour = { protection = 6 }")
        .replace("damage = 4, range = 8", "damage = 9, range = 8"),
    ),
}
PROBES = (
    *("attack Old", "attack Troll", 'attack "Old Lurker"', "attack Old with pistol", "Old L: pass", "watch Old"),
    *("move C3", "move D3", "move A2", "move L3", "run C3", "dive C3", "shift C3", "open A2", "open B2", "close C3"),
    *("area C3 line", "area C3 cone", "area L3 line", "attack Troll with pistol"),
    *("look", "look Troll", "look Old", "look B2", "look C3", "look L3", "help", "reveal Old", "Troll: pass", "redo"),
)
BEGUN = ("", "attack ", "look ", "look Old", "watch ", "whisper ", "Troll: attack Jack with ", "answer ", "cure Troll ")


def known(table, seat, lines):
    """All that the seat can find out without acting."""
    view = table.view(seat)

    def probe(line):
        command = view.parse(line)
        return table.submit(command, seat).reply if line.startswith(("look", "help")) else view.preview(command)

    return {
        "fight": (view.fight, view.lit, view.labels, view.count, table.may_undo(seat)),
        "state": report.state(view),
        "sheets": [look.figure(view, who) for who in view.fight.figures],
        "reach": [(view.reach(Move, who), view.targets(who)) for who in view.mine],
        "previews": [attempt(partial(probe, line)) for line in lines],
        "completions": [view.complete(begun) for begun in BEGUN],
    }


def brings_into_play(secret, table, command):
    """Judged from the GM's rehearsal in the fight that has the secret."""
    line, preview = write(command, table.fight), attempt(lambda: table.view().preview(command))
    if " area " in line:
        return secret == "stats" or "hidden" in secret
    if secret == "stats":
        return "Troll" in line and not line.endswith("pass")
    if secret == "secret door":
        return "open" in line
    return "hidden" in secret and (isinstance(preview, str) or "C3" in map(cell_name, swept(table, command, preview)))


def swept(table, command, preview):
    mover = table.fight.figures.get(getattr(command, "who", ""))
    size = range(mover.size if mover else 2)
    return [(x + dx, y + dy) for x, y in preview.path for dx in size for dy in size]


def twins(secret, preset):
    rules = f'preset = "{preset}"\n'
    if secret == "stats":  # so that a move past the troll doesn't try its stats
        return [text.replace('at = "E4"', 'at = "L4"') + rules for text in TWINS[secret]]
    return [text + rules for text in TWINS[secret]]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("secret", TWINS)
def test_a_secret_changes_nothing_that_a_player_can_find_out(secret, preset):
    seed = sum(map(ord, secret + preset))
    tables = first, second = [table_of(text, seed=seed) for text in twins(secret, preset)]
    player, random = RandomPlayer(first, seed, corrections=False), Random(seed)
    assert first.fight != second.fight
    for number in range(25):
        for command in player.candidates():
            if brings_into_play(secret, second, command):
                continue
            seat = JACK if getattr(command, "who", "") == "Jack" else GM_SEAT
            if accepted_alike(tables, command, seat, JACK):
                break
        lines = [*random.sample(PROBES, 8), f"move {cell_name(random.choice(cells_of(first.fight.board)))}"]
        seat = JACK if number % 5 else WATCH
        assert known(first, seat, lines) == known(second, seat, lines)
    assert len(first.history.done) > 15
    screens = [Bench(table, JACK) for table in tables]
    assert screens[0].text == screens[1].text and screens[0].marks == screens[1].marks


SKULKERS = "".join(
    f"""[[figure]]
name = "{name}"
side = "{side}"
at = "{at}"
always = {{ defence = "ask" }}
weapons = [{{ name = "{name} bomb", range = 20, against = {{ dodge = -1 }}, area = {{ shape = "burst", size = 3 }} }}]

"""
    for name, side, at in (("Zyx", "foes", "H2"), ("Qoph", "foes", "H4"), ("Wumpus", "neutral", "L3"))
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_never_names_a_figure_out_of_sight(preset, seed):
    table = table_of(FOGGY.replace("[rules]", SKULKERS + "[rules]") + f'preset = "{preset}"\n', "start", seed=seed)
    player, secret, checked = RandomPlayer(table, seed, corrections=False), {"Zyx", "Qoph", "Wumpus"}, 0
    while secret and checked < 60:
        told = len(table.history.entries)
        command = player.step()
        secret -= {name.split()[0] for name in table.view(JACK).fight.figures}
        reply = LineSeat(table, JACK).report(Outcome(table.history.entries[told:], []))
        shown = json.dumps(reply) + repr((table.view(JACK).fight, table.view(JACK).count))
        assert not [name for name in secret if name in shown], write(command, table.fight)
        checked += 1
    assert checked > 5


@pytest.mark.parametrize("secret", TWINS)
def test_run_with_a_view_gives_the_same_bytes(secret, tmp_path):
    looks = ("look", "look Troll", "look Old", "look Old L", 'look "Old Lurker"', "look B2", "look C3", "look L3")
    refused = ('Jack: attack "Old Lurker"', "Jack: move Z9", "Jack: move L3", "Mira: attack Troll with axe", "redo")
    script = "\n".join([*looks, "start", *refused, *["next all"] * 8, "undo", *looks, "end"]).encode()
    form = ["--json"] * (list(TWINS).index(secret) % 2 == 0)
    printed = [
        subprocess.run(
            [PROGRAM, "run", encounter_file(tmp_path, text), "--seed", "5", "--view", "Jack", *form],
            input=script,
            capture_output=True,
            check=True,
        ).stdout.decode()
        for text in twins(secret, "house")
    ]
    assert printed[0].splitlines() == printed[1].splitlines() and "Lurker" not in printed[1]


@pytest.mark.parametrize("preset", PRESETS)
def test_what_the_gm_does_with_a_hidden_figure_is_not_told(preset):
    table = table_of(twins("hidden figure", preset)[1], "start")
    seat, before = LineSeat(table, viewer=JACK), known(table, JACK, PROBES)
    for line in (
        "@: move D3",
        "damage @ 1",
        "condition @ slowed",
        "place @ C4",
        "undo",
        "redo",
        "@: dice 6",
        "remove @",
    ):
        reply = seat.send(line.replace("@", '"Old Lurker"'))
        assert (reply["ok"], reply["log"], reply["rolls"]) == (True, [], []), line
        assert known(table, JACK, PROBES) == before


def test_a_foe_shows_its_dice_its_look_and_the_backs_of_its_cards():
    table = table_of(SKIRMISH, "damage Troll 3")
    reply = LineSeat(table, viewer=JACK).send("start")
    troll, roll = reply["state"]["figures"]["Troll"], next(each for each in reply["rolls"] if each["who"] == "Troll")
    assert roll["dice"] and not {"base", "pool", "modifiers"} & roll.keys()
    assert "hurt" in troll["looks"] or "scratched" in troll["looks"]
    assert not {"physical", "stun", "edge"} & troll.keys() and set(troll.get("hand", ())) <= {BACK}
    assert all(not getattr(part, "deck", ()) for part in table.view(JACK).fight.parts.values())


def test_a_player_acts_in_sight_of_a_foe_whose_sleeve_shows_only_backs():
    table = table_of(
        SKIRMISH, "deal Old AS", "deal Jack KS", "deal Mira 2S", "deal Troll 3S", "start", "Old: sleeve AS"
    )
    table.send("attack Old", JACK)
    assert table.fight.prompt.who == "Old Thug" and not table.view(JACK).fight.prompt.choices


def test_the_gm_can_open_the_foes_cards():
    table = table_of(SKIRMISH + "open_cards = true\n", "deal Troll 2S", "start")
    assert report.state(table.view(JACK))["figures"]["Troll"]["hand"] == ["2S"]
