"""Find where the author changes inside a document. Only the names in `__all__` are public."""

from styleseam.analysis import Analysis
from styleseam.detector import Detector, detect
from styleseam.document import Document
from styleseam.errors import StyleseamError
from styleseam.readers import read
from styleseam.version import __version__

__all__ = ["Analysis", "Detector", "Document", "StyleseamError", "__version__", "detect", "read"]
