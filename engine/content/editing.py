"""Editing figures and rules. What is typed is checked by the code that reads encounter files."""

import tomllib
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from engine.base import limits
from engine.base.language import spoken
from engine.base.messages import Text, msg, msgs
from engine.base.refusal import Refusal
from engine.base.text import excerpt, pick, plain
from engine.base.typed import key_label, setting_word, value_word
from engine.content import bestiary, checking, encounter, shapes, writer
from engine.content.book import pooled
from engine.content.figures import read_figure
from engine.grid.cells import Cell
from engine.kernel.command import Edit
from engine.kernel.files import Bestiary
from engine.kernel.play import Play
from engine.kernel.words import WORDS, Given, Word, fixed
from engine.model import books, resources
from engine.model.figure import Armour, Figure, Side, Weapon
from engine.model.state import GM, Book
from engine.registry import PRESET_OPTIONS, all_options
from engine.rules import harm, naming, turns
from engine.rules.commands.campaign import under_new_rules
from engine.rules.commands.flow import BeginRound
from engine.rules.commands.overrides import check_room, enter

DEFAULT = "default"
ESSENCES = (["area", "shape"], ["effect", "condition"], ["dial", "name"], ["save", "roll"])
"""Clearing one of these keys takes away the table that holds it."""
_WORDED = ("squad", "text", "type", "hit", "miss", "after", "do", "if")
_EDITED = (
    *("side", "size", "stats", "armour", "weapons", "always", "dice"),
    *("skills", "resources", "abilities", "traits", "immune", "weak", "squad", "minion"),
    *("flies", "climbs", "vision"),
)


def stock(play: Play) -> Bestiary:
    """A player gets no offers from it, and a rehearsal only what ships with the program."""
    combat = play.fight.rules.combat
    return play.files.bestiary(combat) if play.files else bestiary.ours(combat)


def _stocked(what: Text, one: Text, offer: Any) -> Word:
    return Word(what, lambda play, given: () if play.fight.veiled else offer(play, given), one=one)


WORDS["CREATURE"] = _stocked(
    msg("figure"),
    msg("a figure"),
    lambda play, given: {
        **play.fight.names,
        **play.fight.book.reserve,
        **(known := stock(play)).figures,
        **known.blocks,
    },
)
WORDS["GEAR"] = _stocked(
    msg("weapon or armour"),
    msg("a weapon or armour"),
    lambda play, given: {**stock(play).weapons, **stock(play).armour},
)


_KEY = fixed(msg("option"), lambda play, given: encounter.rule_keys(), one=msg("an option"))


def _option(word: str, play: Play, given: Given) -> Any:
    """By its key, or as the editor's form names it."""
    keys = encounter.rule_keys()
    if _KEY.read and any(key.startswith(word.lower()) for key in keys):
        return _KEY.read(word, play, given)
    named = {key_label(key): key for key in keys}
    return named[pick(word, named, _KEY.what)]


WORDS["OPTION"] = _KEY._replace(read=_option)


def typed_value(text: str) -> Any:
    """What is typed, read as TOML if it is that, and else as text. `5/10/20` and `5, 10` are lists."""
    for attempt in (text, f"[{text.replace('/', ',')}]"):
        try:
            return tomllib.loads(f"value = {attempt}")["value"]
        except (ValueError, RecursionError):
            continue
    return text


def _redress(play: Play, before: Figure, edited: Figure) -> None:
    """Values that were full stay full."""
    was, now = harm.fresh_values(play, before), harm.fresh_values(play, edited)
    values = {key: now[key] if left == was[key] else left for key, left in before.values.items()}
    fields = {name: getattr(edited, name) for name in _EDITED}
    fired = {
        each.name: min(each.ammo, before.fired[each.name])
        for each in edited.weapons
        if each.ammo and each.name in before.fired
    }
    used = {each.name: before.used[each.name] for each in edited.abilities if each.name in before.used}
    left = resources.kept(before.left, edited.resources)
    figure = replace(before, values=values, left=left, fired=fired, used=used, **fields)
    if figure.size != before.size:
        check_room(play, figure, figure.at)
    play.put(figure)
    harm.refresh(play, figure.id)


