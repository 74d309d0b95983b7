"""Abilities, traits and the encounter's book in the editor."""

from functools import partial
from pathlib import Path
from random import Random

import pytest

from engine.commands import Define
from engine.content import form
from engine.model.abilities import Ability, Mode, Resource, Trait
from engine.table.table import Table
from tests.support.screen import Bench, row_text
from tests.tui.editor.test_editor import at, editor


def say(bench: Bench, *answers: str) -> None:
    """Each is typed, and then entered. A `<` is Esc."""
    for answer in answers:
        bench.press(*["escape"] if answer == "<" else [*answer, "enter"])
        assert not bench.ui.message, answer


def words(bench: Bench) -> str:
    return " ".join(" ".join(row_text(row).strip("│") for row in bench.ui.mode.popup(80, 21)).split())


def duel(*lines: str) -> Bench:
    bench = editor("rule preset plain", "add Sellsword C3", "add Footpad F3", *lines)
    at(bench, "C3", "i")
    return bench


def test_a_spell_and_a_house_rule_are_built_by_keys_saved_and_used() -> None:
    bench = duel()
    say(bench, "skills", "new", "magic", "4", "<", "resources", "new", "mana", "5", "<")
    say(bench, "abilities", "new", "Spark", "range", "6", "dial name", "force", "spend mana", "force", "hit")
    bench.press(*"dam", "tab", *" forc", "tab", *" + mag", "tab", "enter")
    assert "the target takes (force + magic) damage" in words(bench)
    say(bench, "<", "<", "<")
    bench.press("k")
    say(bench, "house", "new", "vigour", "do", "shield 3", "on", "fight start", "<", "<", "<")
    bench.press("w", *"duel", "enter")
    table = Table.open(Path("duel.toml"))
    health = table.fight.figures["Footpad"].values["health"]
    table.send("start")
    if "Footpad" in table.view(bench.ui.seat).awaited:
        table.send("Footpad: pass")
    table.send("Sellsword: use Spark on Footpad force 2")
    assert table.fight.figures["Footpad"].values["health"] == health - (2 + 4 - 3)
    assert table.fight.figures["Sellsword"].resource("mana") == 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("damag 2", "Did you mean damage?"),
        ("damage 2 +", "At the end of"),
        ("damage 2 )", "At character 10"),
        ("damage agilty", "Did you mean agility?"),
    ],
)
def test_a_mistake_is_named_as_it_is_typed_and_is_not_lost(typed: str, said: str) -> None:
    bench = duel()
    say(bench, "abilities", "new", "Spark", "hit")
    bench.press(*typed)
    assert said in words(bench)
    bench.press("enter")
    assert bench.ui.mode.line.text == typed
    bench.press("ctrl+u", *"push 2")
    assert "the target is pushed 2 cells" in words(bench)


def test_every_key_can_be_set_and_cleared_in_any_order() -> None:
    table = editor().ui.table
    values = {"effects": "heal 1", "test": "melee", "formula": "1", "": "2"}
    for kind, shelf in (("ability", "abilities"), ("trait", "traits")):
        table.submit(Define(kind, "it", "{}"))
        seen = set()
        for clearing in (False, True):
            done = {"name", "forbid", "combat"}
            while True:
                entry = getattr(table.fight.book, shelf)["it"]
                if not (field := next((f for f in form.entry_fields(table.fight, entry) if f.key not in done), None)):
                    break
                done.add(field.key)
                value = values[field.language] if field.free else next(iter(field.choices))
                value = {"cost": "reaction", "dial.name": "force", "area.shape": "burst"}.get(field.key, value)
                changed = form.changed(entry, field.key, "default" if clearing else value)
                table.submit(Define(kind, "it", form.as_typed(entry, changed)))
            seen |= done
        assert entry in (Ability("it"), Trait("it")) and seen & {"when", "on"}


def test_a_shipped_ability_is_described_added_changed_for_one_figure_and_taken_away() -> None:
    bench, (name, ability) = duel(), next(iter(form.shipped()["first-aid"].abilities.items()))
    table = bench.ui.table
    bench.click("abilities:")
    bench.click("from a book")
    bench.press(*name)
    assert "Cost:" in words(bench) and not table.fight.book.abilities
    say(bench, "", name, "changes", "range", "7")
    assert table.fight.figures["Sellsword"].abilities[0].range == 7 and table.fight.book.abilities[name] == ability
    say(bench, "take it away")
    assert not table.fight.figures["Sellsword"].abilities and "new…" in bench.text


def test_gear_immunities_squads_pools_and_the_reserve_are_written_back() -> None:
    bench = duel()
    say(bench, "immune", "new", "fire", "half", "<", "squad", "Band", "minion", "true", "weapon")
    say(bench, "type", "cold", "hit", "push 1", "ammo", "9", "add a mode", "burst", "shots", "3", "<", "<", "<")
    bench.press("k")
    say(bench, "resources of the foes", "new", "malice", "2", "malice", "max", "9", "<", "<")
    say(bench, "reserve", "copy Footpad", "<", "include", "conditions", "<")
    bench.press("w", *"duel", "enter")
    fight = Table.open(Path("duel.toml")).fight
    hero = fight.figures["Sellsword"]
    weapon = hero.weapons[0]
    assert (hero.immune, hero.squad, hero.minion) == ({"fire": "half"}, "Band", True)
    assert (weapon.type, weapon.hit, weapon.ammo, weapon.modes) == ("cold", "push 1", 9, (Mode("burst", 3),))
    assert fight.shared == {"foes": {"malice": Resource(2, 9)}}
    assert list(fight.book.reserve) == ["Footpad"] and fight.book.includes == ("conditions",)
    bench.press("k")
    say(bench, "reserve", "Footpad", "take it away")
    assert not bench.ui.table.fight.book.reserve


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_and_clicks_in_the_forms_never_crash_and_can_be_saved(seed: int) -> None:
    random, bench = Random(seed), duel("include first-aid", "define trait bold attack 1", "grant Sellsword trait bold")
    texts = ["heal 1", "2", "x", "1 +", "default", "new", "edge", "melee", '"', "{", "a.b", "[1]", "reaction"]
    routes = ["i abilities", "i traits", "i resources", "i weapon", "k abilities", "k traits", "k reserve", "k foes"]
    for _ in range(250):
        luck, rows = random.random(), bench.ui.mode.popup(80, 21)
        if not rows or luck < 0.03:
            while bench.ui.mode.popup(80, 21):
                bench.press("escape")
            key, search = random.choice(routes).split()
            at(bench, "C3", key, *search, "enter")
        elif luck < 0.5:
            bench.do(random.choice([span.click for row in rows for span in row if span.click] or [lambda: None]))
        elif luck < 0.8:
            bench.do(partial(bench.ui.mode.paste, random.choice(texts)))
            bench.press("enter")
        else:
            bench.press(random.choice(["tab", "escape", "pagedown", "backspace", "left", "ctrl+u"]))
    table = bench.ui.table
    table.send("save mess")
    assert Table.open(Path("mess.toml")).fight.book.abilities == table.fight.book.abilities
