"""The HTML report and the index, opened from disk in Chromium."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from styleseam.analysis import Evidence, Failure
from styleseam.reports.html import render_html
from styleseam.reports.index import IndexRow, render_index
from tests.reports.samples import analysis_of

PROSE = "The river rose slowly; nobody in the valley thought much of it. " * 8
FIVE_AUTHORS = analysis_of(
    ("The flood", "heading"),
    *[(PROSE, author) for author in (1, 1, 1, 1, 2, 2, 1, 3, 4, 5, 2, 1)],
    evidence=(Evidence(1, "semicolons", "semicolons per 1,000 words", 9.1, 0, ((5, 21, 22),)),),
)


@pytest.fixture
def show(page, tmp_path):
    def show(html):
        (tmp_path / "shown.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "shown.html").as_uri())

    return show


def test_the_keyboard_goes_from_the_strip_to_a_passage(page, show):
    show(render_html(FIVE_AUTHORS))
    expect(page.locator("#u6")).not_to_be_in_viewport()
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#u6")).to_be_in_viewport()
    expect(page.locator(".strip")).to_be_in_viewport()


def test_authors_differ_by_more_than_colour(page, show):
    show(render_html(FIVE_AUTHORS))
    rules = page.locator(".row:not(.tone-out)").evaluate_all(
        "rows => rows.map(row => getComputedStyle(row)).map(s => s.borderLeftStyle + s.borderLeftWidth)"
    )
    assert len(set(rules)) == 5
    expect(page.locator(".seam")).to_contain_text([f"Style {author}" for author in (1, 2, 1, 3, 4, 5, 2, 1)])


def test_it_fits_a_phone_and_prints_whole(page, show):
    page.set_viewport_size({"width": 320, "height": 640})
    show(render_html(FIVE_AUTHORS))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    printed = " ".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf()))
    assert "This is not an AI detector." in printed
    assert printed.count("nobody") == 12 * 8 + 1


def test_the_policy_stops_a_script_even_if_one_got_in(browser, tmp_path):
    path = tmp_path / "tampered.html"
    script = "<script>document.title = 'ran'</script>"
    path.write_text(render_html(FIVE_AUTHORS).replace("<main>", f"{script}<main>"), encoding="utf-8")
    with browser.new_page() as page:
        page.goto(path.as_uri())
        assert page.title() == "essay.docx · style report"


def test_the_index_sorts_by_keyboard_and_its_links_lead_to_awkward_names(page, show, tmp_path):
    name = "javascript:a #1 100%?.html"
    (tmp_path / name).write_text("<title>found</title>")
    rows = [
        IndexRow.of(analysis_of((PROSE, 1), source="essay 10", words=900), name),
        IndexRow.of(analysis_of((PROSE, 1), source="essay 9", words=1200), None),
        IndexRow.of(Failure("broken", "damaged", "broken: cut short"), None),
    ]
    show(render_index(rows))
    names = page.locator("tbody th")
    expect(names).to_have_text(["broken", "essay 9", "essay 10"])
    page.get_by_role("button", name="Words", exact=True).press("Enter")
    expect(names).to_have_text(["essay 10", "essay 9", "broken"])
    page.keyboard.press("Space")
    expect(names).to_have_text(["essay 9", "essay 10", "broken"])
    expect(page.locator("[aria-sort=descending]")).to_have_text("Words")
    page.get_by_role("link").click()
    expect(page).to_have_title("found")
