from collections import Counter

import numpy as np
import pytest

import styleseam
from styleseam.decision.evidence import find_evidence
from styleseam.features.habits import habits_of
from tests.prose.writers import ONE_AUTHOR, TWO_AUTHORS, document


def evidence_for(passage, rest, language):
    found = find_evidence(
        [*rest, passage], None, language, {1: np.array([len(rest)])}, np.arange(len(rest)), {}
    )
    return {item.feature: item for item in found}


def test_figures_can_be_recounted_and_examples_point_at_the_habit():
    analysis = styleseam.detect("# The school garden\n\n" + TWO_AUTHORS.replace("'", "’"))
    assert analysis.units[0].excluded == "heading"
    assert Counter(item.segment for item in analysis.evidence) == {1: 5}
    patterns = {habit.name: pattern for habit, pattern in habits_of("en")}
    counted = [item for item in analysis.evidence if item.feature in patterns]
    assert len(counted) >= 3
    for item in counted:
        pattern = patterns[item.feature]
        for author, figure in ((2, item.here), (1, item.elsewhere)):
            text = "\n".join(unit.text for unit in analysis.units if unit.author == author).replace("’", "'")
            assert figure == round(1000 * len(pattern.findall(text)) / len(text.split()), 1)
        for index, start, end in item.examples:
            unit = analysis.units[index]
            assert unit.author == (2 if item.here > item.elsewhere else 1)
            assert (start, end) in [match.span() for match in pattern.finditer(unit.text.replace("’", "'"))]


@pytest.mark.parametrize(
    ("language", "passage", "rest", "feature", "shown"),
    [
        ("en", "We like the colour of it. ", "We like the look of it. ", "british", "colour"),
        ("de", "Der Mann, welcher kam, ging. ", "Der Mann, der kam, ging. ", "relatives", "welcher"),
        ("fr", "Il vient ; elle part. ", "Il vient et elle part. ", "semicolons", ";"),
        ("es", "Pero él viene hoy. ", "Ella viene aquí hoy. ", "plain-openers", "Pero"),
        ("ru", "Он ведь пришёл домой. ", "Он уже пришёл домой. ", "particles", "ведь"),
        ("ar", "ذهب الولد الى البيت. ", "ذهب الولد نحو البيت. ", "no-hamza", "الى"),
        ("ja", "これは本です。", "これは本かな。", "polite", "です"),
    ],
)
def test_each_language_has_habits_of_its_own(language, passage, rest, feature, shown):
    item = evidence_for(passage * 8, [rest * 8] * 4, language)[feature]
    assert item.here > item.elsewhere == 0
    assert {(passage * 8)[start:end] for _, start, end in item.examples} == {shown}


def test_like_passages_give_no_evidence():
    paragraph = ONE_AUTHOR.split("\n\n")[0]
    assert evidence_for(paragraph, [paragraph] * 4, "en") == {}


def test_a_change_of_subject_is_told_apart_from_a_change_of_style():
    other_subject = styleseam.detect(ONE_AUTHOR + "\n\n" + document(("manual", 250))[0])
    assert [segment.subject_changes for segment in other_subject.segments] == [False, True]
    # The same essay, with its end retyped as run-on sentences.
    paragraphs = ONE_AUTHOR.split("\n\n")
    retyped = [paragraph.lower().replace(". ", "; ") for paragraph in paragraphs[-3:]]
    analysis = styleseam.detect("\n\n".join(paragraphs[:-3] + retyped))
    assert analysis.verdict == "style-change"
    assert not any(segment.subject_changes for segment in analysis.segments)
