"""Text and small files for the tests of the readers."""

import io
import zipfile

from styleseam.readers import ReadOptions, read_bytes

PARAGRAPHS = [
    "The mill at the foot of our village stopped grinding corn long before I was born, but nobody has "
    "ever thought of pulling it down. It stands with its back to the road and its wheel in the weeds, and "
    "the well-known path to the school runs right past its door. Children dare each other to knock.",
    "When the river rose last spring, the old building was the only one in the street that stayed dry. "
    "Its builders had raised the floor on a plinth of stone, and they had cut a second channel to carry "
    "the flood round the yard. Our newer houses had neither, and we spent April drying our carpets on the "
    "fences.",
    "That is why I believe the council should study the mill before it spends anything on concrete walls. "
    "A wall pushes the water on to the next village, while a channel gives it somewhere to go. The "
    "people who worked here understood the river because their living depended on it every day of the "
    "year.",
    "There are objections, of course, and the strongest of them is the price of land. A channel needs a "
    "meadow, and meadows near the railway are worth more as building plots than as grass. Yet the last "
    "flood cost us more in a single night than the whole meadow would fetch at auction, so the sum is not "
    "a hard one to do.",
]
A, B, C, D = PARAGRAPHS
REFERENCES = [
    "Alder, M. J., & Brook, T. (2019). Mills and meadows of the lower valley. Journal of Rural Water, "
    "12(3), 45–67.",
    "Weir, P. (2004). Living with the river. Valley Press.",
]
QUOTATION = (
    "The water came in the night without any noise, and by morning it had taken the bridge, the lower "
    "barn and every sack that we had not carried upstairs with our own hands."
)
FRENCH = (
    "Le moulin se trouve au bord de la rivière, et les enfants du village y passent chaque matin pour "
    "aller à l'école. Personne ne se souvient du dernier meunier, mais sa maison est toujours debout."
)
GERMAN = (
    "Die alte Mühle steht am Rand des Dorfes, und im Frühjahr führt der Fluss so viel Wasser, dass die "
    "Straße überschwemmt wird. Niemand weiß mehr, wer dort zuletzt gearbeitet hat."
)
RUSSIAN = (
    "Старая мельница стоит на краю деревни, и каждую весну река поднимается до самых её окон. Никто уже "
    "не помнит последнего мельника, но дети по-прежнему боятся подходить к двери."
)
ARABIC = (
    "تقع الطاحونة القديمة في طرف القرية، وفي كل ربيع يرتفع ماء النهر حتى يصل إلى نوافذها. لا أحد يذكر آخر "
    "من عمل فيها، ولكن الأطفال ما زالوا يخافون من الاقتراب من بابها."
)
JAPANESE = (
    "村のはずれに古い水車小屋があり、春になると川の水が窓の下まで上がってくる。最後の粉ひきを覚"
    "えている人はもういないが、子どもたちは今でも戸に近づくのをこわがっている。"
)

WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
ODF_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [
        *((name, name) for name in ("office", "text", "style", "table")),
        ("draw", "drawing"),
        ("fo", "xsl-fo-compatible"),
    ]
)


def read(content, name="essay.txt", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_bytes(data, name, ReadOptions(**options))


def texts(document):
    return [unit.text for unit in document.units]


def prose(document):
    return [unit.text for unit in document.units if unit.excluded is None]


def outline(document):
    return [(unit.excluded, unit.text) for unit in document.units]


def masked(document):
    return [unit.text[start:end] for unit in document.units for start, end in unit.masked]


def archive(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
    return buffer.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text, properties="", run_properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{run(text, run_properties)}</w:p>"


def word_file(body, **parts):
    """A Word file from the XML of its body, and of parts such as `styles` and `footnotes`."""
    links = "".join(f'<Relationship Type="http://x/{name}" Target="{name}.xml"/>' for name in parts)
    return archive(
        {
            "word/document.xml": f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>",
            "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
            **{
                f"word/{name}.xml": f"<w:{name} {WORD_NAMESPACES}>{xml}</w:{name}>"
                for name, xml in parts.items()
            },
        }
    )


def odt_file(body, styles="", **members):
    content = (
        f"<office:document-content {ODF_NAMESPACES}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content, **members})
