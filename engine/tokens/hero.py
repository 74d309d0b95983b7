"""Hero tokens (section H)."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from engine.base import limits
from engine.base.refusal import Refusal
from engine.base.text import counted
from engine.kernel.amounts import amount
from engine.kernel.command import Command, Correction, FigureCommand
from engine.kernel.play import Play
from engine.kernel.systems import System
from engine.model.actions import Attack, Blow
from engine.model.display import Note, Panel, Pool
from engine.model.figure import Figure, Record
from engine.model.options import Option
from engine.model.prompts import ASK, Question, declare
from engine.model.state import GM, Part
from engine.rules import harm, turns

CARRY = Option("carry_hero_tokens", bool, False, "The pool is never refilled or emptied (H10).")
DAMAGE = declare(Question("damage", ("accept", "hero"), ("serious",), "serious", declines="accept"))
SAVE = declare(Question("save", ("accept", "hero"), declines="accept"))
TEST = declare(Question("test", ("keep", "reroll"), declines="keep"))
REWARD = declare(Question("reward", ("token", "other"), gm_only=True))

SURGES_A_TOKEN, MOST_SURGES, POTENCY_SURGES, HEALING_TOKENS = 2, 3, 2, 2


class HeroPool(Record, Part, frozen=True, tag="hero_pool"):
    outlasts_fight = True

    tokens: int = 0
    in_session: bool = False
    benefited: tuple[str, ...] = ()
    """H8: the heroes who have had their benefit this turn."""


def _denial(play: Play, who: str, price: int) -> str | None:
    """Why this figure can't have a benefit now, or None if it can."""
    pool = play.part(HeroPool)
    if not play.figure(who).hero:
        return f"Only heroes spend hero tokens, and {who} is none"
    if pool.tokens < price:
        return f"That takes {counted(price, 'hero token')}, and the pool has {pool.tokens}"
    return f"{who} has had a benefit this turn. Wait for the next" if who in pool.benefited else None


def _buy(play: Play, who: str, price: int, benefit: str) -> None:
    if denial := _denial(play, who, price):
        raise Refusal(f"{denial}.")
    pool = play.part(HeroPool)
    benefited = (*pool.benefited, who) if play.fight.running else ()
    play.put_part(replace(pool, tokens=pool.tokens - price, benefited=benefited))
    play.cost = counted(price, "hero token")
    play.tell(f"hero.{benefit}", who, cost=play.cost)


def _award(play: Play, count: int) -> None:
    pool = play.part(HeroPool)
    play.put_part(replace(pool, tokens=min(limits.NUMBER, pool.tokens + count)))
    play.tell("hero.award", count=counted(count, "hero token"))


def _recovery(play: Play, who: str) -> int:
    """H7, W6: a third of the first track, or 0 for a hero who is not hurt."""
    gauge = play.combat.gauges(play, play.figure(who))[0]
    return gauge.full // 3 if gauge.left < gauge.full else 0


def _gain(play: Play, who: str) -> int:
    """What a recovery would in fact restore, which lost steps can bring to nothing (R14)."""
    before = play.figure(who)
    after = play.combat.healed(play, before, _recovery(play, who), play.combat.tracks[0])
    return play.combat.gauges(play, after)[0].left - play.combat.gauges(play, before)[0].left


def _recover(play: Play, who: str) -> None:
    _buy(play, who, HEALING_TOKENS, "heal")
    harm.heal(play, who, _recovery(play, who), play.combat.tracks[0])


def _open_session(play: Play) -> None:
    """H1, H9, H10."""
    tokens = play.part(HeroPool).tokens
    heroes = sum(figure.hero and figure.status != "dead" for figure in play.fight.figures.values())
    tokens = tokens if play.option(CARRY) else max(tokens, heroes)
    play.put_part(HeroPool(tokens, in_session=True))
    play.tell("hero.session", count=counted(tokens, "hero token"))


def _price(play: Play, price: int) -> str:
    return f"{price} of {counted(play.part(HeroPool).tokens, 'hero token')}"


