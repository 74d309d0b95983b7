"""The skirmish with a mage and a priest on each side, and a policy that has no use for their abilities."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from engine.autopilot import tactics
from engine.content import encounter
from engine.kernel.command import Command
from engine.model.figure import Figure
from engine.model.state import Fight
from engine.referee.view import View
from tests.support import duel

ROLLS = {"hits": 8, "grit": 8, "power": 2, "target": 5}
NEEDS = {"hits": 2, "grit": 2, "power": 14, "target": 14}
BOOK = """
[[trait]]
name = "burning"
on = "round start"
do = "damage 2 fire"
[[trait]]
name = "blessed"
attack = 2
defence = 2
[[trait]]
name = "held"
forbid = ["attack", "move"]
[[reserve]]
name = "Wolf"
weapons = [{ name = "bite", kind = "melee", damage = 3 }]
"""
MAGE = """
{ name = "Bolt", range = 10, roll = "magic", dial = { name = "force", to = 6 }, hit = "damage force + hits", \
after = "damage force - 3 - pool(3) stun" },
{ name = "Fireball", range = 10, area = { size = 1 }, uses = 2, save = { roll = "agility", needs = "needs" }, \
hit = "damage 2d4 fire", miss = "half" },
{ name = "Flames", area = { shape = "cone", size = 3 }, roll = "magic", hit = "damage 1d6; condition burning turn" },
{ name = "Embers", range = 8, area = { shape = "cube", size = 2 }, spend.mana = 2, hit = "zone burning rounds 2" },
{ name = "Shove", range = 5, cost = "simple", roll = "magic", versus = "none", hit = "push 2" },
{ name = "Ward", cost = "reaction", when = "blow", range = 0, spend = { mana = 1 }, hit = "soften 3" },
"""
PRIEST = """
{ name = "Mend", range = 5, affects = "allies", spend = { mana = 1 }, hit = "heal 1d6 + 2" },
{ name = "Bless", range = 6, targets = 3, affects = "allies", hit = "condition blessed rounds 3" },
{ name = "Hold", range = 8, recharge = 5, save = { roll = "willpower", needs = "needs" }, hit = "condition held turn" },
{ name = "Call", range = 4, uses = 1, hit = "summon Wolf" },
{ name = "Pray", cost = "free", range = 0, uses = 2, hit = "shield 2; step 1" },
"""


def figure(name: str, side: str, at: str, combat: str, abilities: str = "", armed: bool = True) -> str:
    stats, sword, _, knife = duel.KITS[combat]
    weapon = f'{{ name = "blade", kind = "melee", {knife if abilities else sword} }}' * armed
    return f"""[[figure]]\nname = "{name}"\nside = "{side}"\nat = "{at}"\nstats = {{ {stats} }}\nweapons = [{weapon}]
skills = {{ magic = {ROLLS[combat]}, needs = {NEEDS[combat]} }}
resources = {{ mana = 3 }}\nabilities = [{abilities}]\n"""


def arena(rules: str) -> tuple[str, str]:
    """The start of a file, and its combat system."""
    text = f'[rules]\n{rules}\n[map]\ngrid = """{duel.GRID}"""\n'
    return text + BOOK, encounter.parse(text, "duel.toml").rules.combat


def skirmish(rules: str, armed: bool = True) -> Fight:
    """Armed, the casters have knives, and a sword stands between them."""
    text, combat = arena(rules)
    team = {"mage": MAGE, "sword": "", "priest": PRIEST}
    for row, (role, abilities) in enumerate(team.items(), 3):
        for side, column in (("heroes", "B"), ("foes", "M")) if armed or abilities else ():
            text += figure(f"{side[0].upper()}{role}", side, f"{column}{row}", combat, abilities, armed)
    return encounter.parse(text, "duel.toml")


def without_abilities(view: View, me: Figure, random: Random) -> Iterator[Command]:
    """The autopilot itself, with every ability out of its sight."""
    figures = {who: replace(each, abilities=()) for who, each in view.fight.figures.items()}
    view = replace(view, fight=replace(view.fight, figures=figures))
    yield (tactics.answer(view, view.fight.prompt) if view.fight.prompt else tactics.advise(view, me.id)).command
