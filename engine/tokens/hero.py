"""Hero tokens (section H)."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from engine.base import limits
from engine.base.messages import Message, Phrase, joined, msg, msgs
from engine.base.refusal import Refusal
from engine.kernel.amounts import amount
from engine.kernel.command import Advice, Command, Correction, FigureCommand
from engine.kernel.moments import BlowComing, Gaining, Hit, Moment, Outcome, heeding
from engine.kernel.play import Play
from engine.kernel.systems import Need, System
from engine.model.actions import Attack, Blow
from engine.model.display import Note, Panel, Pool
from engine.model.figure import Figure
from engine.model.options import Option
from engine.model.prompts import ASK, Question, declare
from engine.model.state import GM, Part, Stock
from engine.model.terms import CONDITION, OUTCOME
from engine.rules import gains, harm, turns
from engine.tokens import surges

CARRY = Option("carry_hero_tokens", bool, False, "The pool is never refilled or emptied (H10).")
DAMAGE = declare(Question("damage", ("accept", "hero"), ("serious", "dire"), "serious", declines="accept"))
SAVE = declare(Question("save", ("accept", "hero"), declines="accept"))
TEST = declare(Question("test", ("keep", "reroll"), declines="keep", tempting=False))
REWARD = declare(Question("reward", ("token", "other"), gm_only=True, tempting=False))

HEALING_TOKENS = 2

COST = Phrase("hero.cost", "{count} hero token", "{count} hero tokens")
PRICE = Phrase("hero.price", "{price} of {count} hero token", "{price} of {count} hero tokens")
BLOW_COMING = Phrase("hero.damage", "{who} is about to take {amount} damage.")
TAKE_IT = Phrase("hero.damage.accept", "take it")
HEAL_FIRST = Phrase("hero.damage.hero", "heal {amount} first")
SAVE_FAILED = Phrase("hero.save", "{who} failed to save against {label}.")
IT_LASTS = Phrase("hero.save.accept", "it lasts")
IT_ENDS = Phrase("hero.save.hero", "it ends")
TEST_JUDGED = Phrase("hero.test.judged", "{who}'s test is a {outcome}.")
TEST_ROLLED = Phrase("hero.test.rolled", "{who} has rolled the test.")
OLD_RESULT = Phrase("hero.test.keep", "the result stands")
NEW_RESULT = Phrase("hero.test.reroll", "the new result stands")
REWARD_EARNED = Phrase("hero.reward", "{who} has earned a reward.")
ADD_TOKEN = Phrase("hero.reward.token", "add a hero token")
OWN_REWARD = Phrase("hero.reward.other", "a reward of your own")
BADLY_HURT = Phrase("auto.badly_hurt", "{who} is badly hurt")
SPARE_TOKEN = Phrase("auto.spare_token", "{who} spends a spare hero token")


class HeroPool(Stock, frozen=True, tag="hero_pool"):
    outlasts_fight = True

    in_session: bool = False
    benefited: tuple[str, ...] = ()
    """H8: the heroes who have had their benefit this turn."""


def _denial(play: Play, who: str, price: int) -> Message | None:
    """Why this figure can't have a benefit now, or None if it can."""
    pool, figure = play.part(HeroPool), play.figure(who)
    if not figure.hero:
        return msg("Only heroes spend hero tokens, and {who} is none.", who=figure)
    if pool.tokens < price:
        return msgs(
            "That takes {count} hero token, and the pool has {left}.",
            "That takes {count} hero tokens, and the pool has {left}.",
            price,
            left=pool.tokens,
        )
    return msg("{who} has had a benefit this turn. Wait for the next.", who=figure) if who in pool.benefited else None


def _buy(play: Play, who: str, price: int, benefit: str) -> None:
    if denial := _denial(play, who, price):
        raise Refusal(denial)
    pool = play.part(HeroPool)
    benefited = (*pool.benefited, who) if play.fight.running else ()
    play.put_part(replace(pool, tokens=pool.tokens - price, benefited=benefited))
    play.cost = COST(count=price)
    play.tell(f"hero.{benefit}", who, cost=play.cost)


def _award(play: Play, count: int) -> None:
    pool = play.part(HeroPool)
    play.put_part(replace(pool, tokens=min(limits.NUMBER, pool.tokens + count)))
    play.tell("hero.award", count=count)


def _recovery(play: Play, who: str) -> int:
    """H7, W6: a third of the first track, or 0 for a hero who is not hurt."""
    gauge = play.combat.gauges(play, play.figure(who))[0]
    return gauge.full // 3 if gauge.left < gauge.full else 0


def _gain(play: Play, who: str) -> int:
    """What a recovery would in fact restore, which lost steps can bring to nothing (R14)."""
    before = play.figure(who)
    after = play.combat.healed(play, before, _recovery(play, who), play.combat.tracks[0])
    return play.combat.gauges(play, after)[0].left - play.combat.gauges(play, before)[0].left


def recovery_on_offer(play: Play, who: str) -> int:
    """H7: what the figure could regain just before a blow, if anything."""
    in_use = any(system.name == HeroTokens.name for system in play.systems)
    return _gain(play, who) if in_use and play.figure(who).active and not _denial(play, who, HEALING_TOKENS) else 0


def _recover(play: Play, who: str) -> None:
    _buy(play, who, HEALING_TOKENS, "heal")
    harm.heal(play, who, _recovery(play, who), play.combat.tracks[0])


