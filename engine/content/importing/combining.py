"""Putting what several files hold together as one fight."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, Text, msg, msgs
from engine.base.refusal import Refusal, at, hint
from engine.base.text import clean, excerpt, pick, some
from engine.content import checking, writer
from engine.content.abilities import Shared
from engine.content.book import IncludePath, Reader, pooled
from engine.content.encounter import blank, read_rules
from engine.content.figures import WOUNDS, read_figure
from engine.content.importing import placing
from engine.content.importing.choosing import Source, chosen
from engine.content.importing.floors import side_by_side
from engine.content.importing.pieces import Ground, ImportOptions, Piece, Recruit, check_crowd, joined, unused
from engine.model import books, fog
from engine.model.state import Book, Fight
from engine.referee.resolving import stage
from engine.registry import PRESETS
from engine.rules import harm

_PLAIN = ImportOptions()


class Imported(NamedTuple):
    fight: Fight
    report: list[Message]
    """What was taken, guessed and dropped, a sentence or two a line."""

    @property
    def as_book(self) -> bool:
        """Files that hold only another game's abilities make a book, which has no title."""
        return not self.fight.title


def combine(paths: Sequence[Source], options: ImportOptions = _PLAIN, base: Fight | None = None) -> Imported:
    """With `base`, figures join its own and maps replace or join its map; its rules and title stay."""
    if not paths:
        raise Refusal("Name a file to import.")
    return assemble(chosen(paths, options), options, base)


def assemble(pieces: list[tuple[Path, Piece]], options: ImportOptions, base: Fight | None = None) -> Imported:
    check_crowd(len(base.figures if base else ()) + sum(len(piece.recruits) for _, piece in pieces))
    report = [_about(path, line) for path, piece in pieces for line in (_taken(piece), *piece.remarks)]
    book = base.book if base else Book()
    for _, piece in pieces:
        book = books.merged(piece.book, book) if base else joined(book, piece.book)
    recruits = [_taught(path, piece, each, book, report) for path, piece in pieces for each in piece.recruits]
    of_board = [] if options.sheets_only else report
    ground = _ground(pieces, base if options.beside else None, of_board)
    if not (ground or base or recruits) and all(piece.preset and piece.book.abilities for _, piece in pieces):
        report.append(msg("The result is a book. Name it in an encounter's `include`."))
        return Imported(replace(blank(), title="", book=book), report)
    if not ground and not base:
        ground = Ground(placing.blank_board(recruits))
        of_board.append(
            msg(
                "No file holds a map, so the board is blank: {width}×{height} cells.",
                width=ground.board.width,
                height=ground.board.height,
            )
        )
    fight = _frame(pieces, options, ground, base, report)
    shared: Shared = fight.shared
    for _, piece in pieces:
        shared = pooled(piece.shared, shared)
    fight = replace(fight, book=books.with_traits_of(book, (each.figure for each in recruits)), shared=dict(shared))
    recruits = _renamed(recruits, fight, report)
    if any(piece.preset and each.figure.minion for _, piece in pieces for each in piece.recruits):
        recruits = _captained(recruits, report)
    play = stage(placing.place(fight, recruits, ground.entrance if ground else None, of_board))
    for figure, _ in recruits:
        play.put(ready := harm.equipped(play, play.fight.figures[figure.id]))
        if any(figure.values.get(track) and track not in ready.values for track in WOUNDS):
            report.append(msg("Dropped the wounds of {who}: these rules have no damage boxes.", who=figure))
    if ground and (ground.fog or (base and base.memory)):
        play.update(memory=fog.learn(fog.blank_memory(ground.board), ground.board, fog.lit(play.fight)))
    checking.check_structure(base, play.fight)
    return Imported(play.fight, report)


def _taught(path: Path, piece: Piece, recruit: Recruit, book: Book, report: list[Message]) -> Recruit:
    """A roster's figure, with the abilities and traits that it names."""
    figure, lists = recruit.figure, dict[str, list[str]]()
    for key, names in piece.listed.get(figure.name, {}).items():
        for name in names:
            if books.find(name, known := getattr(book, key)):
                lists.setdefault(key, []).append(name)
                continue
            why = msg("Dropped {name} from the {key}: import a file that defines it too. {hint}", key=key)
            if (
                line := _about(path, why.filled(name=excerpt(name), hint=hint(name, known) if known else ""))
            ) not in report:
                report.append(line)
    if not lists:
        return recruit
    with at(str(path)):
        return recruit._replace(
            figure=read_figure(writer.figure_table(figure) | {"wounds": figure.values} | lists, book=book)
        )


def _captained(recruits: list[Recruit], report: list[Message]) -> list[Recruit]:
    from engine.content.importing.steel.blocks import captains

    led = list(recruits)
    for place, squad in captains([each.figure for each in recruits]).items():
        led[place] = led[place]._replace(figure=replace(led[place].figure, squad=squad))
        report.append(msg("{who} is the captain of {squad}.", who=led[place].figure, squad=squad))
    return led


