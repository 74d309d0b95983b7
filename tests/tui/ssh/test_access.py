"""Invites mean what they say, to the real OpenSSH client at a running server."""

import asyncio
import shutil
import signal
import subprocess

import asyncssh
import pytest

from engine.base import library
from engine.saves.save import SUFFIX
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, table_of
from tests.support.ssh import Neighbour, Server, hosted, lines_in, needs_client, output, ssh_argv
from tests.support.terminal import PATIENCE, PROGRAM
from tui.ssh import limits
from tui.ssh.address import LOOPBACK

EDITED = SKIRMISH.replace("Skirmish", "Brawl")


def invites(*arguments):
    done = output(PROGRAM, "invites", *arguments)
    assert done.returncode == 0, done.stderr
    return dict(lines_in(done.stdout))


def gets_in(line, folder, *flags):
    done = output(*ssh_argv(line, folder, "-T", *flags))
    assert "Permission denied" in done.stderr if done.returncode else not done.stderr, done.stderr
    return "Skirmish" in done.stdout


def key_pair(path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(path)
    key.write_public_key(f"{path}.pub")
    path.chmod(0o600)
    return str(path)


@needs_client
@pytest.mark.parametrize("text", [EDITED, "half = [", None], ids=["edited", "broken", "deleted"])
def test_revoking_reaches_the_running_server_whatever_became_of_the_file(tmp_path, text):
    file = encounter_file(tmp_path)
    with Server(tmp_path, file) as server:
        file.write_text(text) if text else file.unlink()
        assert invites(tmp_path) == server.lines
        lines = invites(file, "--revoke", "Jack")
        assert lines["Mira"] == server.lines["Mira"]
        assert gets_in(lines["Jack"], tmp_path) and not gets_in(server.lines["Jack"], tmp_path)


@needs_client
def test_a_second_key_replaces_the_first_and_outlasts_a_revoke(tmp_path):
    file, first, second = encounter_file(tmp_path), key_pair(tmp_path / "first"), key_pair(tmp_path / "second")
    with Server(tmp_path, file) as server:
        file.write_text(EDITED)
        line = invites(file, "--bind", "Jack", f"{first}.pub")["Jack"]
        assert line == server.lines["Jack"] and gets_in(line, tmp_path, "-i", first)
        invites(file, "--bind", "Jack", f"{second}.pub")
        assert gets_in(line, tmp_path, "-i", second) and not gets_in(line, tmp_path, "-i", first)
        line = invites(file, "--revoke", "Jack")["Jack"]
        assert gets_in(line, tmp_path, "-i", second) and not gets_in(line, tmp_path)


@needs_client
def test_a_copied_save_and_a_departed_hero_can_be_revoked(tmp_path):
    (served := tmp_path / "served").mkdir()
    Table.open(encounter_file(tmp_path), save_to=served / f"a{SUFFIX}").close()
    copy = shutil.copy(served / f"a{SUFFIX}", served / f"b{SUFFIX}")
    with Server(tmp_path, served) as server:
        original = lines_in(server.text)[1][1]
        output(*ssh_argv(server.lines["GM"], tmp_path, "-T"), given="remove Jack\n")
        assert "Jack" not in invites(copy, "--revoke", "Jack")
        assert gets_in(original, tmp_path) and not gets_in(server.lines["Jack"], tmp_path)
        encounter_file(served)
        assert "is not being served" in output(PROGRAM, "invites", served).stderr
    assert invites(copy)["GM"] == server.lines["GM"]


def test_serve_says_when_the_fight_is_new_and_why(tmp_path):
    file = encounter_file(tmp_path)
    with Server(tmp_path, file) as first:
        assert "Skirmish, a new fight" in first.text
    file.write_text(EDITED)
    with Server(tmp_path, file) as second:
        assert "Brawl, a new fight" in second.text and "has been edited" in second.text
        assert invites(file) == second.lines != first.lines


@needs_client
def test_a_fight_that_had_to_be_saved_elsewhere_is_the_one_that_continues(tmp_path):
    file = encounter_file(tmp_path)
    with Server(tmp_path, file) as first:
        (saved,) = library.recent_saves()
        saved.with_name("synced").write_text("something else")
        saved.with_name("synced").replace(saved)
        output(*ssh_argv(first.lines["GM"], tmp_path, "-T"), given="damage Jack 1\n")
        assert invites(file) == first.lines
    with Server(tmp_path, file, "--port", str(first.port)) as second:
        assert "continued at step 1" in second.text and second.lines == first.lines


@needs_client
@pytest.mark.parametrize("nohup", [True, False])
def test_a_hang_up_closes_the_table_unless_under_nohup(tmp_path, nohup):
    file = encounter_file(tmp_path)
    before = ["nohup"] if nohup else ["env", "--default-signal=HUP"]
    argv = [*before, PROGRAM, "serve", file, "--port", "0"]
    with subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("prints the invites" in line for line in server.stdout)
            server.send_signal(signal.SIGHUP)
            if nohup:
                assert gets_in(invites(file)["Jack"], tmp_path)
                server.terminate()
            assert server.wait(PATIENCE) == 0
        finally:
            server.kill()


@needs_client
def test_a_kept_connection_begins_new_sessions_until_its_invite_is_revoked(tmp_path):
    file, control = encounter_file(tmp_path), "-oControlPath=kept"
    with Server(tmp_path, file) as server:
        line = server.lines["Jack"]
        master = ssh_argv(line, tmp_path, "-MN", control, "-oPermitLocalCommand=yes", "-oLocalCommand=echo connected")
        with Neighbour(server.company, master) as kept:
            kept.wait_for("connected")
            assert all(gets_in(line, tmp_path, control) for _ in range(3))
            invites(file, "--revoke", "Jack")
            assert not gets_in(line, tmp_path, control)


async def test_the_server_leads_with_the_key_exchange_that_dropbear_guesses():
    async with hosted(table_of()) as hosting:
        reader, writer = await asyncio.open_connection(LOOPBACK, hosting.host.listening.port)
        writer.write(b"SSH-2.0-listener\r\n")
        await reader.readline()
        packet = await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
        writer.close()
        offered = packet[22 : 22 + int.from_bytes(packet[18:22])].split(b",")
        assert offered[0] == b"curve25519-sha256" and b"ecdh-sha2-nistp256" in offered
        await hosting.bot("Jack")
        assert hosting.host.logins[-1].connection._options.login_timeout == limits.LOGIN_SECONDS == 120


async def test_line_mode_takes_any_line_end():
    async with hosted(table_of()) as hosting:
        jack = await hosting.bot("Jack")
        jack.send("say a\rsay b\r\nsay c\nsay d\r")
        await jack.sees("Jack: d")
        assert [reply["log"] for reply in jack.replies()[1:]] == [[f"Jack: {word}"] for word in "abcd"]


async def test_a_remote_screen_reads_keys_as_meant_and_draws_for_its_terminal():
    async with hosted(table_of()) as hosting:
        jack, mira = await hosting.screen("Jack", term_type="vt100"), await hosting.bot("Mira")
        jack.send("'cancelled", "escape", "enter", "escape", "ctrl+z", "'\x1b[200~one\rtwo\tthree\x1b[201~", "enter")
        await mira.sees("Jack: one two three")
        await jack.sees('Ja  "one two three"')
        assert "cancelled" not in mira.text and jack.raw.isascii()
        assert b"38;5;" in (await hosting.screen("GM", term_type="vte-256color")).raw
