"""docs/limits.md is true, and the real program keeps to it in 1 GiB."""

import json
import os
import re
import subprocess
import sys
from zlib import crc32

from engine import Session
from engine.base import limits
from engine.content import encounter
from engine.grid.cells import cell_name
from engine.table.table import Table
from tests.support import ROOT
from tests.support.soak import AT_LENGTH, tell
from tests.support.terminal import PATIENCE, PROGRAM

CAPPED = (
    "import os, resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)); "
    f"resource.setrlimit(resource.RLIMIT_CPU, ({PATIENCE}, {PATIENCE})); os.execv(sys.argv[1], sys.argv[1:])"
)
STATED = {name: value for name, value in vars(limits).items() if name.isupper()}
ROOM = limits.ENCOUNTER_BYTES - 2000
A_ROUND = "start\nlook\nF0: attack F1\nnext all\nnext all\n"


def capped(*arguments, given=""):
    argv = [sys.executable, "-S", "-c", CAPPED, PROGRAM, *arguments]
    done = subprocess.run(argv, input=given, capture_output=True, text=True, timeout=5 * PATIENCE)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fight(figures=2, size=1, side=20, stats="", weapon="damage = 4", weapons=1, ground="", name="F"):
    across = max(1, side // size)
    arms = ", ".join(f'{{ name = "w{number}", {weapon} }}' for number in range(weapons))
    rows = ("." * side + "\n") * side
    return f'[map]\n{ground}\ngrid = """\n{rows}"""\n' + "".join(
        f'[[figure]]\nname = "{name}{n}"\nside = "{"foes" if n % 2 else "heroes"}"\nsize = {size}\n'
        f'at = "{cell_name((n % across * size, n // across * size))}"\nstats = {{ {stats} }}\nweapons = [{arms}]\n'
        for n in range(figures)
    )


def cells(count):
    return [cell_name((n % 40, 1 + n // 40)) for n in range(count)]


def text_file(text):
    return lambda path: path.write_text(text(), encoding="utf-8")


def save_of(count, command=0, tail=b"", times=1):
    """A save with so many good lines after its first, each with a command of this length."""

    def write(path):
        table = Table(encounter.parse(fight(), "fight.toml"))
        table.save_as(path)
        table.close()
        checksum = int(path.read_bytes()[8:16], 16)
        body = b'"kind":"note","seat":"GM","command":"%b"}' % (b"x" * command)
        with path.open("ab") as file:
            for _ in range(count):
                checksum = crc32(body, checksum)
                file.write(b'{"crc":"%08x",%b\n' % (checksum, body))
            file.writelines([tail] * times)

    return write


def hollow(start, size):
    def write(path):
        path.write_bytes(start)
        os.truncate(path, size)

    return write


def ability(keys):
    return text_file(lambda: fight() + f'[[ability]]\nname = "a"\n{keys}\n')


def includes(count, nested):
    def write(path):
        names = [f'"book{n}.toml"' for n in range(count)]
        for n, following in enumerate([*names[1:], ""]):
            path.with_name(f"book{n}.toml").write_text(f"include = [{following * nested}]", encoding="utf-8")
        path.write_text(f"include = [{names[0] if nested else ', '.join(names)}]\n{fight()}", encoding="utf-8")

    return write


IN_PLAY = {"CARDS_DRAWN", "CELLS_SEARCHED", "CHAIN", "EFFECTS_RUN", "ZONES", "SUMMONED", "WORKING"}
"""These bound what happens in a fight, and not a file."""
IN_PLAY |= {"BROUGHT_BYTES", "SHEET"}
PAST = {
    "PARTY": text_file(
        lambda: 'party = "All"\n' + "".join(f'[[hero]]\nname = "H{n}"\n' for n in range(limits.PARTY + 1))
    ),
    "LISTED": text_file(lambda: fight() + f"skills = {{ {', '.join(f's{n} = 1' for n in range(limits.LISTED + 1))} }}"),
    "BOOK": text_file(lambda: fight() + "".join(f'[[trait]]\nname = "t{n}"\n' for n in range(limits.BOOK + 1))),
    "INCLUDES": includes(limits.INCLUDES + 1, nested=False),
    "INCLUDE_DEPTH": includes(limits.INCLUDE_DEPTH + 2, nested=True),
    "TERMS": ability(f'roll = "{"1+" * limits.TERMS}1"'),
    "EFFECTS": ability(f'hit = "{"heal 1; " * limits.EFFECTS}heal 1"'),
    "MAP_SIDE": text_file(lambda: fight(side=limits.MAP_SIDE + 1)),
    "FIGURES": text_file(lambda: fight(limits.FIGURES + 1)),
    "FIGURE_SIZE": text_file(lambda: fight(1, limits.FIGURE_SIZE + 1)),
    "FOG_EYES": text_file(lambda: fight(2 * limits.FOG_EYES + 1, ground="fog = true")),
    "WEAPONS": text_file(lambda: fight(weapons=limits.WEAPONS + 1)),
    "AREA": text_file(lambda: fight(weapon=f"area = {{ size = {limits.AREA + 1} }}")),
    "STAIRS": text_file(lambda: fight(side=40, ground=f"stairs = {[f'A1-{at}' for at in cells(limits.STAIRS + 1)]}")),
    "LAMPS": text_file(lambda: fight(side=40, ground=f"lamps = {{ {' = 1, '.join(cells(limits.LAMPS + 1))} = 1 }}")),
    "LAMP_RADIUS": text_file(lambda: fight(ground=f"lamps = {{ A1 = {limits.LAMP_RADIUS + 1} }}")),
    "NAME": text_file(lambda: fight(name="x" * limits.NAME)),
    "NUMBER": text_file(lambda: fight(stats=f"body = {limits.NUMBER + 1}")),
    "NUMBER in hex": text_file(lambda: fight(stats=f"body = 0x{'f' * 5000}")),
    "DICE": text_file(lambda: fight(weapon=f'damage = "{limits.DICE + 1}d6"')),
    "LINE of dice": text_file(lambda: fight(weapon=f'damage = "{"1+" * limits.LINE}1"')),
    "SIDES": text_file(lambda: fight(weapon=f'damage = "d{limits.SIDES + 1}"')),
    "ENCOUNTER_BYTES": hollow(b"[map]", limits.ENCOUNTER_BYTES + 1),
    "NESTING of brackets": text_file(lambda: "a = " + "[" * ROOM),
    "NESTING of a key": text_file(lambda: "a." * (limits.TABLES - 1) + "a = 1"),
    "TABLES": text_file(lambda: "".join(f"k{n}.{'a.' * 18}a = 1\n" for n in range(ROOM // 50)) + "[map]"),
    "SAVE_BYTES": hollow(b'{"crc"', limits.SAVE_BYTES + 1),
    "SAVE_LINES": save_of(limits.SAVE_LINES),
    "SAVE_LINE_BYTES": save_of(1, limits.SAVE_LINE_BYTES),
}
"""By the limit's name, a way to write a file that is past it."""

HUGE = limits.MAP_SIDE, limits.FIGURE_SIZE
STRONG = "passes = 999, initiative = 999, reaction = 999, edge = 999, walk = 999, run = 999"
WITHIN = {
    "a full board": (text_file(lambda: fight(limits.FIGURES, HUGE[1], HUGE[0])), A_ROUND),
    "a giant's march": (text_file(lambda: fight(2, HUGE[1], HUGE[0], STRONG)), "F0: move JZ280\n"),
    "the highest stats": (text_file(lambda: fight(limits.FIGURES if AT_LENGTH else 6, stats=STRONG)), A_ROUND),
    "the most dice": (text_file(fight), f"roll 1000d2!\nroll {'+'.join(['d1000!'] * 500)}\n"),
    "the longest lines": (
        text_file(fight),
        "".join(
            f"{start}{word * limits.LINE}"[: limits.LINE] + "\n"
            for start, word in (("say ", '"a '), ("", "a "), ("dice ", "1 "), ("", "preview "), ("F0: act full ", "' "))
        ),
    ),
}
LARGE = {
    "empty rows": (text_file(lambda: '[map]\ngrid = """' + "\n" * ROOM + '."""'), "look\n"),
    "one wall over and over": (text_file(lambda: fight(ground="walls = [" + '"A1-A2",' * (ROOM // 8) + "]")), ""),
    "the most dotted keys": (
        text_file(lambda: "".join(f"k{n}.{'a.' * 18}a = 1\n" for n in range(limits.TABLES // 20)) + "[map]"),
        "",
    ),
    "the most eyes": (text_file(lambda: fight(2 * limits.FOG_EYES, side=100, ground="fog = true")), A_ROUND),
    "a full save, torn": (save_of(limits.SAVE_LINES - 2, limits.SAVE_BYTES // limits.SAVE_LINES - 60, b"{"), "say a\n"),
    "a save of empty lines": (save_of(0, tail=b"\n" * 2**20, times=255), ""),
}
"""Costly files that break no limit, with commands for them. These run only at length."""
WITHIN |= LARGE if AT_LENGTH else {}


def shown(name):
    return f"{STATED[name] // 2**20} MiB" if name.endswith("BYTES") else f"{STATED[name]:,}"


def test_the_page_states_every_limit():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `([A-Z_]+)` \| (.+?) \|", page, re.MULTILINE)) == {n: shown(n) for n in STATED}


def test_input_past_each_limit_is_refused(tmp_path):
    assert {case.split()[0] for case in PAST} == STATED.keys() - IN_PLAY
    for case, write in PAST.items():
        write(path := tmp_path / "input")
        done = capped("check", path)
        path.unlink()
        assert done.returncode == 2, case
        assert shown(case.split()[0]).replace(",", "") in done.stderr.replace(str(path), ""), done.stderr
    tell(f"limits: {len(PAST)} files past a limit, each refused in 1 GiB with status 2")


def test_a_line_past_the_limit_is_refused_and_play_goes_on():
    lines = f"say {'x' * (limits.LINE - 3)}\n{'x' * 2**24}\nsay {'x' * (limits.LINE - 4)}\n"
    replies = map(json.loads, capped("run", "docks", "--json", given=lines).stdout.splitlines())
    assert [str(limits.LINE) in (reply["error"] or "") for reply in replies] == [True, True, False]


def test_a_draw_stops_at_the_limit():
    table = Table(encounter.parse(fight(1, stats=STRONG), "fight.toml"), 1)
    table.send("start")
    assert table.history.rolls["\ncards\nF0"] == limits.CARDS_DRAWN


def test_a_full_save_refuses_commands_and_still_opens(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SAVE_LINES", 3)
    save_of(1)(path := tmp_path / "fight.jsonl")
    for accepted in (True, False):
        with Session(path) as session:
            assert session.send("say one")["ok"] == accepted
            assert "largest size" in session.send("say two")["error"]


def test_costly_input_within_the_limits_ends(tmp_path):
    spent = {}
    for case, (write, commands) in WITHIN.items():
        write(path := tmp_path / "input")
        before = sum(os.times()[2:4])
        assert capped("run", path, "--seed", "1", given=commands).returncode in (0, 2 * (case in LARGE)), case
        spent[case] = sum(os.times()[2:4]) - before
        path.unlink()
    worst = max(spent, key=spent.get)
    tell(f"limits: {len(spent)} costly inputs ran in 1 GiB; the slowest, {worst}, took {spent[worst]:.1f} s of CPU")
