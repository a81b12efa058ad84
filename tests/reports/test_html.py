import json
from dataclasses import asdict

from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from styleseam.analysis import Evidence, Failure
from styleseam.document import Notice
from styleseam.reports import overview, wording
from styleseam.reports.html import render_html
from styleseam.reports.index import IndexRow, render_index, summary
from tests.reports.samples import analysis_of

MARKUP = '"></style><script>alert(1)</script><img src=x>{{ 7*7 }}&amp;'
MAIN, OTHER = "We walked to the mill and measured the water there.", "It rose; it fell."


def parsed(analysis):
    return LexborHTMLParser(render_html(analysis).encode())


def texts(page, selector):
    return [node.text().strip() for node in page.css(selector)]


def test_a_flag_comes_with_its_rate_evidence_and_caveats():
    evidence = Evidence(1, "semicolons", "semicolons per 1,000 words", 9.1, 0.0, ((2, 7, 8),))
    parts = ("The flood", "heading"), (MAIN, 1, {"masked": ((17, 21),)}), (OTHER, 2, {"page": 3}), (MAIN, 1)
    page = parsed(analysis_of(*parts, evidence=(evidence,), stitched_rate=0.2))
    for said in "The style changes", "About 2 in 100", "About 20 in 100", *wording.CAVEATS:
        assert said in page.css_first(".verdict").text()
    assert texts(page, ".passage h3") == ["Passage 1: paragraph 3, page 3"]
    assert texts(page, ".figure") == ["9.1", "0"]
    assert [(mark.text(), mark.attrs["data-keys"]) for mark in page.css("#u3 mark")] == [(";", "1a")]
    assert texts(page, "#u2 .masked") == ["mill"]
    assert texts(page, ".reason") == ["Left out: heading"]
    assert len(page.css(".stem.change")) == 2
    targets = {node.attrs["href"] for node in page.css("a")}
    assert targets <= {f"#{node.id}" for node in page.css("[id]")}


def test_a_word_stands_out_inside_a_marked_sentence():
    sentence = f"{MAIN} {OTHER}"
    examples = [((1, 0, len(sentence)),), ((1, 17, 21),)]
    evidence = tuple(Evidence(1, "habit", "habit", 1, 0, example) for example in examples)
    page = parsed(analysis_of((MAIN * 3, 1), (sentence, 2), evidence=evidence))
    assert texts(page, "#u2 mark:not(.long)") == ["mill"]
    assert [mark.attrs["data-keys"] for mark in page.css("#u2 [data-keys]")] == ["1b", "1a"]


def test_the_main_author_need_not_come_first():
    page = parsed(analysis_of((OTHER, 1), (MAIN, 2), (OTHER, 1)))
    assert texts(page, ".passage h3") == ["Passage 1: paragraph 1", "Passage 2: paragraph 3"]
    assert texts(page, ".tone-0 .unit") == [MAIN]


def test_no_change_and_no_verdict_show_no_author():
    for analysis in analysis_of((MAIN, 1), (OTHER, 1)), analysis_of((MAIN, None)), analysis_of():
        page = parsed(analysis)
        assert texts(page, "#verdict") == [wording.headline(analysis)]
        assert not page.css(".passage, .seam")
        assert bool(page.css(".plot")) == (analysis.verdict != "inconclusive")


def test_a_research_model_claims_no_rate():
    warning = Notice("research-model", "For research alone.")
    text = parsed(analysis_of((MAIN, 1), (OTHER, 2), p_value=None, warnings=(warning,))).body.text()
    assert "not known for this model" in text
    assert warning.message in text
    assert "in 100" not in text


def test_direction_follows_most_of_the_letters():
    page = parsed(
        analysis_of(("NASA أطلقت صاروخا جديدا إلى القمر.", 1), ("שלום is a greeting in Hebrew.", 1))
    )
    assert [node.attrs["dir"] for node in page.css(".row .prose")] == ["rtl", "ltr"]


def test_sentences_are_set_as_paragraphs_that_break_at_a_change():
    later = {"continues": True}
    analysis = analysis_of((MAIN, 1), (MAIN, 1, later), (OTHER, 2, later), (OTHER, 2), unit="sentence")
    assert texts(parsed(analysis), ".row .prose") == [f"{MAIN} {MAIN}", OTHER, OTHER]


def test_markup_stays_text_everywhere():
    analysis = analysis_of(
        (MARKUP * 9, 1),
        (MARKUP, 2),
        (MARKUP, MARKUP),
        source=MARKUP + "\udce9",
        language=MARKUP,
        model_name=MARKUP,
        warnings=(Notice("note", MARKUP),),
        evidence=(Evidence(1, MARKUP, MARKUP, 1, 2, ((1, 3, 20),)),),
    )
    page = parsed(analysis)
    assert not page.css("script, img")
    assert texts(page, "h1") == [MARKUP + "\ufffd"]
    rows = [IndexRow.of(analysis, MARKUP + "\udce9"), IndexRow.of(Failure(MARKUP, "damaged", MARKUP), None)]
    index = LexborHTMLParser(render_index(rows).encode())
    assert not index.css("main script, img")
    assert texts(index, "tbody th") == [MARKUP, MARKUP + "\ufffd"]


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1), st.data())
def test_overlapping_marks_lose_and_double_nothing(text, data):
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans, masked = data.draw(st.lists(span, max_size=4)), data.draw(span)
    evidence = tuple(Evidence(1, "habit", "habit", 1, 0, ((1, *span),)) for span in spans)
    page = parsed(analysis_of((MAIN * 20, 1), (text, 2, {"masked": (masked,)}), evidence=evidence))
    assert page.css_first("#u2").text() == text
    covered = sorted({index for start, end in spans for index in range(start, end)})
    assert "".join(mark.text() for mark in page.css("#u2 mark")) == "".join(text[index] for index in covered)


def test_a_book_has_a_small_overview_that_keeps_a_short_passage():
    book = analysis_of(*[(MAIN, 2 if index == 3000 else 1) for index in range(5000)])
    bands, stems = overview.bands(book), overview.stems(book)
    assert [(band.author, band.cells[0].first) for band in bands] == [(1, 0), (2, 3000), (1, 3001)]
    assert sum(len(band.cells) for band in bands) < 110
    assert len(stems) <= 200
    assert any(stem.change for stem in stems)


def test_chance_counts_only_documents_with_a_calibrated_verdict():
    rows = [IndexRow.of(analysis_of((MAIN, 1), (MAIN, 1)), None)] * 57
    rows += [IndexRow.of(analysis_of((MAIN, 1), (OTHER, 2)), "a.html")] * 3
    rows += [IndexRow.of(analysis_of((MAIN, None)), None)] * 30 + [
        IndexRow.of(Failure("a", "empty", "a"), None)
    ]
    stored = [IndexRow(**json.loads(json.dumps(asdict(row)))) for row in rows]
    assert texts(LexborHTMLParser(render_index(stored)), ".verdict p")[:2] == [
        "91 documents: 3 with a change of style, 57 with no change found, 30 inconclusive, 1 not read.",
        wording.chance_line(60, 0.05),
    ]
    assert "not known" in summary([IndexRow.of(analysis_of((MAIN, 1), p_value=None), None)])[1]
    assert summary([]) == ["0 documents."]
