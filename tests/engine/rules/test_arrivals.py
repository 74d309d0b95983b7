import pytest

from engine import Refusal
from engine.content import encounter, writer
from engine.content.importing import combine
from engine.model.seats import Seat
from engine.narration import look
from engine.registry import PRESETS
from engine.table.table import Table
from engine.tools.simulation import play_out
from tests.support import SKIRMISH, encounter_file, log_of, refusal, send, table_of

OGRE = """[[figure]]
name = "Ogre"
side = "foes"
at = "B2"
arrives = 2
weapons = [{ name = "club" }]

[rules]
"""
AMBUSH = SKIRMISH.replace("[rules]\n", OGRE).replace("walls =", 'start = ["I1", "I2"]\nwalls =')


def to_round(table, number):
    while table.fight.round < number:
        table.send("fall back" if table.fight.prompt else "next all")


@pytest.mark.parametrize("preset", PRESETS)
def test_G13_a_reinforcement_arrives_in_its_round_beside_a_taken_cell_and_acts(preset):
    table = table_of(f'{AMBUSH}preset = "{preset}"', "remove Troll", "remove Old Thug", "start")
    assert "Ogre" not in table.fight.figures and not table.fight.decided
    to_round(table, 2)
    x, y = table.fight.figures["Ogre"].at
    assert max(abs(x - 1), abs(y - 1)) == 1 and not table.fight.coming
    acted = set()
    while table.fight.round == 2:
        acted |= set(table.view().acting)
        table.send("fall back" if table.fight.prompt else "next all")
    assert "Ogre" in acted
    assert "The fight is decided: the heroes win." in log_of(table, "remove Ogre", "Jack")


def test_players_learn_nothing_until_it_arrives():
    table = table_of(AMBUSH, "start", "remove Troll")
    assert "Ogre" in "".join(table.send("look").reply)
    assert "Still to arrive: Ogre." in "".join(log_of(table, "remove Old Thug"))
    send(table, "reinforce Ogre 3")
    jack = Seat("Jack")
    told = [table.view(jack).fight, *(table.events_for(jack, entry) for entry in table.history.entries)]
    assert "Ogre" not in repr(told) and not table.view(jack).fight.starts
    assert log_of(table, "reinforce Ogre now", "Jack")[0].startswith("Ogre arrives at")
    send(table, "undo", "reinforce Ogre never")
    assert table.fight.decided


@pytest.mark.parametrize("preset", PRESETS)
def test_the_autopilot_waits_for_it_and_fights_it(preset):
    result = play_out(table_of(f'{AMBUSH}preset = "{preset}"', "remove Troll", "remove Old Thug").fight, "1")
    assert result.rounds >= 2 and result.taken["Ogre"] > 0


def test_edits_are_written_saved_and_imported(tmp_path):
    table = Table.open(encounter_file(tmp_path, AMBUSH), save_to=tmp_path / "a.jsonl")
    send(table, "reinforce Troll 4", "muster A1 A2 A3", "save out")
    assert "which is wall" in refusal(table, "muster G2") and "from 1" in refusal(table, "reinforce Troll 0")
    table.close()
    reopened = Table.open(tmp_path / "a.jsonl")
    reopened.close()
    for fight in (encounter.load(tmp_path / "out.toml"), reopened.fight, combine([tmp_path / "out.toml"]).fight):
        assert (fight.coming, fight.starts) == (table.fight.coming, ((0, 0), (0, 1), (0, 2)))


def test_a_map_that_shrinks_still_gives_a_file_that_opens():
    table = table_of(AMBUSH, "reinforce Troll 2", "resize 4 5")
    assert len(encounter.parse(writer.dumps(table.fight), "out").coming) == 2


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [("arrives = 2", "arrives = 0", "figure 'Ogre', key 'arrives'"), ('"I1"', '"G2"', "key 'start'")],
)
def test_slips_are_refused_by_their_place(old, new, place):
    with pytest.raises(Refusal, match=place):
        table_of(AMBUSH.replace(old, new))


@pytest.mark.parametrize(
    ("first", "told"), [("say Go.", True), ("fog on", False), ("hide Troll", False), ('add "Old Thug" I2 hidden', True)]
)
def test_G13_players_hear_that_the_fight_goes_on_when_they_would_have_heard_of_victory(first, told):
    table = table_of(AMBUSH, "start", first, 'damage "Old Thug" 99')
    seen = len(table.history.entries)
    said = "".join(log_of(table, "damage Troll 99") if first != "hide Troll" else [])
    heard = repr([table.events_for(Seat("Jack"), entry) for entry in table.history.entries[seen - 1 :]])
    assert ("arrival.lull" in heard) == told and "Ogre" not in heard
    assert first == "hide Troll" or "`reinforce NAME now`" in said
    assert "Ogre arrives" in str(look.arrivals(table.view())) and not look.arrivals(table.view(Seat("Jack")))
