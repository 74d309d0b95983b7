"""A served save that another program takes away."""

import json
import signal
import subprocess

from engine.base import library
from engine.saves import save
from tests.support import encounter_file
from tests.support.ssh import Server, lines_in, needs_client, ssh_argv
from tests.support.terminal import PATIENCE, PROGRAM


def output(*argv, given=""):
    return subprocess.run(argv, input=given, capture_output=True, text=True, timeout=PATIENCE, check=True).stdout


def invite(line):
    return line.split()[-1]


@needs_client
def test_the_fight_and_its_invites_outlive_their_save(tmp_path):
    source = encounter_file(tmp_path)
    with Server(tmp_path, source) as server:
        (lost,) = library.recent_saves()
        lost.write_text("theirs")
        reply = output(*ssh_argv(server.lines["Jack"], tmp_path, "-T"), "json", given="move A2\n")
        assert json.loads(reply)["ok"] and "rescued" not in reply
        server.wait_for("Nothing is lost")
        assert dict(lines_in(output(PROGRAM, "invites", source))) == server.lines
        (rescued,) = set(library.recent_saves()) - {lost}
        rescued.unlink()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(PATIENCE) == 0
    assert lost.read_text() == "theirs" and save.read(rescued).history.fight.figures["Jack"].at == (0, 1)
    with Server(tmp_path, source) as again:
        assert "continued at step 1" in again.text and invite(again.lines["Jack"]) == invite(server.lines["Jack"])
