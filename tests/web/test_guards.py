import asyncio
import http.client
import json
import signal
import socket
from contextlib import closing

import httpx
import pytest

from styleseam.web.guard import Guard
from styleseam.web.server import choose_address
from tests.web.harness import serve_command

TEXT = {"text": "Some words."}


def outcome(response):
    return response.status_code, response.json().get("error", {}).get("code")


def begin_upload(client, **headers):
    """Send the head of a request, and none of its body."""
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)
    connection.putrequest("POST", "/v1/detect")
    for name, value in ({"Content_Type": "application/json"} | headers).items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return closing(connection)


def early_answer(connection):
    response = connection.getresponse()
    return response.status, json.load(response)["error"]["code"]


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_names_of_this_machine_are_taken(client, host):
    assert client.get("/health", headers={"Host": host}).json()["status"] == "ok"


@pytest.mark.parametrize(
    "host", ["example.org", "localhost.example.org", "127.0.0.1.example.org", "a@localhost", "["]
)
def test_another_host_is_refused(client, host):
    assert outcome(client.get("/", headers={"Host": host})) == (400, "bad-host")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_post_from_another_site_is_refused(client, headers):
    assert outcome(client.post("/v1/detect", json=TEXT, headers=headers)) == (403, "cross-site")


def test_a_post_from_the_page_is_taken_directly_or_through_a_proxy(client):
    direct = {"Origin": str(client.base_url).rstrip("/")}
    proxied = {"Origin": "https://example.org", "Sec-Fetch-Site": "same-origin"}
    for headers in direct, proxied:
        assert outcome(client.post("/v1/detect", json=TEXT, headers=headers)) == (200, None)


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
@pytest.mark.parametrize("token", ["", "  "])
def test_any_address_but_loopback_needs_a_token(host, token):
    with pytest.raises(ValueError, match="set STYLESEAM_TOKEN"):
        choose_address(host, 0, token)


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_token_guards_every_post(start, host):
    client = start(choose_address(host, 0, "secret\n"))
    for route in "/v1/detect", "/page/report", "/page/summary", "/page/archive":
        for given in b"", b"Bearer secre", b"Bearer secrets", b"Basic secret", b"Bearer s\xe9cret":
            response = client.post(route, json=TEXT, headers={"Authorization": given})
            assert outcome(response) == (401, "unauthorized")
    named = {"Authorization": "bearer secret", "Host": "example.org"}
    assert client.post("/v1/detect", json=TEXT, headers=named).status_code == (
        200 if host == "0.0.0.0" else 400
    )
    assert client.post("/v1/detect", json=TEXT, headers={"Authorization": "Bearer secret"}).is_success
    assert client.get("/health").is_success


def test_a_body_declared_too_large_is_refused_unread(client):
    with begin_upload(client, Content_Length=101_000_000) as connection:
        assert early_answer(connection) == (413, "too-large")


def test_a_chunked_body_is_refused_before_it_ends(start):
    with begin_upload(start(file_bytes=1000), Transfer_Encoding="chunked") as connection:
        connection.send(b"%x\r\n%s\r\n" % (200_000, b" " * 200_000))
        assert early_answer(connection) == (413, "too-large")


def test_overload_gets_503_and_then_passes(start):
    client = start(requests=1)
    body = json.dumps(TEXT).encode()
    with begin_upload(client, Content_Length=len(body), Expect="100-continue") as first:
        assert first.sock.recv(100).startswith(b"HTTP/1.1 100")
        second = client.post("/v1/detect", json=TEXT)
        assert (outcome(second), second.headers["retry-after"]) == ((503, "busy"), "2")
        assert client.get("/health").is_success
        first.send(body)
        assert first.getresponse().status == 200
    assert client.post("/v1/detect", json=TEXT).is_success


def test_bodies_together_are_limited_and_their_room_is_given_back(start):
    client = start(held_bytes=1000)
    assert outcome(client.post("/v1/detect", json={"text": "word " * 300})) == (503, "busy")
    assert client.post("/v1/detect", json=TEXT).is_success


def test_a_stalled_upload_gives_up_its_place(start):
    client = start(requests=1, silence_seconds=1)
    with begin_upload(client, Content_Length=100) as connection:
        assert early_answer(connection) == (408, "timeout")
    assert client.post("/v1/detect", json=TEXT).is_success


def test_a_fault_is_answered_and_logged_without_its_message(caplog):
    async def faulty(scope, receive, send):
        raise KeyError("private words")

    async def ask():
        transport = httpx.ASGITransport(Guard(faulty, hosts=None, token=None))
        async with httpx.AsyncClient(transport=transport) as client:
            return await client.get("http://localhost/")

    response = asyncio.run(ask())
    assert outcome(response) == (500, "internal")
    assert "KeyError in faulty" in caplog.text
    assert "private" not in caplog.text + response.text


def test_a_port_in_use_is_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert result.code == 1
    assert result.err.count("\n") == 1
    assert "the port is in use; choose another with --port" in result.err


def test_the_command_serves_logs_nothing_and_stops_quietly(essay):
    with serve_command("secret") as (url, process), httpx.Client(base_url=url, trust_env=False) as client:
        client.timeout = 120
        assert client.post("/v1/detect", json=TEXT).status_code == 401
        client.headers["Authorization"] = "Bearer secret"
        response = client.post("/v1/detect?source=private", json={"text": essay})
        assert (response.json()["verdict"], response.headers["cache-control"]) == ("style-change", "no-store")
        broken = {"Content-Type": "multipart/form-data; boundary=b"}
        assert client.post("/v1/detect", content=essay, headers=broken).status_code == 400
        with begin_upload(client, Content_Length=100, Authorization="Bearer secret") as abandoned:
            abandoned.send(b'{"text": "private')
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("", 0)
