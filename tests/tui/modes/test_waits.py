"""Fewer waits for people at screens: which questions are put, to whom and when, and the clock."""

from pathlib import Path

import pytest

from engine import Refusal
from engine.model.seats import GM_SEAT, Seat
from engine.narration.sentences import narrate
from engine.table.presence import depart
from engine.table.table import Table
from tests.support.screen import Bench, Screen, row_text, sample
from tui.panes.title import title

ANN, BEA = Seat("Ann"), Seat("Bea")
GUN = '{ name = "gun", kind = "ranged", skill = 4, damage = 4, range = [9, 18, 27, 36] }'
GRENADE = GUN.replace("gun", "grenade").replace("damage = 4", 'damage = 2, area = { shape = "burst", size = 1 }')
PARRY = 'abilities = [{ name = "flinch", cost = "reaction", when = "%s", range = 0, hit = "shield 2" }]'
QUICK = "stats = { reaction = 6 }"
SIXES = " ".join("6" * 7)
LATE = 'side = "foes"\nat = "L5"\narrives = 2'


def opened(folder: Path, *lines: str, ann: str = "", cards: str = "2S") -> Table:
    """Thug and Brute share the ace. Ann and Bea stand side by side."""
    text = 'title = "Yard"\n[rules]\npreset = "house"\n[map]\ngrid = """\n' + "............\n" * 5 + '"""\n'
    for name, side, at in (
        ("Ann", "heroes", "B2"),
        ("Bea", "heroes", "B3"),
        ("Thug", "foes", "H2"),
        ("Brute", "foes", "H4"),
    ):
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\nweapons = [{GUN}, {GRENADE}]\n'
        text += f"{ann}\n" * (name == "Ann")
    (path := folder / "yard.toml").write_text(text)
    table = Table.open(path, 1, folder / "yard.save")
    for line in ("deal Thug AS KS", "deal Brute AH KH", "deal Ann 2H 3H", f"deal Bea {cards} 3S", "start", *lines):
        table.send(line)
    return table


def heroic(folder: Path, *lines: str, ann: str = "", thug: str = "") -> Table:
    """Alternating sides, with the heroes to pick."""
    text = 'title = "Yard"\n[rules]\npreset = "heroic"\n[map]\ngrid = """\n' + "............\n" * 5 + '"""\n'
    for name, side, at, more in (
        ("Ann", "heroes", "B2", ann),
        ("Bea", "heroes", "B3", ""),
        ("Thug", "foes", "F2", thug),
    ):
        text += f'[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\nstats = {{ stamina = 18 }}\n{more}\n'
    (path := folder / "yard.toml").write_text(text)
    table = Table.open(path, 1, folder / "yard.save")
    for line in ("start heroes", *lines):
        table.send(line)
    return table


def seat(table: Table, *seats: Seat) -> list[Bench]:
    for each in seats:
        table.sit(each)
        table.waits.screens[each.name] += 1
    benches = [Bench(table, each, (120, 36)) for each in seats]
    table.listeners += [each.ui.catch_up for each in benches]
    return benches


def shown(bench: Bench) -> str:
    bench.do(lambda: None)
    return bench.text


def log(table: Table, whose: Seat = GM_SEAT) -> str:
    return "\n".join(narrate(event).text for entry in table.history.entries for event in table.events_for(whose, entry))


def asked(table: Table) -> tuple[str, str] | None:
    return table.fight.prompt and (table.fight.prompt.who, table.fight.prompt.kind)


HOPELESS = "Thug: attack Ann with gun mod -20"


def test_a_defence_that_changes_nothing_is_not_asked_and_undoes_with_the_attack(tmp_path) -> None:
    table = opened(tmp_path)
    before, (_, ann) = table.fight, seat(table, GM_SEAT, ANN)
    table.send(HOPELESS)
    assert asked(table) is None and "Ann is not asked about defence" in log(table, ANN)
    assert "not asked" in shown(ann) and not table.fight.figures["Ann"].values["tokens"]
    table.send("undo")
    assert table.fight == before


@pytest.mark.parametrize("why", ["no screen", "a script shares the seat", "turned off", "it matters"])
def test_otherwise_it_is_asked(tmp_path, why) -> None:
    table = opened(tmp_path, *["brisk off pointless"] * (why == "turned off"))
    seat(table, GM_SEAT, *[ANN] * (why != "no screen"))
    if why in ("no screen", "a script shares the seat"):
        table.sit(ANN)
    table.send("Thug: attack Ann with gun" if why == "it matters" else HOPELESS)
    assert asked(table) == ("Ann", "defence")