def _open_session(play: Play) -> None:
    """H1, H9, H10."""
    tokens = play.part(HeroPool).tokens
    heroes = sum(figure.hero and figure.status != "dead" for figure in play.fight.figures.values())
    tokens = tokens if play.option(CARRY) else max(tokens, heroes)
    play.put_part(HeroPool(tokens, in_session=True))
    play.tell("hero.session", count=tokens)


def _price(play: Play, price: int) -> Message:
    return PRICE(price=price, count=play.part(HeroPool).tokens)


class HeroTokens(System):
    name = "hero_tokens"
    summary = "The heroes share a pool of tokens for surges, rerolls, saves and healing."
    lessons = (("Hero tokens", "The pool is at the top right, and h spends it: on surges of damage, or on healing."),)
    options = (CARRY,)
    grants = frozenset({"surges"})
    idle_values = {"hero_tokens": 0}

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
        if attack.extras:
            surges.check(play, attack)

    @heeding(Hit, Gaining, BlowComing, Outcome)
    def moment(self, play: Play, moment: Moment) -> None:
        match moment:
            case Hit():
                moment.extra += surges.spend(play, moment.attack)
            case BlowComing():
                self._offer_recovery(play, moment.blow)
            case Gaining(name="surges"):
                gains.change(play, moment)
            case Outcome(who, "failed save", label, overturned=False):
                moment.overturned = self._rescues_save(play, who, label)
            case Outcome(who, "test", outcome, overturned=False):
                moment.overturned = self._rerolls_test(play, who, outcome)
            case Outcome(who, "reward"):
                self._reward(play, who)

    def advice(self, play: Play, me: Figure, need: Need, idea: Advice | None) -> Iterable[Advice]:
        """An even number of tokens is kept for healing."""
        if need == "recover" and me.hero and (gauge := play.combat.gauges(play, me)[0]).left / gauge.full <= 0.34:
            yield Advice(HeroHeal(me.id), BADLY_HURT())
        elif need == "attack" and not me.values["surges"] and play.part(HeroPool).tokens % 2:
            yield Advice(BuySurges(me.id), SPARE_TOKEN())

    def _offer_recovery(self, play: Play, blow: Blow) -> None:
        """H7."""
        who, figure = blow.who, play.figure(blow.who)
        if not (figure.hero and play.combat.painful(blow) and (recovery := recovery_on_offer(play, who))):
            return

        def policy(standing: str) -> str:
            hurt = play.combat.hurt(play, figure, blow)
            if standing == "dire":
                return ASK if play.combat.status(play, hurt) != "ok" else "accept"
            gauges = play.combat.gauges(play, hurt)[: play.combat.visible_tracks]
            return ASK if any(2 * gauge.left <= gauge.full for gauge in gauges) else "accept"

        notes = {"accept": TAKE_IT(), "hero": joined(HEAL_FIRST(amount=recovery), _price(play, HEALING_TOKENS), by="·")}
        text = BLOW_COMING(who=figure, amount=blow.amount)
        if play.ask(who, DAMAGE, lambda: (text, notes), policy=policy) == "hero":
            _recover(play, who)

    def _offer(self, play: Play, who: str, question: Question, text: Message, notes: tuple[Message, Message]) -> bool:
        """Offer a benefit for one token; the question's second choice takes it."""
        keep, spend = question.choices
        if _denial(play, who, 1):
            return False
        wording = text, {keep: notes[0], spend: joined(notes[1], _price(play, 1), by="·")}
        if taken := play.ask(who, question, lambda: wording) == spend:
            _buy(play, who, 1, question.kind)
        return taken

    def _rescues_save(self, play: Play, who: str, label: str) -> bool:
        """H5."""
        text = SAVE_FAILED(who=play.named(who), label=CONDITION(label))
        return self._offer(play, who, SAVE, text, (IT_LASTS(), IT_ENDS()))

    def _rerolls_test(self, play: Play, who: str, outcome: str) -> bool:
        """H6."""
        hero = play.named(who)
        text = TEST_JUDGED(who=hero, outcome=OUTCOME(outcome)) if outcome else TEST_ROLLED(who=hero)
        return self._offer(play, who, TEST, text, (OLD_RESULT(), NEW_RESULT()))

    def _reward(self, play: Play, who: str) -> None:
        """H3."""
        wording = REWARD_EARNED(who=play.named(who)), {"token": ADD_TOKEN(), "other": OWN_REWARD()}
        if play.figure(who).hero and play.ask(GM, REWARD, lambda: wording) == "token":
            _award(play, 1)

    def fight_values(self, play: Play) -> dict[str, Any]:
        return {"hero_tokens": play.part(HeroPool).tokens}

    def panels(self, play: Play, who: str, known: bool) -> Iterable[Panel]:
        if known and (held := play.figure(who).values["surges"]):
            yield Note(msg("Surges"), "◆" * min(held, 8) + f" {held}")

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
        play.add(self.who, "surges", surges.SURGES_A_TOKEN)


class HeroHeal(FigureCommand, frozen=True, tag="hero heal"):
    """Spend two hero tokens to recover, on the hero's own turn and for no action (H7)."""

    syntax = "hero heal"
    needs = "hero_tokens"

    def run(self, play: Play) -> None:
        turns.fighting(play, self.who)
        play.order.claim(play, self.who)
        if not _recovery(play, self.who):
            raise Refusal("{who} has no wound to heal.", who=play.named(self.who))
        if not _gain(play, self.who):
            raise Refusal(
                "{who} is too badly hurt for a recovery to restore anything. Keep the tokens.", who=play.named(self.who)
            )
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
        play.tell("hero.session_end", count=tokens)
