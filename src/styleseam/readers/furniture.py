"""Find the blocks that are not running prose, from their wording and their neighbours.

Every format passes through here, so that markup only adds to what the words already show.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress, groupby

from styleseam.document import count_words
from styleseam.readers import wording
from styleseam.readers.blocks import Block
from styleseam.readers.characters import ends_sentence, straighten
from styleseam.readers.lines import BYLINE
from styleseam.readers.marks import CITED

_HEADING_WORDS = 12
_QUOTATION_INDENT = 14

_SPEECH = re.compile(r"[\"'«»「『(（]|[-–—―]")
_BULLET = re.compile(r"[-–—*+•◦▪‣·●○■\uf0b7] ")
_BACK_MATTER = (wording.REFERENCES_TITLE, wording.NOTES_TITLE)
_MATHEMATICS = re.compile(r"\w ?= ?[\w(]|\A(?:\$\$|\\[(\[])")
_INITIALS = re.compile(r"\b[A-ZА-Я]\. ?[A-ZА-Я]\.\Z")
_LETTER = re.compile(r"[^\W\d_]")
_SECTION_NUMBER = re.compile(r"#{1,6} |\d{1,2}(?:\.\d{1,2})+\.? [^\Wa-z\d]")
_NAMED_PART = re.compile(r"(?i)(?:chapter|part|section|kapitel|chapitre|capítulo|глава) (?:\d+|[ivxlc]+)\b")


def mark_furniture(blocks: list[Block]) -> list[Block]:
    """Give each block that is not the author's running prose its reason."""
    body = _Body([block for block in blocks if block.excluded != "footnote"])
    body.find_contents()
    body.find_back_matter()
    body.find_single_blocks()
    body.find_headings()
    body.find_title_page()
    body.find_quotations()
    reasons = iter(body.reasons)
    marked = []
    for block in blocks:
        reason = block.excluded if block.excluded == "footnote" else next(reasons)
        marked.append(block if reason == block.excluded else replace(block, excluded=reason))
    return marked


