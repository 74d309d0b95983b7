"""Revising a party's file, step after step."""

from engine.content.party.revising import MOST_USES, Draft


def test_a_draft_does_not_grow_as_a_key_comes_and_goes() -> None:
    text = 'party = "Rats"  # ours\n'
    draft, longest = Draft(text, whole := {"party": "Rats"}), 0
    for _ in range(3 * MOST_USES):
        draft = draft.revised(whole | {"hero_pool": 2}).revised(whole)
        longest = max(longest, len(draft._document.body) if draft._document else 0)
    assert draft.text == text and 0 < longest < MOST_USES
