import json
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import styleseam
from styleseam.decision.outcome import number_by_first_appearance
from tests.prose.writers import EXAMPLES, ONE_AUTHOR, TWO_AUTHORS, VOICES, document

DUTCH = """Vorig jaar ben ik begonnen met een kleine moestuin achter het huis van mijn ouders. Eerst wist ik
niet wat ik moest zaaien, maar de buurvrouw heeft mij veel geleerd over de grond en het weer. In de zomer
moest ik elke avond water geven, en in de herfst hebben wij samen de aardappelen uit de grond gehaald."""


@pytest.fixture(scope="module")
def detector():
    return styleseam.Detector()


def authors(analysis):
    return [unit.author for unit in analysis.units]


def test_the_examples(detector):
    single, mixed = detector.detect(ONE_AUTHOR), detector.detect(TWO_AUTHORS)
    assert (single.verdict, single.authors, single.evidence) == ("no-change-found", 1, ())
    assert not any(boundary.change for boundary in single.boundaries)
    assert mixed.verdict == "style-change"
    assert authors(mixed) == [1, 1, 1, 1, 2, 2, 1, 1, 1, 1]
    assert mixed.p_value <= 0.01 < 0.2 < single.p_value
    assert mixed.score > single.score
    assert [b.left for b in mixed.boundaries if b.score > 0.5] == [3, 5]


def test_the_verdict_is_the_p_value_against_the_chosen_rate(detector):
    p_value = detector.detect(ONE_AUTHOR).p_value
    assert styleseam.detect(ONE_AUTHOR, false_alarm=p_value).verdict == "style-change"
    assert styleseam.detect(ONE_AUTHOR, false_alarm=p_value - 1e-4).verdict == "no-change-found"


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" the ", "\u00a0the\u00a0"),
        lambda text: text.replace("ing", "in\u200bg").replace("en", "e\u00adn"),
        lambda text: text.replace("fi", "ﬁ").replace(". ", ".  "),
        lambda text: text.replace(" - ", "—").replace("...", "…"),
        lambda text: text.replace(" - ", " – ").replace("...", ". . ."),
        lambda text: text.replace(" - ", "--"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_typography_changes_no_score(detector, retype):
    text = ONE_AUTHOR.replace(", and ", " - and ").replace(". But", "... But").replace("shop", "café")
    paragraphs = text.split("\n\n")
    retyped = "\n\n".join([*paragraphs[:4], *map(retype, paragraphs[4:])])
    assert retyped != text
    assert detector.detect(retyped).score == detector.detect(text).score


def test_citations_change_no_score(detector):
    cited = ONE_AUTHOR.replace("too much.", "too much (Board of Education, 2019, p. 4).")
    assert detector.detect(cited).score == detector.detect(ONE_AUTHOR).score


@pytest.mark.parametrize(
    "passages",
    [
        [("chatty", 500), ("formal", 300)],
        [("chatty", 400), ("formal", 250), ("chatty", 400), ("formal", 250), ("chatty", 300)],
        [("story", 500), ("formal", 400), ("chatty", 400), ("story", 300)],
        [(voice, 500) for voice in VOICES],
        [("story", 9000), ("formal", 900), ("story", 5000), ("chatty", 4000), ("formal", 3000)],
    ],
    ids=["one change", "both return", "three authors", "five authors", "a book"],
)
def test_who_wrote_what(detector, passages):
    text, voices = document(*passages)
    analysis = detector.detect(text)
    expected = number_by_first_appearance(voices)
    assert analysis.authors == max(expected)
    right = [found == true for found, true in zip(authors(analysis), expected, strict=True)]
    assert sum(right) >= 0.95 * len(right)


@pytest.mark.parametrize("words", [400, 3000, 30_000])
def test_one_voice_is_not_flagged_at_any_length(detector, words):
    analysis = detector.detect(document(("story", words))[0])
    assert analysis.verdict == "no-change-found"
    assert [warning.code for warning in analysis.warnings] == (["long-text"] if words > 3000 else [])


@pytest.mark.parametrize("joint", ["\n\n", " "], ids=["paragraphs", "one block"])
def test_sentences_find_a_change_inside_a_paragraph(joint):
    before, insert, after = (
        document((voice, 300), seed=n)[0] for n, voice in enumerate(["chatty", "formal", "chatty"])
    )
    analysis = styleseam.detect(f"{before} {insert} {after}".replace("\n\n", joint), unit="sentence")
    assert [segment.author for segment in analysis.segments] == [1, 2, 1]
    passage = " ".join(unit.text for unit in analysis.units if unit.author == 2)
    assert passage == insert.replace("\n\n", " ")


def test_too_little_text_comes_before_the_language(detector):
    for text in ("", "One line.", ONE_AUTHOR[:900], DUTCH):
        result = detector.detect(text).to_dict()
        assert (result["verdict"], result["reason"]) == ("inconclusive", "too-short")
        assert result["score"] is result["p_value"] is result["authors"] is None


def test_another_language_needs_the_users_word(detector):
    text = "\n\n".join([DUTCH.replace("\n", " ")] * 8)
    refused = detector.detect(text)
    assert (refused.language, refused.reason, refused.score) == ("nl", "unsupported-language", None)
    overruled = styleseam.detect(text, language="nl")
    assert overruled.verdict == "no-change-found"
    assert [warning.code for warning in overruled.warnings] == ["uncalibrated-language"]


def test_threads_share_a_detector(detector):
    texts = [ONE_AUTHOR, TWO_AUTHORS] * 8
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(detector.detect, texts)) == [detector.detect(text) for text in texts]


