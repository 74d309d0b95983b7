"""The `use` command as a seat meets it: its words, its preview, its list, its secrets and its chances."""

from collections import Counter

import pytest

from engine import Refusal
from engine.commands import Use, write
from engine.model.actions import Cause, Usage
from engine.model.contests import Result
from engine.model.seats import Seat
from engine.referee.view import staged
from engine.rules.abilities import contests
from engine.table.table import Table
from tests.support import ROOT, log_of, refusal, table_of
from tests.support.player import RandomPlayer, rule_sets

ENCOUNTER = (ROOT / "tests/examples/using.play").read_text(encoding="utf-8").split("\n---\n")[0] + "\n"


def fight(*lines: str, rules: str = "", seed: int = 1) -> Table:
    return table_of(ENCOUNTER + rules, *lines, seed=seed)


@pytest.mark.parametrize(
    "names", ['Thug 2, "Ogre, the"', '"Thug 2","Ogre, the"', 'Thug 2 , "Ogre, the"', 'Thug 2 on "Ogre, the"']
)
def test_targets_are_parted_by_commas_and_written_back(names):
    table = table_of(ENCOUNTER.replace('"Thug"', '"Thug 2"').replace('"Ogre"', '"Ogre, the"'))
    command = table.view().parse(f"Mira: use Zap on {names} power 3 haste")
    assert command == Use("Mira", "Zap", ("Thug 2", "Ogre, the"), dial="power", setting=3, haste=True)
    assert table.view().parse(write(command, table.fight)) == command


def test_a_comma_needs_another_figure():
    assert "needs a figure" in refusal(fight(), "Mira: use Hex on Thug,")
    assert "once" in refusal(fight(), "Mira: use Hex on Thug, Thug")


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("use B", ["brand", "Bolt", "Box"]),
        ("use Zap on Thug p", ["power", "potency"]),
        ("use Hex on Thug, O", ["Ogre"]),
    ],
)
def test_completion(line, offers):
    assert fight().view().complete(f"Mira: {line}")[1] == offers


def test_the_preview_gives_the_cost_the_targets_and_the_first_roll():
    view = fight("start", rules='combat = "hits"').view()
    preview = view.preview(Use("Mira", "Hex", ("Thug", "Ogre")))
    assert (str(preview.cost), preview.targets, preview.roll.pool) == ("the action", ("Thug", "Ogre"), 4)
    assert "Against the target's willpower" in map(str, preview.remarks)
    assert view.preview(Use("Mira", "Bolt", ("Ogre",))).attack.target == "Ogre"
    assert "Leaves mana at 4" in map(str, view.preview(Use("Mira", "Zap", ("Ogre",))).remarks)


def test_the_list_says_what_each_takes_and_why_not():
    table = fight("start")
    entries = {each.name: each for each in table.view().repertoire("Mira")}
    assert [each.number for each in entries.values()] == list(range(1, 13))
    aims = {name: entries[name].aiming for name in ("brand", "flail", "Wave", "Box", "Wink")}
    assert aims == {"brand": "figures", "flail": "none", "Wave": "direction", "Box": "cell", "Wink": "none"}
    zap = entries["Zap"]
    assert (zap.dial, zap.spends, str(zap.left[0]), zap.why_not) == (
        ("power", 1, 9, 2),
        {"mana": 2},
        "mana left: 6",
        "",
    )
    table.send("Mira: use Zap on Ogre power 6")
    whys = {each.name: str(each.why_not) for each in table.view().repertoire("Mira")}
    assert "mana" in whys["Zap"] and "action" in whys["Bolt"] and not whys["Wink"]
    assert table.view(Seat("Mira")).repertoire("Thug") == ()


def test_an_aim_shows_its_cells_and_figures_even_out_of_range():
    view = fight().view()
    assert view.swept(Use("Mira", "Box", at=(5, 1))) == (("Ogre",), ((5, 1), (6, 1), (5, 2), (6, 2)), (5, 1))
    assert view.swept(Use("Mira", "Box", at=(6, 2))).cells == ((6, 2), (7, 2), (7, 3))
    assert len(view.swept(Use("Mira", "Wave", at=(3, 1))).cells) == 15


