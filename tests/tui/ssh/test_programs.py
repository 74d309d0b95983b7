"""The installed program, and the real OpenSSH client on ptys."""

import json
import signal
import subprocess
from contextlib import ExitStack

import asyncssh

from engine.saves.save import SUFFIX
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file
from tests.support.ssh import Neighbour, Server, lines_in, needs_client, output, rang, ssh_argv
from tests.support.terminal import PROGRAM
from tui.ssh.screen import ENTER, LEAVE


def replies(line, folder, *commands):
    done = output(*ssh_argv(line, folder, "-T"), "json", given="".join(f"{each}\n" for each in commands))
    assert done.returncode == 0, done.stderr
    return [json.loads(each) for each in done.stdout.splitlines()]


@needs_client
def test_a_gm_and_two_players_fight(tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(Server(tmp_path, "docks", "--seed", "1"))
        assert list(server.lines) == ["GM", "Jack", "Mira", "watch"] and "only on this machine" in server.text
        gm, jack, mira = (stack.enter_context(server.join(seat, (100, 32))) for seat in ("GM", "Jack", "Mira"))
        for each in (gm, jack, mira):
            each.wait_for("quit")
        cards = ("Mira AS", "Thug KS", "Jack QS", "Lookout 3S", "Vosk 2S")
        gm.send(*(f":deal {each}\r" for each in cards), ":start\r")
        mira.wait_for("Mira's turn")
        mira.send(":sleeve AS\r")
        gm.wait_for("Thug's turn")
        gm.send(":Mira: dice 5 5 5 5 5 5 5\r", ":Thug: dice 2 2 2 2 2 2\r", ":Thug: attack Jack\r")

        mira.wait_for("Does Mira intercept?")
        jack.wait_for("Jack must answer")  # he is asked for his defence at the same time
        mira.send("1")
        mira.wait_for("Mira's turn")
        mira.send(":defend\r")
        jack.wait_for("always…")
        assert rang(jack.raw) and rang(mira.raw) and "dodge" in jack.text

        jack.process.send_signal(signal.SIGSTOP)  # its connection is now half open
        jack = stack.enter_context(server.join("Jack", (100, 32)))
        jack.wait_for("always…")
        gm.send(":Jack: dice 5 5 5 5 5 5\r", ":say ready\r")
        jack.wait_for("GM  “ready”")
        jack.send("1")
        gm.wait_for("Jack: 1 physical")
        jack.send(":hero surges\r")
        mira.wait_for("Hero ●  Benefit had")
        state = replies(server.lines["watch"], tmp_path, "look")[0]["state"]
        assert (state["hero_tokens"], state["figures"]["Jack"]["surges"], state["prompt"]) == (1, 2, None)

        server.send("ctrl+c")
        for each in (gm, jack, mira):
            assert each.exit_status() == 0
            assert each.raw.count(ENTER.encode()) == 1 and LEAVE.encode() + b"The table is closed" in each.raw
        assert server.exit_status() == 0 and "Traceback" not in server.text


@needs_client
def test_a_killed_server_resumes_at_the_last_command_with_the_same_lines(tmp_path):
    file = encounter_file(tmp_path)
    with Server(tmp_path, file) as first:
        orders = ("hand Troll Jack", "deal Old KS", "deal Jack 2H", "deal Mira 3H", "deal Troll 4H", "start")
        state = replies(first.lines["GM"], tmp_path, *orders, "Old: attack Jack")[-1]["state"]
        assert state["prompt"]["who"] == "Jack"
    with Server(tmp_path, file, "--port", str(first.port)) as second:
        assert second.lines == first.lines == dict(lines_in(output(PROGRAM, "invites", file).stdout))
        assert replies(second.lines["GM"], tmp_path, "look")[0]["state"] == state
        assert replies(second.lines["Jack"], tmp_path, "Troll: always defence none")[0]["ok"]
        assert output(*ssh_argv(second.lines["GM"], tmp_path), "true").returncode == 255

        key = asyncssh.generate_private_key("ssh-ed25519")
        key.write_private_key(tmp_path / "id")
        key.write_public_key(tmp_path / "id.pub")
        (tmp_path / "id").chmod(0o600)
        changed = output(PROGRAM, "invites", file, "--revoke", "Mira", "--bind", "Jack", tmp_path / "id.pub")
        assert dict(lines_in(changed.stdout))["Mira"] != first.lines["Mira"]
        for seat in ("Mira", "Jack"):
            assert "Permission denied" in output(*ssh_argv(first.lines[seat], tmp_path, "-T")).stderr
        assert "Skirmish" in output(*ssh_argv(first.lines["Jack"], tmp_path, "-T", "-i", str(tmp_path / "id"))).stdout


@needs_client
def test_a_folder_is_several_tables_and_a_pipe_gets_no_invite(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    encounter_file(served)
    saved = Table.open(encounter_file(tmp_path, SKIRMISH.replace("Skirmish", "Saved")), save_to=tmp_path / "kept")
    saved.close()
    saved.path.rename(served / f"old{SUFFIX}")
    (served / "broken.toml").write_text("[")
    (served / "gone.toml").symlink_to(tmp_path / "absent")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([PROGRAM, "serve", served, "--port", "0"], **pipes) as server:
        try:
            printed = ""
            while "prints the invites" not in printed:
                printed += (line := server.stdout.readline())
                assert line, printed
            first, second = (line for seat, line in lines_in(output(PROGRAM, "invites", served).stdout) if seat == "GM")
            assert first.split()[2] == second.split()[2]
            assert replies(first, tmp_path, "start")[0]["ok"]
            assert replies(second, tmp_path, "look")[0]["log"][0].startswith("Saved, 9×5 cells.")
        finally:
            server.terminate()
        printed += server.stdout.read()
    assert server.returncode == 0 and "Left out" in printed and "@" not in printed.replace(str(tmp_path), "")


@needs_client
def test_play_shares_beside_a_local_screen(tmp_path):
    with Neighbour([], [PROGRAM, "play", "docks", "--share", "--port", "0"], (120, 32)) as gm:
        gm.wait_for("The table is shared")
        line = dict(lines_in(output(PROGRAM, "invites", "docks").stdout))["Jack"]
        with Neighbour(gm.company, ssh_argv(line, tmp_path)) as jack:
            jack.wait_for("quit")
            jack.send("'hello", "enter")
            gm.wait_for("Ja  “hello”")
            gm.send("S")
            gm.wait_for("Jack (● 1 screen)")
            assert line.split()[-1].encode() not in gm.raw
            gm.send("ctrl+c")
            assert gm.exit_status() == jack.exit_status() == 0
            assert LEAVE.encode() + b"The table is closed" in jack.raw and b"--share" in gm.raw
