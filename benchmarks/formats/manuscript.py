"""A text with the matter that surrounds it in a real file, and the way it is set."""

import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    """`kind` is body, title, heading, quotation, references, caption, code, item or table.

    A table has a line for each row, with tabs between the cells. A `note` becomes a footnote whose mark
    follows the text.
    """

    kind: str
    text: str
    note: str = ""


@dataclass(frozen=True)
class Layout:
    """Lengths are in points."""

    font: str = "Liberation Serif"
    size: float = 12
    leading: float = 1
    indent: float = 0
    space: float = 8
    margin: float = 72
    justified: bool = False
    hyphenated: bool = False
    columns: int = 1
    numbered_lines: bool = False


@dataclass(frozen=True)
class Manuscript:
    parts: list[Part]
    layout: Layout = Layout()
    language: str = "en"
    head: str = "Working papers, spring term"


MATTER = {
    "en": {
        "head": "Working papers, spring term",
        "title": "Notes Towards a Longer Study of the Question and Its Background",
        "headings": ["Introduction", "The Wider Setting", "A Closer Look", "What Follows", "Open Questions"],
        "quotation": "Whoever has kept the accounts of a small harbour will know that the tide is the least "
        "of his troubles. The boats come in when they please, the merchants pay when they must, and the "
        "ledger, which ought to be the one fixed thing in the place, is for ever being corrected.",
        "note": "The figures differ slightly between the two surviving copies of the report.",
        "references heading": "References",
        "references": [
            "Harbour Trust. (1998). The accounts of small ports and the people who kept them, from the first "
            "ledgers to the present day. Journal of Coastal Records, 12(3), 45-67.",
            "Institute of Letters. (2004). A short guide to long documents. Northern Press.",
            "Society for Local History. (2011). Copies, drafts and corrections: What the margins of a report "
            "can tell its later readers. Archive Studies, 7(1), 101-119.",
        ],
    },
    "ar": {
        "head": "أوراق عمل، فصل الربيع",
        "title": "ملاحظات أولية في المسألة وخلفيتها",
        "headings": ["المقدمة", "السياق العام", "نظرة أقرب", "النتائج", "أسئلة مفتوحة"],
        "quotation": "من تولى حسابات ميناء صغير علم أن المد والجزر أهون متاعبه، فالسفن لا تأتي إلا حين "
        "تشاء، والتجار لا يدفعون إلا حين يضطرون، والدفتر الذي ينبغي أن يكون الشيء الثابت الوحيد في المكان "
        "لا يزال يصحح يوما بعد يوم.",
        "note": "تختلف الأرقام قليلا بين النسختين الباقيتين من التقرير.",
        "references heading": "المراجع",
        "references": [
            "هيئة الموانئ. (1998). حسابات الموانئ الصغيرة ومن تولاها من الدفاتر الأولى إلى اليوم. مجلة "
            "السجلات الساحلية، 12، 45.",
            "معهد الآداب. (2004). دليل قصير إلى الوثائق الطويلة. دار الشمال.",
        ],
    },
}
FONTS = {
    "en": ["Liberation Serif", "Liberation Sans", "DejaVu Serif", "Noto Serif"],
    "ar": ["Noto Naskh Arabic", "Noto Sans Arabic", "DejaVu Sans"],
}


def dress(paragraphs: list[str], language: str, number: int) -> Manuscript:
    """Add a title, headings, a quotation, a footnote and references. `number` decides the layout."""
    chance, matter = random.Random(number), MATTER[language]
    quoted, noted = chance.randrange(len(paragraphs)), chance.randrange(len(paragraphs))
    parts = [Part("title", matter["title"])]
    for index, text in enumerate(paragraphs):
        if index % 6 == 0:
            parts.append(Part("heading", matter["headings"][index // 6 % len(matter["headings"])]))
        parts.append(Part("body", text, matter["note"] if index == noted else ""))
        if index == quoted:
            parts.append(Part("quotation", matter["quotation"]))
    parts.append(Part("heading", matter["references heading"]))
    parts += [Part("references", entry) for entry in matter["references"]]

    columns = 2 if number % 4 == 3 else 1
    indent, space = chance.choice([(36, 0), (18, 0), (0, 8), (0, 12), (24, 6)])
    layout = Layout(
        font=chance.choice(FONTS[language]),
        size=chance.choice([11, 12] if columns == 1 else [10, 11]),
        leading=chance.choice([1, 1.15, 1.5, 2] if columns == 1 else [1, 1.15]),
        indent=indent / columns,
        space=space,
        margin=chance.choice([57, 72]),
        justified=chance.random() < 0.5,
        hyphenated=True,
        columns=columns,
    )
    return Manuscript(parts, layout, language, matter["head"])