class Add(Edit, frozen=True, tag="add"):
    """Put a copy of a figure, or one from the reserve or the bestiary, on a cell. It joins in the next round (G8)."""

    syntax = "add target:CREATURE at:CELL [side:heroes|foes|neutral] [hidden]"

    target: str
    at: Cell
    side: Side | None = None
    hidden: bool = False

    def run(self, play: Play) -> None:
        fight = play.fight
        known = fight.figures.get(fight.names.get(self.target, "")) or fight.book.reserve.get(self.target)
        if not known and (known := (stocked := stock(play)).figures.get(self.target)):
            play.update(book=books.joined_by(fight.book, [known], stocked.books.get(self.target, Book())))
        if not known and (block := stocked.blocks.get(self.target)):
            known = next(iter((own := block.load()).figures.values()))
            shared = {self.side or side: pool for side, pool in own.shared.items()}
            play.update(book=books.merged(own.book, fight.book))
            play.fight = resources.sharing(play.fight, pooled(shared, fight.shared))
        if known:
            newcomer = replace(known, at=self.at, side=self.side or known.side, hidden=self.hidden or known.hidden)
            enter(play, checking.in_own_squad(fight, replace(newcomer, summoned=False)))
        elif play.files:
            raise Refusal("There is no {name} on the board or in the bestiary.", name=excerpt(self.target))


class Equip(Edit, frozen=True, tag="equip"):
    """Give a figure a weapon or armour from the armoury."""

    syntax = "equip target:NAME gear:GEAR"

    target: str
    gear: str

    def run(self, play: Play) -> None:
        figure, known = play.figure(self.target), stock(play)
        gear: Weapon | Armour | None = known.weapons.get(self.gear) or known.armour.get(self.gear)
        if isinstance(gear, Weapon):
            kept = [weapon for weapon in figure.weapons if weapon.name.casefold() != gear.name.casefold()]
            if len(kept) >= limits.WEAPONS:
                raise Refusal(
                    msgs(
                        "A figure carries at most {count} weapon. Take one away first.",
                        "A figure carries at most {count} weapons. Take one away first.",
                        limits.WEAPONS,
                    )
                )
            play.change(figure.id, weapons=(*kept, gear))
        elif gear:
            play.change(figure.id, armour=gear)
        elif play.files:
            raise Refusal("There is no {name} in the armoury.", name=excerpt(self.gear))
        play.confide("edit.equip", figure.id, gear=self.gear)


def _place_of(table: dict[str, Any], path: list[str], make: bool) -> tuple[Any, Any]:
    """The table or list that a path such as `stats.body` or `weapons.1.damage` ends in, and its key there."""
    place: Any = table
    for number, key in enumerate(path, 1):
        index: Any = key
        if isinstance(place, list):
            if key not in map(str, range(1, len(place) + 1)):
                raise Refusal(
                    "There is no number {given} in that list, which has {length}.",
                    given=excerpt(key),
                    length=len(place),
                )
            index = int(key) - 1
        elif not isinstance(place, dict):
            break
        if number == len(path):
            return place, index
        place = place[index] if isinstance(place, list) else (place.setdefault if make else place.get)(key, {})
    raise Refusal("Name a key of the encounter file, such as side, stats.body or weapons.1.damage.")


class Amend(Edit, frozen=True, tag="edit"):
    """Change any key of a figure, such as name, stats.body or abilities.1.hit. `default` clears it."""

    syntax = "edit target:NAME key:WORD value:TEXT"

    target: str
    key: str
    value: str

    def run(self, play: Play) -> None:
        before, path = play.figure(self.target), self.key.lower().split(".")
        if path[0] in ("at", "hidden"):
            raise Refusal("Use `place`, `hide` or `reveal` for that.")
        table = writer.figure_table(before)
        if path[0] == "resources":
            table["resources"] = {
                name: {"start": each.start} | to_builtins(each) for name, each in before.resources.items()
            }
        put_typed(table, path, self.value, in_entry=path[0] in ("abilities", "traits"))
        play.confide("set" if play.seat == GM else "party.sheet", before.id, key=self.key, number=self.value)
        change_figure(play, before, table)


