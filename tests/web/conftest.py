import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from styleseam.models.folder import load_model
from styleseam.web.capacity import Limits
from styleseam.web.server import choose_address, create_server, listen, url_of
from tests.web.harness import CHROMIUM, EXAMPLES, chromium


@pytest.fixture(scope="session")
def model():
    return load_model("prose")


@pytest.fixture(scope="session")
def essay():
    return (EXAMPLES / "two-authors.txt").read_text(encoding="utf-8")


@contextmanager
def serving(model, address=None, **limits):
    """Always listens on loopback, whatever `address` the server believes it has."""
    loopback = choose_address("127.0.0.1", 0, "")
    server = create_server(model, address or loopback, Limits(**limits))
    with listen(loopback) as listener:
        url = url_of(listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def client(model):
    with serving(model) as client:
        yield client


@pytest.fixture
def start(model):
    """Start a server with other settings, and give a client of it."""
    with ExitStack() as stack:
        yield lambda *address, **limits: stack.enter_context(serving(model, *address, **limits))


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab that fails its test if a script throws, the policy is broken or another host is asked."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        own = ("file:", "blob:", "http://127.0.0.1:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        yield page
    assert not faults