@pytest.mark.parametrize("edge", [0, 3])
def test_edge_is_a_choice_for_one_without_dice(tmp_path, edge) -> None:
    table = opened(tmp_path, "set Ann tokens 1", ann=f"stats = {{ reaction = 1, dodge = 0, edge = {edge} }}")
    seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    assert (asked(table) == ("Ann", "defence")) == bool(edge)


@pytest.mark.parametrize(("wound", "keys", "tokens"), [(1, "", 2), (4, "", 0), (1, "tt", 0), (4, "ttt", 2)])
def test_the_heal_is_settled_with_the_defence(tmp_path, wound, keys, tokens) -> None:
    table = opened(tmp_path, f"damage Ann {wound}", "Thug: dice 6 6 1 1 1 1 1", "Ann: dice 1 1 1", ann=QUICK)
    _, ann = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    assert "for 2 hero tokens: if it saves me" in shown(ann)
    ann.press(*keys)
    ann.command("answer none")
    assert asked(table) is None and table.view().pool.tokens == tokens
    assert (table.fight.figures["Ann"].status == "down") == (keys == "ttt")


@pytest.mark.parametrize("how", ["brisk off once", "tttt"])
def test_the_heal_can_be_asked_for_afterwards(tmp_path, how) -> None:
    table = opened(
        tmp_path, "damage Ann 4", "Thug: dice 6 6 1 1 1 1 1", "Ann: dice 1 1 1", *[how] * (" " in how), ann=QUICK
    )
    _, ann = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    ann.press(*how * (" " not in how))
    ann.command("answer none")
    assert asked(table) == ("Ann", "damage")


def test_edge_on_the_resistance_is_settled_by_a_click_and_only_once(tmp_path) -> None:
    table = opened(tmp_path, f"Thug: dice {SIXES}", ann="stats = { edge = 2, body = 30 }")
    _, ann = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    shown(ann)
    ann.click("without Edge")
    ann.press("enter")
    assert asked(table) is None and table.fight.figures["Ann"].values["edge"] == 1
    table.send("Brute: attack Ann with gun")
    assert "without Edge" in shown(ann)


@pytest.mark.parametrize(("when", "keys"), [("attacked", ["1"]), ("blow", ["x", "x", "enter"])])
def test_a_reaction_and_a_defence_are_one_question(tmp_path, when, keys) -> None:
    table = opened(tmp_path, f"Thug: dice {SIXES}", ann=PARRY % when)
    _, ann = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    ann.press(*keys)
    assert asked(table) is None and "Ann reacts with flinch" in log(table) and "dodge" in log(table)


def test_those_whom_a_grenade_catches_are_asked_together_with_the_same_result(tmp_path) -> None:
    (other := tmp_path / "other").mkdir()
    table, in_turn = opened(tmp_path), opened(other, "Thug: area B2 with grenade", "answer dodge", "answer full")
    gm, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: area B2 with grenade")
    rolls, fight = dict(table.history.rolls), table.fight
    assert "attacks Ann" in shown(ann) and "attacks Bea" in shown(bea) and "attacks Bea" not in shown(gm)
    bea.press("2")
    assert "is kept" in bea.text and table.fight is fight and table.history.rolls == rolls
    ann.press("1")
    assert asked(table) is None and table.fight == in_turn.fight and "is kept" not in shown(bea)


@pytest.mark.parametrize("lines", [["damage Bea 3"], ["undo", "redo"]])
def test_an_early_answer_that_no_longer_fits_is_asked_again(tmp_path, lines) -> None:
    table = opened(tmp_path)
    _, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: area B2 with grenade")
    bea.press("1")
    for line in lines:
        table.send(line)
    ann.press("1")
    assert asked(table) == ("Bea", "defence")


def test_nobody_is_asked_early_when_that_is_off(tmp_path) -> None:
    table = opened(tmp_path, "brisk off together")
    *_, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: area B2 with grenade")
    assert "attacks Bea" not in shown(bea) and bea.ui.view.awaited == ("Ann",)


def test_an_early_question_shows_a_player_no_secret(tmp_path) -> None:
    table = opened(tmp_path)
    *_, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: area B2 with grenade")
    shown(bea)
    fight = bea.ui.view.fight
    assert fight.prompt.who == "Bea" and not fight.steps and fight.prompt.attack.weapon.damage is None


def test_a_figure_on_the_same_rank_acts_while_another_is_asked(tmp_path) -> None:
    table = opened(tmp_path, cards="AD")
    gm, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: attack Ann with gun")
    bea.press("a", "enter")
    gm.press("p")
    assert "is kept" in bea.text and "is kept" in gm.text and "Bea shoots" not in log(table)
    ann.press("1")
    assert [entry.line.command.split()[:2] for entry in table.history.done[-2:]] == [
        ["Bea:", "attack"],
        ["Brute:", "pass"],
    ]


