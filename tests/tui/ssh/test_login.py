"""Who gets in, and what they can't have."""

import asyncio
import logging
import re
import socket
import stat

import asyncssh
import pytest

from engine import Refusal
from engine.table.table import Table
from tests.support import SKIRMISH, encounter_file, table_of
from tests.support.screen import Bench
from tests.support.ssh import hosted, until
from tui.control.state_folder import state_path
from tui.ssh import limits
from tui.ssh.address import EVERYWHERE, LOOPBACK, Address
from tui.ssh.host import Host
from tui.ssh.keyring import Keyring
from tui.ssh.screen import LEAVE, show_board
from tui.ssh.sharing import Sharing


@pytest.fixture
def no_delay(monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_DELAY_SECONDS", 0)


async def test_a_wrong_invite_gets_nothing_and_waits_longer_each_time(monkeypatch):
    async with hosted(table_of()) as hosting:
        waits, penalty = [], hosting.host.penalty
        monkeypatch.setattr(hosting.host, "penalty", lambda peer: waits.append(penalty(peer)) or 0)
        invite = hosting.invite("Jack")
        for name in ("GM", "Jack", "root", invite[:-1], invite + "a", invite.upper(), "é" * 200):
            with pytest.raises(asyncssh.PermissionDenied):
                await hosting.knock(name)
        assert waits == [0.25, 0.5, 1, 2, 4, 8, 8] and not hosting.table.seated
        assert penalty("another address") == 0.25
        await hosting.bot("Jack")


async def test_a_wrong_invite_kept_waiting_holds_up_nobody_and_has_one_try(monkeypatch):
    async with hosted(table_of()) as hosting:
        asked = []
        monkeypatch.setattr(hosting.host, "penalty", lambda peer: asked.append(peer) or 600)
        wrong = asyncio.create_task(hosting.knock("wrong"))
        await until(lambda: asked)
        await hosting.bot("Jack")
        assert not wrong.done()
        assert await hosting.host.logins[0].begin_auth(hosting.invite("GM"))
        with pytest.raises(asyncssh.ConnectionLost):
            await wrong


async def test_a_bound_seat_needs_its_key_and_takes_it_again_and_again(no_delay):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    async with hosted(table_of()) as hosting:
        ring, invite = Keyring(hosting.table.id), hosting.invite("Jack")
        ring.bind("Jack", key.export_public_key().decode())
        await hosting.screen("GM")  # an app must be running: it is Textual that changes the loop's tasks
        for name, keys in ((invite, None), (invite, [other]), ("wrong", [key])):
            with pytest.raises(asyncssh.PermissionDenied):
                await hosting.knock(name, client_keys=keys)
        for _ in range(2):
            connection = await hosting.knock(invite, client_keys=[other, key], login_timeout=60)
            assert "Skirmish" in (await connection.run(input="quit\n")).stdout
        with pytest.raises(Refusal, match="not a public key"):
            ring.bind("Jack", key.export_private_key().decode())
        ring.bind("Jack", None)
        await hosting.bot("Jack")


async def test_the_gm_copies_shows_hands_removes_and_revokes(no_delay):
    async with hosted(table_of()) as hosting:
        gm, jack, old = await hosting.screen("GM", (120, 40)), await hosting.screen("Jack"), hosting.invite("Jack")
        gm.send("S")
        for text in (hosting.host.key.get_fingerprint(), "Jack (● 1 screen)", "Mira (not here)", "only on this"):
            await gm.sees(text)
        assert old.encode() not in gm.raw and "Share on the network" not in gm.text
        gm.send("Show the", "enter")
        await gm.sees(f"{old}@{LOOPBACK}")
        gm.send("Jack (", "enter", "Copy", "enter")
        await until(lambda: b"\x1b]52;c;" in gm.raw)
        gm.send("Jack (", "enter", "Hand", "enter", "Troll", "enter")
        await jack.sees("Troll is handed")
        gm.send("Jack (", "enter", "Remove", "enter")
        await jack.ends()
        assert LEAVE.encode() + b"The GM has removed you" in jack.raw
        jack = await hosting.bot("Jack")
        gm.send("Jack (", "enter", "Revoke", "enter")
        await jack.ends()
        with pytest.raises(asyncssh.PermissionDenied):
            await hosting.knock(old)
        assert hosting.invite("Jack") != old
        await hosting.bot("Jack")


@pytest.mark.parametrize("seat", ["GM", "Jack"])
async def test_there_is_no_command_no_file_transfer_and_no_forwarding(seat, tmp_path):
    async with hosted(table_of()) as hosting:
        invite, mark = hosting.invite(seat), tmp_path / "mark"
        for command in (f"touch {mark}", f"scp -t {tmp_path}", f"json; touch {mark}", f"json{' ' * 200}touch {mark}"):
            with pytest.raises(asyncssh.ChannelOpenError):
                await (await hosting.knock(invite)).run(command, input="quit\n")
        with pytest.raises(asyncssh.ChannelOpenError):
            await (await hosting.knock(invite)).start_sftp_client()
        guest = await hosting.bot(seat)
        assert "no command" in (await guest.ask(f"touch {mark}"))["error"] and not mark.exists()
        with pytest.raises(asyncssh.ChannelOpenError):
            await guest.connection.create_process()
        with socket.create_server((LOOPBACK, 0)) as own:
            port = own.getsockname()[1]
            with pytest.raises(asyncssh.ChannelOpenError):
                await guest.connection.open_connection(LOOPBACK, port)
        with pytest.raises(asyncssh.ChannelListenError):
            await guest.connection.forward_remote_port(LOOPBACK, port, LOOPBACK, port)


async def test_logins_in_progress_are_limited_in_number_and_time(monkeypatch):
    monkeypatch.setattr(limits, "LOGINS", 2)
    async with hosted(table_of()) as hosting:
        jack, idlers = await hosting.bot("Jack"), []
        for _ in range(3):
            idlers.append(await asyncio.open_connection(*hosting.host.listening))
            await idlers[-1][0].readline()
        await until(lambda: len(hosting.host.logins) == 3)
        await hosting.bot("Mira")
        assert (await jack.ask("look"))["ok"] and len(hosting.host.logins) == 3
        for _, writer in idlers:
            writer.close()
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.05)
    async with hosted(table_of()) as hosting:
        reader, writer = await asyncio.open_connection(*hosting.host.listening)
        await asyncio.wait_for(reader.read(), 60)
        writer.close()


