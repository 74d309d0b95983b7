"""What a command would cost and roll: its sum, and what is said beside it."""

from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from engine.base.messages import Message, signed, tr, trc, trs, worded
from engine.model import Roll, in_words
from engine.narration import abilities
from engine.narration.sentences import narrate
from engine.referee import Preview
from tui.drawing.layout import Form, Part, lay_out, note
from tui.text.spans import Act, Row, Span, clickable, flow, quote_commands, wrap

TOLD_AHEAD = ("token", "harm", "good", "notice")
"""The tones of the events that a preview lists."""
BRIEF = 6
"""The rows that a command's outcome has among other things."""


class Term(NamedTuple):
    amount: str
    role: str
    label: str


def total(roll: Roll) -> str:
    """What is rolled in the end, as in `7 dice` or `2d10 +3`."""
    if not roll.formula:
        return trs("{count} die", "{count} dice", roll.pool)
    return f"{roll.formula} {signed(roll.bonus)}" if roll.bonus else roll.formula


def _basis(roll: Roll) -> str:
    """One named value doesn't repeat the amount that stands before it."""
    facts = roll.basis.facts if isinstance(roll.basis, Message) else {}
    if isinstance(parts := facts.get("parts"), tuple) and len(parts) == 1 and isinstance(parts[0], Message):
        facts = parts[0].facts
    if facts.keys() == {"weapon", "skill"}:
        return tr("skill: {weapon}", weapon=facts["weapon"])
    name = facts["name"] if facts.keys() == {"name", "value"} else roll.basis
    return (in_words(worded(name)) if isinstance(name, str) else str(name)) or tr("base")


def _terms(roll: Roll) -> list[Term]:
    """G3: the base, and each modifier with its reason."""
    base = Term(signed(roll.base) if roll.formula else str(roll.base), "bold", _basis(roll))
    return [
        *[base] * bool(roll.base or not roll.formula),
        *(Term(trc("opposite of bane", "edge"), "good bold", str(reason)) for reason in roll.edges),
        *(Term(tr("bane"), "harm bold", str(reason)) for reason in roll.banes),
        *(
            Term(signed(each.value), "good bold" if each.value > 0 else "harm bold", worded(each.reason))
            for each in roll.modifiers
        ),
    ]


def _tall_sum(roll: Roll, width: int) -> list[Row]:
    terms = _terms(roll)
    wide = max(2, *(cell_len(term.amount) for term in terms))
    rows = ([Span(" " * (wide - cell_len(amount)) + amount, role), Span(f"  {label}")] for amount, role, label in terms)
    last = [Span("=".rjust(wide) + "  ", "dim"), Span(total(roll), "key")]
    return [*(line for row in rows for line in wrap(row, width, wide + 2)), last]


def _folded_sum(roll: Roll, width: int) -> list[Row]:
    """A reason that begins with a number, or is a sum itself, is kept apart from the amount before it."""
    chunks = [
        [
            Span(amount, role),
            Span(f" ({label})" if label[:1].isdigit() or {"+", "-", "−"} & {*label.split()} else f" {label}"),
        ]
        for amount, role, label in _terms(roll)
    ]
    chunks.append([Span("= ", "dim"), Span(total(roll), "key")])
    return [line for row in flow(chunks, width) for line in wrap(row, width)]


def sum_of(roll: Roll) -> Part:
    """A row for each term; with less room, the terms in a line; with less still, their total."""
    bare = Form(1, lambda width: [[Span(tr("Rolls") + " ", "dim"), Span(total(roll), "key")]])
    fuller = Form(4, partial(_folded_sum, roll)), Form(5.8, partial(_tall_sum, roll))
    return Part([bare, *(fuller if _terms(roll) else ())], "left")


def told(seen: Preview, everything: bool = False) -> Part:
    """What happens before the roll, such as the tokens earned."""
    sentences = [each for each in map(narrate, seen.events) if everything or each.tone in TOLD_AHEAD]
    return note(5, [Span(f"{each.text} ", each.tone) for each in sentences])


def offer(key: str, run: Act | None, *text: Span) -> Row:
    """Something else to do, after its key."""
    return clickable([[Span(f" {key} ", "chip-good"), Span(" "), *text]], run)[0]


def outcome_rows(seen: Preview, width: int, everything: bool = False) -> list[Row]:
    said = " · ".join(each.removesuffix(".") for each in abilities.remarks(seen))
    remarks = note(5.5, [Span(said)] * bool(said))
    return lay_out([*([sum_of(seen.roll)] if seen.roll else []), told(seen, everything), remarks], width, BRIEF)


def refusal(text: str) -> Row:
    return [Span("! ", "harm bold"), Span(quote_commands(text), "harm")]


def refused(text: str, width: int) -> list[Row]:
    return wrap(refusal(text), width)
