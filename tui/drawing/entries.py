"""How an entry of the log looks, shut and open."""

from engine.base.messages import tr
from engine.narration.sentences import Sentence
from engine.table import Gist, Passage, Said, Throw
from tui.drawing.chips import CHIP
from tui.text.spans import Row, Span, beside, fit, flow, width_of, wrap

GUTTER = CHIP + 1
FALL = 40
"""How wide the bar is that tells of a fall."""
_SIGNS = {"undo": Span("  ← ", "dim"), "notice": Span("  · ", "dim"), "routine": Span("  · ", "dim")}
_LEADS = {"talk": "talk", "correction": "notice", "undo": "dim", "notice": "dim", "routine": "dim"}


def sentence_row(sentence: Sentence) -> Row:
    dice = [span for face, hit in sentence.dice for span in (Span(" "), Span(str(face), "hit" if hit else "dim"))]
    ending = f"  {sentence.result}" * bool(sentence.result) + "." * bool(dice)
    result = [Span(ending, f"{sentence.tone} bold")] * bool(ending)
    return [Span(sentence.words + " " * bool(dice), sentence.tone), *dice, *result]


def _listed(lead: Span, outcome: tuple[Said, ...], width: int, indent: int) -> list[Row]:
    """It breaks between the outcomes if it can."""
    said = (
        [Span(words + "," * (place < len(outcome)), "dim" if tone == "quiet" else f"{tone} bold")]
        for place, (tone, words) in enumerate(outcome, 1)
    )
    *first, last = wrap([lead], width, indent)
    return first + [line for row in flow([last, *said], width, " ", indent) for line in wrap(row, width, indent)]


def _dice(throws: tuple[Throw, ...], hits_only: bool) -> Row:
    row: Row = []
    for throw in throws:
        shown = [die for die in throw.dice if die[1] or not (hits_only and throw.pool)]
        words = [Span(throw.before, "dim"), *(Span(str(face), "hit" if hit else "dim") for face, hit in shown)]
        misses = "·" * min(3, len(throw.dice) - len(shown)) if shown or not throw.dice else tr("no hits")
        if throw.opposes and throw.dice and not shown:
            words, misses = [], tr("against no hits")
        words += [Span(misses, "dim"), Span(throw.after, "dim")]
        row += [Span(";", "dim")] * bool(row and not throw.opposes)
        for word in filter(lambda span: span.text, words):
            row += [Span(" ")] * bool(row) + [word]
    return row


def _thrown(throws: tuple[Throw, ...], width: int) -> list[Row]:
    """On one row if it can be: the misses shrink to dots, and then what has no dice goes."""
    rolled = tuple(throw for throw in throws if throw.dice) or throws
    for row in (_dice(throws, False), _dice(rolled, False), _dice(throws, True), _dice(rolled, True)):
        if width_of(row) <= width:
            return [row] if row else []
    each = (_dice((throw,), True) for throw in rolled)
    return [line for row in flow(each, width) for line in wrap(row, width, 0)]


def _body(passage: Passage, gist: Gist, width: int, sentences: list[Sentence]) -> list[Row]:
    lead = Span(gist.lead + ":" * bool(gist.outcome), _LEADS.get(passage.style, ""))
    rows = _listed(lead, gist.outcome, width, 0) if gist.lead else []
    for name, outcome in gist.others:
        rows += _listed(Span(f"{name}:"), outcome, width, 2)
    rows += [] if sentences else _thrown(gist.throws, width)
    for fall in gist.falls:
        rows += [
            fit(row, min(width, max(FALL, width_of(row) + 1)), "chip-harm")
            for row in wrap([Span(f" † {fall}", "chip-harm")], width, 3)
        ]
    return rows


def entry_rows(passage: Passage, gist: Gist, chip: Span | None, width: int, sentences: list[Sentence]) -> list[Row]:
    """It is open if it is given its `sentences`."""
    room = max(4, width - GUTTER)
    if passage.style == "round":
        rows = _listed(Span(gist.lead + " ", "heading"), gist.outcome, width, 2)
    elif passage.style == "heading":
        rows = wrap([Span(gist.lead, "heading")], width, 0)
    else:
        sign = chip or _SIGNS.get(passage.style, Span(""))
        rows = beside([fit([sign], CHIP)], _body(passage, gist, room, sentences))
    for late in () if sentences else gist.late:
        rows += [[Span(" " * GUTTER), *row] for row in wrap([Span(late, "notice")], room)]
    for sentence in sentences:
        rows += [[Span("│ ".rjust(GUTTER + 2), "line"), *row] for row in wrap(sentence_row(sentence), room - 2)]
    if passage.undone:
        rows = [[Span(span.text, "undone" if span.text.strip() else "") for span in row] for row in rows]
        mark = Span(f" {tr('undone')} ", "chip-spent")
        fits = rows and width_of(rows[-1]) + 1 + width_of([mark]) <= width
        rows[len(rows) - bool(fits) :] = [[*rows[-1], Span(" "), mark] if fits else [Span(" " * GUTTER), mark]]
    return rows


def _broken_off(row: Row, widest: int) -> Row:
    """Marked, so that half a sentence is not read as a whole one. The mark may take a cell of the margin."""
    if not row or row[-1].role == "chip-harm" or row[-1].text.rstrip().endswith("."):
        return row
    row = [*row[:-1], row[-1]._replace(text=row[-1].text.rstrip(",:; "))]
    return [*row, Span(" " * (width_of(row) < widest) + "▸", "dim")]


def shortened_entry(rows: list[Row], room: int) -> list[Row]:
    """Cut by the top of the log, it keeps any fall and its beginning, since its end alone would tell nothing."""
    first = sorted(range(len(rows)), key=lambda at: all(span.role != "chip-harm" for span in rows[at]))
    kept, widest = sorted(first[:room]), max(map(width_of, rows), default=0)
    return [rows[at] if at + 1 in (*kept, len(rows)) else _broken_off(rows[at], widest) for at in kept]