def change_figure(play: Play, before: Figure, table: dict[str, Any]) -> None:
    """Make the figure what this table of an encounter file says."""
    old, edited = play.fight, read_figure(table, book=play.fight.book)
    play.update(book=books.with_traits_of(old.book, [edited]))
    _redress(play, before, edited)
    if edited.name != before.name:
        naming.rename(play, before.id, edited.name)
    checking.check_change(old, play.fight)


def put_typed(table: dict[str, Any], path: list[str], text: str, in_entry: bool) -> None:
    """Change one key to what was typed. `in_entry` says that it is of an ability or a trait."""
    clearing = text.lower() == DEFAULT
    if clearing and path[-2:] in ESSENCES:
        path = path[:-1]
    place, key = _place_of(table, path, make=not clearing)
    if clearing:
        place.pop(key) if isinstance(place, list) else place.pop(key, None)
    else:
        place[key] = _as_read(path, text, in_entry)


def _as_read(path: list[str], text: str, in_entry: bool) -> Any:
    if path[-1] == "tags" or (path in (["abilities"], ["traits"]) and "{" not in text):
        return [word for each in text.strip("[]").split(",") if (word := each.strip(' "')) or path[-1] == "tags"]
    if path[-1] in ("name", "condition") or path[-2:-1] == ["bonus"]:
        return text
    typed = typed_value(text)
    if path[-1] in _WORDED and not isinstance(typed, str):
        return text
    return text if in_entry and isinstance(typed, list) and text[0] not in "[\"'" else typed


def _under_way(play: Play) -> bool:
    """Whether the order may hold anything to clear up."""
    return play.fight.running or bool(play.fight.parts)


def _between_actions(play: Play) -> None:
    if play.fight.steps or play.order.interrupted(play):
        raise Refusal("An action is under way. Finish it, or undo it, first.")


class SetRule(Edit, frozen=True, tag="rule"):
    """Choose the preset, the order, the combat system, a switch or an option. `default` clears an option."""

    syntax = "rule key:OPTION value:TEXT"

    key: str
    value: str

    def in_english(self, play: Play) -> "SetRule":
        option = all_options().get(self.key)
        own = shapes.words_of(shapes.info_of(option.shape)) if option else []
        words = (*(own or ("true", "false", "on", "off")), DEFAULT)
        if not spoken() or self.value.lower() in words:
            return self
        said = {value_word(word) if word in ("on", "off") else setting_word(self.key, word): word for word in words}
        if own or plain(self.value) in map(plain, said):
            return replace(self, value=said[pick(self.value, said, msg("value"))])
        return self

    def run(self, play: Play) -> None:
        old = play.fork()
        table = writer.rules_table(old.fight.rules, outright=True)
        if self.key == "preset":
            table = {name: value for name, value in old.fight.rules.options.items() if name not in PRESET_OPTIONS}
        table[self.key] = {"on": True, "off": False}.get(self.value.lower(), typed_value(self.value))
        if self.value.lower() == DEFAULT:
            table.pop(self.key)
        rules = encounter.read_rules(table)
        play.tell("edit.rule", key=self.key, value=self.value)
        if replace(rules, options={}) == replace(old.fight.rules, options={}):
            play.update(rules=rules)
            for who in play.fight.figures:
                harm.refresh(play, who)
            return
        _between_actions(play)
        reordered = rules.order != old.fight.rules.order
        if reordered and _under_way(play):
            play.order.round_ends(play)
            play.order.fight_ends(play)
        for who in play.fight.figures:
            turns.wipe_marks(play, who, *(("turn", "round", "fight") if reordered else ()))
        old = play.fork()
        play.switch_to(replace(play.fight, rules=rules))
        for figure in old.fight.figures.values():
            play.put(under_new_rules(old, play, figure, figure))
        for figure in old.fight.figures.values():
            if not figure.active:
                harm.make_way(play, figure.id)
        if play.fight.running:
            for system in play.systems:
                if system not in old.systems:
                    system.fight_begins(play)
            if reordered:
                play.then(BeginRound())
