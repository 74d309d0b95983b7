"""Every hook that docs/house-rules.md names reaches a house rule, with the arguments that were released."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from engine import Refusal, registry
from engine.actions import Blow
from engine.autopilot.pilot import propose
from engine.common.edge import EDGE_SPENT
from engine.events import Modifier
from engine.kernel.command import Advice
from engine.kernel.syntax import syntax_of, write
from engine.model.extras import EXTRAS, Extra
from engine.order.turns import Turns
from engine.rules.commands.deeds import Pass
from engine.systems import Order, System
from tests.support import ROOT, SKIRMISH, refusal, send, table_of

QUIET = 'preset = "plain"\nhouse = true\n'
OPENING = ("stat Jack initiative 99", "stat Jack edge 1", "set Jack edge 1", "remove Mira", "start")


@contextmanager
def playing(rules=QUIET, /, **hooks):
    rule = type("House", (System,), {"name": "house", "summary": "A rule of the house.", **hooks})
    with patch.dict(registry.SWITCHES, house=rule()):
        try:
            yield table_of(SKIRMISH + rules, *OPENING)
        finally:
            registry._rule_set.cache_clear()


def kinds(table):
    return [event.kind for entry in table.history.entries for event in entry.events]


def test_the_manual_names_only_hooks_that_exist():
    rows = re.findall(r"^\|.*\|(.*)\|$", (ROOT / "docs/house-rules.md").read_text("utf-8"), re.MULTILINE)
    named = {name for row in rows for name in re.findall(r"`([a-z]\w+)`", row)}
    assert len(named) > 20 and named <= set(dir(System))


@pytest.mark.parametrize(
    "hook",
    [
        *(f"{span}_{end}" for span in ("fight", "round", "turn", "action", "defence") for end in ("begins", "ends")),
        *("turn_given_up", "attack_declared", "blow_coming"),
    ],
)
def test_a_hook_is_called(hook):
    def note(self, play, *_):
        play.tell("note", text=hook)

    with playing('preset = "tempo"\nhouse = true\n', **{hook: note}) as table:
        send(table, "Jack: attack Old mod 9", "damage Troll 1", "next all", "next all", "end")
        assert hook in [event.facts.get("text") for entry in table.history.entries for event in entry.events]


def test_extra_damage_is_added_and_the_blow_is_seen_coming():
    blows = []
    hooks = {"extra_damage": lambda *_: 20, "blow_coming": lambda self, play, blow: blows.append(blow)}
    with playing(**hooks) as table:
        damage = table.fight.figures["Jack"].weapons[0].damage
        send(table, "Jack: attack Old mod 30")
    assert blows == [Blow("Old Thug", damage + 20, "health")]


@pytest.mark.parametrize("rescued", [True, False])
def test_a_failed_save_can_be_rescued(rescued):
    def rescues_save(self, play, who, label):
        return rescued and (who, label) == ("Jack", "slowed")

    with playing(rescues_save=rescues_save) as table:
        send(table, "condition Jack slowed save", "Jack: dice 1", "Jack: pass")
        assert table.fight.figures["Jack"].has("slowed") != rescued


@pytest.mark.parametrize(("mod", "rolls"), [(-30, 2), (30, 1)])
def test_a_test_can_be_rerolled_by_its_outcome(mod, rolls):
    with playing(rerolls_test=lambda self, play, who, outcome: outcome == "failure") as table:
        send(table, f"Jack: test body easy mod {mod}")
        assert kinds(table).count("roll.test") == rolls


def test_a_reward_is_heard_of():
    rewarded = []
    with playing('preset = "tempo"\nhouse = true\n', test_rewarded=lambda s, p, who: rewarded.append(who)) as table:
        send(table, "Jack: test body 1 mod -30", "Jack: test body 1 mod 60")
    assert rewarded == ["Jack"]


def test_an_attack_shows_its_words_and_its_weapon_every_key():
    def attack_declared(self, play, attack):
        weapon = attack.weapon
        raise Refusal(f"{attack.edge} {attack.surges} {attack.response.edge} {weapon.stun} {weapon.guard.block}")

    with playing(attack_declared=attack_declared) as table:
        send(table, "edit Jack weapons.1.guard.block 2")
        assert refusal(table, "Jack: attack Old edge") == "True 0 False False 2"


def test_a_rule_adds_a_word_to_a_command():
    def modifiers(self, play, occasion):
        yield Modifier("aim", occasion.attack.extras.count("aim"))

    with patch.dict(EXTRAS, aim=Extra("aim", ("attack",), EDGE_SPENT, most=3)), playing(modifiers=modifiers) as table:
        syntax_of.cache_clear()
        try:
            view = table.view()
            command = view.parse("Jack: attack Old aim 2 edge")
            assert write(command, table.fight) == 'Jack: attack "Old Thug" edge aim 2'
            assert Modifier("aim", 2) in view.preview(command).roll.modifiers
            assert view.complete("Jack: attack Old ai")[1] == ["aim"]
            assert "[edge] [surges N] [potency] [aim N] [mod" in syntax_of(type(command)).usage
        finally:
            syntax_of.cache_clear()


def test_a_rule_advises_the_autopilot():
    def advice(self, play, me, need, idea):
        return [Advice(Pass(me.id), "has mercy")] * (need in ("step", "attack"))

    with playing(advice=advice) as table:
        assert propose(table.fight, ["Jack"])[:3] == (Pass("Jack"), "Jack", "has mercy")


def test_a_turn_order_of_the_house_hears_of_blows_and_critical_hits():
    heard = []

    class Listening(Order, Turns):
        def struck(self, play, blow):
            heard.append(blow.who)

        def critical_hit(self, play, who):
            heard.append(who)

    with patch.dict(registry.ORDERS, turns=Listening()), playing(QUIET + 'combat = "power"') as table:
        send(table, "Jack: dice 10 10", "Jack: attack Old")
    assert heard == ["Jack", "Old Thug"]
