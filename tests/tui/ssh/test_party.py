"""A party over several evenings, with the installed program and the real OpenSSH client."""

import signal

from tests.support.ssh import Server, lines_in, needs_client, ssh_argv
from tests.support.terminal import PROGRAM
from tests.tui.ssh.test_programs import output, replies

GUNNER = """[[hero]]
name = "Jack"
resources = { focus = 5 }
weapons = [{ name = "rifle", kind = "ranged", range = 20, ammo = 9 }]
"""


def invites(lines):
    return {seat: line.split()[-1] for seat, line in dict(lines).items()}


def give(line, folder, *commands):
    answers = replies(line, folder, *commands)
    assert [each["error"] for each in answers] == [None] * len(commands)
    return answers


@needs_client
def test_a_party_survives_three_fights_over_two_restarts_with_the_same_invites(tmp_path):
    party = tmp_path / "rats.toml"
    assert "Jack and Mira" in output(PROGRAM, "party", "new", party, "docks").stdout
    party.write_text("# Tuesdays\n" + party.read_text())
    first = invites(lines_in(output(PROGRAM, "invites", party).stdout))

    with Server(tmp_path, "docks", "--party", party) as server:
        gm, jack = server.lines["GM"], server.lines["Jack"]
        assert invites(server.lines) == first
        bring = [*ssh_argv(jack, tmp_path, "-T"), "bring"]
        assert output(*bring, given=GUNNER).returncode == 2
        give(gm, tmp_path, "party sheets on")
        assert "waits for the GM" in output(*bring, given=GUNNER).stdout
        give(gm, tmp_path, "party accept", "damage Jack 2", "set Jack focus 1", "set Jack ammo.rifle 4")
        give(gm, tmp_path, "start", "end", "award 3")
        server.process.send_signal(signal.SIGKILL)
        server.exit_status()

    with Server(tmp_path, "foundry", "--party", party) as server:
        assert invites(server.lines) == first
        give(server.lines["Jack"], tmp_path, "sheet stats.agility 6")
        give(server.lines["GM"], tmp_path, "start", "damage Jack 1", "damage Mira 4", "undo")
        server.process.send_signal(signal.SIGKILL)
        server.exit_status()

    with Server(tmp_path, "docks", "--party", party) as server:
        assert invites(server.lines) == first and "a new fight" in server.text
        give(server.lines["GM"], tmp_path, "start")
        seen = give(server.lines["Jack"], tmp_path, "look Jack")[0]
        figures, sheet = seen["state"]["figures"], " ".join(seen["log"])
        assert (figures["Jack"]["physical"], figures["Mira"]["physical"], seen["state"]["hero_tokens"]) == (3, 0, 5)
        assert all(words in sheet for words in ("agility 6", "focus: 1 of 5", "4 of 9")), sheet
    assert party.read_text().startswith("# Tuesdays\n")

    with Server(tmp_path, "docks", "--party", party) as server:
        assert "continued at step 1" in server.text
    assert output(PROGRAM, "simulate", "granary", "--party", party, "-n", "1").stdout.count("Jack") == 1
