"""Whether the names in abilities and traits are defined (F2), and whether a fight's squads hold together."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from engine.base.messages import Message, Text, msg
from engine.base.refusal import Refusal, hint
from engine.base.text import excerpt
from engine.content.abilities import ability_place, trait_place
from engine.content.figures import figure_place, reserve_place, weapon_place
from engine.content.shapes import key_of, table_in
from engine.content.vocabulary import GAINED, rule_names
from engine.formulas import effects
from engine.formulas.trees import Name
from engine.model.abilities import Ability, Resource, Trait
from engine.model.books import Passage, Source, needed, passages, sources
from engine.model.figure import SIDES, Figure, Weapon
from engine.model.resources import SHOTS
from engine.model.state import GM, Book, Fight

Origins = Mapping[tuple[str, str], str]
"""The included file that an entry came from, by its `key`."""
ALL_OWN: Origins = {}

_MISSING = {
    "name": msg("{word} is no stat, skill, resource or dial. {hint}"),
    "resource": msg("nobody has a resource {word}. {hint}"),
    "weapon": msg("there is no weapon {word} to strike with. {hint}"),
    "trait": msg("there is no trait {word} for the zone. {hint}"),
    "reserve": msg("there is no [[reserve]] figure {word} to summon. {hint}"),
}
DECLARABLE = ("name", "resource", "weapon")
"""The kinds of word that the key `names` can vouch for."""


class Unknown(NamedTuple):
    kind: str
    word: str
    place: Text
    known: Collection[str]

    @property
    def why(self) -> Message:
        return _MISSING[self.kind].filled(word=excerpt(self.word), hint=hint(self.word, self.known))

    @property
    def message(self) -> Message:
        return msg("{place}: {why}", place=self.place, why=self.why)


def key(entry: Source | Figure) -> tuple[str, str]:
    return type(entry).__name__, entry.name.casefold()


def entries(book: Book) -> tuple[Source | Figure, ...]:
    return (*book.abilities.values(), *book.traits.values(), *book.weapons.values(), *book.reserve.values())


def _place(source: Source, owner: Text) -> Message:
    if isinstance(source, Ability | Trait):
        return (ability_place if isinstance(source, Ability) else trait_place)(source.name, owner)
    return weapon_place(owner, source.name)


def _folded(names: Iterable[str]) -> dict[str, None]:
    return dict.fromkeys(name.casefold() for name in names)


def _words(source: Source) -> Iterator[tuple[str, str, str]]:
    """What it names: the key, the kind of word, and the word."""
    for name in source.spend if isinstance(source, Ability) else ():
        yield "spend", "resource", name
    dial = source.dial.name if isinstance(source, Ability) and source.dial else ""
    for passage in passages(source):
        for node in passage.nodes:
            match node:
                case Name(name) if name.lower() != dial or passage.key.startswith("dial."):
                    yield passage.key, "name", name
                case effects.Change(name=name) if name.lower() not in GAINED:
                    yield passage.key, "resource", name
                case effects.Strike(weapon=name):
                    yield passage.key, "weapon", name
                case effects.Zone(trait=name):
                    yield passage.key, "trait", name
                case effects.Summon(name=name):
                    yield passage.key, "reserve", name


class Checker:
    def __init__(self, fight: Fight, declared: Iterable[str] = (), origins: Origins = ALL_OWN) -> None:
        self._fight, self._origins, book = fight, origins, fight.book
        everyone, names = (*fight.cast, *book.reserve.values()), _folded(sorted(declared))
        pools = (*fight.shared.values(), *(figure.resources for figure in everyone))
        resources = _folded(name for pool in pools for name in pool) | names
        resources |= _folded(SHOTS for figure in everyone for weapon in figure.weapons if weapon.ammo)
        maxima = _folded(f"max_{name}" for name in resources)
        self.known = {
            "name": _folded(skill for figure in everyone for skill in figure.skills)
            | resources
            | rule_names()
            | maxima,
            "resource": resources,
            "weapon": _folded(weapon.name for figure in everyone for weapon in figure.weapons) | names,
            "trait": _folded(book.traits),
            "reserve": _folded(book.reserve),
        }
        self._declared = names

    def _of_source(self, source: Source, owner: Text = "", holder: Figure | None = None) -> Iterator[Unknown]:
        """An ability strikes with its own user's weapons."""
        for part, kind, word in _words(source):
            known = self.known[kind]
            if kind == "weapon" and holder and isinstance(source, Ability):
                known = _folded(weapon.name for weapon in holder.weapons) | self._declared
            if word.casefold() not in known:
                dial = [source.dial.name] if kind == "name" and isinstance(source, Ability) and source.dial else []
                gained = GAINED if kind == "resource" and part != "spend" else ()
                near = [*(each for each in dial if each != word.lower()), *known, *gained]
                yield Unknown(kind, word, key_of(_place(source, owner), part), near)

    def _file(self, entry: Source | Figure) -> Text:
        return msg("include {name}", name=excerpt(file)) if (file := self._origins.get(key(entry))) else ""

    def _of_pool(self, pool: dict[str, Resource], place: Text) -> Iterator[Unknown]:
        for name, resource in pool.items():
            for node in Passage("grows", resource.grows).nodes:
                if isinstance(node, Name) and node.name.casefold() not in self.known["name"]:
                    yield Unknown("name", node.name, key_of(key_of(place, name), "grows"), self.known["name"])

    def _of_figure(self, figure: Figure, place: Text) -> Iterator[Unknown]:
        book = self._fight.book
        yield from self._of_pool(figure.resources, table_in(place, "resources"))
        for source in sources(figure):
            if isinstance(source, Weapon) and not source.hit:
                continue
            shelved = source in (book.abilities.get(source.name), book.traits.get(source.name))
            yield from self._of_source(source, (shelved and self._file(source)) or place, figure)

    def of_entry(self, entry: Source | Figure) -> Iterator[Unknown]:
        file = self._file(entry)
        if not isinstance(entry, Figure):
            return self._of_source(entry, file)
        place = reserve_place(entry.name)
        return self._of_figure(entry, msg("{place}, {table}", place=file, table=place) if file else place)

    def unknown(self) -> Iterator[Unknown]:
        """In all that the file itself writes, and in what it uses of those that it includes."""
        book, figures = self._fight.book, self._fight.cast
        for figure in figures:
            yield from self._of_figure(figure, figure_place(figure.name))
        for side, pool in self._fight.shared.items():
            yield from self._of_pool(pool, f"[shared.{side}]")
        used = needed(book, figures, (trait for trait in book.traits.values() if trait.everyone))
        wanted = set(map(key, entries(used)))
        for entry in entries(book):
            if key(entry) in wanted or key(entry) not in self._origins:
                yield from self.of_entry(entry)


