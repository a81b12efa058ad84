"""The API's description. The routes read their own bodies, so FastAPI cannot work it out."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from styleseam.analysis import Boundary, Evidence, Reason, Segment, Verdict
from styleseam.document import Notice, Span, UnitKind
from styleseam.web.intake import Options
from styleseam.web.service import DOCX


class ModelName(BaseModel):
    name: str
    version: str


class Settings(BaseModel):
    unit: UnitKind
    false_alarm: float


class Unit(BaseModel):
    text: str = Field(default="", description="Absent with `no_text`.")
    start: int
    end: int
    page: int | None
    author: int | None
    excluded: str | None
    masked: list[Span]
    continues: bool


class Envelope(BaseModel):
    schema_version: Literal[1] = Field(alias="schema")
    source: str | None


class Result(Envelope):
    """The analysis of one document. Later versions may add fields."""

    styleseam: str
    sha256: str
    model: ModelName
    settings: Settings
    language: str | None
    words: int
    verdict: Verdict
    reason: Reason | None
    score: float | None
    p_value: float | None = Field(description="The share of documents by one author that score as high.")
    stitched_rate: float | None
    authors: int | None
    units: list[Unit]
    boundaries: list[Boundary]
    segments: list[Segment]
    evidence: list[Evidence]
    warnings: list[Notice]


class Error(Envelope):
    """A refused request, with a stable code."""

    error: Notice


def _body(required: str, document: dict[str, str], description: str) -> dict[str, Any]:
    schema = Options.model_json_schema()
    ignore = {"type": "array", "items": document, "description": "Text that also occurs here is left out."}
    properties = {required: document | {"description": description}, "ignore": ignore} | schema["properties"]
    return {"schema": {"type": "object", "required": [required], "properties": properties}}


_ERRORS = {
    400: "A malformed request, a wrong option or a wrong Host header",
    401: "The token is missing or wrong",
    403: "Sent by a page on another site",
    408: "The body stopped arriving",
    413: "Over a limit of size",
    415: "Neither JSON nor a multipart form",
    422: "The document cannot be read",
    503: "Busy; see Retry-After",
}

DETECT_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "model": Result,
        "description": "The result, whatever the verdict",
        "content": {"text/html": {}, DOCX: {}},
    },
    **{status: {"model": Error, "description": description} for status, description in _ERRORS.items()},
}
DETECT_REQUEST = {
    "requestBody": {
        "required": True,
        "content": {
            "application/json": _body("text", {"type": "string"}, "The document."),
            "multipart/form-data": _body(
                "file",
                {"type": "string", "format": "binary"},
                "The document; its extension names the format.",
            ),
        },
    },
}