def test_the_command_and_the_library_agree(cli):
    path = EXAMPLES / "two-authors.txt"
    printed = json.loads(cli("detect", path, "--format", "json").out)
    assert printed == styleseam.detect(styleseam.read(path)).to_dict()


@pytest.mark.parametrize("rate", [0, 1, 5, -0.1, float("nan"), "0.05", True])
def test_a_wrong_rate_is_refused(rate):
    with pytest.raises(styleseam.StyleseamError, match="between 0 and 1"):
        styleseam.Detector(false_alarm=rate)


def test_a_rate_that_no_document_could_reach_is_refused():
    assert styleseam.detect(TWO_AUTHORS, false_alarm=0.001, encoding="utf-8").p_value >= 0.001
    with pytest.raises(styleseam.StyleseamError, match="lowest false-alarm rate"):
        styleseam.Detector(false_alarm=1e-6)


odd_paragraphs = st.one_of(
    st.text(max_size=80),
    st.builds(
        lambda word, times: (word + " ") * times, st.text(min_size=1, max_size=9), st.integers(1, 4000)
    ),
    st.builds(
        lambda voice, words: document((voice, words))[0], st.sampled_from(list(VOICES)), st.integers(1, 600)
    ),
)


@given(
    st.lists(odd_paragraphs, max_size=6),
    st.sampled_from(["paragraph", "sentence", "line"]),
    st.sampled_from(["en", "ar", "de", "es", "fr", "ja", "ru", "fi"]),
    st.sampled_from([0.05, 0.999]),
)
def test_any_result_keeps_the_contract(paragraphs, unit, language, rate):
    text = "\n\n".join(paragraphs).replace("\0", "")
    analysis = styleseam.detect(text, unit=unit, language=language, false_alarm=rate)
    json.dumps(analysis.to_dict(), allow_nan=False)
    if analysis.verdict == "inconclusive":
        assert not analysis.segments
        return
    assert 0 <= analysis.score <= 1
    assert (analysis.verdict == "style-change") == (analysis.p_value <= rate) == (analysis.authors > 1)
    scored = [index for index, unit in enumerate(analysis.units) if unit.excluded is None]
    labels = tuple(analysis.units[index].author for index in scored)
    assert labels == number_by_first_appearance(labels)
    assert [(b.left, b.right) for b in analysis.boundaries] == list(pairwise(scored))
    assert [b.change for b in analysis.boundaries] == [a != b for a, b in pairwise(labels)]
    assert sum(segment.words for segment in analysis.segments) == analysis.words
    for item in analysis.evidence:
        assert analysis.segments[item.segment].author != analysis.main_author
        assert all(0 <= start < end <= len(analysis.units[unit].text) for unit, start, end in item.examples)
