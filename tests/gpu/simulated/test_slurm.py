"""--launcher srun, on a real Slurm of one node, in a network of its own that is only loopback."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from support import PROGRAM, wait_until

HOLDER = """
import fcntl, socket, struct, sys
set_flags, set_address, up = 0x8914, 0x8916, 1
fcntl.ioctl(socket.socket(), set_flags, struct.pack("16sH22x", b"lo", up))
# getaddrinfo gives Slurm no address while 127.0.0.1 is the only one.
second = struct.pack("16sH2x4s16x", b"lo:1", socket.AF_INET, socket.inet_aton("127.0.0.2"))
fcntl.ioctl(socket.socket(), set_address, second)
socket.sethostname("localhost")
print(flush=True)
sys.stdin.read()
"""
SETTINGS = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthType=auth/none
CredType=cred/none
SlurmUser=root
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
ProctrackType=proctrack/pgid
MailProg=/bin/true
SlurmdParameters=config_overrides
SelectType=select/linear
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 CoresPerSocket=2
PartitionName=all Nodes=localhost Default=YES State=UP
"""


class Cluster:
    def __init__(self, folder):
        (folder / "slurm.conf").write_text(SETTINGS.format(folder=folder))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = subprocess.Popen(
            ["unshare", "--net", "--uts", sys.executable, "-c", HOLDER], **pipes
        )
        self.processes = [holder]
        assert holder.stdout.readline()
        self.enter = ["nsenter", f"--target={holder.pid}", "--net", "--uts"]
        self.enter += ["env", f"SLURM_CONF={folder}/slurm.conf"]

    def command(self, name, *words):
        return [*self.enter, name, *words]

    def start(self, name, *words):
        self.processes.append(subprocess.Popen(self.command(name, *words)))
        return self.processes[-1]

    def says(self, name, *words):
        return subprocess.run(self.command(name, *words), capture_output=True, text=True).stdout

    def jobs(self, states="all"):
        return self.says("squeue", "--noheader", "--format=%i", f"--states={states}").split()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    if not all(map(shutil.which, ("slurmctld", "slurmd", "srun"))):
        pytest.skip("Slurm is not installed")
    if os.getuid() or subprocess.run(["unshare", "--net", "--uts", "true"]).returncode:
        pytest.skip("Slurm's daemons need root, and a network of their own")
    started = Cluster(tmp_path_factory.mktemp("slurm"))
    try:
        started.start("slurmctld", "-D")
        started.start("slurmd", "-D")
        wait_until(lambda: "idle" in started.says("sinfo"))
        yield started
    finally:
        for process in reversed(started.processes):
            process.terminate()
            process.wait()


@pytest.mark.parametrize("options", ["", "--label", "--unbuffered", "--label --ntasks=2"])
def test_a_profile_passes_through_srun(cluster, profile, options):
    launcher = shlex.join(cluster.command("srun", *options.split()))
    profile("attention.pt2", "--launcher", launcher).assert_right()


def test_a_comparison_holds_one_allocation(cluster, simulate, models):
    """The node takes one job at a time, so a second would wait for ever."""
    before = cluster.jobs()
    launcher = shlex.join(cluster.command("srun"))
    options = ["--profile", "--runs", 5, "--launcher", launcher, "--format", "json"]
    done, _ = simulate(PROGRAM, "compare", models / "mlp.pt", models / "mlp.onnx", *options)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("chose cuda:0") == 2
    assert len(cluster.jobs()) == len(before) + 1


def test_a_job_that_waits_says_so_and_leaves_the_queue_with_its_owner(cluster, models):
    cluster.start("srun", "sleep", "600")
    blocker = wait_until(lambda: cluster.jobs("running"))
    launcher = shlex.join(cluster.command("srun"))
    command = [PROGRAM, "profile", models / "mlp.onnx", "--device", "cpu", "--launcher", launcher]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    patient, killed = (subprocess.Popen([*command, "--format", "json"], **pipes) for _ in range(2))
    for client in (patient, killed):
        assert "waiting in a queue" in client.stderr.readline()
    wait_until(lambda: len(cluster.jobs("pending")) == 2)
    killed.kill()
    killed.communicate()
    wait_until(lambda: len(cluster.jobs("pending")) == 1)
    cluster.says("scancel", *blocker)
    assert json.loads(patient.communicate()[0])["profile"]["nodes_us"] > 0
