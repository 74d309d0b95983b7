"""Reading the rules out of an action's words. A sentence that is not wholly understood is kept for the GM."""

import re
from dataclasses import dataclass, field
from typing import Any

from engine.base import limits
from engine.base.text import clean
from engine.content.importing.srd.source import SCORES

Table = dict[str, Any]
FEET = r"(\d{1,4})[- ]?(?:ft\b\.?|feet|foot)"
DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
DAMAGE = re.compile(rf"(?:\d+ ?\(({DICE})\)|({DICE}|\d+)) ({TYPES})(?: or \w+)? damage")
SAVE = re.compile(rf"(?:DC (\d+) )?({'|'.join(SCORES)})(?: or \w+)? sav(?:ing throw|e)", re.I)
SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
NOTE = 1500

_LABELS = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained|stunned"
    "|unconscious|cursed|diseased|swallowed|possessed|banished"
)
_CONDITION = re.compile(
    rf"(?:\b(?:be|becomes?|is|and|knocked|falls?|either)|,) (?:also |magically )?({_LABELS})\b(?! (?:target|creature))"
)
_UNNAMED = {
    "slowed": r"speed is halved",
    "weakened": r"disadvantage on Strength-based attack rolls",
    "diseased": r"contract a disease",
    "outlined": r"is also outlined",
}
_FORCED = re.compile(
    rf"(pushed|flung|pulled) (?:up )?(?:to )?{FEET}"
    r"(?: (?:away from|toward) (?:the [\w-]+|you)|( upward| straight up| (?:up )?into the air))?"
)
_FELLED = re.compile(r"or (?:drop to 0 hit points|die)\b")
_LOSS = re.compile(rf"lose \d+ \(({DICE})\) hit points")
_ONGOING = re.compile(r"at the (start|end) of each of (?:its|the target's) turns")
_HALF = re.compile(r"half as much damage|takes half the")
_REPEAT = re.compile(
    r"repeats? the saving throw at the end of each of its turns|end of each of its turns, \w+ \w+ can make an?", re.I
)
_SPAN = re.compile(r"for (\d+) (round|minute|hour|day)s?|until the (start|end) of (its|your|the [\w -]+'s) next turn")
_INURED = re.compile(r"immune to (?:the|this) [\w' -]+ for (?:the next )?24 hours")
_SIZE = re.compile(r"(?:[Ii]f (?:it|the target) is) (?:an? )?(Medium|Large|Huge) or smaller(?: creature)?")
_OTHER_THAN = re.compile(r"other than ([\w ]+),|non-(undead)|that isn't an? (\w+)")
_HELD = re.compile(r"(grappled|charmed) by|one (frightened) creature")
_FRAIL = re.compile(r"that has (\d+) hit points or fewer")
_FAILURE = re.compile(r"(?:On a fail(?:ure|ed save)|If it fails(?: the saving throw)?),")
_LINKED = re.compile(
    r"(?:Until th(?:is|e) (?:grapple|poison) ends|While poisoned in this way|In addition(?=, at the)),"
)
_PLAIN = re.compile(
    r"If (?:the target|it) is (?:an? )?(?:(?:\w+ or smaller)(?: creature)?|humanoid|creature(?: other than [\w ]+"
    r"| or a flammable object| that has \d+ hit points or fewer)?),|Until an? \w+ takes an action to douse the fire,"
    r"|If the target can see [\w ]+,|The (?:target|creature) (?=is |must )"
)
_CAVEAT = re.compile(
    r"\b(?:if|provided|while|lasts|space|obscured|(?:starts|ends) its turn|three|moves|each time|enters)\b", re.I
)
_DEALT = re.compile(rf"^{DAMAGE.pattern}(?: plus {DAMAGE.pattern})?, and ")
_FILLER = frozenset(
    re.findall(
        r"\S+",
        "a an the and or plus it its is be become must make succeed on take takes taking target creature that of to "
        "failed failure save successful success one against this magic also can ending effect itself magically by "
        "saving throw frightened poisoned condition away from half as much damage in you duration for spell",
    )
)