def _about(path: Path, line: Message) -> Message:
    return msg("{file}: {line}", file=clean(path.name), line=line)


def _taken(piece: Piece) -> Message:
    if piece.consulted:
        return msg("Read as {kind}, for the other files to draw on.", kind=piece.kind)
    parts = []
    if ground := piece.ground:
        parts.append(msg("a map of {width}×{height} cells", width=ground.board.width, height=ground.board.height))
        parts += [msgs("{count} GM note", "{count} GM notes", len(ground.notes))] * bool(ground.notes)
    if names := [recruit.figure.name for recruit in piece.recruits]:
        parts.append(msgs("{count} figure ({names})", "{count} figures ({names})", len(names), names=some(names)))
    brought = (
        checking.entries(Reader(IncludePath()).included(piece.book.includes, IncludePath()).book)
        if piece.preset
        else ()
    )
    if count := sum(entry not in brought for entry in checking.entries(piece.book)):
        parts.append(msgs("{count} definition", "{count} definitions", count))
    if not parts:
        return msg("Read as {kind}. Took nothing.", kind=piece.kind)
    return msg("Read as {kind}. Took {parts}.", kind=piece.kind, parts=parts)


def _ground(pieces: list[tuple[Path, Piece]], kept: Fight | None, report: list[Message]) -> Ground | None:
    """Map files are floors, after the board of `kept`. Failing those, the first encounter gives the map."""
    maps = [(path, piece) for path, piece in pieces if piece.ground]
    taken = maps if kept else [each for each in maps if not each[1].encounter] or maps[:1]
    for path, _ in (each for each in maps if each not in taken):
        report.append(_about(path, msg("Dropped its map and notes for those of {file}.", file=clean(taken[0][0].name))))
    floors: list[tuple[Text, Ground]] = [(clean(path.name), piece.ground) for path, piece in taken if piece.ground]
    if kept and floors:
        floors.insert(0, (msg("the board as it was"), Ground(kept.board, kept.notes)))
    return side_by_side(floors, report) if len(floors) > 1 else floors[0][1] if floors else None


def _frame(
    pieces: list[tuple[Path, Piece]],
    options: ImportOptions,
    ground: Ground | None,
    base: Fight | None,
    report: list[Message],
) -> Fight:
    """The fight without the newcomers."""
    encounters = [(path, piece.encounter) for path, piece in pieces if piece.encounter]
    if base:
        fight = replace(base, board=ground.board, notes=dict(ground.notes), memory=None) if ground else base
    else:
        assert ground
        first = encounters[0][1] if encounters else None
        asked = {"preset": pick(options.preset, PRESETS, msg("preset"))} if options.preset else {}
        wanted = next(({"preset": piece.preset} for _, piece in pieces if piece.preset), {})
        rules = first.rules if first and not asked else read_rules(asked or wanted)
        named = next((path for path, piece in pieces if piece.ground), pieces[0][0])
        titles = (options.title or "", *(piece.title for _, piece in pieces), named.stem, "Encounter")
        title = next(filter(None, map(clean, titles)))[: 2 * limits.NAME].strip()
        fight = Fight(title, rules, ground.board, {}, parts=dict(first.parts if first else {}), notes=ground.notes)
    for path, piece in pieces:
        if piece.preset and PRESETS[piece.preset].combat != fight.rules.combat:
            line = msg("It is made for the preset {preset}, and plays otherwise under the rules in use.")
            report.append(_about(path, line.filled(preset=piece.preset)))
    for path, other in encounters:
        starts = other.starts if other.board == fight.board and other.starts else fight.starts
        fight = replace(fight, coming=(*fight.coming, *other.coming)[: limits.FIGURES], starts=starts)
        if other.rules != fight.rules:
            report.append(_about(path, msg("Dropped its rules, which differ from those in use.")))
        if other.parts and other.parts != fight.parts:
            report.append(_about(path, msg("Dropped its hero pool.")))
    return replace(fight, notes=dict(fight.notes)) if ground else fight


def _renamed(recruits: list[Recruit], fight: Fight, report: list[Message]) -> list[Recruit]:
    """Each newcomer gets a name and an id that no other figure has."""
    held, crowd = {name.casefold() for name in fight.names}, replace(fight, figures=dict(fight.figures))
    taken = held | {recruit.figure.name.casefold() for recruit in recruits}
    named = []
    for figure, placed in recruits:
        name = unused(figure.name, taken) if figure.name.casefold() in held else figure.name
        if name != figure.name:
            report.append(msg("The name {old} is taken, so the newcomer is {new}.", old=figure.name, new=name))
        held.add(name.casefold())
        newcomer = figure.called(name, crowd.free_id(name))
        crowd.figures[newcomer.id] = newcomer = checking.in_own_squad(crowd, newcomer)
        if figure.squad and not newcomer.squad:
            report.append(msg("Dropped the squad of {who}: a figure or another side has its name.", who=newcomer))
        named.append(Recruit(newcomer, placed))
    return named
