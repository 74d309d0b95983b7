"""E2: what weakness and immunity make of a blow."""

from engine.model.abilities import Susceptibility
from engine.model.figure import Figure


def _entry(listed: dict[str, Susceptibility], type: str) -> Susceptibility:
    by_type = {name.casefold(): value for name, value in listed.items()}
    return by_type.get(type.casefold(), by_type.get("any", 0))


def felt(figure: Figure, amount: int, type: str) -> int:
    """A weakness of `half` adds half, and one of `double` or `all` as much again. An immunity of `half` leaves half."""
    if amount < 1:
        return 0
    weak, immune = _entry(figure.weak, type), _entry(figure.immune, type)
    amount += weak if isinstance(weak, int) else amount // 2 if weak == "half" else amount
    return max(0, amount - immune) if isinstance(immune, int) else amount // 2 if immune == "half" else 0
