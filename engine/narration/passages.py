"""What a formula, a test or some effects say, for the line under them as they are typed."""

from engine.base.messages import tr
from engine.model.abilities import Ability, Trait
from engine.narration import clauses
from engine.narration.clauses import AFTERWARDS, OF_ABILITY, OF_TRAIT


def meaning(source: Ability | Trait | None, key: str, language: str, text: str) -> str:
    """What one key's formula, test or effects say."""
    if text.lower() in ("", "default"):
        return tr("The key is left out.")
    cast = OF_TRAIT if isinstance(source, Trait) else AFTERWARDS if key == "after" else OF_ABILITY
    if language == "effects":
        half = key == "miss" and text.lower() == "half"
        return tr("It means: {effects}.", effects=tr("half the damage") if half else clauses.effects(text, cast))
    if language == "test":
        return tr("While {test}.", test=clauses.test(text, cast))
    return tr("It reads as {formula}.", formula=clauses.formula(text))