def test_a_kept_move_that_no_longer_holds_is_dropped_with_the_reason(tmp_path) -> None:
    table = opened(tmp_path, cards="AD")
    _, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: attack Ann with gun")
    bea.command("attack Brute with gun")
    table.send("place Brute L5")
    ann.press("1")
    assert "Your move was dropped. The target has changed" in bea.ui.message and "Bea" in table.view().acting


def test_with_ranks_off_the_others_wait(tmp_path) -> None:
    table = opened(tmp_path, "brisk off ranks", cards="AD")
    *_, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: attack Ann with gun")
    bea.command("pass")
    assert "waiting for Ann" in bea.text


def test_the_gm_can_still_answer_for_a_player(tmp_path) -> None:
    table = opened(tmp_path)
    gm, _ = seat(table, GM_SEAT, ANN)
    table.send("Thug: attack Ann with gun")
    gm.press("K", "enter", "1")
    assert table.history.done[-1].line.command == "Ann: answer dodge"


def test_the_clock_answers_all_who_were_asked_together(tmp_path) -> None:
    table = opened(tmp_path, "clock prompts 5")
    _, ann, _ = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: area B2 with grenade")
    assert all(table.clock.tick() for _ in range(4)) and asked(table) == ("Ann", "defence") and "0:01" in shown(ann)
    table.clock.tick()
    table.clock.tick()
    assert asked(table) is None and "Ann is out of time" in log(table) and "Bea is out of time" in log(table)
    assert "Ann is out of time" in shown(ann) and "Bea is out of time" in ann.text
    table.send("undo")
    assert not table.clock.tick()


def test_the_clock_plays_out_a_turn_and_starts_afresh_for_the_next(tmp_path) -> None:
    table = opened(tmp_path, "clock turns 5", "Brute: pass", "Ann: always defence best", "Bea: always defence best")
    assert not table.clock.tick()
    (gm,) = seat(table, GM_SEAT)
    steps = len(table.history.done)
    assert all(table.clock.tick() for _ in range(4)) and len(table.history.done) == steps
    while "Brute" not in table.view().acting:
        assert table.clock.tick()
    assert "Thug is out of time" in log(table) and table.clock.left("Brute") == 5
    assert "Thug is out of time" in shown(gm)


def test_the_short_log_tells_of_a_turn_that_the_clock_only_ends(tmp_path) -> None:
    table = heroic(tmp_path, "clock turns 5", "Ann: defend", "Ann: move B1")
    _, ann = seat(table, GM_SEAT, ANN)
    while "Ann" in table.view().acting:
        assert table.clock.tick()
    assert "·  Ann is out of time" in shown(ann)


@pytest.mark.parametrize("line", ["clock turns", "clock turns 4", "clock prompts 901", "clock turns 9 off"])
def test_a_clock_needs_a_sensible_time(tmp_path, line) -> None:
    with pytest.raises(Refusal, match="from 5 to 900"):
        opened(tmp_path, line)


def test_the_switches_are_on_the_screen_and_outlast_the_sitting(tmp_path) -> None:
    table = opened(tmp_path)
    with Screen(table, (120, 36)) as screen:
        screen.press("K")
        screen.click("ask people together: on")
        screen.press("K", *"turns", "enter", *"45", "enter")
        assert " 0:4" in screen.text
        screen.command(HOPELESS)
        assert asked(table) is None
    table.close()
    again = Table.open(tmp_path / "yard.save")
    assert not table.waits.screens and again.clock.limit("turns") == 45
    assert again.waits.on("once") and not again.waits.on("together")


@pytest.mark.parametrize("dice", ["board", "table"])
@pytest.mark.parametrize("name", ["docks", "foundry", "ford", "glasshouse", "ratking"])
def test_screens_that_answer_early_and_a_clock_get_through_any_fight(name, dice) -> None:
    table = sample(name, f"rule dice {dice}", "clock prompts 5", "clock turns 5")
    heroes = [Seat(each.id) for each in table.fight.figures.values() if each.hero]
    benches = seat(table, GM_SEAT, *heroes)
    table.send("start")
    while len(table.history.done) < 30 and not table.fight.decided:
        if asking := [each for each in benches if each.ui.is_asking(each.ui.mode)]:
            asking[-1].press("enter" if asking[-1].ui.view.fight.prompt.kind != "cell" else "s")
            assert not asking[-1].ui.message
        elif not table.clock.tick():
            table.send("next")
    assert "is out of time" in log(table)


