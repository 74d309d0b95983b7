"""Each parser gets mangled input, and must give a result that can be used, or a `Refusal`."""

import json
import re
import shutil
import traceback
from collections import Counter
from contextlib import closing, suppress
from random import Random
from zlib import crc32

import pytest

from engine import Refusal
from engine.base import library
from engine.content import encounter, writer
from engine.content.cautions import likely_mistakes
from engine.content.importing import ImportOptions, combine
from engine.dice.expression import parse_dice
from engine.kernel.command import all_commands
from engine.kernel.syntax import syntax_of, write
from engine.model.seats import GM_SEAT, WATCH, Seat, seat_names
from engine.model.state import GM
from engine.referee import report
from engine.referee.view import staged
from engine.saves.structure import sound
from engine.table.resuming import playable
from engine.table.session import LineSeat
from engine.table.table import Table
from engine.tools.export import markdown
from tests.support import SKIRMISH
from tests.support.player import RandomPlayer, rule_sets
from tests.support.soak import SEED, Hang, no_hang, sized, tell

SAMPLES = [path for path in library.samples().values() if path.suffix == ".toml"]
ODD_WORDS = (
    *("", " ", "0", "1", "-1", "2", "30", "999", "-999", "1000", "9" * 30, "9" * 5000, "0.5", "1e308", "nan", "inf"),
    *("true", "null", "[]", "{}", '""', "[1]", '["x"]', "[[1, 2]]", "{ a = 1 }", "1979-05-27", "A1", "A0", "ZZ999"),
    *("A1-A2", "1000d2!", "1d0", "1/0", "Jack", "GM", "watch", "heroes", "AS", "x" * 300, "ß", "İ", "²", "٣", "界"),
    *("\0", "\x1b[2J", "\u202e", "\n", "\\u0000", "%s", "{who}", *"\"'#:,;=[]{}<>&\\+-.!"),
)
ODD_VALUES = (None, True, 0, -1, 1, 7, 999, 10**9, 2**70, 0.5, 1e308, "", "x", "Jack", "A1", [], [[]], [0, 0], {})
_WORD = re.compile(r'"[^"\n]*"|[\w.]+|\s+|.', re.DOTALL)
_VALUE = re.compile(r'"[^"]*"|[0-9.]+')


def mangled(text, random):
    words = _WORD.findall(text) or [""]
    for _ in range(random.choice((1, 1, 1, 2, 4))):
        values = [at for at, word in enumerate(words) if _VALUE.fullmatch(word)]
        at = random.choice(values) if values and random.random() < 0.6 else random.randrange(len(words))
        odd, word = random.choice(ODD_WORDS), words[at]
        alike = f'"{odd}"' if word.startswith('"') else random.choice(("0", "1", "9", "999", "-999"))
        words[at] = random.choice((odd, alike, alike, word + odd, word * 2, word[1:], "", random.choice(words)))
    return "".join(words)


def mangled_bytes(text, random):
    data = mangled(text, random).encode(random.choice(["utf-8"] * 12 + ["utf-16", "cp1251"]), "replace")
    at = random.randrange(len(data) + 1)
    return random.choice([data] * 12 + [data[:at], data[:at] + random.randbytes(3) + data[at:]])


def mangled_json(value, random):
    """A copy with one value, at any depth, changed or left out."""
    value, places = json.loads(json.dumps(value)), []
    queue = [value]
    for holder in queue:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list):
                queue.append(holder[key])
    (holder, key), (other, its_key) = random.choice(places), random.choice(places)
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(random.choice([*ODD_VALUES, *[other[its_key]] * 5])))
    return value


class Trials:
    """Keeps one example of each distinct fault, so that a run shows them all."""

    def __init__(self):
        self.random, self.tally, self.faults = Random(SEED), Counter(), {}

    def run(self, attempt, *given):
        try:
            with no_hang():
                attempt(*given)
        except Refusal as refusal:
            assert str(refusal)
            self.tally["refused"] += 1
        except (Exception, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)[-4:]
            place = " < ".join(f"{frame.filename.rpartition('/')[2]}:{frame.lineno}" for frame in reversed(frames))
            self.faults.setdefault(place, f"{error!r:.150} at {place}, given {given[-1]!r:.120}")
            self.tally["faults"] += 1
        else:
            self.tally["accepted"] += 1

    def conclude(self, what):
        tally = self.tally
        tell(f"fuzz {what}: {tally['accepted']} accepted, {tally['refused']} refused, {tally['faults']} faults")
        if self.faults:
            pytest.fail("\n".join(self.faults.values()), pytrace=False)
        assert tally["accepted"] and tally["refused"]


