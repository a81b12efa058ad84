"""What the wording alone shows, in any format."""

import pytest

from tests.readers.samples import (
    ARABIC,
    FRENCH,
    GERMAN,
    JAPANESE,
    PARAGRAPHS,
    QUOTATION,
    REFERENCES,
    RUSSIAN,
    A,
    B,
    C,
    masked,
    prose,
    read,
)


def reasons(*paragraphs, **options):
    return [unit.excluded for unit in read("\n\n".join(paragraphs), **options).units]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Introduction", "heading"),
        ("2.1 Where the water goes", "heading"),
        ("III. THE COST OF LAND", "heading"),
        ("Why Does the River Rise?", "heading"),
        ("Chapter 3.", "heading"),
        ("Conclusion:", "heading"),
        ("* * *", "heading"),
        ("Figure 2. The mill in flood, seen from the bridge.", "caption"),
        ("Table 1: Levels by year.", "caption"),
        ("Fig. 3 The second channel.", "caption"),
        ("Source: Parish records, 1890 to 1950.", "caption"),
        ("[1] The date is taken from a stone above the door.", "footnote"),
        ("E = mc^2", "formula"),
        ("$$\nx = \\frac{a}{b}\n$$", "formula"),
        ("level = rain * area / 2", "code"),
        (f"“{QUOTATION}” (Weir, 2004, p. 12)", "quotation"),
        ("https://example.org/mills?id=1", "url"),
        *((entry, "references") for entry in REFERENCES),
        ("River Trust. (2020, May 4). Why meadows matter. https://example.org/meadows", "references"),
        ("Weir, Paula. Living with the River. Valley Press, 2004.", "references"),
        (
            'Alder, Mia, and Tom Brook. "Mills and Meadows." Rural Water, vol. 12, 2019, pp. 45-67.',
            "references",
        ),
        (
            '[3] M. Alder and T. Brook, "Mills and meadows," Rural Water, vol. 12, pp. 45-67, 2019.',
            "references",
        ),
        ("4. Alder MJ, Brook T. Mills and meadows. Rural Water. 2019;12(3):45-67.", "references"),
        ("Weir, P. 2004. Living with the river. Leeds: Valley Press.", "references"),
    ],
)
def test_furniture(text, reason):
    assert reasons(A, text, B) == [None, reason, None]


@pytest.mark.parametrize(
    "text",
    [
        "Figure 2 shows the mill in flood.",
        "Table 1 lists the levels, and they are alarming.",
        "However, Weir (2004) argues that walls only move the water.",
        "Finally, P. Weir (2004) argues that walls only move the water.",
        "Sadly, Paula, the mill was closed for good in 1952.",
        "In London, England, the river last broke its walls in January, 1928.",
        "References to the mill are rare in the parish records.",
        "Nobody came.",
        "Why did nobody come?",
        "There are three reasons:",
        "Dear Councillor,",
        "i think the mill is good and we should keep it",
        "I think the mill is a good thing for the village and we should keep it for our children to see",
        "for example the mill (and the barn) stayed dry;",
        "return to the mill next year",
        "Part 2 of the plan is harder.",
        "— Nobody came",
    ],
)
def test_prose_that_resembles_furniture(text):
    assert reasons(A, text, B) == [None, None, None]


def test_verse_and_announced_lists_are_not_headings():
    assert set(
        reasons(A, "The water came", "The water went", "The mill stood still", "The year was spent", B)
    ) == {None}
    assert set(reasons(A, "We need two things:", "More land", "More time", B)) == {None}


def test_title_page_and_contents():
    front = [
        "The Mill",
        "Sam Student",
        "Dr. A. Teacher Jr.",
        "A report submitted for the degree of Master of Arts.",
    ]
    contents = ["Contents", "Floods 2", "Walls 5"]
    expected = [*["title-page"] * 4, *["contents"] * 3, "heading", None, "heading", None]
    assert reasons(*front, *contents, "Floods", A, "Walls", B) == expected
    assert reasons("Contents", "Floods", "Walls", "Floods", A) == [*["contents"] * 3, "heading", None]
    assert reasons("The Mill\nby Sam", A) == ["title-page", "title-page", None]
    assert reasons("The Mill", "Floods", A) == ["heading", "heading", None]


@pytest.mark.parametrize(
    "title", ["References", "WORKS CITED", "7. Bibliography:", "Literaturverzeichnis", "المراجع"]
)
def test_references_end_at_an_appendix(title):
    entries = ["Parish records, volume two.", "Interview with the last miller's daughter", *REFERENCES]
    expected = [None, "heading", *["references"] * 4, "heading", None, None]
    assert reasons(A, title, *entries, "Appendix A", "It rained.", B) == expected


def test_prose_under_a_bibliographic_heading_stays():
    assert prose(read("\n\n".join([A, "Sources", B, "Bibliography", REFERENCES[0], C, REFERENCES[1]]))) == [
        A,
        B,
        C,
    ]


def test_references_go_on_under_a_subheading():
    document = read(
        f"{A}\n\n# References\n\n## Books\n\nThe parish register of 1890.\n\n# Thanks\n\nTo all.", "a.md"
    )
    assert prose(document) == [A, "To all."]