def test_players_see_a_foes_ability_but_not_its_dial_its_price_or_its_recharge():
    foe = 'resources = { rage = 9 }\nabilities = [{ name = "Howl", range = 9, recharge = 1, hit = "damage 1", '
    foe += 'dial = { name = "pitch", to = 7 }, spend = { rage = "pitch" } }]\n[rules]'
    table = table_of(ENCOUNTER.replace("[rules]", foe))
    seen = log_of(table, "Ogre: use Howl on Mira pitch 7", "Mira")
    assert seen[0] == "Ogre uses Howl on Mira."
    seen += [line for command in ("start", "next", "next") for line in log_of(table, command, "Mira")]
    assert not [line for line in seen[1:] if "Howl" in line or "rage" in line]
    table.send("Ogre: use Howl on Mira")


def _chances(table: Table, name: str) -> dict[Result, float]:
    play = staged(table.view()).fork()
    ability = next(each for each in play.figure("Mira").abilities if each.name == name)
    usage, cause = Usage(ability, Cause("Mira")), Cause("Mira", "Thug")
    if ability.attacks:
        return play.combat.attack_chances(play, contests.armed(play, contests.attack_of(usage, "Thug")))
    if ability.save:
        return play.combat.contest_chances(play, ability, *contests.save_plan(play, ability, cause))
    plans = contests.roll_plan(play, usage), contests.versus_plan(play, ability, cause)
    return play.combat.contest_chances(play, ability, *plans)


@pytest.mark.parametrize("combat", ["hits", "grit", "power", "target"])
@pytest.mark.parametrize("contest", ["roll = 4", 'roll = 4, versus = "willpower"', "save = { roll = 1, needs = N }"])
def test_the_chances_of_a_contest_agree_with_counted_uses(combat, contest):
    contest = contest.replace("N", "1" if combat in ("hits", "grit") else "12")
    tiers = 'tiers = ["self gain tally 1", "self gain tally 2", "self gain tally 3"]'
    text = ENCOUNTER.replace("abilities = [", f'abilities = [{{ name = "Try", {contest}, {tiers} }},')
    table, counted, tries = table_of(f'{text}combat = "{combat}"'), Counter(), 300
    for _ in range(tries):
        table.send("Mira: use Try on Thug")
        counted[table.fight.figures["Mira"].resource("tally")] += 1
        table.send("undo")
    chances = _chances(table, "Try")
    assert sum(chances.values()) == pytest.approx(1)
    for tier in range(4):
        exact = sum(chance for result, chance in chances.items() if result.tier == tier)
        assert counted[tier] / tries == pytest.approx(exact, abs=0.09)


@pytest.mark.parametrize("rules", [lines for name, lines in rule_sets().items() if name.count("tokens") == 2])
def test_random_uses_always_leave_a_legal_command(rules):
    table = fight(rules=rules)
    player, used = RandomPlayer(table, 3), 0
    for _ in range(40):
        view, random = table.view(), player.random
        who = random.choice([*view.fight.figures, *view.acting * 3])
        for entry in random.sample(entries := view.repertoire(who), min(3, len(entries))):
            command = Use(who, entry.name, (random.choice([*view.fight.figures]),) * (entry.aiming != "none"))
            if view.allows(command):
                table.submit(command)
                used += 1
                break
        player.step()
    assert used


def test_a_player_is_not_told_that_a_foe_has_no_abilities() -> None:
    ann = '[[figure]]\nname = "Ann"\nside = "heroes"\nat = "A1"\n'
    hag = '[[figure]]\nname = "Hag"\nside = "foes"\nat = "B1"\nabilities = [{ name = "Hex", hit = "damage 1" }]\n'
    table = table_of(f'[map]\ngrid = ".."\n{ann}{hag}')
    for name in ("Hex", "Nothing"):
        with pytest.raises(Refusal, match="You don't know what Hag can do"):
            table.view(Seat("Ann")).parse(f"Hag: use {name}")
