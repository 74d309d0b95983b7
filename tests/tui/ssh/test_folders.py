"""Which of a served folder's tables a party's invites lead to."""

import os
import shutil

import pytest

from engine import Refusal
from engine.tools import parties
from tests.engine.table.test_party import PARTY, played
from tests.support import SKIRMISH, send
from tests.support.ssh import Server, lines_in, needs_client, output
from tests.support.terminal import PROGRAM
from tests.tui.ssh.test_party import give, invites
from tui.ssh import tables


@pytest.fixture
def party(tmp_path):
    (folder := tmp_path / "campaign").mkdir()
    (folder / "0-book.toml").write_text('[[trait]]\nname = "keen"\n')
    for title in ("1-yard", "2-mill", "3-keep"):
        body = "\n".join(line for line in SKIRMISH.split("\n") if not line.startswith("title"))
        (folder / f"{title}.toml").write_text(f'title = "{title}"\n{body}')
    (path := folder / "rats.toml").write_text(PARTY)
    return path


def sitting(party, *lines, anew=False):
    table = tables.open_campaign(party.parent, party, anew=anew)
    send(table, *lines)
    table.close()
    return table


def test_a_folder_with_a_party_goes_on_with_its_latest_fight_or_else_with_the_next_encounter(party):
    first = sitting(party, "start", "damage Ann 2")
    assert first.fight.title == "1-yard" and sitting(party).path == first.path
    assert sitting(party, anew=True).fight.title == "1-yard"
    assert sitting(party, "end", "load 2-mill", "start", "end").path == first.path
    parties.rest(party, [])
    third = sitting(party, "start", "end")
    assert (third.fight.title, third.id) == ("3-keep", first.id) and third.path != first.path
    assert sitting(party, anew=True).fight.title == "3-keep"


def test_the_partys_latest_save_is_found_in_a_folder_that_has_been_moved(party, tmp_path):
    played(party, "damage Ann 1", save="a.jsonl")
    played(party, "damage Ann 1", save="b.jsonl")
    moved = party.parent.rename(tmp_path / "moved") / party.name
    assert sitting(moved, "damage Ann 1").path.name == "b.jsonl"
    assert parties.load(moved).camp.figures["Ann"].values["physical"] == 3


def test_a_folder_with_no_encounter_says_so(tmp_path):
    (party := tmp_path / "rats.toml").write_text(PARTY)
    with pytest.raises(Refusal, match="no encounter"):
        tables.open_campaign(tmp_path, party)


def test_a_folder_served_without_its_party_says_how_to_bring_it(party):
    sitting(party)
    told = []
    for table in tables.open_folder(party.parent, None, False, told.append):
        table.close()
    assert f"--party {party}" in str(told[-1]) and len(tables.listed(str(party.parent), str)) == 3


@pytest.mark.parametrize("names", ["abc", "cba", "bca"])
@pytest.mark.parametrize("latest", ["running", "set up", "rested"])
def test_the_partys_invites_lead_to_its_latest_save_and_the_others_get_their_own(party, names, latest):
    old, middle, new = (f"{name}.jsonl" for name in names)
    played(party, "start", "end", save=old)
    played(party, "start", *["end"] * (latest != "running"), save=middle)
    played(party, *["start"] * (latest == "rested"), save=new)
    shutil.copy(party.with_name(middle), party.with_name("0-copy.jsonl"))
    for age, name in enumerate((new, middle, old, "0-copy.jsonl")):
        os.utime(party.with_name(name), (9000 - age, 9000 - age))
    if latest == "rested":
        parties.rest(party, [])
    for each in party.parent.glob("*.toml"):
        if each != party:
            each.unlink()
    listed = {each.id for each in tables.listed(str(party.parent), str)}
    served = {each.id: each for each in tables.open_folder(party.parent, None, False, str)}
    for table in served.values():
        table.close()
    assert served.keys() == listed and len(served) == 4
    assert served[parties.load(party).id].path.name == (middle if latest == "running" else new)


@needs_client
def test_a_served_campaign_keeps_its_invites_and_what_waits_over_a_kill(party):
    folder = party.parent
    with Server(folder, ".", "--party", party.name) as server:
        first = invites(server.lines)
        give(server.lines["GM"], folder, "away Ann", "load 2-mill")
        running = output(PROGRAM, "invites", folder)
        assert (invites(lines_in(running.stdout)), running.stderr) == (first, "")
    assert invites(lines_in(output(PROGRAM, "invites", folder).stdout)) == first
    with Server(folder, ".", "--party", party.name) as server:
        assert invites(server.lines) == first and "2-mill, continued" in server.text
        assert "Ann: on autopilot" in give(server.lines["GM"], folder, "who")[0]["log"]
        assert "Ann: here" in give(server.lines["Ann"], folder, "who")[0]["log"]


EDITS = [("body = 4", "body = 6"), ("# Never", '[[hero]]\nname = "Cid"\n# Never')]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_between_evenings_comes_into_play_once_the_fight_is_settled(party, edit):
    first = sitting(party, "start", "damage Ann 2", "condition Ann cursed", "condition Ann prone", "set Ann mana 1")
    assert not sitting(party, "edit Ann name Anna", "hide Troll", "remove Troll").notice and not sitting(party).notice
    party.write_text(party.read_text().replace(*edit))
    going = sitting(party, "end")
    assert going.path == first.path and "rats.toml has been edited" in str(going.notice)
    heroes = (after := sitting(party)).fight.figures
    assert (after.fight.title, heroes["Ann"].values["physical"]) == ("2-mill", 2)
    assert "Cid" in heroes or heroes["Ann"].stats["body"] == 6
