"""Random play with made-up abilities and traits keeps every property that plain play has."""

import re
from contextlib import closing
from copy import deepcopy
from functools import partial
from itertools import takewhile
from typing import get_args

import pytest
from msgspec.structs import fields, replace

from engine.base.language import speaking
from engine.content import encounter, writer
from engine.kernel.command import Correction
from engine.kernel.syntax import write
from engine.model.abilities import Ability, Area, Dial, Mode, Resource, Save, Scatter, Trait, When
from engine.model.events import Modifier
from engine.model.seats import GM_SEAT, Seat
from engine.narration import look
from engine.referee import report
from engine.registry import COMBATS, all_stats
from engine.rules.commands.attack import Strike
from engine.rules.commands.use import Use
from engine.rules.effects.verbs import VERBS
from engine.saves import save
from engine.table.session import LineSeat
from engine.table.table import Table
from engine.tokens.penalty import FOR_BLOCK, FOR_DODGE, FOR_SLOW_BLOCK
from tests.support import scrambled, send, table_of
from tests.support.invariants import check_no_dead_end, check_room, check_waiting, play_checked
from tests.support.inventor import Caster, Inventor, invented, written
from tests.support.player import rule_sets
from tests.support.pseudo import Mute
from tests.support.soak import SEED, no_hang, sized
from tests.support.transcripts import EFFECT_WORDS, check_catalogued, replies, script
from tests.support.twins import accepted_alike, attempt

MIXES = rule_sets()
HERO = Seat("Яков")
every_mix = pytest.mark.parametrize("mix", MIXES)
some_mixes = pytest.mark.parametrize("mix", sized(list(MIXES)[SEED % 9 :: 9], list(MIXES)))
pytestmark = pytest.mark.usefixtures("short_chains")


def test_the_inventions_have_every_key_verb_and_moment() -> None:
    text = "".join(written(Inventor(seed).encounter(), "") for seed in range(10))
    kinds = (Ability, Trait, Mode, Area, Dial, Save, Scatter, Resource)
    assert {each.encode_name for kind in kinds for each in fields(kind)} <= set(re.findall(r'"(\w+)" = ', text))
    assert {word for kind in VERBS for word in (kind.verb, *kind.words)} <= set(re.findall(r"\w+", text))
    assert all(f'"{key}" = "{when}"' in text for key in ("on", "when") for when in get_args(When))


@every_mix
def test_the_invariants_hold_and_there_is_always_a_legal_command(mix: str) -> None:
    seed, keys, rules = invented(mix, "invariants")
    table = table_of(written(keys, rules), "start", seed=seed)
    with no_hang(sized(20, 200)):
        play_checked(Caster(table, seed, corrections=False), sized(7, 100), HERO.name)
        play_checked(player := Caster(table, seed), sized(3, 60), HERO.name)
        for _ in range(sized(20, 300)):
            player.step()
            check_waiting(table)
            check_room(table)
        check_no_dead_end(player)


@some_mixes
def test_an_encounter_is_written_back_as_it_was_read(mix: str) -> None:
    _, keys, rules = invented(mix, "written")
    fight = encounter.parse(written(keys, rules), "бой")
    assert encounter.parse(writer.dumps(fight), "бой") == fight


@some_mixes
def test_a_table_that_is_reopened_at_any_moment_goes_on_as_if_it_never_closed(mix: str, tmp_path) -> None:
    seed, keys, rules = invented(mix, "saves")
    steady, path = table_of(written(keys, rules), seed=seed), tmp_path / "fight.jsonl"
    player, table, states = Caster(steady, seed), Table(steady.fight, seed), []
    table.save_as(path)
    for number in range(sized(40, 150)):
        states.append(steady.fight)
        line = player.line()
        with speaking(Mute()):
            table.send(line)
        if number % (3 if table.fight.prompt else 20) == 0:
            table.close()
            table = Table.open(path)
        assert table.fight == steady.fight, line
    with closing(table):
        assert [each.events for each in table.history.entries] == [each.events for each in steady.history.entries]
        for state in reversed(states):
            send(table, "undo")
            assert table.fight == state
    assert save.read(path).history.fight == states[0]


def plan_of(roll):
    return roll.who, roll.purpose, roll.base, roll.bonus, roll.formula, roll.edges, roll.banes


def after_own_defence(plan, events):
    """One who is caught in its own attack chooses a defence before it rolls, and a token for that costs 2 dice."""
    early = takewhile(lambda each: not each.roll, events)
    reasons = [each.facts["reason"] for each in early if each.kind == "token.earned" and each.who == plan.who]
    earned = sum(reason in (FOR_DODGE(), FOR_BLOCK(), FOR_SLOW_BLOCK()) for reason in reasons)
    return replace(plan, modifiers=(*plan.modifiers, *[Modifier("token", -2)] * earned))


