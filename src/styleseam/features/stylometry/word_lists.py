"""Word lists. They are this project's own, written to stand in for the categories of the proprietary LIWC."""

from readability.langdata import LANGDATA


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FAMILIAR = LANGDATA["en"]["basicwords"]
"""Dale and Chall's list, the only one that is not ours."""

DISCOURSE_MARKERS = _words("""
    accordingly actually additionally also alternatively although anyway basically because besides but
    consequently conversely finally firstly furthermore hence however indeed instead lastly likewise
    meanwhile moreover nevertheless nonetheless otherwise overall plus regardless secondly similarly so
    still subsequently then therefore though thus ultimately well whereas yet
""")

CATEGORIES = {
    "discourse_markers": DISCOURSE_MARKERS,
    "first_person_singular": _words("i me my mine myself"),
    "first_person_plural": _words("we us our ours ourselves"),
    "second_person": _words("you your yours yourself yourselves"),
    "third_person": _words(
        "he him his himself she her hers herself they them their theirs themselves it its"
    ),
    "sarcasm_markers": _words("""
        /s bravo brilliant congrats congratulations duh gee genius haha lmao lmfao lol oh riiight rofl
        shocker shocking sure suuure totally wow yay yeah
    """),
    "positive_affect": _words("""
        admire agree amazing appreciate awesome beautiful benefit best better brave calm care comfort
        cool delight enjoy excellent excited fair fantastic fine friendly fun generous glad good
        grateful great happy helpful honest hope joy kind laugh love lovely lucky nice peace perfect
        pleasant please proud relief respect safe smile success support sweet thank thanks trust win
        wonderful
    """),
    "negative_affect": _words("""
        abuse afraid anger angry annoy anxious ashamed awful bad blame corrupt crazy cruel cry damn
        danger disaster disgust dumb evil fail fear fool grief guilty harm hate horrible hurt idiot
        insane kill liar lose mad miserable nasty pain panic pathetic ridiculous sad scare sick sorry
        stupid suffer terrible threat ugly upset worry worse worst wrong
    """),
    "certainty": _words("""
        absolutely always certain certainly clearly completely definitely doubtless entirely every
        exactly fact guarantee inevitable inevitably must never obvious obviously precisely proof prove
        surely truly undeniable undoubtedly
    """),
    "tentativeness": _words("""
        almost apparently appear arguably assume depend doubt guess hopefully likely may maybe might
        perhaps possible possibly presumably probably roughly seem sometimes somewhat suppose unclear
        unlikely unsure wonder
    """),
    "exclusion": _words("but except exclude however rather unless versus whereas without"),
    "motion": _words("arrive bring carry climb come drive fly follow go leave move run travel visit walk"),
}
"""Matched against a token and its lemma."""
