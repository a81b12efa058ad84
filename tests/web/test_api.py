import io
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import styleseam
from styleseam.web.openapi import Error, Result
from tests.web.harness import EXAMPLES

JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "multipart/form-data; boundary=b"}
PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nSome words.'


def test_text_gives_the_result_of_the_library(client, essay):
    result = client.post("/v1/detect", json={"text": essay}).json()
    assert result == styleseam.detect(essay).to_dict()
    assert result["verdict"] == "style-change"


def test_a_file_and_options_give_the_result_of_the_command(client, cli):
    path = EXAMPLES / "two-authors.txt"
    flags = [
        "--false-alarm",
        "0.1",
        "--unit",
        "sentence",
        "--keep",
        "heading",
        "--language",
        "en",
        "--no-text",
    ]
    expected = json.loads(cli("detect", path, "--format", "json", *flags).out) | {"source": path.name}
    options = {"false_alarm": 0.1, "unit": "sentence", "keep": "heading", "language": "en", "no_text": True}
    files = {"file": (path.name, path.read_bytes())}
    assert client.post("/v1/detect", files=files, data=options).json() == expected
    assert client.post("/v1/detect", files=files, params=options).json() == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_other_programs_write_it(client, encoding):
    body = json.dumps({"text": "Déjà vu.", "false-alarm": "0.01", "unit": None}, ensure_ascii=False)
    headers = {"Content-Type": f"Application/JSON; charset={encoding}"}
    result = client.post("/v1/detect", content=body.encode(encoding), headers=headers).json()
    assert (result["units"][0]["text"], result["settings"]["false_alarm"]) == ("Déjà vu.", 0.01)


def test_text_that_is_also_in_an_ignored_upload_is_left_out(client, essay):
    longest = max(styleseam.detect(essay).units, key=lambda unit: len(unit.text)).text
    files = {"file": ("a.txt", essay), "ignore": ("task.txt", longest)}
    units = client.post("/v1/detect", files=files).json()["units"]
    assert [unit["excluded"] for unit in units if unit["text"] == longest] == ["ignored"]


def test_an_option_is_never_taken_for_a_path_on_the_server(client, essay, model):
    plain = client.post("/v1/detect", json={"text": essay}).json()
    named = client.post("/v1/detect", json={"text": essay, "ignore": [str(EXAMPLES / "two-authors.txt")]})
    assert named.json()["units"] == plain["units"]
    refused = client.post("/v1/detect", json={"text": essay, "model": str(model.folder)})
    assert refused.json()["error"]["code"] == "unknown-model"


def test_reports_come_as_downloads_whose_names_stay_text(client, essay):
    source = 'é"; x=<b>\r\nSet-Cookie: a.txt'
    page = client.post("/v1/detect", json={"text": essay, "format": "html", "source": source})
    name = "%C3%A9%22%3B%20x%3D%3Cb%3E%0D%0ASet-Cookie%3A%20a.styleseam.html"
    assert page.headers["content-disposition"] == f"attachment; filename*=UTF-8''{name}"
    assert "The style changes" in page.text
    word = client.post("/v1/detect?format=docx", json={"text": essay})
    assert "reads differently" in next(iter(docx.Document(io.BytesIO(word.content)).comments)).text


