"""Two characters for each figure on the map."""

import re

from engine.model.state import Fight


def labels_of(fight: Fight) -> dict[str, str]:
    """By id, and no two alike where that can be helped."""
    labels: dict[str, str] = {}
    for name, who in fight.names.items():
        labels[who] = _label(name, set(labels.values()))
    return labels


def _label(name: str, taken: set[str]) -> str:
    letters = [char for char in name if char.isalnum() and ord(char) < 0x1100] or ["X"]
    first = letters[0].upper()[0]
    number = re.search(r"[0-9]+$", name)
    ideas = [first + number[0][-1]] if number else []
    ideas += [first + word[0] for word in name.split()[1:] if word[0] in letters] + [first + c for c in letters[1:]]
    ideas += [first + " ", *(first + str(digit) for digit in range(2, 10))]
    return next((idea for idea in ideas if idea not in taken), f"{len(taken) % 100:02}")