class _Body:
    """The blocks of a document without its notes, and the reasons found so far."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.texts = [straighten(block.text) for block in blocks]
        self.words = [count_words(text) for text in self.texts]
        self.reasons = [block.excluded for block in blocks]

    def find_contents(self) -> None:
        for title in self._titled(wording.CONTENTS_TITLE):
            seen: set[str] = set()
            numbered = 0
            for index in range(title + 1, len(self.texts)):
                text = self.texts[index]
                has_page = wording.PAGE_NUMBER.search(text[-8:]) is not None
                name = text.casefold()
                over = not has_page and (name in seen or numbered > len(seen) / 2 or ends_sentence(text))
                if over or self.words[index] > 25 or self.blocks[index].excluded == "heading":
                    break
                self.reasons[index] = "contents"
                seen.add(name)
                numbered += has_page
            if seen:
                self.reasons[title] = "contents"
        for run in self._runs(self._ends_in_page_number):
            pages = [int(self.texts[index].rsplit(" ", 1)[1]) for index in run]
            names = {self.texts[index].rsplit(" ", 1)[0] for index in run}
            if len(names) >= 4 and pages == sorted(pages):
                self._mark(run, "contents")

    def find_back_matter(self) -> None:
        for title in self._titled(wording.REFERENCES_TITLE):
            # An essay may have a section about its sources.
            if all(map(wording.is_plain_sentence, self.texts[title + 1 : title + 3])):
                continue
            for index in range(title + 1, len(self.texts)):
                if self._ends_references(index):
                    break
                if self.reasons[index] in (None, "quotation"):
                    self.reasons[index] = "references"
        for title in self._titled(wording.NOTES_TITLE):
            for index in range(title + 1, len(self.texts)):
                numbered = self.blocks[index].item or re.match(r"[\[(]?\d{1,3}\b", self.texts[index])
                if self.reasons[index] or not numbered:
                    break
                self.reasons[index] = "footnote"

    def find_single_blocks(self) -> None:
        # Some writers number every paragraph, as in a judgment.
        like_notes = [wording.NOTE_START.match(text) is not None for text in self.texts]
        has_notes = sum(compress(self.words, like_notes)) < 0.5 * sum(self.words)
        for index, text in enumerate(self.texts):
            if self.reasons[index] or self.words[index] > 150:
                continue
            if wording.CONTENTS_ENTRY.search(text[-20:]):
                self.reasons[index] = "contents"
            elif wording.CAPTION.match(text) and not self._in_mid_sentence(index):
                self.reasons[index] = "caption"
            elif wording.is_reference(text):
                self.reasons[index] = "references"
            elif has_notes and like_notes[index]:
                self.reasons[index] = "footnote"
            elif wording.is_code(text):
                self.reasons[index] = "code"
            elif wording.WORD_COUNT.match(text) or (
                index < 40 and self.words[index] <= 80 and wording.DECLARATION.search(text)
            ):
                self.reasons[index] = "title-page"

    def find_headings(self) -> None:
        prominent = sum(
            words for block, words in zip(self.blocks, self.words, strict=True) if block.prominent
        )
        stands_out = prominent < 0.5 * sum(self.words)
        for index, text in enumerate(self.texts):
            if self.reasons[index] or self.words[index] > 25 or _MATHEMATICS.search(text):
                continue
            sentence = ends_sentence(text) and not text.endswith("?")
            if (
                (stands_out and self.blocks[index].prominent and (not sentence or self.words[index] <= 6))
                or (_SECTION_NUMBER.match(text) and (not sentence or self.words[index] <= 3))
                or (_NAMED_PART.match(text) and self.words[index] <= (3 if sentence else _HEADING_WORDS))
                or not (_LETTER.search(text) or ends_sentence(text))
            ):
                self.reasons[index] = "heading"
        # Many such lines in a row are verse or a list, and a heading has something under it.
        for run in self._runs(self._may_be_heading):
            announced = run[0] > 0 and self.texts[run[0] - 1].endswith(":") and not self.reasons[run[0] - 1]
            under = "".join(self.texts[run[-1] + 1 : run[-1] + 2])
            last = not under or any(title.match(under) for title in _BACK_MATTER)
            if len(run) <= 3 and not last and not announced:
                self._mark(run, "heading")

    def find_title_page(self) -> None:
        """The short lines before the first paragraph, if a name, date or course is among them."""
        end = next((index for index in range(len(self.texts)) if not self._may_be_front(index)), 0)
        front = [index for index in range(end) if self.reasons[index] in (None, "heading", "table")]
        cued = [index for index in front if wording.TITLE_PAGE_CUE.search(self.texts[index])]
        if not cued or not 2 <= len(front) <= 40:
            return
        # The line right above the first paragraph is the essay's title or its first heading.
        if front[-1] == end - 1 and not (cued[-1] == end - 1 and self.blocks[end - 1].excluded is None):
            self._mark([front.pop()], "heading")
        for index in front:
            self.reasons[index] = "title-page"

    def find_quotations(self) -> None:
        """Blocks set in from the margin, and those announced with a colon that end in their source."""
        body = [index for index, reason in enumerate(self.reasons) if reason is None]
        indents: Counter[float] = Counter()
        for index in body:
            indents[self.blocks[index].indent] += self.words[index] * (not self.blocks[index].item)
        # The margin is the smallest indent at which a fair part of the text stands.
        margin = min((indent for indent, n in indents.items() if n >= 0.25 * indents.total()), default=0)
        inset = {index for index in body if self.blocks[index].indent >= margin + _QUOTATION_INDENT}
        common = sum(self.words[index] for index in inset) > 0.4 * indents.total()
        for index in body[1:]:
            announced = self.texts[index - 1].endswith(":") and not self.blocks[index].item
            cited = _ends_in_source(self.texts[index])
            if (index in inset and (announced or cited or not common)) or (announced and cited):
                self.reasons[index] = "quotation"

    def _titled(self, title: re.Pattern[str]) -> list[int]:
        """Mark the headings that match, and return their places."""
        places = [
            index
            for index, text in enumerate(self.texts)
            if self.reasons[index] in (None, "heading", "references", "contents")
            and len(text) < 50
            and title.match(text)
            and (self.reasons[index] != "contents" or title is wording.CONTENTS_TITLE)
        ]
        for index in places:
            if self.reasons[index] != "contents":
                self.reasons[index] = "heading"
        return places

    def _runs(self, test: Callable[[int], bool]) -> Iterator[list[int]]:
        return iter([list(run) for passed, run in groupby(range(len(self.texts)), test) if passed])

    def _mark(self, places: list[int], reason: str) -> None:
        for index in places:
            self.reasons[index] = self.reasons[index] or reason

    def _ends_in_page_number(self, index: int) -> bool:
        short = self.reasons[index] is None and self.words[index] <= 20
        return short and re.search(r"\D \d{1,3}\Z", self.texts[index]) is not None

    def _ends_references(self, index: int) -> bool:
        """Prose ends a bibliography, and so does a heading, unless entries follow as under "Books"."""
        text, following = self.texts[index], "".join(self.texts[index + 1 : index + 2])
        if not wording.may_be_reference(text) or wording.APPENDIX_TITLE.match(text):
            return True
        if self.reasons[index] == "heading":
            return not (wording.SOURCE_DETAIL.search(following) and wording.may_be_reference(following))
        bare = self.words[index] <= _HEADING_WORDS and re.fullmatch(r"[\w ]+", text) is not None
        return bare and (wording.is_plain_sentence(following) or not wording.may_be_reference(following))

    def _in_mid_sentence(self, index: int) -> bool:
        """Whether this is a wrapped line whose sentence goes on in the next block."""
        following = self.texts[index + 1] if index + 1 < len(self.texts) else ""
        goes_on = following[:1].islower() and len(following) < 130 and not BYLINE.match(following)
        return goes_on and not ends_sentence(self.texts[index])

    def _may_be_heading(self, index: int) -> bool:
        text, words = self.texts[index], self.words[index]
        if self.reasons[index] or words > 20 or self.blocks[index].item or _BULLET.match(text):
            return False
        if (
            text[0].islower()
            or text.endswith((",", ";", "-", "–", "—", "،", "、"))
            or self._in_mid_sentence(index)
        ):
            return False
        if _MATHEMATICS.search(text) or (_SPEECH.match(text) and (index > 0 or ends_sentence(text))):
            return False
        long_words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
        capitalised = bool(long_words) and all(word[0].isupper() for word in long_words)
        if text.endswith(":"):
            return capitalised and words <= 4
        if ends_sentence(text):
            return (
                capitalised
                and len(long_words) >= 2
                and (text.endswith("?") or (text.isupper() and words <= 6))
            )
        return capitalised or words <= _HEADING_WORDS

    def _may_be_front(self, index: int) -> bool:
        text, words = self.texts[index], self.words[index]
        if self.reasons[index] is not None:
            return True
        if ends_sentence(text) and not _INITIALS.search(text[-6:]):
            names = words <= 8 and sum(word[0].islower() for word in text.split()) <= 1
            return names and not _SPEECH.match(text)
        return words <= 20 and not text.endswith((",", ":")) and not self._in_mid_sentence(index)


def _ends_in_source(text: str) -> bool:
    """In a block quotation, unlike a sentence of one's own, the citation follows the full stop."""
    start = text.rfind("(")
    return start > 0 and ends_sentence(text[:start]) and CITED.fullmatch(text[start:]) is not None