@pytest.fixture
def trials():
    return Trials()


def show(table):
    for seat in (GM_SEAT, Seat(WATCH)):
        view = table.view(seat)
        json.dumps(report.state(view))
        for who in view.fight.figures:
            view.panels(who), view.gauges(who), view.brief(who)


def assert_would_reopen(fight):
    try:
        assert playable(sound(fight)) == fight
    except Refusal as refusal:
        raise AssertionError(f"a save of this state would be refused: {refusal}") from refusal


def play_a_little(fight):
    table = Table(fight, SEED)
    for line in ("look", "start", "auto heroes", "auto foes", *["approve"] * 4, "next all"):
        with suppress(Refusal):
            table.send(line)
    show(table)
    assert_would_reopen(table.fight)


def test_commands(trials, tmp_path):
    random, rules = trials.random, list(rule_sets().values())
    syntaxes = [syntax_of(kind) for kind in all_commands()]

    def made_up(table):
        syntax, play = random.choice(syntaxes), staged(table.view())
        who = random.choice([*table.fight.figures, "Jack"])
        given = {"who": who, "target": who, "kind": "defence", "sort": "trait"}
        words = [f"{who}:"] * random.randrange(2) + [syntax.verb]
        for slot in syntax.slots:
            offers = ["B3", "E2", "size", "stats.body", "weapons", "damage", "fight.toml"]
            with suppress(Refusal):
                offers = slot.offers(play, given) or offers
            if not slot.optional or random.random() < 0.4:
                words += [slot.keyword, random.choice(random.choice((offers, offers, ODD_WORDS))) * (not slot.flag)]
        return " ".join(words)

    def attempt(table, seat, line):
        table.view(seat).complete(line[: random.randint(0, len(line))])
        reply = LineSeat(table, seat).send(line)
        if reply and not reply["ok"]:
            raise Refusal(reply["error"])
        assert_would_reopen(table.fight)

    shutil.copy(SAMPLES[0], tmp_path / "fight.toml")
    for number in range(sized(4, 300)):
        table = Table(encounter.parse(SKIRMISH + random.choice(rules), "fight.toml"), number)
        table.folder = tmp_path
        player = RandomPlayer(table, number, edits=True)
        for _ in range(100):
            line = write(next(player.candidates()), player.table.fight)
            line = random.choice((line, mangled(line, random), made_up(table), made_up(table)))
            name = GM if random.random() < 0.8 else random.choice(seat_names(table.fight))
            trials.run(attempt, table, Seat(name, remote=True), line)  # a remote seat reaches only `folder`
    trials.conclude("commands")


def test_dice(trials):
    random = trials.random
    pieces = (*"dd+-!%<>= 0126", "kh", "kl", "dh", "dl", "k", "d6", "d2", "20", "999", "1000", "9" * 12, "−", "٣")

    def attempt(text):
        dice = parse_dice(text)
        dice.roll(lambda count, sides: random.choices(range(1, sides + 1), k=count))
        assert dice.typical >= 0

    for _ in range(sized(1000, 50_000)):
        text = mangled(random.choice(("2d6+3", "4d6kh3", "8d6>=5", "3d6!", "d%-1d4dl1")), random)
        trials.run(attempt, random.choice((text, "".join(random.choices(pieces, k=random.randint(0, 7))))))
    trials.conclude("dice")


def use(fight):
    likely_mistakes(fight)
    with suppress(Refusal):
        encounter.parse(writer.dumps(fight), "written")
    play_a_little(fight)


def test_encounters(trials, tmp_path):
    random, path = trials.random, tmp_path / "fight.toml"
    texts = [re.sub(r"(?m)^# .*\n", "", sample.read_text(encoding="utf-8")) for sample in SAMPLES]

    def attempt(data):
        path.write_bytes(data)
        use(encounter.load(path))

    for _ in range(sized(100, 6000)):
        trials.run(attempt, mangled_bytes(random.choice(texts), random))
    trials.conclude("encounters")


