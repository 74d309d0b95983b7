"""Keys, pastes and line ends as terminals send them, and text as wide as terminals draw it."""

import io
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from tests.support.terminal import PROGRAM, Terminal
from tui.input.editline import EditLine
from tui.input.keyreader import KeyReader
from tui.linemode import LONGEST_BYTES, LineCutter, read_lines
from tui.text.spans import Span, width_of, wrap
from tui.text.terminals import capabilities


def heard(*packets: str | float) -> list[str]:
    """A number is a silence of so many seconds."""
    now, found = 0.0, []
    reader = KeyReader(clock=lambda: now)
    for packet in (*packets, 10.0):
        now += 0 if isinstance(packet, str) else packet
        found += reader.feed(packet) if isinstance(packet, str) else reader.tick()
    return [each.key if isinstance(each, events.Key) else getattr(each, "text", type(each).__name__) for each in found]


@pytest.mark.parametrize(
    ("packets", "keys"),
    [
        (["\x1b\r"], ["escape", "enter"]),
        (["\x1b\x1b\r"], ["escape", "escape", "enter"]),
        (["\x1bb\x1bж\x1b\t\x1b\x7f"], ["escape", "b", "escape", "ж", "escape", "tab", "escape", "backspace"]),
        (["\x1bO\r"], ["escape", "O", "enter"]),
        (["\x1b", 0.5, "O", "P"], ["escape", "O", "P"]),
        (["\x1b\x1b[A\x1bOP\x1b[1;2C\x1b[27u"], ["escape", "up", "f1", "shift+right", "escape"]),
        (["\x1b", 0.01, "[B"], ["down"]),
        (["\x1b[<0;1", 0.5, "2;5M"], ["MouseDown"]),
        (["\x1b[99;1z\x1b[1114112;1ua"], ["a"]),
        (["\x1b[<0;1\r"], ["escape", "enter"]),
        (["\x1b[200~a\x1b\r", 0.5, "b\x1b[201~q"], ["a\x1b\rb", "q"]),
        (["\x1b[200~never ended", 5.0, "q"], ["never ended", "q"]),
    ],
)
def test_keys_are_read_as_they_were_pressed(packets, keys):
    assert heard(*packets) == keys


def test_no_part_of_a_huge_paste_becomes_keys():
    for size in (*range(65_522, 65_532), 100_000):
        paste, key = heard(f"\x1b[200~{'a' * size}\x1b[201~", "q")
        assert paste.startswith("aaaa") and key == "q"


def test_pasted_breaks_part_words_and_a_long_line_shows_its_end():
    line = EditLine()
    line.insert("a\r\nb\tc\rd\u3000e\xa0f\x07")
    assert line.text == "a b c d e f"
    line.insert("日本語" * 20 + "終")
    assert width_of(line.row(30)) <= 30 and line.row(30)[0].text.endswith("終")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab 日本語🎲é", max_size=40), max_size=3), st.integers(4, 40))
def test_wrapping_loses_nothing_and_fits(texts, width):
    rows = wrap([Span(text) for text in texts], width)
    assert all(width_of(row) <= width for row in rows)
    assert "".join(span.text for row in rows for span in row).replace(" ", "") == "".join(texts).replace(" ", "")


@pytest.mark.parametrize(
    ("terminal", "environment", "expected"),
    [
        ("vte-256color", {}, (8, True)),
        ("vte", {"COLORTERM": "truecolor"}, (24, True)),
        ("vt100", {}, (0, False)),
        ("vt220-8bit", {}, (0, False)),
        ("dumb", {"LANG": "C.UTF-8"}, (0, False)),
        ("xterm-mono", {}, (0, True)),
        ("xterm", {"LANG": "C.UTF-8", "LC_ALL": "ru_RU.KOI8-R"}, (4, False)),
        ("xterm-kitty", {"LANG": "ja_JP.utf8"}, (24, True)),
    ],
)
def test_colour_and_glyphs_follow_the_terminal(terminal, environment, expected):
    assert capabilities(terminal, environment) == expected


def test_any_line_end_ends_a_line():
    cutter = LineCutter()
    assert [cutter.feed(data) for data in (b"a\r", b"\nb", b"c\n\rd", b"")] == [["a"], [], ["bc"], ["d"]]
    assert list(read_lines(io.BytesIO(b"x" * 100_000 + b"\rlook"))) == ["x" * LONGEST_BYTES, "look"]
    script = b"\xef\xbb\xbfsay a\r# note\rsay b\r\nsay c"
    assert subprocess.check_output([PROGRAM, "run", "docks"], input=script).endswith(b"GM: a\nGM: b\nGM: c\n")


def test_a_local_board_cancels_suspends_and_resumes():
    with Terminal(["bash", "--norc", "--noediting", "-i"], TERM="vt100", PS1="ready> ", HISTFILE="") as shell:
        shell.send(f"{PROGRAM} play docks --seed 1\n")
        shell.wait_for("start the fight")
        shell.send("'cancelled", "escape", "enter")
        shell.wait_for("a attack")
        shell.send("ctrl+z")
        shell.wait_for("Stopped")
        assert shell.raw.isascii()
        assert shell.raw.rfind(b"\x1b[?1049l") > shell.raw.rfind(b"\x1b[?1049h")
        shell.screen.reset()
        shell.send("fg\n")
        shell.wait_for("a attack")
        shell.send("'kept", "enter")
        shell.wait_for('GM  "kept"')
        assert "cancelled" not in shell.text
        shell.send("'", "語" * 60 + "\u3000end", "enter")
        shell.wait_for('GM  "語')
        shell.wait_for("語 end")
        shell.send("q")
        shell.wait_for("The fight is saved")
