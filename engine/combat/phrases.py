"""The reasons and notes that several combat systems give."""

from engine.base.messages import Phrase

PRONE_TARGET = Phrase("combat.prone_target", "prone target")
IN_CONTACT = Phrase("combat.in_contact", "in contact with {enemies}")
WITH_WEAPON = Phrase("combat.basis.with_weapon", "{stats} + {weapon} {skill}")
POOL = Phrase("combat.pool", "{count} die", "{count} dice")
