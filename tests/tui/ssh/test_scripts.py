"""A script at a table where people sit at screens."""

from engine.tools.export import markdown
from tests.support.screen import sample
from tests.support.ssh import hosted, until
from tests.tui.modes.test_waits import BEA, opened, seat


async def test_a_kept_move_is_news_and_no_part_of_a_scripts_reply(tmp_path):
    table = opened(tmp_path, "Thug: attack Ann with gun", cards="AD")
    (bea,) = seat(table, BEA)
    async with hosted(table) as hosting:
        ann = await hosting.bot("Ann")
        bea.press("a", "enter")
        assert "is kept" in bea.text
        reply = await ann.ask("answer dodge")
        assert reply["ok"] and "Bea" not in {roll["who"] for roll in reply["rolls"]}
        assert reply["state"]["figures"]["Bea"]["hand"] == ["AD", "3S"]
        await until(lambda: ann.replies(news=True))
        assert "Bea shoots" in ann.replies(news=True)[0]["log"][0]


async def test_a_script_in_the_gms_seat_meets_every_prompt(tmp_path):
    hopeless = ("stat Bea reaction 0", "stat Bea agility 0", "stat Thug agility 30")
    table = opened(tmp_path, *hopeless)
    seat(table, BEA)
    table.send("Thug: attack Bea with gun")
    assert table.fight.prompt is None
    table.send("undo")
    async with hosted(table) as hosting:
        reply = await (await hosting.bot("GM")).ask("Thug: attack Bea with gun")
        assert reply["state"]["prompt"]["kind"] == "defence"


async def test_an_export_tells_of_the_fight_and_not_of_who_came_and_went():
    async with hosted(sample("docks", "damage Jack 1")) as hosting:
        before, gm = markdown(hosting.table, gm=True), await hosting.bot("GM")
        await hosting.bot("Jack")
        for line in ("brisk off bell", "clock turns 60", "away Jack"):
            assert (await gm.ask(line))["ok"]
        assert markdown(hosting.table, gm=True) == before