def _squad_faults(fight: Fight) -> Iterator[Message]:
    taken, first = _folded((*fight.names, *SIDES, GM)), dict[str, Figure]()
    for figure in fight.figures.values():
        if not figure.squad:
            continue
        place, other = key_of(figure_place(figure.name), "squad"), first.setdefault(figure.squad.casefold(), figure)
        if figure.squad.casefold() in taken:
            why = msg("{name} is the name of a figure, a side or a seat. Give the squad a name of its own.")
        elif other.side != figure.side:
            why = msg("{other} is in {name} too, but on another side. Give each side its own squad.")
        elif other.squad != figure.squad:
            why = msg("{other} spells {name} in another way. Spell it the same for both.")
        else:
            continue
        yield msg("{place}: {why}", place=place, why=why.filled(name=excerpt(figure.squad), other=other))


def in_own_squad(fight: Fight, newcomer: Figure) -> Figure:
    """A newcomer leaves its squad if the name is a figure's here, or another side's."""
    name, everyone = newcomer.squad.casefold(), fight.figures.values()
    mates = [each for each in everyone if name and each.squad.casefold() == name]
    if any(each.side != newcomer.side for each in mates) or name in _folded(fight.names):
        return replace(newcomer, squad="")
    return replace(newcomer, squad=mates[0].squad) if mates else newcomer


def check(fight: Fight, declared: Iterable[str] = (), origins: Origins = ALL_OWN) -> None:
    for unknown in Checker(fight, declared, origins).unknown():
        raise Refusal(unknown.message)
    for fault in _squad_faults(fight):
        raise Refusal(fault)


def undeclared(fight: Fight, origins: Origins = ALL_OWN, declared: Iterable[str] = ()) -> list[str]:
    """What the key `names` must hold, for this fight to be read from a file."""
    unknown = Checker(fight, declared, origins).unknown()
    return sorted({each.word.casefold() for each in unknown if each.kind in DECLARABLE})


def check_structure(before: Fight | None, after: Fight) -> None:
    """What no `names` could mend, and wasn't so before: a squad at fault, or a zone or summons of nothing."""

    def faults(fight: Fight) -> list[Message]:
        return [
            *(each.message for each in Checker(fight).unknown() if each.kind not in DECLARABLE),
            *_squad_faults(fight),
        ]

    if (found := faults(after)) and not (before and faults(before)):
        raise Refusal(found[0])


def check_effects(fight: Fight, text: str) -> None:
    """E11: effects that are typed may use any word that the fight uses."""
    checker = Checker(fight)
    spared = {(each.kind, each.word.casefold()) for each in checker.unknown()}
    for unknown in checker.of_entry(Ability("", hit=text)):
        if (unknown.kind, unknown.word.casefold()) not in spared:
            raise Refusal(msg("That can't be applied: {why}", why=unknown.why))


def check_change(before: Fight, after: Fight) -> None:
    """An edit may use any word that the fight used already."""
    found = list(Checker(after).unknown())
    spared = {(each.kind, each.word.casefold()) for each in Checker(before).unknown()} if found else set()
    for unknown in found:
        if (unknown.kind, unknown.word.casefold()) not in spared:
            raise Refusal(unknown.message)
    if (fault := next(_squad_faults(after), None)) and not any(_squad_faults(before)):
        raise Refusal(fault)