def sealed(records):
    checksum, lines = 0, []
    for record in records:
        body = json.dumps({key: value for key, value in record.items() if key != "crc"}, separators=(",", ":"))
        checksum = crc32(body[1:].encode(), checksum)
        lines.append(f'{{"crc":"{checksum:08x}",{body[1:]}\n')
    return "".join(lines)


def test_saves(trials, tmp_path):
    """The checksums are made good, as no accident would, so that the damage reaches what lies behind them."""
    random, path, saves = trials.random, tmp_path / "mangled.jsonl", []
    for number, sample in enumerate(SAMPLES[: sized(2, None)]):
        with closing(Table.open(sample, SEED, tmp_path / f"{number}.jsonl")) as table:
            for line in (f"fog {'on' if number % 2 else 'off'}", "point B2", "start", "undo", "redo"):
                with suppress(Refusal):
                    table.send(line)
            player = RandomPlayer(table, SEED)
            for _ in range(15):
                player.step()
        saves.append([json.loads(line) for line in table.path.read_bytes().splitlines()])

    def attempt(records):
        path.write_text(sealed(records), encoding="utf-8")
        with closing(Table.open(path)) as table:
            markdown(table, gm=True), markdown(table), show(table)
            for line in ("look", "next", "undo", "undo", "undo", "redo"):
                LineSeat(table).send(line)
            show(table)

    for _ in range(sized(80, 5000)):
        records = list(random.choice(saves))
        at = random.choice((0, random.randrange(len(records)), random.randrange(len(records))))
        records[at] = mangled_json(records[at], random)
        trials.run(attempt, records)
    trials.conclude("saves")


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


MAPS = (
    {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 9, "y": 9}, "pixels_per_grid": 70},
        "line_of_sight": [points((4, 1), (8, 1), (8, 7.5), (1, 8), (1, 1), (3, 1))],
        "objects_line_of_sight": [points((4, 4), (5, 4), (5, 5), (4, 5), (4, 4))],
        "portals": [{"bounds": points((3, 1), (4, 1)), "closed": True}],
    },
    {
        "title": "Crypt",
        "rects": [{"x": 0, "y": 0, "w": 5, "h": 5, "rotunda": True}, {"x": 5, "y": 2, "w": 3, "h": 1}],
        "doors": [{"x": 5, "y": 2, "dir": {"x": 1, "y": 0}, "type": 1}],
        "notes": [{"text": "A chest", "ref": "1", "pos": {"x": 2.5, "y": 2.5}}],
        "columns": points((2, 2)),
        "water": points((1, 1)),
    },
)
TEXTS = (
    "name,side,at,count,size,body,armour,protection,weapon,damage,range,bonus,tiers\n"
    'Jack,heroes,B2,1,1,4,mail,3,sabre,5,,"strength = 1",1/2/3\nJack,,,,,,,,pistol,2d6,3/10,,\n'
    "Thug,foes,,2,2,3,,,club,4,,,\n",
    '<?xml version="1.0"?><character><alias>Ghost</alias><movement>10/25</movement>'
    "<physicalcmfilled>2</physicalcmfilled>"
    "<attributes><attribute><name>STR</name><totalvalue>5</totalvalue></attribute></attributes>"
    "<skills><skill><name>Clubs</name><rating>4</rating></skill></skills>"
    "<armors><armor><name>coat</name><b>6</b><equipped>True</equipped></armor></armors>"
    "<weapons><weapon><name>Cosh</name><category>Clubs</category><type>Melee</type><reach>1</reach>"
    "<damage>(STR/2+2)S</damage><ap>-1</ap></weapon></weapons></character>",
    "#######\n#..o..#\n#.~..+#\n#######\n",
    SKIRMISH,
)


def test_imports(trials, tmp_path):
    random = trials.random

    def one_file():
        if random.random() < 0.3:
            return json.dumps(mangled_json(random.choice(MAPS), random)).encode()
        return mangled_bytes(random.choice([*TEXTS, *map(json.dumps, MAPS)]), random)

    def attempt(contents):
        paths = [tmp_path / f"{number}.dat" for number in range(len(contents))]
        for path, data in zip(paths, contents, strict=True):
            path.write_bytes(data)
        use(combine(paths, ImportOptions()).fight)

    for _ in range(sized(100, 5000)):
        trials.run(attempt, [one_file() for _ in range(random.choice((1, 1, 2)))])
    trials.conclude("imports")