async def test_connections_are_limited(monkeypatch):
    for name, most in (("SCREENS_A_SEAT", 1), ("SPECTATORS", 1), ("CONNECTIONS", 3)):
        monkeypatch.setattr(limits, name, most)
    async with hosted(table_of()) as hosting:
        first, watcher = await hosting.bot("Jack"), await hosting.bot("watch")
        with pytest.raises(asyncssh.Error):
            await hosting.bot("watch")
        await hosting.bot("Mira")
        with pytest.raises(asyncssh.Error):
            await hosting.bot("GM")
        await hosting.bot("Jack")
        await first.ends()
        assert "opened somewhere else" in first.text and (await watcher.ask("look"))["ok"]


async def test_invites_are_private_and_in_no_save_and_no_log(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    table = Table.open(encounter_file(tmp_path), keep=True)
    async with hosted(table) as hosting:
        await (await hosting.bot("Jack")).ask("say hello")
        invites = [hosting.invite(seat) for seat in hosting.host.lines(table)]
        assert list(hosting.host.lines(table)) == ["GM", "Jack", "Mira", "watch"] and len(set(invites)) == 4
    table.close()
    for invite in invites:
        assert re.fullmatch("[a-z2-7]{20,}", invite) and invite not in table.path.read_text() + caplog.text
    for path in (state_path(), *state_path().rglob("*")):
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)
    assert Host([table], show_board).key == hosting.host.key and hosting.host.key.algorithm == b"ssh-ed25519"


async def test_a_remote_gm_stays_in_the_served_folder_and_a_player_has_no_files(tmp_path):
    served = tmp_path / "served"
    served.mkdir()
    outside = encounter_file(tmp_path, SKIRMISH.replace("Skirmish", "Private"))
    (served / "next.toml").write_text(SKIRMISH.replace("Skirmish", "Sequel"))
    (served / "link.toml").symlink_to(outside)
    (served / "up").symlink_to(tmp_path)
    async with hosted(Table.open(encounter_file(served))) as hosting:
        gm, jack = await hosting.bot("GM"), await hosting.bot("Jack")
        for name in (outside, "../fight.toml", "../absent.toml", "link.toml", "link", "up/fight.toml", "x/../../fight"):
            assert "served folder" in (await gm.ask(f'load "{name}"'))["error"]
        for line in ("import link.toml", "import ../fight.toml", "save ../new", "save up/new", "save link replace"):
            assert "served folder" in (await gm.ask(line))["error"]
        assert (await gm.ask("save copy"))["ok"] and (served / "copy.toml").exists()
        for line in ("load next.toml", "import next.toml", "save mine", "keep Jack"):
            assert (await jack.ask(line))["error"] == "Only the GM can do that."
        assert hosting.table.view(hosting.visit("Jack").seat).complete("load ") == ("load ", [])
        assert (await gm.ask("load next"))["ok"] and hosting.table.fight.title == "Sequel"


async def test_a_port_in_use_is_refused_and_moving_keeps_those_connected():
    async with hosted(table_of()) as hosting:
        host, jack = hosting.host, await hosting.bot("Jack")
        with socket.create_server((LOOPBACK, 0)) as own, pytest.raises(Refusal, match="Can't listen"):
            await host.listen(Address(LOOPBACK, own.getsockname()[1]))
        await host.listen(Address(LOOPBACK, 0), Address("games.example.org", 22))
        assert host.lines(hosting.table)["Jack"] == f"ssh -p 22 {hosting.invite('Jack')}@games.example.org"
        assert (await jack.ask("look"))["ok"] and not host.public.warning
        await hosting.bot("Mira")


def test_addresses():
    assert Address().host == LOOPBACK and "only on this machine" in Address().for_friends().warning
    assert Address(EVERYWHERE, 5).for_friends() == (socket.gethostname(), 5) and not Address(EVERYWHERE).local
    assert Address.parse("[::1]:7") == ("::1", 7) and Address.parse("example.org") == ("example.org", 2222)
    for text in ("", "a b", "host:0", "host:70000", "-oProxyCommand=x"):
        with pytest.raises(Refusal):
            Address.parse(text)


def test_the_sharing_screen_goes_on_the_network_only_when_asked():
    asked = []

    class Sharer:
        host, share = None, asked.append

    bench = Bench(table_of())
    bench.do(lambda: bench.ui.enter(Sharing(bench.ui, Sharer())))
    bench.press("enter", *"network", "enter")
    assert asked == [Address(LOOPBACK), Address(EVERYWHERE)]
