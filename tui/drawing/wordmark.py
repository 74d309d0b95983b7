"""The program's name in large letters."""

from tui.text.spans import Row, Span

LETTERS = {
    "A": ("▄▀▀▄", "█▄▄█", "█  █"),
    "B": ("█▀▀▄", "█▀▀▄", "█▄▄▀"),
    "D": ("█▀▀▄", "█  █", "█▄▄▀"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"),
    "L": ("█   ", "█   ", "█▄▄▄"),
    "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "R": ("█▀▀▄", "█▄▄▀", "█  █"),
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
}
HALVES = (("BATTLE", "key"), ("BOARD", "text"))
WORDMARK: list[Row] = [
    [Span(f"{LETTERS[letter][line]} ", role) for word, role in HALVES for letter in word] for line in range(3)
]
