"""Two characters for each figure, the same wherever it is shown."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from engine.base.language import shown, translated
from engine.model.figure import Figure
from engine.model.state import GM, Fight


def labels_of(fight: Fight) -> dict[str, str]:
    """By id, and no two alike where that can be helped.

    Foes are in capitals, so that colour isn't all that tells the sides apart. The hidden choose last, so that the GM
    and the players call the others by the same labels.
    """
    labels: dict[str, str] = {}
    taken, initials = {GM, translated(GM).upper()}, dict[str, str]()
    for figure in sorted(fight.figures.values(), key=lambda figure: (figure.hidden, not figure.hero)):
        ideas = (idea for idea in _ideas(figure, initials) if idea.upper() not in taken)
        label = labels[figure.id] = next(ideas, "··")
        taken.add(label.upper())
    return labels


def _capital(letter: str) -> str:
    return letter.upper()[0]


def _ideas(figure: Figure, initials: dict[str, str]) -> Iterator[str]:
    """`initials` has the letter of each kind of numbered figure, such as the G of every Goblin Sniper."""
    numbered = re.fullmatch(r"(.*?)0*([0-9]+)", name := shown(figure.name))
    stem, number = (numbered[1], numbered[2]) if numbered else (name, "")
    letters = [char for char in stem if char.isalnum() and ord(char) < 0x1100] or ["X"]
    seconds = [word[0] for word in stem.split()[1:] if word[0] in letters] + letters[1:]
    first = _capital(letters[0])
    if len(number) > 1:
        yield number[-2:]
    if number:
        capitals = [*(_capital(each) for each in (first, *seconds) if each.isalpha()), *ascii_uppercase]
        own = initials.setdefault(stem, next((each for each in capitals if each not in initials.values()), first))
        yield from (each + number[-1] for each in (own, *capitals))
    for second in seconds:
        yield first + (_capital(second) if figure.side == "foes" else second.lower()[0])
    yield first + " "
    yield from (one + other for one in (first, *ascii_uppercase) for other in ascii_uppercase)
