"""What a command would cost and roll."""

from engine.base.messages import signed, tr, trs
from engine.model import Roll
from engine.narration.sentences import narrate
from engine.referee import Preview
from tui.text.spans import Row, Span, flow, quote_commands, wrap

TOLD_AHEAD = ("token", "harm", "good", "notice")
"""The tones of the events that a preview lists."""


def _because(reason: str) -> str:
    """A reason that begins with a number is kept apart from the modifier before it."""
    return f" ({reason})" if reason[:1].isdigit() else f" {reason}"


def roll_rows(roll: Roll, width: int) -> list[Row]:
    """G3: the base, each modifier with its reason, and what it comes to."""
    bonus = f" {signed(roll.base)}" if roll.base else ""
    base = roll.formula + bonus if roll.formula else tr("{dice} base", dice=roll.base)
    chunks = [[Span(base, "bold"), Span(f" ({roll.basis})" if roll.basis else "", "dim")]]
    chunks += [[Span(tr("edge:"), "good bold"), Span(f" {reason}")] for reason in roll.edges]
    chunks += [[Span(tr("bane:"), "harm bold"), Span(f" {reason}")] for reason in roll.banes]
    chunks += [
        [Span(signed(each.value), "good bold" if each.value > 0 else "harm bold"), Span(_because(str(each.reason)))]
        for each in roll.modifiers
    ]
    total = f"{roll.formula} {signed(roll.bonus)}" if roll.formula else trs("{count} die", "{count} dice", roll.pool)
    if roll.modifiers or not roll.formula:
        chunks.append([Span(f"= {total}", "key")])
    return flow(chunks, width, indent=2)


def outcome_rows(preview: Preview, width: int, everything: bool = False) -> list[Row]:
    """The roll, and what happens before it, such as the tokens earned."""
    sentences = [narrate(event) for event in preview.events]
    told = [Span(f"{each.text} ", each.tone) for each in sentences if everything or each.tone in TOLD_AHEAD]
    remarks = flow(([Span(str(remark))] for remark in preview.remarks), width, " · ")
    rows = roll_rows(preview.roll, width) if preview.roll else []
    return rows + [line for row in (told, *remarks) if row for line in wrap(row, width)]


def refused(text: str, width: int) -> list[Row]:
    return wrap([Span("! ", "harm bold"), Span(quote_commands(text), "harm")], width)
