"""Words come last: nothing bypasses the catalogue, no rule puts anything into words, and nobody sees an id."""

import json
import re
from contextlib import closing, suppress

import pytest

from engine import Refusal
from engine.base import catalogues
from engine.base.language import speaking
from engine.base.messages import PHRASES
from engine.content import encounter
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of
from engine.model.seats import GM_SEAT, Seat
from engine.narration.manual import NOTICE
from engine.registry import PRESETS
from engine.table.session import LineSeat
from engine.table.table import Table
from tests import catalogue
from tests.support import SKIRMISH, scrambled
from tests.support.player import rule_sets
from tests.support.pseudo import Mute, bypassed, pseudo
from tests.support.transcripts import check_catalogued, replies, script, words_to_type

OWN_WORDS = {
    "Skirmish": "Стычка",
    "Jack": "Яков",
    "Mira": "Мира",
    "Old Thug": "Старый вор",
    "Troll": "Тролль",
    "sabre": "сабля",
    "pistol": "пистоль",
    "great axe": "секира",
    "knife": "нож",
    "sling": "праща",
    "rock": "камень",
}
GRENADE = '{ name = "бомба", kind = "ranged", range = 8, area = { size = 1 }, effect = { condition = "сон" } },'
MIXES = list(rule_sets().items())[::5]
each_mix = pytest.mark.parametrize("rules", [rules for _, rules in MIXES], ids=[name for name, _ in MIXES])


def russian(rules):
    """An encounter in which nothing that a user wrote is in Latin letters."""
    text = re.sub("|".join(OWN_WORDS), lambda word: OWN_WORDS[word[0]], SKIRMISH)
    return encounter.parse(text.replace("[3, 10] },", "[3, 10] },\n" + GRENADE) + rules, "бой")


@each_mix
def test_a_whole_fight_bypasses_no_catalogue(rules) -> None:
    fight = scrambled(russian(rules))
    check_catalogued(fight, list(script(fight, 1)))


@pytest.mark.parametrize("preset", PRESETS)
def test_help_and_the_refusals_of_garbled_lines_bypass_no_catalogue(preset) -> None:
    table = Table(scrambled(russian(f'preset = "{preset}"')), 1)
    seat, verbs = LineSeat(table, language=pseudo()), [syntax_of(kind).verb for kind in all_commands()]
    lines = [f"help {topic}" for topic in ("", *verbs, *"GMPCDIRWHTN", "ъъ")] + ["ъъ", "Яков:", "ъ: pass", "я" * 9999]
    lines += [f"{who}{verb} {words}" for who in ("", "Яков: ") for verb in verbs for words in ("", "ъ", '"ъ', "Мира ъ")]
    typed = words_to_type(table)
    for line in lines:
        reply = seat.send(line if line.startswith("help") else f"preview {line}")
        assert "¤" not in json.dumps(reply, ensure_ascii=False), line
        if line.startswith("help") or not re.search(r"\b(add|equip|load)\b", line):  # those offer the shipped names
            assert not bypassed("\n".join([reply["error"] or "", *reply["log"]]).replace(NOTICE, ""), typed), line


@each_mix
def test_other_ids_change_nothing_that_a_seat_is_told(rules) -> None:
    fight = russian(rules)
    lines = list(script(fight, 2))
    for plain, renamed in zip(replies(fight, 2, lines), replies(scrambled(fight), 2, lines), strict=True):
        assert plain[1:] == renamed[1:]


@each_mix
def test_no_rule_puts_anything_into_words_and_a_save_holds_only_keys(rules, tmp_path) -> None:
    fight = russian(rules)
    lines = [line for line in script(fight, 3) if not line.startswith(("preview", "look", "measure"))]
    with closing(Table(fight, 3)) as table, speaking(Mute()):
        table.save_as(tmp_path / "fight.jsonl")
        for line in lines:
            with suppress(Refusal):
                table.send(line, GM_SEAT)
            table.view(Seat("Яков"))
    keys = re.findall(r'"type":"message","key":"((?:[^"\\]|\\.)*)"', table.path.read_text(encoding="utf-8"))
    assert keys and not set(keys) - PHRASES.keys()


@pytest.mark.parametrize("area", catalogue.AREAS)
def test_the_templates_for_translators_are_up_to_date(area) -> None:
    template = catalogues.FOLDER / f"{area}.pot"
    assert template.read_bytes() == catalogue.text_of(catalogue.gathered()[area]), "Run `make catalogue`."


def test_every_language_is_whole() -> None:
    faults = [f"{folder.name}/{fault}" for folder in catalogue.languages() for fault in catalogue.faults(folder)]
    assert not faults, "\n".join(["Run `make catalogue`, and mend what is left:", *faults[:50]])


def test_the_autopilots_reasons_are_whole_clauses() -> None:
    from engine.autopilot import reasons  # noqa: F401  (it declares them)

    found = [phrase for key, phrase in PHRASES.items() if key.startswith("auto.")]
    assert found and [phrase.key for phrase in found if "{who}" not in phrase.one] == []