@some_mixes
def test_the_preview_agrees_with_what_happens(mix: str) -> None:
    seed, keys, _ = invented(mix, "previews")
    table = table_of(written(keys, MIXES[mix]), "start", seed=seed)
    player, compared = Caster(table, seed, corrections=False), 0
    for _ in range(sized(100, 500)):
        for command in player.candidates():
            before, preview = table.fight, attempt(partial(table.view().preview, command))
            outcome = attempt(partial(table.submit, command))
            if not before.prompt and (isinstance(preview, str) or isinstance(outcome, str)):
                assert preview == outcome, write(command, before)
            if not isinstance(outcome, str):
                break
        if isinstance(command, Use | Strike):
            events = table.events_for(GM_SEAT, outcome.entries[0])
            assert events[0] == preview.events[0], write(command, before)
            rolls = [each.roll for each in events if each.roll]
            foreseeable = not any(each.kind.startswith("trait.") for each in events)  # a trait may roll first
            if preview.roll and rolls and foreseeable:
                assert plan_of(rolls[0]) == plan_of(after_own_defence(preview.roll, events)), write(command, before)
            elif foreseeable and not (preview.roll or table.fight.prompt):
                assert [each.kind for each in events[: len(preview.events)]] == [each.kind for each in preview.events]
            compared += 1
    assert compared


def with_secrets(keys, seed: int):
    """The foes have more of everything, and none of it ever comes into play."""
    keys, inventor = deepcopy(keys), Inventor(seed + 1)
    keys["shared"]["foes"]["тайник"] = {"start": 7}
    keys["trait"].append(inventor.trait("тайна") | {"everyone": False})
    keys["reserve"].append(ghost := inventor.figure("Призрак", "foes"))
    for trait in ghost["traits"]:
        if isinstance(trait, dict):
            # A house rule is in play wherever it is written, and so is what a name in the fight's book stands for.
            trait |= {"everyone": False, "name": "тень"}
    for figure in keys["figure"]:
        if figure["side"] == "foes":
            dormant = inventor.trait("спячка") | {"if": "round > 900", "everyone": False}
            figure["traits"] += [{key: each for key, each in dormant.items() if key not in ("aura", "affects")}]
            figure["resources"]["запас"] = 3
            figure["skills"]["хитрость"] = 9
            figure["abilities"] += [
                inventor.ability("козырь"),
                inventor.ability("уловка", reaction=True) | {"spend": {"запас": 4}},
            ]
    return keys


def known(table, commands):
    """All that the player can find out without acting."""
    view, seat = table.view(HERO), LineSeat(table, HERO)
    return {
        "fight": (view.fight, view.count, view.auras, view.zones, view.shared, table.may_undo(HERO)),
        "state": report.state(view),
        "sheets": [(look.figure(view, who), view.panels(who), view.repertoire(who)) for who in view.fight.figures],
        "previews": [seat.send(f"preview {line}") for line in commands],
        "completions": [view.complete(begun) for begun in ("use ", "Вор: use ", "answer ", "look ", "help т")],
    }


@some_mixes
def test_what_a_foe_has_not_used_changes_nothing_that_a_player_can_find_out(mix: str) -> None:
    seed, keys, rules = invented(mix, "secrets")
    tables = [table_of(written(each, rules), "start", seed=seed) for each in (keys, with_secrets(keys, seed))]
    player = Caster(tables[0], seed, corrections=False)
    for number in range(sized(40, 200)):
        for command in player.candidates():
            seat = HERO if getattr(command, "who", "") == HERO.name and not isinstance(command, Correction) else GM_SEAT
            if accepted_alike(tables, command, seat, HERO):
                break
        if number % 4 == 0:
            lines = ["attack Вор", "use чары on Вор", "use приём on Тролль", "use приём at C2", "move D3"]
            assert known(tables[0], lines) == known(tables[1], lines)


@some_mixes
def test_no_id_shows_and_nothing_bypasses_the_catalogue(mix: str) -> None:
    seed, keys, rules = invented(mix, "words")
    fight = encounter.parse(written(keys, rules), "бой")
    lines = list(script(fight, seed, sized(25, 120), Caster, sized(1, 20)))
    for plain, renamed in zip(replies(fight, seed, lines), replies(scrambled(fight), seed, lines), strict=True):
        assert plain[1:] == renamed[1:]
    check_catalogued(fight, lines, seed, {*EFFECT_WORDS, *all_stats(), *COMBATS, "cards", "surges", "tokens"})
