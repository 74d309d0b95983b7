"""Playing together, with clients in this process."""

import base64
import re

from tests.support import SKIRMISH, table_of
from tests.support.ssh import hosted, rang, until
from tui.ssh import limits

ATTACKED = ("deal Old KS", "deal Jack 2H", "deal Mira 3H", "deal Troll 4H", "start", "Old: attack Jack")


async def test_a_prompt_rings_for_its_owner_and_the_gm_can_answer_it():
    async with hosted(table_of(SKIRMISH, *ATTACKED[:-1])) as hosting:
        gm, jack, mira = [await hosting.screen(seat) for seat in ("GM", "Jack", "Mira")]
        gm.send(f":{ATTACKED[-1]}", "enter")
        await jack.sees("always…")
        await mira.sees("Jack must answer")
        await gm.sees("answer for Jack")
        assert [rang(guest.raw) for guest in (gm, jack, mira)] == [False, True, False]
        asked = hosting.table.fight.prompt
        gm.send("enter", "enter")
        await until(lambda: hosting.table.fight.prompt != asked)


async def test_a_player_returns_to_the_prompt_past_a_half_open_connection():
    async with hosted(table_of(SKIRMISH, *ATTACKED)) as hosting:
        old = await hosting.screen("Jack")
        old.connection._transport.pause_reading()
        jack = await hosting.screen("Jack")
        await jack.sees("always…")
        assert hosting.table.seated["Jack"] == 2 and rang(jack.raw)
        jack.send("enter")
        await until(lambda: hosting.table.history.done[-1].line.seat == "Jack")


async def test_a_dropped_players_prompt_goes_to_the_gm_and_then_to_a_sensible_answer(monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    async with hosted(table_of(SKIRMISH, *ATTACKED)) as hosting:
        jack, mira, gm = await hosting.bot("Jack"), await hosting.bot("Mira"), await hosting.screen("GM")
        await gm.sees("answer for Jack")
        jack.connection.abort()
        await gm.sees("always…")
        assert (await mira.ask("look"))["state"]["prompt"]["who"] == "Jack"
        gm.send("q")
        await until(lambda: mira.replies(news=True))
        assert mira.replies(news=True)[-1]["state"]["prompt"] is None


async def test_with_no_gm_a_seat_that_is_away_is_answered_for_at_once():
    async with hosted(table_of(SKIRMISH, *ATTACKED)) as hosting:
        jack = await hosting.bot("Jack")
        assert (await jack.ask("away"))["log"] == ["Jack is away."]
        await until(lambda: not hosting.table.fight.prompt)


async def test_two_commands_at_once_are_taken_in_order():
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.bot("Jack"), await hosting.bot("Mira")
        for guest in (jack, mira):
            guest.send("move A3\n")
        await until(lambda: len(jack.replies()) == len(mira.replies()) == 2)
        errors = sorted(guest.replies()[-1]["error"] or "" for guest in (jack, mira))
        assert errors[0] == "" and "A3 is taken" in errors[1]


async def test_line_mode_in_text_and_json():
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.join("Jack"), await hosting.bot("Mira")
        await jack.sees("`help` lists")
        jack.send("move A2\r\nstart\nwhisper Mira psst\n")
        await mira.sees("psst")
        await jack.sees("Refused: Only the GM")
        assert mira.replies(news=True)[0]["state"]["figures"]["Jack"]["at"] == "A2"
        await mira.ask("point C3")
        await jack.sees("Mira points at C3.")
        assert b"\x1b" not in jack.raw
        jack.send("json\nsay the end")
        jack.channel.write_eof()
        await jack.ends()
        assert '"log": ["Jack: the end"]' in jack.text and jack.channel.get_exit_status() == 0
        mistaken = await hosting.join("Jack", (80, 24), command="text")
        await mistaken.sees("ssh -T")


async def test_each_seat_has_its_own_colours_size_and_cursor(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    async with hosted(table_of(SKIRMISH, "deal Jack RJ", "start")) as hosting:
        guests = [
            await hosting.screen("Jack", (120, 40), env={"COLORTERM": "truecolor"}),
            await hosting.screen("Jack"),
            await hosting.screen("Mira", term_type="xterm", command="light"),
            await hosting.screen("watch", command="mono ascii"),
        ]
        guests[0].send("right", "right", "z", "'hello", "enter")
        for guest in guests:
            await guest.sees("hello")
        codes = (rb"[34]8;2;", rb"38;5;", rb"\x1b\[(\d;)*[39][0-7](;\d+)?m")
        used = [[bool(re.search(code, guest.raw)) for code in codes[: 2 + (n > 1)]] for n, guest in enumerate(guests)]
        assert used == [[True, True], [False, True], [False, False, True], [False, False, False]]
        assert guests[3].raw.isascii() and "D2" in guests[0].text and "D2" not in guests[1].text


async def test_no_byte_sent_to_a_player_or_a_spectator_holds_a_secret():
    lurker = '[[figure]]\nname = "Xyzzy"\nside = "foes"\nat = "I1"\nhidden = true\n'
    text = SKIRMISH.replace("[rules]", lurker + 'weapons = [{ name = "Plugh", kind = "melee" }]\n[rules]')
    text = text.replace("windows =", 'notes = { B2 = "Frobozz" }\nsecret_doors = ["A2-B2"]\nwindows =')
    table = table_of(text.replace("body = 7", "body = 7, willpower = 777"), seed=918273645546372819)
    async with hosted(table) as hosting:
        gm = await hosting.screen("GM", (120, 40))
        screens = [await hosting.screen(seat, (100, 30)) for seat in ("Jack", "watch")]
        lines = [await hosting.join("Jack"), await hosting.bot("Mira")]
        orders = ("surprise foes", "start", "Xyzzy: move I2", "undo", "redo", "damage Xyzzy 1", "hand Xyzzy GM")
        orders += ("Xyzzy: always defence none", "whisper GM Frobozz", "secret 777", "next all", "undo", "look Xyzzy")
        gm.send(*(f":{order}\r" for order in orders))
        await gm.sees("Plugh")
        for guest in screens:
            for keys, shown in (("\t\t\ti", "Gear"), ("L", "og"), ("\x10", "theme"), ("?", "elp"), (":look \t", ":")):
                guest.send(keys)
                await guest.sees(shown)
                guest.send("\x1b[27u")
            guest.send("SV", ":look X", "enter", "\x1b[27u")
        for guest in lines:
            guest.send("look\nlook B2\nlook I2\nlook Troll\nlook X\nattack X\nX: pass\nmove I9\nundo\nhelp\nsay done\n")
        for guest in screens:
            guest.send("'finished", "enter")
        for guest in lines:
            for said in ("Jack: finished", "watch: finished", "Jack: done", "Mira: done"):
                await guest.sees(said)
        invite = hosting.invite("GM")
        for secret in ("Xyzzy", "Plugh", "Frobozz", "777", "918273645546372819", "secret door", invite):
            for guest in screens + lines:
                assert secret.encode() not in guest.raw and base64.b64encode(secret.encode()) not in guest.raw
        assert b"Xyzzy" in gm.raw