def test_a_small_screen_has_room_for_the_heal_beside_the_odds() -> None:
    with Screen(sample("docks", "deal Thug AS KS", "start", "damage Jack 2", "Thug: attack Jack")) as screen:
        assert "Is hit" in screen.text and "if it saves me" in screen.text


@pytest.mark.parametrize("first", [0, 1])
def test_a_standing_answer_settles_the_question_that_it_is_given_in(tmp_path, first) -> None:
    table = opened(tmp_path)
    _, *players = seat(table, GM_SEAT, ANN, BEA)
    table.listeners.clear()
    table.send("Thug: area B2 with grenade")
    for each in (players[first], players[1 - first]):
        shown(each)
        each.press("a", *"dodge", "enter")
        assert not each.ui.message
    assert asked(table) is None and len(table.history.standing) == 2


STOMP = 'abilities = [{ name = "stomp", area = { shape = "around", size = 5 }, affects = "enemies", hit = "damage 3" }]'


@pytest.mark.parametrize("first", ["1", "2"])
def test_all_whom_a_burst_hurts_are_asked_about_the_heal_together(tmp_path, first) -> None:
    table = heroic(tmp_path, "damage heroes 9", "Ann: pass", thug=STOMP)
    _, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: use stomp")
    assert asked(table) == ("Ann", "damage") and "Bea is about to take 3 damage" in shown(bea)
    bea.press("2")
    ann.press(first)
    stamina = [table.fight.figures[who].values["stamina"] for who in ("Ann", "Bea")]
    assert asked(table) is None and stamina == ([6, 12] if first == "1" else [12, 6])
    assert ("Your answer was not used" in bea.ui.message) == (first == "2")


def test_a_turn_that_the_clock_begins_gets_no_fresh_time(tmp_path) -> None:
    table = heroic(tmp_path, "clock turns 5", "Bea: pass", "Thug: pass", ann="weapons = [{ name = 'axe' }]")
    _, ann = seat(table, GM_SEAT, ANN)
    for _ in range(5):
        table.clock.tick()
    walked = table.fight.figures["Ann"].at
    assert walked != (1, 1) and table.clock.left("Ann") == 0
    assert ann.ui.cursor == walked and "cells of walking away" not in shown(ann)


def test_the_gms_away_key_is_for_whoever_keeps_the_table_waiting(tmp_path) -> None:
    table = opened(tmp_path)
    gm, *_ = seat(table, GM_SEAT, ANN, BEA)
    table.send("Thug: attack Bea with gun")
    assert "Z mark Bea away" in shown(gm)
    gm.press("Z")
    assert "Bea" in table.pilot.piloted
    table.send("auto Bea off")
    assert not table.pilot.piloted and table.away == {"Bea"}
    depart(table, ANN, dropped=True)
    table.send("undo")
    gm.press("Z")
    assert table.covered == {"Ann"}


def test_a_hero_can_be_asked_about_the_heal_only_when_a_blow_is_dire(tmp_path) -> None:
    table = heroic(tmp_path, "damage Ann 8")
    _, ann = seat(table, GM_SEAT, ANN)
    table.send("damage Ann 2")
    ann.press("a", *"dire", "enter", "enter")
    table.send("damage Ann 7")
    assert asked(table) is None and table.fight.figures["Ann"].values["stamina"] == 1
    table.send("damage Ann 1")
    assert asked(table) == ("Ann", "damage")


def test_one_who_may_act_beside_an_open_question_is_told_of_it(tmp_path) -> None:
    table = opened(tmp_path, cards="AD")
    _, ann, bea = seat(table, GM_SEAT, ANN, BEA)
    assert "still being asked" not in shown(bea)
    table.send("Thug: attack Ann with gun")
    assert "still being asked" in shown(bea) and "still being asked" not in shown(ann)


def test_only_the_gm_is_reminded_of_reinforcements_between_rounds(tmp_path) -> None:
    table = heroic(tmp_path, "Ann: pass", "Thug: pass", "Bea: pass", thug='[[figure]]\nname = "Ogre"\n' + LATE)
    gm, ann = seat(table, GM_SEAT, ANN)
    assert "Ogre arrives at L5 in round 2." in shown(gm) and "Ogre" not in shown(ann)


@pytest.mark.parametrize("width", [70, 76, 80, 84])
def test_a_short_title_leaves_the_hero_tokens_in_the_title_bar(tmp_path, width) -> None:
    _, ann, _ = seat(opened(tmp_path), GM_SEAT, ANN, BEA)
    assert "●" in row_text(title(ann.ui, width))
