"""The package as users get it: built, installed far from the checkout, and run offline."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OFFLINE = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(f"the base install used the network: {arguments}")
sys.addaudithook(refuse)
from styleseam.cli.app import main
main()
"""


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A commit of the working tree, so that a file which git ignores is missed here too."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "-qm", "test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_install_runs_its_bundled_models_offline_without_pytorch(origin, repository, programs, tmp_path):
    package = f"git+{repository.as_uri()}"
    if origin == "wheel":
        run(programs / "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, repository)
        (package,) = tmp_path.glob("styleseam-*.whl")
    run(programs / "pip", "uninstall", "-qy", "styleseam")
    run(programs / "pip", "install", "-q", "--no-compile", package)
    installed = {item["name"].lower() for item in json.loads(run(programs / "pip", "list", "--format=json"))}
    assert "styleseam" in installed
    assert not installed & {"torch", "spacy", "ray", "fastapi", "scikit-learn"}

    essay = shutil.copy(ROOT / "examples/two-authors.txt", tmp_path)
    assert "The style changes" in run(programs / "styleseam", "detect", essay, cwd=tmp_path)
    detect = (programs / "python", "-I", "-c", OFFLINE, "detect", essay)
    assert "The style changes" in run(*detect, "--format", "html", cwd=tmp_path)
    run(*detect, "--format", "docx", "-o", "copy.docx", cwd=tmp_path)
    for model in ("prose", "pan25"):
        result = json.loads(run(*detect, "--format", "json", "--model", model, cwd=tmp_path))
        assert result["model"]["name"] == model
        assert result["boundaries"]

    for command, extra in [(["serve"], "web"), (["train", "prose", "--data", ".", "-o", "model"], "train")]:
        done = subprocess.run(
            [programs / "styleseam", *command], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 2
        assert f".[{extra}]" in done.stderr
