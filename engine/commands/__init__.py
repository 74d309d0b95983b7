"""The command language: the table's own commands, and those that every rule set has.

A command joins the language by being defined, and a rule system's own come in with the system.
"""

from engine.base.typed import key_word, value_word, verb_word
from engine.commands import filing, partying, piloting, seating, talk, waiting
from engine.commands.filing import Import, Keep, SaveAs
from engine.commands.partying import (
    OWN_KEYS,
    AcceptOffer,
    KeepParty,
    OwnSheet,
    OwnSheets,
    RefuseOffer,
    RestParty,
    bring,
    check_leave,
)
from engine.commands.piloting import Approve, Auto, Pace
from engine.commands.seating import Away, FallBack, Hand, Point, Whisper
from engine.commands.talk import Always, Redo, Retry, Undo
from engine.commands.waiting import Brisk, SetClock
from engine.content import applying, defining, editing, entrances
from engine.content.defining import Define, Exclude, Grant, Include, Kind, Revoke, Undefine
from engine.content.editing import DEFAULT, Add, Amend, Equip, SetRule
from engine.content.entrances import Muster, Reinforce
from engine.content.off_board import Reserve, Supply, Unreserve
from engine.kernel.command import Command, SquadCommand, all_commands
from engine.kernel.parser import verbs
from engine.kernel.syntax import Slot, syntax_of, write, write_spoken
from engine.rules.commands import (
    answers,
    attack,
    campaign,
    deeds,
    fittings,
    flow,
    flying,
    ground,
    movement,
    overrides,
    several,
    use,
    visibility,
)
from engine.rules.commands.answers import Answer
from engine.rules.commands.attack import Blast, Strike
from engine.rules.commands.campaign import Load
from engine.rules.commands.deeds import Go
from engine.rules.commands.fittings import Lock, SetLamp, SetLight, Unlock
from engine.rules.commands.flow import End, Next, Start
from engine.rules.commands.flying import Fly
from engine.rules.commands.ground import (
    BORDERS,
    COMPASS,
    GROUNDS,
    HEIGHTS,
    Border,
    Height,
    Note,
    Paint,
    Resize,
    Room,
    Shape,
    Stairs,
    Title,
)
from engine.rules.commands.movement import Close, DoorCommand, Journey, Move, Open
from engine.rules.commands.overrides import Place, Remove
from engine.rules.commands.use import Use
from engine.rules.commands.visibility import Fog, Hide, Reveal
from engine.table.requests import Query, TableCommand

MODULES = (
    *(movement, flying, attack, use, deeds, answers),  # a figure's
    *(flow, overrides, applying, visibility, fittings, campaign, several),  # the GM's
    *(ground, editing, entrances, defining, filing),  # the editor's
    *(talk, seating, partying, piloting, waiting),  # the table's
)

__all__ = [
    "BORDERS",
    "COMPASS",
    "DEFAULT",
    "GROUNDS",
    "HEIGHTS",
    "OWN_KEYS",
    "AcceptOffer",
    "Add",
    "Always",
    "Amend",
    "Answer",
    "Approve",
    "Auto",
    "Away",
    "Blast",
    "Border",
    "Brisk",
    "Close",
    "Command",
    "Define",
    "DoorCommand",
    "End",
    "Equip",
    "Exclude",
    "FallBack",
    "Fly",
    "Fog",
    "Go",
    "Grant",
    "Hand",
    "Height",
    "Hide",
    "Import",
    "Include",
    "Journey",
    "Keep",
    "KeepParty",
    "Kind",
    "Load",
    "Lock",
    "Move",
    "Muster",
    "Next",
    "Note",
    "Open",
    "OwnSheet",
    "OwnSheets",
    "Pace",
    "Paint",
    "Place",
    "Point",
    "Query",
    "Redo",
    "RefuseOffer",
    "Reinforce",
    "Remove",
    "Reserve",
    "Resize",
    "RestParty",
    "Retry",
    "Reveal",
    "Revoke",
    "Room",
    "SaveAs",
    "SetClock",
    "SetLamp",
    "SetLight",
    "SetRule",
    "Shape",
    "Slot",
    "SquadCommand",
    "Stairs",
    "Start",
    "Strike",
    "Supply",
    "TableCommand",
    "Title",
    "Undefine",
    "Undo",
    "Unlock",
    "Unreserve",
    "Use",
    "Whisper",
    "all_commands",
    "bring",
    "check_leave",
    "key_word",
    "syntax_of",
    "value_word",
    "verb_word",
    "verbs",
    "write",
    "write_spoken",
]
