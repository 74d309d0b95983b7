"""What one use of an ability or a trait shares among its targets: its dice (F4), and what happens only once."""

from msgspec.structs import replace

from engine.kernel.play import Play
from engine.model.records import Record
from engine.model.state import Part


class Uses(Record, Part, frozen=True, tag="uses"):
    count: int = 0
    kept: dict[str, int] = {}
    """By the use's number and a key."""
    effects: int = 0
    """How many have run since the table last had nothing left to do."""


_TAG = Uses.tag()


def new_use(play: Play) -> int:
    """A number for `Cause.use`."""
    uses = play.part(Uses)
    play.put_part(replace(uses, count=uses.count + 1))
    return uses.count + 1


def recall(play: Play, use: int, key: str) -> int | None:
    return play.part(Uses).kept.get(f"{use} {key}")


def keep(play: Play, use: int, key: str, number: int = 1) -> None:
    """Use 0 is no use, and keeps nothing."""
    if use:
        uses = play.part(Uses)
        play.put_part(replace(uses, kept={**uses.kept, f"{use} {key}": number}))


def first_time(play: Play, use: int, key: str) -> bool:
    if first := recall(play, use, key) is None:
        keep(play, use, key)
    return first


def count_effect(play: Play) -> int:
    uses = play.part(Uses)
    play.put_part(replace(uses, effects=uses.effects + 1))
    return uses.effects + 1


def forget(play: Play) -> None:
    """No step is left, so every use is over."""
    if _TAG in play.fight.parts and ((uses := play.part(Uses)).kept or uses.effects):
        play.put_part(Uses(uses.count))
