import multiprocessing

import pytest

from tests.neural import support


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    monkeypatch.delenv("STYLESEAM_CACHE", raising=False)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmark")
    support.write_problems(folder / "easy" / "train", range(40))
    support.write_problems(folder / "easy" / "validation", range(100, 110))
    return folder


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return support.save_backbone(tmp_path_factory.mktemp("backbones") / "tiny-bert", "bert")


@pytest.fixture(scope="session")
def llama(tmp_path_factory):
    return support.save_backbone(tmp_path_factory.mktemp("backbones") / "tiny-llama", "llama")


@pytest.fixture(scope="session")
def in_new_processes():
    """Run each `(function, *arguments)` at once in a process of its own, and give the exit codes.

    The processes are forked from a server that has imported the libraries, and has seen no model.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["styleseam.training.recipes.ia3"])

    def call(*jobs):
        processes = [context.Process(target=function, args=arguments) for function, *arguments in jobs]
        try:
            for process in processes:
                process.start()
            for process in processes:
                process.join(600)
            return [process.exitcode for process in processes]
        finally:
            for process in processes:
                if process.is_alive():
                    process.kill()

    return call
