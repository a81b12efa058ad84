"""From a request to a document and its options. Nothing is written to disk."""

import json
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from styleseam.decision.decide import DEFAULT_FALSE_ALARM
from styleseam.document import UnitKind
from styleseam.readers import MAX_FILE_BYTES
from styleseam.web.refusals import Refusal

Checked = TypeVar("Checked", bound=BaseModel)

_REPEATABLE = ("keep", "ignore")
_MAX_PARTS = 50
_HOW = 'send {"text": "..."} as application/json, or a part named "file" as multipart/form-data'


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


class Options(BaseModel):
    """Named after the flags of `styleseam detect`."""

    model_config = ConfigDict(extra="forbid")

    false_alarm: float = Field(
        DEFAULT_FALSE_ALARM,
        gt=0,
        lt=1,
        description="The most that may be flagged of documents by one author.",
    )
    model: str | None = Field(None, description="A bundled model; by default, the server's.")
    unit: UnitKind | None = Field(None, description="By default, the model's own.")
    language: str | None = Field(None, description="A code such as `en`; by default it is identified.")
    encoding: str | None = Field(None, description="Of a text file; by default it is detected.")
    keep: list[str] = Field([], description="Kinds of left-out text to put back, such as `quotation`.")
    format: Literal["json", "html", "docx"] = Field("json", description="What to answer with.")
    no_text: bool = Field(False, description="Leave each unit's text out of the JSON.")
    source: str | None = Field(
        None, max_length=1000, description="The document's name; by default, the file's."
    )

    @model_validator(mode="after")
    def _text_is_shown(self) -> Self:
        if self.no_text and self.format != "json":
            raise ValueError(f"no_text does not go with the {self.format} format, which shows the text")
        return self


@dataclass(frozen=True)
class Submission:
    document: str | Upload
    ignore: list[str | Upload]
    options: Options

    @property
    def source(self) -> str | None:
        return self.options.source or (self.document.name if isinstance(self.document, Upload) else None)


async def read_submission(request: Request) -> Submission:
    """Options may stand in the body or in the query string."""
    is_form = _media_type(request) == "multipart/form-data"
    pairs = await _form_fields(request) if is_form else list((await read_json(request)).items())
    fields = _gather([*request.query_params.multi_items(), *pairs])
    text, file, ignore = fields.pop("text", None), fields.pop("file", None), fields.pop("ignore", [])
    if (text is None) == (file is None):
        raise Refusal(400, "bad-request", f"exactly one of text and file is needed: {_HOW}")
    if not (isinstance(text, str) or isinstance(file, Upload)):
        raise Refusal(400, "bad-request", f"text must be a string, and file an upload with a name: {_HOW}")
    if not all(isinstance(item, str | Upload) for item in ignore):
        raise Refusal(400, "bad-option", "ignore: give texts, or uploads")
    return Submission(file or text, ignore, checked(Options, fields))


async def read_json(request: Request) -> dict[str, Any]:
    if _media_type(request) != "application/json":
        raise Refusal(415, "unsupported-media-type", f"the Content-Type is not one that is taken: {_HOW}")
    try:
        fields = json.loads(await request.body())
        json.dumps(fields, ensure_ascii=False).encode()  # Fails on half of a surrogate pair.
    except json.JSONDecodeError as error:
        raise Refusal(400, "bad-json", f"the body is not valid JSON: {error}") from None
    except (ValueError, RecursionError):
        raise Refusal(400, "bad-json", "the body is not valid JSON in UTF-8") from None
    if not isinstance(fields, dict):
        raise Refusal(400, "bad-request", f"the body must be a JSON object: {_HOW}")
    return fields


def checked(kind: type[Checked], fields: dict[str, Any]) -> Checked:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            cause = f"no such option; there are {', '.join(kind.model_fields)}"
        raise Refusal(
            400, "bad-option", ": ".join([*(f"{name!s:.40}" for name in first["loc"]), cause])
        ) from None


def _media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def _gather(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A null or empty option is one that was not given, as forms and generated clients send them."""
    fields: dict[str, Any] = {}
    for spelling, value in pairs:
        name = spelling.replace("-", "_")
        if value is None or (value == "" and name != "text"):
            continue
        if name in _REPEATABLE:
            fields.setdefault(name, []).extend(value if isinstance(value, list) else [value])
        elif name in fields:
            raise Refusal(400, "bad-request", f"{name:.40} is given twice; a request takes one")
        else:
            fields[name] = value
    return fields


class _InMemoryParser(MultiPartParser):
    spool_max_size = 0  # Never roll over to a temporary file.
    complete = False

    def on_end(self) -> None:
        self.complete = True


async def _form_fields(request: Request) -> list[tuple[str, Any]]:
    parser = _InMemoryParser(
        request.headers,
        request.stream(),
        max_files=_MAX_PARTS,
        max_fields=_MAX_PARTS,
        max_part_size=MAX_FILE_BYTES,
    )
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise Refusal(400, "bad-multipart", f"the form cannot be read: {error.message}") from None
    try:
        if not parser.complete:
            raise Refusal(400, "bad-multipart", "the form ends before its closing boundary")
        return [(name, await _value(part)) for name, part in form.multi_items()]
    finally:
        await form.close()


async def _value(part: str | UploadFile) -> str | Upload | None:
    if isinstance(part, str):
        return part
    # A form whose file field was left empty sends a part with no name and no bytes.
    return Upload(part.filename or "", await part.read()) if part.filename or part.size else None
