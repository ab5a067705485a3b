"""--host against a real sshd on loopback, and --launcher."""

import hashlib
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import onnx
import pytest
import torch
from support import PROGRAM, call, export, export_onnx, profile, refusal, trace, wait_until
from torch import nn

TOOLS = Path(sys.executable).parent
HOSTILE = "a b;$(touch pwned)`touch pwned`'\"*"


def processes(word, name):
    """The ids of the processes of that name whose environment holds `word`."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if (entry / "exe").readlink().name.startswith(name) and word.encode() in (
                entry / "environ"
            ).read_bytes():
                found.append(int(entry.name))
        except OSError:
            continue
    return found


class Server:
    """An sshd of its own, and an `ssh` on the PATH whose configuration calls it `box`."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.cache = folder, folder / "cache"
        folder.mkdir()
        for key in ("host", "user"):
            command = [TOOLS / "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
            subprocess.run(command, check=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\nPidFile none\n"
            f"AuthorizedKeysFile {folder}/user.pub\nStrictModes no\nAcceptEnv LAYERHEAT_*\n"
            f"PasswordAuthentication no\nPermitUserRC no\n"
            f"SetEnv LAYERHEAT_CACHE={self.cache} TMPDIR={folder}\n"
            f'ForceCommand echo "Welcome to the box"; eval "$SSH_ORIGINAL_COMMAND"\n'
        )
        (folder / "known").write_text(
            f"[127.0.0.1]:{self.port} {(folder / 'host.pub').read_text()}"
        )
        (folder / "config").write_text(
            f"Host box\nUser tester\nHostName 127.0.0.1\nPort {self.port}\n"
            f"IdentityFile {folder}/user\n"
            f"IdentityAgent none\nUserKnownHostsFile {folder}/known\nSendEnv LAYERHEAT_PATIENCE\n"
        )
        (folder / "ssh").write_text(f'#!/bin/sh\nexec "{TOOLS}/ssh" -F "{folder}/config" "$@"\n')
        (folder / "ssh").chmod(0o700)
        monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
        # It knows one made-up user, at home in the folder. As root it would want an account of
        # its own, and /var/empty.
        user, group = os.getuid() or 1000, os.getgid() or 1000
        (folder / "passwd").write_text(f"tester:x:{user}:{group}::{folder}:/bin/sh\n")
        (folder / "group").write_text(f"tester:x:{group}:\n")
        ordinary = [] if os.getuid() else ["unshare", f"--map-user={user}", f"--map-group={group}"]
        accounts = [
            f"LD_PRELOAD={TOOLS.parent}/lib/libnss_wrapper.so",
            f"NSS_WRAPPER_PASSWD={folder}/passwd",
            f"NSS_WRAPPER_GROUP={folder}/group",
        ]
        daemon = [TOOLS / "sshd", "-D", "-e", "-f", folder / "sshd_config"]
        self.process = subprocess.Popen([*ordinary, "env", *accounts, *daemon])
        wait_until(self.listens)

    def listens(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def stored(self):
        return {path.name: path.stat().st_ino for path in (self.cache / "models").iterdir()}

    def workers(self):
        return processes(str(self.cache), "layerheat-")


@pytest.fixture
def server(tmp_path, monkeypatch):
    started = Server(tmp_path / "server", monkeypatch)
    yield started
    started.stop()


def model_files(form):
    model, x = nn.Sequential(nn.Linear(64, 48), nn.ReLU()).eval(), torch.randn(2, 64)
    if form == "onnx":
        loaded = onnx.load(export_onnx(model, x, input_names=["x"], dynamic_axes={"x": {0: "n"}}))
        Path("side files").mkdir()
        onnx.save(loaded, HOSTILE, save_as_external_data=True, location="side files/$(weights)")
        return [Path(HOSTILE), Path("side files/$(weights)")]
    dynamic = {"dynamic_shapes": ({0: torch.export.Dim("n")},)}
    return [Path(trace(model, x) if form == "pt" else export(model, x, **dynamic)).rename(HOSTILE)]


def hashes(files):
    return {hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


@pytest.mark.parametrize("form", ["onnx", "pt", "pt2"])
def test_files_are_sent_once_and_their_names_stay_data(server, form):
    files = model_files(form)
    report = profile(files[0], "--host", "box", "--batch", "2,4")
    assert report["profile"]["host"] == "box"
    assert report["totals"]["macs"] == 2 * 64 * 48
    assert report["nodes"][0]["latency_us"] is not None
    assert all(point["latency_us"] > 0 for point in report["profile"]["sweep"])
    first = server.stored()
    assert set(first) == hashes(files)
    profile(files[0], "--host", "box")
    assert server.stored() == first
    assert not Path("pwned").exists()
    assert not (server.folder / "pwned").exists()
    wait_until(lambda: not server.workers())


def launcher(folder, body='exec "$@"'):
    """It notes its first word, and starts the rest."""
    path = folder / "launch me"
    path.write_text(f'#!/bin/sh\nprintf %s "$1" > "{folder}/word"; shift; echo Queued\n{body}\n')
    path.chmod(0o700)
    return f"'{path}' '$(touch pwned); \"x\"'"


def test_a_launcher_runs_on_the_host_and_gets_its_words_unchanged(server, tmp_path):
    profile(model_files("onnx")[0], "--host", "box", "--launcher", launcher(tmp_path))
    assert Path("word").read_text() == '$(touch pwned); "x"'
    assert "could not be started on the other machine" in refusal(
        "profile", HOSTILE, "--host", "box", "--launcher", "no-such-launcher", status=3
    )


def test_a_launcher_reads_files_in_place_if_it_sees_them(tmp_path, monkeypatch):
    monkeypatch.setenv("LAYERHEAT_CACHE", str(tmp_path / "cache"))
    files = model_files("onnx")
    profile(files[0], "--launcher", launcher(tmp_path))
    assert not Path("cache/models").exists()
    # A file that looks different to the worker stands for one that a container does not have.
    profile(files[0], "--launcher", launcher(tmp_path, 'touch -d "1 hour ago" a\\ b*; exec "$@"'))
    assert {path.name for path in Path("cache/models").iterdir()} == hashes(files)
    assert "Invalid partition" in refusal(
        "profile", HOSTILE, "--launcher", launcher(tmp_path, "echo Invalid partition >&2"), status=3
    )


def test_doctor_asks_the_host_and_a_host_that_is_down_is_a_message(server):
    report = json.loads(call("doctor", "--host", "box", "--format", "json").stdout)
    assert [each["machine"] for each in report["runtimes"]] == [socket.gethostname()] * 2
    model_files("pt")
    server.stop()
    assert "No worker could be reached on box" in refusal(
        "profile", HOSTILE, "--host", "box", status=3
    )


def endless(server, *options):
    """Start a profile that does not end, and give it with its ssh once the model has arrived."""
    command = [PROGRAM, "profile", model_files("onnx")[0], "--host", "box", *options]
    client = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: list((server.cache / "models").glob("?" * 64)))
    children = Path(f"/proc/{client.pid}/task/{client.pid}/children").read_text().split()
    return client, next(
        int(each) for each in children if Path(f"/proc/{each}/comm").read_text() == "ssh\n"
    )


def test_a_lost_connection_is_a_message_and_leaves_no_worker(server):
    client, ssh = endless(server, "--time", "100000", "--warmup", "1000000")
    os.kill(ssh, signal.SIGKILL)
    assert "connection to box was lost" in client.communicate()[1]
    assert client.returncode == 3
    wait_until(lambda: not server.workers())
    assert not list(server.folder.glob("layerheat-*"))
    assert not list(server.cache.glob("models/*.part"))


def test_a_killed_client_leaves_no_worker(server):
    client, _ = endless(server, "--time", "100000", "--warmup", "1000000")
    client.kill()
    client.communicate()
    wait_until(lambda: not server.workers())


def test_a_worker_leaves_when_the_network_goes_silent(server, monkeypatch):
    monkeypatch.setenv("LAYERHEAT_PATIENCE", "2")
    client, ssh = endless(server, "--runs", "100000")
    os.kill(ssh, signal.SIGSTOP)
    wait_until(lambda: not server.workers())
    os.kill(ssh, signal.SIGCONT)
    assert "connection to box was lost" in client.communicate()[1]
