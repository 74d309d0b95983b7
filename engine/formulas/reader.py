"""The grammar of formulas (F1) and tests (F6)."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from engine.base import limits
from engine.base.messages import msg
from engine.base.patterns import lazy_pattern
from engine.base.refusal import Refusal, hint
from engine.base.text import excerpt
from engine.dice.expression import parse_dice
from engine.formulas.cursor import Cursor
from engine.formulas.trees import (
    Attack,
    Comparison,
    Dice,
    Fails,
    Formula,
    Is,
    Joined,
    Name,
    Not,
    Operation,
    Pool,
    Test,
)
from engine.formulas.values import operate

TARGET = "target"
_DICE = lazy_pattern(r"[0-9]*[dдк](?:[0-9]+|%)(?:!(?!=))?(?:(?:k[hl]?|d[hl])[0-9]*)?(?!\w)", re.I)
_COMPARISONS = ("<=", ">=", "!=", "==", "≤", "≥", "≠", "<", ">", "=")
_PLAIN = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!="}
_SIGNS = ("+", "-", "*", "/")


def _constant(tree: Formula) -> int | None:
    if not isinstance(tree, Operation):
        return tree if isinstance(tree, int) else None
    left, right = _constant(tree.left), _constant(tree.right)
    return None if left is None or right is None else operate(tree.sign, left, right)


class Reader(Cursor):
    _terms = _dice = 0

    def formula(self) -> Formula:
        """As much as is one: it ends where no sign joins on more."""
        tree = self._product()
        while sign := self.sign("+", "-"):
            tree = Operation(sign, tree, self._product())
        return tree

    def amount(self) -> Formula:
        """A formula that is not part of a test."""
        tree = self.formula()
        if self.signs.startswith(_COMPARISONS, self.place):
            raise self.mistake(msg("A formula can't compare or count. For the hits of 8 dice, write pool(8)."))
        return tree

    def _count(self) -> None:
        self._terms += 1
        if self._terms > limits.TERMS:
            raise self.mistake(msg("That is too much. Use at most {most} numbers, names and dice.", most=limits.TERMS))

    def _product(self) -> Formula:
        tree = self._signed()
        while sign := self.sign("*", "/"):
            start, right = self.place, self._signed()
            if sign == "/" and _constant(right) == 0:
                raise self.mistake(msg("This divides by 0. Divide by something else."), start)
            tree = Operation(sign, tree, right)
        return tree

    def _signed(self) -> Formula:
        negative = False
        while sign := self.sign("+", "-"):
            negative ^= sign == "-"
        tree = self._operand()
        return tree if not negative else -tree if isinstance(tree, int) else Operation("-", 0, tree)

    def _operand(self) -> Formula:
        if self.sign("("):
            with self.deeper():
                tree = self.formula()
            self.expect(")")
            return tree
        self._count()
        if match := _DICE.match(self.text, self.place):
            return self._dice_term(match[0])
        start, word = self.place, self.word()
        if word[:1].isdecimal():
            return self._number(word)
        name = self._name()
        if self.sign("("):
            return self._call(name, start)
        if not self.sign("."):
            return Name(name)
        if name not in (TARGET, "self"):
            raise self.mistake(msg("Only `target` goes before a dot, as in target.might."), start)
        return Name(self._name(), name == TARGET)

    def _name(self) -> str:
        start = self.place
        if (name := self.quotation()) is None:
            self.go(start + len(name := self.word()))
        if not name or self.text[start].isdecimal():
            raise self.mistake(msg("Put a number, a name or dice here."), start)
        return name.lower()

    def _number(self, word: str) -> int:
        if not word.isdecimal():
            raise self.mistake(msg("Can't read {word}. Write it like 2d6, 2 * might or 2 fire.", word=excerpt(word)))
        if len(word) > 9 or int(word) > limits.NUMBER:
            raise self.mistake(msg("This number is too large. Keep it to {most}.", most=limits.NUMBER))
        if re.match(r"\.\d", self.text[self.place + len(word) :]):
            raise self.mistake(msg("Use whole numbers. For a half, write / 2."))
        self.go(self.place + len(word))
        return int(word)

    def _dice_term(self, written: str) -> Dice:
        try:
            (term,) = parse_dice(written).terms
        except Refusal as refusal:
            raise self.mistake(refusal.message) from None
        self._dice += term.number
        if self._dice > limits.DICE:
            raise self.mistake(msg("That is too many dice. Roll at most {most} at once.", most=limits.DICE))
        dice = Dice(term, self.text, self.place, written)
        self.go(self.place + len(written))
        return dice

    def _call(self, function: str, start: int) -> Formula:
        if function not in (known := ("min", "max", "pool")):
            near = hint(function, (*known, "fails"))
            why = msg("There is no function {word}. {hint}", word=excerpt(function), hint=near)
            raise self.mistake(msg("`fails` is a test. Put it after `if`.") if function == "fails" else why, start)
        with self.deeper():
            tree = self.formula()
            if function == "pool":
                tree = Pool(tree)
            else:
                self.expect(",")
                tree = Operation(function, tree, self.formula())
                while self.sign(","):
                    tree = Operation(function, tree, self.formula())
        self.expect(")")
        return tree

    def test(self) -> Test:
        return self._joined("or", lambda: self._joined("and", self._question))

    def _joined(self, word: Literal["and", "or"], part: Callable[[], Test]) -> Test:
        parts = [part()]
        while self.keyword(word):
            parts.append(part())
        return Joined(word, tuple(parts)) if parts[1:] else parts[0]

    def _question(self) -> Test:
        if self.keyword("not"):
            with self.deeper():
                return Not(self._question())
        start = self.place
        if not self._opens_formula() and self.sign("("):
            with self.deeper():
                test = self.test()
            self.expect(")")
            return test
        if (worded := self._worded()) and not self._calculates():
            self._count()
            return worded
        self.place = start
        left = self.formula()
        if sign := self.sign(*_COMPARISONS):
            return Comparison(_PLAIN.get(sign, sign), left, self.formula())
        if left == Name("target") and self.word():
            raise self.stray(["is"])
        if isinstance(left, Name) and not left.of_target:
            near = hint(left.name, ("melee", "ranged", "is", "not", "target", "fails"))
            why = msg("Compare {word}, as in `allies > 0`, or begin with another word. {hint}", hint=near)
            raise self.mistake(why.filled(word=excerpt(left.name)), start)
        raise self.mistake(msg("Compare it with something, by one of < <= = != >= >."))

    def _calculates(self) -> bool:
        return self.signs.startswith(_SIGNS + _COMPARISONS, self.place)

    def _opens_formula(self) -> bool:
        """Whether the bracket that opens here is followed by a sign, as in `(a + b) / 2 > 3`."""
        start, depth = self.place, 0
        while depth or self.place == start:
            if bracket := self.sign("(", ")"):
                depth += 1 if bracket == "(" else -1
            elif self.ended or depth < 1:
                break
            elif self.quotation() is None:
                self.loose_word() or self.sign(":")
        calculates, self.place = self._calculates(), start
        return calculates

    def _worded(self) -> Test | None:
        if kind := self.keyword("melee", "ranged"):
            return Attack("melee" if kind == "melee" else "ranged")
        once = self.text[self.place :].lower().startswith("failed(")
        if self.keyword("failed" if once else "fails"):
            self.expect("(")
            roll = self.formula()
            self.expect(",")
            needs = self.formula()
            self.expect(")")
            return Fails(roll, needs, once)
        who = self.keyword(TARGET, "self")
        if not self.keyword("is"):
            return None
        denied = self.keyword("not")
        asked = Is(self.label(msg("Name a condition or a trait here."), ("and", "or")), who == TARGET)
        return Not(asked) if denied else asked

    def finish(self, *known: str) -> None:
        if self.place < len(self.text):
            raise self.stray(known)


@lru_cache(4096)
def parse_formula(text: str | int) -> Formula:
    if isinstance(text, int):
        return text
    reader = Reader(text)
    tree = reader.amount()
    reader.finish(*_SIGNS)
    return tree


@lru_cache(4096)
def parse_test(text: str) -> Test:
    reader = Reader(text)
    tree = reader.test()
    reader.finish("and", "or")
    return tree
