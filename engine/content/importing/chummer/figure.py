"""A character as one figure, with the book that it needs and the report on it."""

import re
from collections.abc import Iterator

from engine.base import limits
from engine.base.messages import Message, msg
from engine.base.refusal import Refusal
from engine.base.text import excerpt, some
from engine.content.abilities import read_trait
from engine.content.figures import WOUNDS, read_figure
from engine.content.importing.chummer import powers, senses
from engine.content.importing.chummer.arms import UNARMED
from engine.content.importing.chummer.character import Character
from engine.content.importing.chummer.companions import add_companions
from engine.content.importing.chummer.document import METRES, is_on, is_set, name_of, number, parse, text_of
from engine.content.importing.chummer.spells import add_spells
from engine.content.importing.chummer.weapons import arsenal
from engine.content.importing.pieces import Piece, Recruit
from engine.content.kinds import CHUMMER, WRONG_EDITION
from engine.content.vocabulary import check_free
from engine.model.books import overlaid, with_traits_of
from engine.model.state import Book
from engine.model.terms import STAT

ATTRIBUTES = {
    "BOD": "body",
    "AGI": "agility",
    "REA": "reaction",
    "STR": "strength",
    "INT": "intuition",
    "WIL": "willpower",
    "EDG": "edge",
}
_AS_SKILLS = {"LOG": "logic", "CHA": "charisma", "MAG": "magic", "RES": "resonance"}
_AS_STATS = ("Dodge", "Perception")
_EXTRAS = {"pain_tolerance": "CMThresholdOffset", "extra_physical": "PhysicalCM", "extra_stun": "StunCM"}


def read(text: str) -> Piece:
    root = parse(text)
    if root.tag != "character":
        raise Refusal("this XML is no Chummer character. Give a .chum file; from a spreadsheet, save CSV.")
    if text_of(root, "gameedition").upper() not in ("", "SR4"):
        raise Refusal(WRONG_EDITION)
    owner = Character(root)
    if not (text_of(root, "name") or text_of(root, "alias")):
        owner.remark(msg("Guessed the name {name}, as the character has neither name nor alias.", name=owner.name))
    stats, armour = _stats(owner), owner.armour()
    weapons = arsenal(owner, powers.add_powers(owner))
    add_spells(owner)
    powers.add_first_aid(owner)
    powers.add_improvements(owner)
    add_companions(owner)
    skills = _skills(owner)
    powers.add_lists(owner)
    for listed in (owner.abilities, owner.traits):
        if extra := [each["name"] for each in listed[limits.LISTED :]]:
            owner.remark(
                msg("Dropped what is past the limit of {most}: {names}.", most=limits.LISTED, names=some(extra))
            )
        del listed[limits.LISTED :]
    if any("zone smoke" in each.get("hit", "") for each in owner.abilities):
        owner.zones.append({"name": "smoke", "smoke": True})
    table = {
        "name": owner.name,
        "side": "heroes",
        "at": "A1",
        "stats": stats,
        **senses.of_character(root),
        "armour": armour,
        "skills": skills,
        "resources": owner.resources,
        "weapons": weapons,
        "abilities": owner.abilities,
        "traits": owner.traits,
        "wounds": {track: boxes for track in WOUNDS if (boxes := number(root, f"{track}cmfilled"))},
    }
    figure = read_figure(table)
    book = Book(
        overlaid({}, figure.abilities),
        overlaid({}, (read_trait(each, 1) for each in owner.zones)),
        overlaid({}, (read_figure(each, reserve=True) for each in owner.reserve)),
    )
    book = with_traits_of(book, book.reserve.values())
    remarks = [*_account(owner, [each.name for each in figure.weapons]), *owner.remarks]
    return Piece(CHUMMER, remarks, recruits=[Recruit(figure, placed=False)], book=book, preset="house")


def _account(owner: Character, weapons: list[str]) -> Iterator[Message]:
    names = [msg("the unarmed attack") if name == UNARMED else name for name in dict.fromkeys([*weapons, *owner.runs])]
    yield msg("Runs by itself: {names:,}.", names=names)
    if owner.left:
        yield msg("The GM's to do: {names:,}.", names=owner.left)
    if owner.kept:
        yield msg("Kept as text on its sheet: {lists:,}.", lists=owner.kept)


def _stats(owner: Character) -> dict[str, int]:
    stats = {stat: max(0, owner.attributes[name]) for name, stat in ATTRIBUTES.items() if name in owner.attributes}
    if missing := [STAT(stat) for stat in ATTRIBUTES.values() if stat not in stats]:
        owner.remark(msg("Guessed the default for {stats}, which the file lacks.", stats=some(missing)))
    if unrated := [name_of(each) for each in owner.skills if not text_of(each, "rating")]:
        owner.remark(msg("Guessed the default for {stats}, whose rating is missing.", stats=some(unrated)))
    for name in _AS_STATS:
        if owner.rating(skill := owner.skill(name)):
            stats[name.lower()] = max(0, owner.dice(skill))
    stats["passes"] = max(1, 1 + owner.bonus("InitiativePass") + owner.bonus("InitiativePassAdd"))
    stats |= {stat: amount for stat, kind in _EXTRAS.items() if (amount := owner.bonus(kind)) > 0}
    movement, percent = text_of(owner.root, "movement"), max(0, 100 + owner.bonus("MovementPercent"))
    if pace := re.match(r"(?:Fly )?([0-9]{1,3}) ?/ ?([0-9]{1,3})", movement):
        walk, run = (int(metres) * percent // 100 // METRES for metres in pace.groups())
        return stats | {"walk": walk, "run": max(walk, run)}
    owner.remark(msg("Guessed the default pace, as the movement reads {given}.", given=excerpt(movement)))
    return stats


def _skills(owner: Character) -> dict[str, int]:
    """The attributes that are no stats here, then each trained skill with its bonuses; knowledge comes last."""
    lacks = {"MAG": not is_on(owner.root, "magenabled"), "RES": not is_on(owner.root, "resenabled")}
    skills = {word: n for name, word in _AS_SKILLS.items() if (n := owner.attributes.get(name)) and not lacks.get(name)}
    spare = []
    for skill in sorted(owner.skills, key=lambda each: is_set(each, "knowledge")):
        if not owner.rating(skill) or (name_of(skill) in _AS_STATS and not is_set(skill, "knowledge")):
            continue
        title = f"{name_of(skill)} {text_of(skill, 'spec')}" if is_set(skill, "exotic") else name_of(skill)
        word = "_".join(re.findall(r"[^\W_]+", title.lower()))[: limits.NAME]
        if _is_free(word) and word not in (*skills, *owner.resources) and len(skills) < limits.LISTED:
            skills[word] = owner.dice(skill)
        else:
            spare.append(f"{title} {owner.rating(skill)}")
    if spare:
        owner.listed(str(msg("Other skills")), spare)
    return skills


def _is_free(word: str) -> bool:
    try:
        check_free(word, "")
    except Refusal:
        return False
    return word[:1].isalpha() and word not in ("force", "ammo", *_AS_SKILLS.values())
