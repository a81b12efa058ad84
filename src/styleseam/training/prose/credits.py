"""The sources and terms of the corpora that the bundled model is trained on, by file name."""

from collections.abc import Iterable

_CREDITS = {
    "ar_periodicals": "Arabic periodicals: Till Grallert, OpenArabicPE. CC BY-SA 4.0.",
    "blog_18f": "The 18F blog: 18F. CC0.",
    "blog_carpentries": "The Carpentries blog: The Carpentries. CC BY 4.0.",
    "blog_go": "The Go blog: the Go project. CC BY 4.0.",
    "blog_ropensci": "The rOpenSci blog: rOpenSci. CC BY.",
    "blog_rust": "The Rust blogs: the Rust project. MIT or Apache 2.0.",
    "dh_abstracts": "Digital Humanities conference abstracts: ADHO and their authors (lehkost/ToolXtractor). CC BY.",
    "eips": "Ethereum Improvement Proposals (ethereum/EIPs). CC0.",
    "ja_aozora": "Japanese literature: Aozora Bunko and its volunteers. Aozora's handling rules.",
    "novels_de": "German novels (cophi-wue/refcor). No terms stated.",
    "novels_en": "English novels from before 1930: Computational Stylistics Group (100_english_novels). No terms stated.",
    "novels_es": "Spanish novels: José Calvo Tello, CLiGS (cligs/textbox). Texts public domain, collection CC BY 4.0.",
    "novels_fr": "French novels (cophi-wue/refcor). No terms stated.",
    "peps": "Python Enhancement Proposals (python/peps). Public domain or CC0.",
    "riddell_juola": "The Riddell-Juola corpus: Haining Wang, Patrick Juola and Allen Riddell. CC0.",
    "ru_ruslit": "Russian literature: Dmitry Balobin (d0rj/RusLit). Public domain.",
}  # fmt: skip


def credits_for(corpora: Iterable[str]) -> tuple[str, ...]:
    unknown = "Source and terms not recorded; ask whoever trained this model."
    return tuple(f"`{name}`: {_CREDITS.get(name, unknown)}" for name in sorted(corpora))
