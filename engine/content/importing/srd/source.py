"""The shape of the files. Keys that have no bearing on a fight are passed over."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from engine.base import limits

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Score = Annotated[int, Meta(ge=0, le=99)]
Name = Annotated[str, Meta(min_length=1)]
Prose = Annotated[str, Meta(max_length=20_000)]
SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


class Named(Struct):
    name: Name


class Usage(Struct):
    type: str
    times: Count = 1
    min_value: Annotated[int, Meta(ge=1, le=6)] = 6


class Choices(Struct):
    options: "list[Step]" = []


class Choice(Struct):
    among: Choices = field(name="from")


class Step(Struct):
    """Of a multiattack: one action, or several `items`."""

    action_name: str = ""
    count: Count | str = 1
    type: str = ""
    items: "list[Step]" = []


class KnownSpell(Named):
    level: Annotated[int, Meta(ge=0, le=9)] = 0
    usage: Usage | None = None
    notes: str = ""


class Casting(Struct):
    ability: Named
    spells: list[KnownSpell]
    level: Count = 1
    dc: Count = 0
    modifier: Bonus = 0
    slots: dict[Annotated[int, Meta(ge=1, le=9)], Count] = {}


class Action(Named):
    desc: Prose
    attack_bonus: Bonus | None = None
    usage: Usage | None = None
    actions: list[Step] = []
    action_options: Choice | None = None
    spellcasting: Casting | None = None
    damage: list[dict[str, Any]] = []


class Armour(Struct):
    value: Count
    type: str = ""
    spell: Named | None = None
    condition: Named | None = None


class Proficiency(Struct):
    value: Bonus
    proficiency: Named


class Monster(Named):
    size: str
    armor_class: Count | Annotated[list[Armour], Meta(min_length=1)]
    hit_points: Annotated[int, Meta(ge=1, le=limits.NUMBER)]
    speed: dict[str, str | bool]
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score
    type: str = ""
    challenge_rating: Annotated[float, Meta(ge=0, le=99)] = 0
    proficiencies: list[Proficiency] = []
    damage_vulnerabilities: list[str] = []
    damage_resistances: list[str] = []
    damage_immunities: list[str] = []
    condition_immunities: list[Named | str] = []
    senses: dict[str, str | int] = {}
    special_abilities: list[Action] = []
    actions: list[Action] = []
    legendary_actions: list[Action] = []
    reactions: list[Action] = []

    def modifier(self, short: str) -> int:
        """Of a score, named by its first three letters."""
        return next((int(getattr(self, each)) // 2 - 5 for each in SCORES if each[:3] == short[:3].lower()), 0)


class SpellDamage(Struct):
    damage_type: Named | None = None
    damage_at_slot_level: dict[int, str] = {}
    damage_at_character_level: dict[int, str] = {}


class SpellSave(Struct):
    dc_type: Named
    dc_success: str = "none"


class SpellArea(Struct):
    type: str
    size: int


class Spell(Named):
    desc: list[Prose]
    range: str
    casting_time: str
    duration: str = ""
    concentration: bool = False
    higher_level: list[Prose] = []
    attack_type: str = ""
    damage: SpellDamage | list[SpellDamage] = []
    dc: SpellSave | None = None
    area_of_effect: SpellArea | None = None
    heal_at_slot_level: dict[int, str] = {}