@pytest.mark.parametrize(
    ("request_", "status", "code"),
    [
        ({"content": b"{", "headers": JSON}, 400, "bad-json"),
        ({"content": b"", "headers": JSON}, 400, "bad-json"),
        ({"content": b'{"text": "\xe9"}', "headers": JSON}, 400, "bad-json"),
        ({"content": rb'{"text": "a \ud83d"}', "headers": JSON}, 400, "bad-json"),
        ({"content": b"[" * 100_000, "headers": JSON}, 400, "bad-json"),
        ({"content": b'{"text": "a", "false_alarm": NaN}', "headers": JSON}, 400, "bad-option"),
        ({"json": ["a"]}, 400, "bad-request"),
        ({"json": {}}, 400, "bad-request"),
        ({"json": {"text": 3}}, 400, "bad-request"),
        ({"json": {"file": "/etc/hostname"}}, 400, "bad-request"),
        ({"json": {"text": "a", "false_alarm": 5}}, 400, "bad-option"),
        ({"json": {"text": "a", "unit": "word"}}, 400, "bad-option"),
        ({"json": {"text": "a", "keep": ["everything"]}}, 400, "bad-option"),
        ({"json": {"text": "a", "ignore": [1]}}, 400, "bad-option"),
        ({"json": {"text": "a", "colour": "red"}}, 400, "bad-option"),
        ({"json": {"text": "a", "no_text": True, "format": "html"}}, 400, "bad-option"),
        ({"files": {"file": ("a.txt", "")}}, 422, "empty"),
        ({"data": {"text": "a"}}, 415, "unsupported-media-type"),
        ({"content": b"Some words."}, 415, "unsupported-media-type"),
        ({"content": PART, "headers": FORM}, 400, "bad-multipart"),
        ({"content": b"Some words.", "headers": FORM}, 400, "bad-multipart"),
        ({"content": PART, "headers": {"Content-Type": "multipart/form-data"}}, 400, "bad-multipart"),
        ({"files": {"upload": ("a.txt", "a")}}, 400, "bad-request"),
        ({"files": [("file", ("a.txt", "a")), ("file", ("b.txt", "b"))]}, 400, "bad-request"),
        ({"files": {"file": ("a.txt", "a")}, "data": {"text": "b"}}, 400, "bad-request"),
        ({"files": {"file": ("a.txt", "a")}, "data": {"encoding": "morse"}}, 400, "bad-option"),
        ({"files": {"file": ("a.docx", b"PK\x03\x04 cut short")}}, 422, "damaged"),
    ],
)
def test_a_bad_request_gets_a_coded_error(client, request_, status, code):
    response = client.post("/v1/detect", **request_)
    assert (response.status_code, Error.model_validate(response.json()).error.code) == (status, code)


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/v1/detect", 405, "wrong-method"),
        ("/docs", 404, "not-found"),
        ("/static/page.html", 404, "not-found"),
    ],
)
def test_a_wrong_route_gets_a_coded_error(client, path, status, code):
    response = client.get(path)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)


NAMES = ["text", "false_alarm", "model", "unit", "language", "encoding", "keep", "ignore", "format", "source"]
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()


@given(fields=st.dictionaries(st.sampled_from(NAMES), SCALARS | st.lists(SCALARS, max_size=2), max_size=2))
def test_no_option_breaks_the_server(client, fields):
    response = client.post("/v1/detect", content=json.dumps({"text": "Some words."} | fields), headers=JSON)
    assert response.status_code in (200, 400, 422)
    assert response.json()["schema"] == 1


def test_a_large_upload_needs_no_temporary_file(client, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    page = b"<!doctype html><p>Some words.</p><!--" + b"x" * 2_000_000 + b"-->"
    assert client.post("/v1/detect", files={"file": ("a.html", page)}).status_code == 200


def test_clients_at_once_each_get_their_own_answer(client, essay):
    bodies = [{"text": f"{essay}\n\nThe end, number {n}.", "false_alarm": n / 100} for n in range(1, 7)]
    with ThreadPoolExecutor(len(bodies)) as pool:
        results = list(pool.map(lambda body: client.post("/v1/detect", json=body).json(), bodies))
    for body, result in zip(bodies, results, strict=True):
        assert result == styleseam.detect(body["text"], false_alarm=body["false_alarm"]).to_dict()


def test_openapi_describes_every_field_of_a_real_result(client, essay):
    spec = client.get("/openapi.json").json()
    assert set(spec["paths"]) == {"/v1/detect", "/health"}
    bodies = spec["paths"]["/v1/detect"]["post"]["requestBody"]["content"]
    assert {kind: body["schema"]["required"] for kind, body in bodies.items()} == {
        "application/json": ["text"],
        "multipart/form-data": ["file"],
    }
    result = client.post("/v1/detect", json={"text": essay}).json()
    assert Result.model_validate(result).model_dump(mode="json", by_alias=True) == result