class HeroTokens(System):
    name = "hero_tokens"
    summary = "The heroes share a pool of tokens for surges, rerolls, saves and healing."
    lessons = (("Hero tokens", "The pool is at the top right, and h spends it: on surges of damage, or on healing."),)
    options = (CARRY,)
    grants = frozenset({"surges"})

    def fresh_values(self, play: Play, figure: Figure) -> dict[str, int]:
        return {"surges": 0}

    def fight_begins(self, play: Play) -> None:
        if not play.part(HeroPool).in_session:
            _open_session(play)

    def fight_ends(self, play: Play) -> None:
        """H4."""
        for figure in play.fight.figures.values():
            play.add(figure.id, "surges", -figure.values["surges"])

    def turn_ends(self, play: Play, who: str) -> None:
        self.round_ends(play)

    def round_ends(self, play: Play) -> None:
        if (pool := play.part(HeroPool)).benefited:
            play.put_part(replace(pool, benefited=()))

    def attack_declared(self, play: Play, attack: Attack) -> None:
        """H4."""
        wanted, held = attack.surges + POTENCY_SURGES * attack.potency, play.figure(attack.who).values["surges"]
        if attack.potency and not ("potency" in play.grants and attack.weapon.effect):
            raise Refusal(f"The {attack.weapon.name} has no effect whose potency could be raised.")
        if wanted > MOST_SURGES:
            raise Refusal(f"An attack spends at most {MOST_SURGES} surges, and potency takes {POTENCY_SURGES}.")
        if wanted > held:
            raise Refusal(f"{attack.who} has {counted(held, 'surge')}. `hero surges` buys {SURGES_A_TOKEN}.")

    def extra_damage(self, play: Play, attack: Attack) -> int:
        figure = play.figure(attack.who)
        wanted = attack.surges + POTENCY_SURGES * attack.potency
        if not 0 < wanted <= figure.values["surges"]:
            return 0
        extra = attack.surges * play.combat.surge(play, figure)
        play.add(attack.who, "surges", -wanted)
        play.tell("hero.surged", attack.who, count=counted(wanted, "surge"), extra=extra or "")
        return extra

    def blow_coming(self, play: Play, blow: Blow) -> None:
        """H7."""
        who, figure = blow.who, play.figure(blow.who)
        if not figure.active or _denial(play, who, HEALING_TOKENS) or not play.combat.painful(blow):
            return
        if not (recovery := _gain(play, who)):
            return

        def policy(_: str) -> str:
            gauges = play.combat.gauges(play, play.combat.hurt(play, figure, blow))[: play.combat.visible_tracks]
            return ASK if any(2 * gauge.left <= gauge.full for gauge in gauges) else "accept"

        notes = {"accept": "take it", "hero": f"heal {recovery} first · {_price(play, HEALING_TOKENS)}"}
        text = f"{who} is about to take {blow.amount} damage."
        if play.ask(who, DAMAGE, lambda: (text, notes), policy=policy) == "hero":
            _recover(play, who)

    def _offer(self, play: Play, who: str, question: Question, text: str, notes: tuple[str, str]) -> bool:
        """Offer a benefit for one token; the question's second choice takes it."""
        keep, spend = question.choices
        if _denial(play, who, 1):
            return False
        wording = text, {keep: notes[0], spend: f"{notes[1]} · {_price(play, 1)}"}
        if taken := play.ask(who, question, lambda: wording) == spend:
            _buy(play, who, 1, question.kind)
        return taken

    def rescues_save(self, play: Play, who: str, label: str) -> bool:
        """H5."""
        return self._offer(play, who, SAVE, f"{who} failed to save against {label}.", ("it lasts", "it ends"))

    def rerolls_test(self, play: Play, who: str, outcome: str) -> bool:
        """H6."""
        text = f"{who}'s test is a {outcome}." if outcome else f"{who} has rolled the test."
        return self._offer(play, who, TEST, text, ("the result stands", "the new result stands"))

    def test_rewarded(self, play: Play, who: str) -> None:
        """H3."""
        wording = f"{who} has earned a reward.", {"token": "add a hero token", "other": "a reward of your own"}
        if play.figure(who).hero and play.ask(GM, REWARD, lambda: wording) == "token":
            _award(play, 1)

    def fight_values(self, play: Play) -> dict[str, Any]:
        return {"hero_tokens": play.part(HeroPool).tokens}

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        if known and (surges := play.figure(who).values["surges"]):
            yield Note("Surges", "◆" * min(surges, 8) + f" {surges}")

    def pool(self, play: Play) -> Pool:
        pool = play.part(HeroPool)
        return Pool(self.name, pool.tokens, pool.benefited)

    def public_parts(self, play: Play, seen: Collection[str], known: Collection[str]) -> Iterable[Part]:
        yield play.part(HeroPool)


class BuySurges(FigureCommand, frozen=True, tag="hero surges"):
    """Spend a hero token on two surges, on anyone's turn (H4)."""

    syntax = "hero surges"
    needs = "hero_tokens"

    def run(self, play: Play) -> None:
        turns.able(play, self.who)
        _buy(play, self.who, 1, "surges")
        play.add(self.who, "surges", SURGES_A_TOKEN)


class HeroHeal(FigureCommand, frozen=True, tag="hero heal"):
    """Spend two hero tokens to recover, on the hero's own turn and for no action (H7)."""

    syntax = "hero heal"
    needs = "hero_tokens"

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.claim(play, self.who)
        if not _recovery(play, self.who):
            raise Refusal(f"{self.who} has no wound to heal.")
        if not _gain(play, self.who):
            raise Refusal(f"{self.who} is too badly hurt for a recovery to restore anything. Keep the tokens.")
        _recover(play, self.who)


class Award(Correction, frozen=True, tag="award"):
    """Add hero tokens to the pool (H2)."""

    syntax = "award [count:AMOUNT]"
    needs = "hero_tokens"

    count: int | str = 1

    def run(self, play: Play) -> None:
        _award(play, amount(play, self.count, "hero tokens"))


class StartSession(Command, frozen=True, tag="session start"):
    """Open a game session, with a hero token for each hero (H1)."""

    syntax = "session start"
    needs = "hero_tokens"

    def run(self, play: Play) -> None:
        if play.part(HeroPool).in_session:
            raise Refusal("A session is open already. `session end` closes it.")
        _open_session(play)


class EndSession(Command, frozen=True, tag="session end"):
    """Close the session. Unused hero tokens vanish, unless kept (H9)."""

    syntax = "session end [keep]"
    needs = "hero_tokens"

    keep: bool = False

    def run(self, play: Play) -> None:
        tokens = play.part(HeroPool).tokens if self.keep or play.option(CARRY) else 0
        play.put_part(HeroPool(tokens))
        play.tell("hero.session_end", count=counted(tokens, "hero token"))
