"""Batches on a real Ray, which keeps to this machine."""

import json
import socket
import subprocess
from contextlib import suppress

import psutil

from tests.batch.support import PROSE, gone, sources_in, wait_for, write_documents

HOLD_A_CLUSTER = """
import os, sys
from styleseam.batch.cluster import connected
with connected("local", 1):
    import ray
    print(ray.get_runtime_context().gcs_address, os.environ["RAY_AUTH_TOKEN"], flush=True)
    sys.stdin.read()
"""


def test_local_ray_survives_a_killed_worker_and_contacts_no_other_host(rig, detect, here):
    write_documents(here / "in", "a.txt", "c.txt", "d.txt")
    write_documents(here / "in", "b.txt", start="STALL ")
    process = rig.detect("in", "--ray", "local", "--jobs", "2", "-o", "out.jsonl")
    worker = rig.stalled_worker(process)
    assert worker.cmdline()[0].startswith("ray::")
    family = psutil.Process(process.pid).children(recursive=True)
    pids = {process.pid, *(member.pid for member in family)}
    sockets = [found for found in psutil.net_connections() if found.pid in pids]
    hosts = {address.ip for found in sockets for address in (found.laddr, found.raddr) if address}
    worker.kill()
    rig.gate.unlink()
    _, errors = process.communicate()

    assert process.returncode == 0, errors
    assert all(line.startswith("styleseam: ") for line in errors.splitlines())
    expected = detect("in", "--format", "jsonl").out.splitlines()
    assert sorted((here / "out.jsonl").read_text().splitlines()) == expected
    assert hosts and hosts <= {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
    assert not (rig.folder / "other-hosts").exists(), (rig.folder / "other-hosts").read_text()
    wait_for(lambda: gone(family))


def test_a_running_cluster_is_sent_the_documents_the_model_and_the_ignored_file(rig, here, tmp_path_factory):
    # The paths are relative, and mean nothing in the folder where the cluster's workers run.
    cluster = rig.python("-c", HOLD_A_CLUSTER, stdin=subprocess.PIPE, cwd=tmp_path_factory.mktemp("cluster"))
    address, token = cluster.stdout.readline().split()
    family = psutil.Process(cluster.pid).children(recursive=True)
    write_documents(here / "in", "a.txt", "b.txt")
    (here / "task.txt").write_text(PROSE.splitlines()[0])
    arguments = ["in", "--ray", address, "--ignore", "task.txt", "-o", "out.json"]
    process = rig.detect(*arguments, variables={"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": token})
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert sources_in(here / "out.json", "json") == ["in/a.txt", "in/b.txt"]
    first = json.loads((here / "out.json").read_text())[0]
    assert (first["model"]["name"], first["units"][0]["excluded"]) == ("always", "ignored")

    # Ray's two monitoring agents would take a minute to notice that the rest has gone.
    agents = [member for member in family if not gone([member]) and "Agent" in "".join(member.cmdline()[:1])]
    cluster.kill()
    wait_for(lambda: gone(set(family) - set(agents)))
    for agent in agents:
        with suppress(psutil.NoSuchProcess):
            agent.kill()


def test_an_address_where_no_cluster_answers_gets_one_line(rig, here):
    write_documents(here / "in", "a.txt")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        process = rig.detect("in", "--ray", f"127.0.0.1:{silent.getsockname()[1]}")
        _, errors = process.communicate()
    assert (process.returncode, errors.count("\n")) == (1, 1)
    assert "cannot reach a Ray cluster" in errors
