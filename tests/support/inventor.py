"""Made-up encounters with every key, effect and moment, and a player who uses them.

All that a user would name is in Cyrillic, so any English that reaches a seat has bypassed the catalogue.
"""

import json
from random import Random
from typing import Any, get_args
from zlib import crc32

from engine import Refusal
from engine.grid.cells import cell_name
from engine.kernel.command import Command
from engine.kernel.syntax import syntax_of
from engine.model.abilities import Bonus, Deed, When
from tests.support.player import RandomPlayer, rule_sets
from tests.support.soak import SEED

Keys = dict[str, Any]

GRID = "........\n...o..#.\n..~...+.\n......#.\n.O....#.\n"
FIGURES = (
    ("Яков", "heroes", "B2", {}),
    ("Мира", "heroes", "B3", {}),
    ("Вор", "foes", "C2", {}),
    ("Тролль", "foes", "D4", {"size": 2}),
    ("Крыса", "foes", "H2", {"squad": "Стая"}),
    ("Мышь", "foes", "C1", {"squad": "Стая"}),
    ("Хорь", "foes", "A3", {"squad": "Стая"}),
)
TRAITS = ("жар", "лёд", "дым", "яд", "слава", "страх")
NAMES = ("магия", "мана", "злоба", "body", "might", "health", "max_stamina", "round", "allies", "near_enemies")
OF_TARGET = ("target.магия", "target.reaction", "target.near_allies", "distance")
TYPES = ("огонь", "холод")


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{toml(key)} = {toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def written(encounter: Keys, rules: str) -> str:
    return "".join(f"{key} = {toml(value)}\n" for key, value in encounter.items()) + f"[rules]\n{rules}"


class Inventor(Random):
    """`more` is the names that a formula may use only there, such as a dial."""

    def one(self, *choices: Any) -> Any:
        return self.choice(choices)

    def some(self, share: float, **keys: Any) -> Keys:
        return {key: value for key, value in keys.items() if self.random() < share}

    def formula(self, *more: str, dice: bool = True) -> str:
        terms = [*"1233", self.choice(NAMES) + " / 2", self.choice(OF_TARGET), *more]
        a, b = self.choices([*terms, *["1d4", "2d6kh1", "pool(3)"] * dice], k=2)
        return self.one(a, a, f"{a} + {b}", f"{a} - {b}", f"min({a}, 2 * {b})", f"max({a}, 1)", f"6 / ({a})")

    def test(self, *more: str, dice: bool = True) -> str:
        sign, label = self.one("<", "<=", "=", "!=", ">=", ">"), self.one("prone", *TRAITS)
        tests = [f"{self.formula(*more, dice=dice)} {sign} 2", f"is {label}", f"target is {label}", "melee", "ranged"]
        a, b = self.choices([*tests, *[f"fails(магия, {self.one(2, 12)})"] * dice], k=2)
        return self.one(a, f"not {a}", f"{a} or {b}", f"{a} and not {b}")

    def effect(self, *more: str) -> str:
        amount, trait = self.formula(*more), self.choice(TRAITS)
        track, supply = (
            self.one("", "", "stun", "stamina", "psyche"),
            self.one("мана", "злоба", "tokens", "edge"),
        )
        verb = self.one(
            *[f"damage {amount} {self.one('', *TYPES)} {track} {self.one('', '', 'resisted', 'resisted ap 1')}"] * 4,
            f"heal {amount} {self.one(track, 'physical', 'health')}",
            f"{self.one('shield', 'soften')} {amount}",
            *[f"condition {self.one('prone', trait, trait)} {self.one('', 'turn', 'save', f'rounds {amount}')}"] * 2,
            f"cure {trait}",
            *[f"{self.one('push', 'pull', 'slide', 'step')} {amount}"] * 3,
            f"{self.one('push', 'slide')} {amount} {self.one('up', 'down')}",
            f"pull {amount} vertical",
            f"gain {self.one(supply, 'surges')} {amount}",
            f"lose {self.one(supply, 'cards')} {amount}",
            f"strike {self.one('нож', 'ствол')}",
            f"summon {self.one('Волк', 'Голем')}",
            f"zone {trait} {self.one('', f'rounds {amount}')}",
            f"light {amount} {self.one('', f'rounds {amount}')}",
            'gm "свод трещит"',
        )
        test = f"if {self.test(*more)}:" if self.random() < 0.2 else ""
        return " ".join(f"{test} {self.one('', '', '', '', 'self', 'target')} {verb}".split())

    def effects(self, *more: str) -> str:
        return "; ".join(self.effect(*more) for _ in range(self.randint(1, 3)))

    def area(self) -> Keys:
        shape = self.one("burst", "line", "cone", "cube", "around")
        return {"shape": shape, "size": self.randint(1, 3)} | self.some(0.5 * (shape == "line"), width=2)

    def ability(self, name: str, reaction: bool = False) -> Keys:
        dial = {"name": "сила", "from": 1, "to": self.one(3, "магия")} | self.some(0.5, default=2)
        keys = self.some(0.25, dial=dial, text="слова", uses=2, recharge=5, affects=self.one("enemies", "allies"))
        more = ["сила"] * ("dial" in keys)
        keys |= self.some(0.3, spend={self.one("мана", "злоба"): self.one(1, *more)})
        keys |= self.one({}, {}, {"targets": 3}, {"area": self.area()}) | {"range": self.one(0, 1, 1, 5, 9, 9)}
        if "area" in keys and keys["area"]["shape"] in ("burst", "cube"):
            keys |= self.some(0.4, scatter={"cells": self.one(2, "1d4")} | self.some(0.5, roll="магия"))
        if reaction:
            keys |= {"cost": "reaction", "when": self.choice(get_args(When))}
        else:
            keys |= {"cost": self.one("attack", "attack", "simple", "complex", "free")}
        roll, versus = f"3 + {self.formula(*more, dice=self.random() < 0.2)}", self.one("none", "магия", 12)
        save = {"roll": self.formula(dice=False), "needs": self.one(2, 12, "магия")}
        contest = self.one({}, {"roll": roll}, {"roll": roll}, {"roll": roll, "versus": versus}, {"save": save})
        more += ["hits", *["blow"] * (keys.get("when") in ("blow", "hurt"))]
        if contest:
            tiers = [self.effect(*more) for _ in range(3)]
            keys |= contest | self.some(0.35, tiers=tiers, miss=self.one("half", self.effects(*more)))
        keys |= self.some(0.15, reach=2, joined="damage 1")
        if keys["cost"] == "free":
            keys |= self.some(0.4, trigger="слова")
        return {"name": name, **keys, "hit": self.effects(*more)} | self.some(0.3, after=self.effects(*more))

    def trait(self, name: str) -> Keys:
        keys: Keys = {"name": name}
        for to in self.sample(get_args(Bonus), 2):
            tilts = ("edge", "bane") * (to not in ("damage", "walk"))
            keys[to] = self.one(1, -1, self.formula(dice=False), *tilts)
        if self.random() < 0.7:
            when = self.choice(get_args(When))
            keys |= {"on": when, "do": self.effects(*["blow"] * (when in ("blow", "hurt")))}
        keys |= self.some(0.2, text="слова", difficult=True, smoke=True, forbid=[self.choice(get_args(Deed))])
        aura = {"aura": self.randint(1, 3), "affects": self.one("all", "enemies", "allies")}
        keys |= self.some(0.3, **{"if": self.test(dice=False)}) | self.some(0.1, combat=["hits", "power"], captain=True)
        return keys | self.one(aura, aura, {"everyone": True}, *[{}] * 9)

    def weapons(self) -> list[Keys]:
        mode = {"name": "очередь"} | self.some(0.6, shots=3, attack=-1, defence=-2, damage=2, speed=2)
        knife = {"name": "нож", "kind": "melee"} | self.some(0.4, type=self.choice(TYPES), hit=self.effects())
        gun = {"name": "ствол", "kind": "ranged", "range": 9, "ammo": self.randint(3, 6), "modes": [mode]}
        return [knife, gun | self.some(0.2, hit=self.effects(), area=self.area())]

    def figure(self, name: str, side: str) -> Keys:
        felt = {self.one("any", *TYPES): self.one(2, "half", "all")}
        return {
            "name": name,
            "side": side,
            "stats": self.some(0.5, body=5, reaction=self.randint(2, 6), edge=2, might=2, stability=1),
            "skills": {"магия": self.randint(2, 5)},
            "resources": {"мана": self.one(4, {"start": 2, "max": 5})},
            "weapons": self.weapons(),
            "abilities": ["чары", self.ability("приём"), self.ability("ответ", reaction=True)],
            "traits": self.one([], [], [self.choice(TRAITS)], [self.trait("нрав")]),
        } | self.some(
            0.2, vision=self.one("low-light", "dark"), immune=felt, weak={self.choice(TYPES): self.one(2, "double")}
        )

    def encounter(self) -> Keys:
        minions = self.some(0.5, minion=True)
        return {
            "title": "Стычка",
            "map": {"grid": GRID, "walls": ["D1-E1"]}
            | self.some(0.5, fog=True)
            | self.some(0.4, light=self.one("dim", "dark"), lamps={"C3": 1}, locked=["G3"]),
            "shared": {
                side: {"злоба": {"start": 3, "max": 6} | self.some(0.5, grows=1)} for side in ("heroes", "foes")
            },
            "ability": [self.ability("чары")],
            "trait": [self.trait(name) for name in TRAITS],
            "reserve": [
                self.figure("Волк", "neutral") | self.some(0.5, squad="Свора"),
                self.figure("Голем", "neutral") | {"size": 2},
            ],
            "figure": [
                self.figure(name, side) | {"at": at} | keys | (minions if "squad" in keys else {})
                for name, side, at, keys in FIGURES
            ],
        }


def invented(mix: str, topic: str):
    """A seed, the encounter's keys, and its rules. A third of the tables roll real dice."""
    seed = crc32(f"{SEED} {topic} {mix}".encode())
    return seed, Inventor(seed).encounter(), rule_sets()[mix] + 'dice = "table"\n' * (seed % 3 == 0)


class Caster(RandomPlayer):
    """Half of its ideas are abilities, aimed with some sense, and now and then it gives effects as the GM."""

    def invent(self) -> Command:
        view, random = self.table.view(), self.random
        if view.fight.prompt or not view.acting or (luck := random.random()) < 0.45:
            if syntax_of(type(command := super().invent())).verb == "dice":
                raise Refusal("A face that is too high for a trait's d4 would hold up the table until it is cleared.")
            return command
        user, figures = view.fight.figures[random.choice(view.acting)], list(view.fight.figures.values())
        others = random.sample(figures, min(len(figures), random.choice((1, 1, 2))))
        on = ", ".join(f'"{each.name}"' for each in others)
        if luck < 0.5:
            line = f'apply \'{Inventor(luck).effects()}\' to "{others[0].name}" by "{user.name}"'
        elif luck < 0.6 or not user.abilities:
            line = f'"{user.squad or user.name}": attack "{others[0].name}" {random.choice(("", "mode очередь"))}'
        else:
            aim = random.choice(("", f"on {on}", f"on {on}", f"at {cell_name(others[0].at)}"))
            line = f'"{user.name}": use "{random.choice(user.abilities).name}" {aim}'
        if command := view.parse(line):
            return command
        raise Refusal("There is nothing to choose from.")
