import asyncio
import pickle
from gettext import GNUTranslations
from io import BytesIO

import msgspec
import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from engine import Refusal
from engine.base.language import speaking
from engine.base.messages import Mention, Message, joined, msg, msgs


def russian():
    made, file = Catalog(locale="ru"), BytesIO()
    made.add(("{count} card", "{count} cards"), ("{count} карта", "{count} карты", "{count} карт"))
    made.add("{others:,} and {last}", "{others:,} и {last}", context="list.and")
    write_mo(file, made)
    return GNUTranslations(BytesIO(file.getvalue()))


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (
            msg("{n:+} {m:+} {p:%} {q:%} {x:.1} {y}", n=2, m=-1, p=0.5, q=0.001, x=1.26, y=0.75),
            "+2 −1 50% <1% 1.3 0.75",
        ),
        (msg("{a}; {a:or}; {a:,}; {b}; {c}", a=["x", "z"], b=["x"], c=[]), "x and z; x or z; x, z; x; nobody"),
        (msg("{who} hits {target}.", who=Mention("Orc", "Grub"), target=Mention("Jack")), "Grub hits Jack."),
        (msg("{text} {other} {text.__class__}", text="{other} [x]"), "{other} [x] {other} {text.__class__}"),
        (joined(msg("One."), "", None, msg("Two.")), "One. Two."),
    ],
)
def test_facts_fill_a_template_and_a_user_s_text_stays_text(message, words) -> None:
    assert str(message) == words
    assert msgspec.json.decode(msgspec.json.encode(message), type=Message) == message


def test_one_message_reads_in_each_language_with_its_own_plural_forms() -> None:
    cards = msg("{cards}", cards=[msgs("{count} card", "{count} cards", count) for count in (1, 3, 11, 21)])
    assert str(cards) == "1 card, 3 cards, 11 cards and 21 cards"
    with speaking(russian()):
        assert str(cards) == "1 карта, 3 карты, 11 карт и 21 карта"


def test_seats_in_one_process_keep_their_own_languages() -> None:
    async def seat(language):
        with speaking(language):
            await asyncio.sleep(0)
            return str(msgs("{count} card", "{count} cards", 5))

    async def table():
        return await asyncio.gather(seat(russian()), seat(None))

    assert asyncio.run(table()) == ["5 карт", "5 cards"]


def test_a_refusal_is_still_an_ordinary_exception() -> None:
    refusal = pickle.loads(pickle.dumps(Refusal("There is no {what}.", what="door")))
    assert (str(refusal), refusal.args) == ("There is no door.", ("There is no door.",))
    assert str(Refusal("A house rule's {own} words.")) == "A house rule's {own} words."