def cells(feet: str | int) -> int:
    return min(limits.NUMBER, max(1, int(feet) // 5))


def extent(feet: str | int) -> int:
    return min(limits.AREA, cells(feet))


def quoted(text: str) -> str:
    return '"' + re.sub('["“”]', "'", clean(text)) + '"'


def gm(text: str) -> str:
    """The whole text stays on the ability."""
    return "gm " + quoted(text if len(text) <= NOTE else text[:NOTE] + "…")


def sentences(text: str) -> list[str]:
    return [each for part in re.split(r"(?<=\.)\s+(?=[A-Z])|\n", text) if (each := clean(part))]


def dice_of(damage: re.Match[str]) -> str:
    return (damage[1] or damage[2]).replace(" ", "")


def save_roll(score: str) -> str:
    return f"{score[:3].lower()}_save"


def reach_of(text: str) -> Table:
    """An ability's `range`, `area` and `affects`, from the words before its save."""
    found: Table = {"affects": "enemies"} if re.search(r"(its|'s) choice|hostile|one or more", text) else {}
    within = [int(each) for each in re.findall(rf"within {FEET}", text)]
    radius = re.search(rf"{FEET}[- ]radius", text)
    if cone := re.search(rf"{FEET} cone", text):
        return found | {"area": {"shape": "cone", "size": extent(cone[1])}}
    if re.search(r"\bline\b", text) and (line := re.search(rf"{FEET}[- ](?:line|long)", text)):
        wide = re.search(rf"{FEET} wide", text)
        return found | {"area": {"shape": "line", "size": extent(line[1]), "width": extent(wide[1] if wide else 5)}}
    if "a point" in text and within and (radius or len(within) > 1):
        return found | {"range": cells(within[0]), "area": {"size": extent(radius[1] if radius else within[-1])}}
    if re.search(r"three \w+ of \w+, each of which", text) and within:
        return found | {"targets": 3, "range": cells(within[0])}
    if radius or ("space" not in text and within and re.search(r"\b([Ee]ach|Every|one or more)\b", text)):
        return found | {"area": {"shape": "around", "size": extent(radius[1] if radius else within[0])}}
    return found | {"range": cells(within[0]) if within else 1}


@dataclass
class Clause:
    effect: str
    tests: tuple[str, ...]
    saved: bool
    """Whether a save avoids it."""


@dataclass
class Reading:
    """What one action's words come to. `name` is for the conditions that only it gives."""

    name: str
    text: str
    needs: int = 0
    lasting: str = ""
    """How long a condition lasts if its sentence doesn't say."""
    roll: str = ""
    preamble: str = ""
    clauses: list[Clause] = field(default_factory=list)
    traits: list[Table] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    _tests: tuple[str, ...] = ()
    _saved: bool = False
    _held: str = ""

    @property
    def half(self) -> bool:
        return bool(self.roll and _HALF.search(self.text))

    @property
    def inured(self) -> str:
        """The condition of one who has made the save, or had the effect, and is not affected again."""
        return quoted(f"used to {self.name}"[: limits.NAME]) if self.roll and _INURED.search(self.text) else ""

    def read(self, hit: bool) -> "Reading":
        """After a `hit`, the first sentence simply happens. Otherwise nothing does before the save."""
        before, running = list[str](), hit
        for sentence in sentences(self.text):
            save = None if self.roll else SAVE.search(sentence)
            if save and (save[1] or self.needs) and (not hit or running or _PLAIN.match(sentence)):
                self._save(sentence, save, before, hit)
            elif not (hit or self.roll):
                before.append(sentence)
            elif running:
                self._note(sentence, self._run(sentence))
            else:
                self._follow(sentence)
            running = False
        self.left += before * (not self.roll)
        return self

    def _save(self, sentence: str, save: re.Match[str], before: list[str], hit: bool) -> None:
        head, tail = sentence[: save.start()], sentence[save.end() :]
        self.preamble = " ".join([*before, head])
        self.left += filter(_CAVEAT.search, before)
        self._tests = _tests(self.preamble)
        rest = self._run(_PLAIN.sub("", head)) if hit else " ".join(_CAVEAT.findall(_PLAIN.sub("", head)))
        self.roll, self.needs, self._saved = save_roll(save[2]), int(save[1] or self.needs), True
        unchecked = " choice" * (" or " in save[0]) + " kind" * ("humanoid" in self.preamble)
        self._note(sentence, f"{rest} {self._run(tail)}{unchecked}")

    def _follow(self, sentence: str) -> None:
        """A sentence that carries on from the hit or the save."""
        if _REPEAT.search(sentence) and self.roll:
            self._note(sentence, " ".join(re.findall("disadvantage|damage", sentence)))
        elif (self.half and _HALF.search(sentence) and not DAMAGE.search(sentence)) or (
            self.inured and _INURED.search(sentence)
        ):
            return
        elif opening := _FAILURE.match(sentence) or _LINKED.match(sentence) or _PLAIN.match(sentence):
            if opening.re is _FAILURE and any(each.saved for each in self.clauses):
                return self.left.append(sentence)
            if opening.re is _PLAIN:
                self._tests = _tests(sentence)
            rest = self._run(sentence[opening.end() :], linked=opening.re is _LINKED)
            self._note(sentence, rest + " douse" * ("douse" in sentence))
        elif self.roll and not self.clauses and re.match(r"(?:It|An? \w+|The \w+) takes ", sentence):
            self._note(sentence, self._run(sentence))
        else:
            self.left.append(sentence)

    def _note(self, sentence: str, rest: str) -> None:
        if set(re.findall(r"[a-z0-9']+", rest.lower())) - _FILLER:
            self.left.append(_DEALT.sub("", sentence))

    def _add(self, effect: str) -> None:
        self.clauses.append(Clause(effect, self._tests, self._saved))

    def _run(self, words: str, linked: bool = False) -> str:
        """Take the effects out of these words, and give back the others."""
        words, *aside = re.split(r",? and if |, unless |, or half as much|\bOn a success", words, maxsplit=1)
        unread = "".join(aside).removeprefix(" damage on a successful one")
        self._tests = tuple(dict.fromkeys((*self._tests, *_tests(words, sized=True))))
        blows = [f"damage {dice_of(each)} {each[3]}" for each in DAMAGE.finditer(words)]
        blows += [f"damage {dice.replace(' ', '')}" for dice in _LOSS.findall(words)]
        ongoing = _ONGOING.search(words) if blows else None
        if "each of the" in words and not ongoing:
            return words
        for blow in () if ongoing else blows:
            self._add(blow)
        if _FELLED.search(words):
            self._add("damage target.health")
        for verb, feet, upward in _FORCED.findall(words):
            self._add(
                f"{'pull' if verb == 'pulled' else 'push'} {cells(feet)}" + " up" * bool(upward and verb != "pulled")
            )
        labels = _CONDITION.findall(words) + [label for label, sign in _UNNAMED.items() if re.search(sign, words)]
        if labels and not linked:
            self.lasting = self._lasting(words)
        for label in dict.fromkeys(labels):
            self._add(f"condition {label}{'' if label == 'prone' else self.lasting}")
        self._held = self._held or next((each for each in labels if each != "prone"), "")
        if ongoing:
            trait = {"name": self.name[: limits.NAME], "on": f"turn {ongoing[1]}", "do": "; ".join(blows)}
            self.traits.append(trait | ({"if": f"is {self._held}"} if self._held else {}))
            self._add(f"condition {quoted(trait['name'])}{self.lasting}")
        unread += " choice" * bool(re.search(rf"(?:{TYPES}) or \w+ damage", words))
        for known in (DAMAGE, _LOSS, _FELLED, _FORCED, _CONDITION, _SPAN, _SIZE, _ONGOING):
            words = known.sub(" ", words)
        return f"{words.replace('prone', '')} {unread}"

    def _lasting(self, words: str) -> str:
        if self._saved and _REPEAT.search(self.text):
            return f" save({self.roll}, {self.needs})"
        if not (span := _SPAN.search(words)):
            return self.lasting
        if span[1]:
            rounds = int(span[1][:4]) * {"round": 1, "minute": 10}.get(span[2], limits.NUMBER)
            return f" rounds {rounds}" if rounds < limits.NUMBER else ""
        if span[3] == "start":
            return " rounds 1"
        return " turn" if span[4] in ("its", "the target's", "the creature's") else " turn self"

    def effects(self, own_save: bool = False, only: str = "") -> list[str]:
        """Without `own_save`, the ability's `save` key has made it. `only` is a test for them all."""
        saved = [each for each in self.clauses if each.saved]
        save = f"{'failed' if len(saved) > 1 or self.half else 'fails'}({self.roll}, {self.needs})"
        fresh, found = (f"not is {self.inured}" if own_save else f"not target is {self.inured}",), []
        always = (only,) * bool(only)
        for each in self.clauses:
            tests = always + each.tests + fresh * bool(self.inured)
            found.append(_guarded(each.effect, *tests, *(save,) * (own_save and each.saved)))
            if own_save and each.saved and self.half and each.effect.startswith("damage"):
                halved = re.sub(r"damage (\S+)", r"damage (\1) / 2", each.effect)
                found.append(_guarded(halved, *tests, f"not {save}"))
        found += [f"condition {self.inured}"] * bool(self.inured)
        return found[: limits.EFFECTS - 2] + [_guarded(gm(" ".join(self.left)), *always)] * bool(self.left)


def _guarded(effect: str, *tests: str) -> str:
    return f"if {' and '.join(tests)}: {effect}" if tests else effect


def _tests(words: str, sized: bool = False) -> tuple[str, ...]:
    """Whom the words leave out. With `sized`, only by size."""
    found = [f"target.size <= {SIZES[size.lower()]}" for size in _SIZE.findall(words)]
    if not sized:
        kinds = " or ".join("".join(each) for each in _OTHER_THAN.findall(words))
        found += [f"not target is {each.split()[-1]}" for each in kinds.split(" or ") if each.strip()]
        found += [f"target is {''.join(each)}" for each in _HELD.findall(words)[:1]]
        found += [f"target.health <= {most}" for most in _FRAIL.findall(words)]
    return tuple(found)