def test_numbered_paragraphs_are_not_notes():
    assert reasons(f"[1] {A}", f"[2] {B}") == [None, None]


def test_a_signature_is_no_heading_with_or_without_references():
    assert reasons(A, "Sam") == reasons(A, "Sam", "References", *REFERENCES)[:2] == [None, None]


def test_numbered_notes():
    assert reasons(A, "Notes", f"1. {B}", f"2. {C}") == [None, "heading", "footnote", "footnote"]


def test_an_announced_block_with_its_source_is_a_quotation():
    assert reasons(A, "The miller wrote:", f"{QUOTATION} (Weir 12)", B) == [None, None, "quotation", None]
    assert reasons(A, "I have one reason:", f"{C[:-1]} (Weir 12).", B) == [None] * 4


@pytest.mark.parametrize(
    "part",
    [
        *(f"{marks[0]}{QUOTATION}{marks[1]}" for marks in ('""', "“”", '“"', "‘’", "''", "«»", "„“", "»«")),
        "'it wasn't the miller's fault that the water came so fast'",
        "(Weir, 2004)",
        "(see Alder & Brook, 2019, pp. 4–5; van Dam et al., 2020a)",
        "(Weir 12)",
        "(2004, p. 3)",
        "(ibid.)",
        "[2, 4–6]",
        "https://example.org/a?b=c",
        "www.example.org",
        "miller@example.org",
        "doi:10.1000/xyz.1",
        "$x^2 + y$",
        "p < .05",
        "F(1, 23) = 4.5",
        "E = m * c^2",
    ],
)
def test_masks(part):
    assert masked(read(f"{A} We read {part}, and agree.\n\n{B}")) == [part]


@pytest.mark.parametrize(
    "part",
    [
        'the "haunted mill" and then a great many other words before the "dry house"',
        "the boys' boats and a great many other things that the girls' parents lost",
        "(which was closed by the council in 1952)",
        "(Figure 2)",
        "that it cost $5 at first and $10 later",
        'a "stray mark and then a great many other words that follow it',
    ],
)
def test_what_is_not_masked(part):
    assert masked(read(f"{A} We read {part}, and agree.\n\n{B}")) == []


@pytest.mark.parametrize(
    "story",
    [
        [A, f'"{QUOTATION[:-1]}," she said.', f'"{QUOTATION}"'],
        [A, f"‘{QUOTATION[:-1]},’ said Paula.", f"Tom nodded. ‘{QUOTATION}’"],
        [GERMAN, f"»{GERMAN[:-1]}«, sagte er.", f"»{GERMAN}«"],
        [FRENCH, *[f"« {FRENCH} »"] * 3],
        [RUSSIAN, *[f"— {RUSSIAN}"] * 3, f"«{RUSSIAN}»"],
        [JAPANESE, *[f"「{JAPANESE}」"] * 3],
    ],
)
def test_dialogue_stays(story):
    document = read("\n\n".join(story))
    assert (prose(document), masked(document)) == (story, [])


def test_speech_in_a_report_is_quotation():
    report = (
        f'On 3 May 2019 it rose 4.1 metres in 6 hours, past 12 of 40 houses. "{QUOTATION[:-1]}," she said.'
    )
    assert len(masked(read(f"{A}\n\n{report}"))) == 1


def test_a_quotation_over_several_paragraphs():
    assert reasons(A, f"“{QUOTATION}", f"“{B}” (Weir 12)", C) == [None, "quotation", "quotation", None]


@pytest.mark.parametrize(
    ("text", "language"),
    [(A, "en"), (FRENCH, "fr"), (GERMAN, "de"), (RUSSIAN, "ru"), (ARABIC, "ar"), (JAPANESE, "ja")],
)
def test_language(text, language):
    document = read(f"{text}\n\n{text}")
    assert (document.language, document.language_given, document.warnings) == (language, False, ())
    assert prose(document) == [text, text]


@pytest.mark.parametrize("passage", [FRENCH, GERMAN, RUSSIAN, ARABIC, JAPANESE])
@pytest.mark.parametrize("language", [None, "en"])
def test_a_passage_in_another_language_is_left_out(passage, language):
    document = read("\n\n".join([A, B, passage, C]), language=language)
    assert [unit.excluded for unit in document.units] == [None, None, "other-language", None]
    assert (document.language, [notice.code for notice in document.warnings]) == ("en", ["other-language"])


def test_english_is_foreign_in_a_german_text():
    assert reasons(GERMAN, GERMAN, A, GERMAN, GERMAN, GERMAN).count("other-language") == 1


def test_short_or_odd_passages_are_not_foreign():
    odd = ["C'est la vie.", "Salix alba, Alnus glutinosa, Carex nigra, Iris pseudacorus, Caltha palustris."]
    assert set(reasons(A, *odd, B)) == {None}


def test_naming_another_language_does_not_empty_the_document():
    document = read("\n\n".join(PARAGRAPHS), language="DE-at")
    assert (document.language, document.language_given, prose(document)) == ("de", True, PARAGRAPHS)
