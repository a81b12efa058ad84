"""The web page, in Chromium."""

import json
import zipfile

import docx
import pytest
from playwright.sync_api import expect

from styleseam.web.server import choose_address
from tests.web.harness import EXAMPLES

expect.set_options(timeout=30_000)

TWO, ONE = EXAMPLES / "two-authors.txt", EXAMPLES / "one-author.txt"


@pytest.fixture
def home(page, client):
    page.goto(str(client.base_url))
    return page


@pytest.fixture
def folder(tmp_path):
    """A class's folder, as it lies on a teacher's disk."""
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    for example, name in (TWO, "essay 2.docx"), (ONE, "late/essay 10.DOCX"):
        document = docx.Document()
        document.core_properties.author = "The student"
        for paragraph in example.read_text(encoding="utf-8").strip().split("\n\n"):
            document.add_paragraph(" ".join(paragraph.split()))
        document.save(folder / name)
    for name in "broken.docx", "photo.jpg", "~$essay 2.docx", ".DS_Store", "essay 2.styleseam.docx":
        (folder / name).write_bytes(b"\x00\x01")
    return folder


def drop(page, *paths):
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 150, "y": 150, "data": data})


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value


def test_a_dropped_folder_of_word_files_gives_its_reports(home, folder, tmp_path):
    drop(home, folder)
    expect(home.get_by_role("status")).to_contain_text("3 documents: 1 with a change of style")
    expect(home.get_by_role("status")).to_contain_text("chance alone")
    expect(home.get_by_role("alert")).to_have_text("Passed over 1, not in a format that is read: photo.jpg")
    expect(home.locator("#list li")).to_contain_text(
        ["class/broken.docxNot read", "class/essay 2.docxThe style changes", "essay 10.DOCXNo change"]
    )
    expect(home.locator("#verdict")).to_have_text("The style changes")

    word = download(home, "Word")
    copy = docx.Document(word.path().open("rb"))
    assert word.suggested_filename == "essay 2.styleseam.docx"
    assert copy.core_properties.author == "The student"
    assert "reads differently" in next(iter(copy.comments)).text

    home.get_by_role("button", name="essay 10").click()
    expect(home.locator("#verdict")).to_have_text("No change of style found")
    assert "No change of style found" in download(home, "Report").path().read_text(encoding="utf-8")

    zipfile.ZipFile(download(home, "Download all reports").path()).extractall(tmp_path / "reports")
    home.goto((tmp_path / "reports/index.html").as_uri())
    expect(home.locator("tbody tr")).to_have_count(3)
    home.get_by_role("link", name="essay 2.docx").click()
    expect(home.locator("#verdict")).to_have_text("The style changes")


def test_a_chosen_folder_and_dropped_files_join_one_list_until_it_is_cleared(home, folder):
    with home.expect_file_chooser() as chooser:
        home.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)
    drop(home, ONE, folder / "photo.jpg")
    expect(home.get_by_role("status")).to_contain_text("5 documents")
    home.get_by_role("button", name="Clear").click()
    expect(home.locator("#list li, .report")).to_have_count(0)


def test_pasted_text_by_keyboard_follows_the_false_alarm_rate(home, essay):
    home.get_by_label("Or paste a text").fill(essay)
    home.keyboard.press("Tab")
    home.keyboard.press("Enter")
    expect(home.locator(".report footer")).to_contain_text("at most 5 in 100")
    home.get_by_label("False alarms to allow").select_option("0.1")
    expect(home.locator(".report footer")).to_contain_text("at most 10 in 100")
    result = json.loads(download(home, "JSON").path().read_bytes())
    assert (result["verdict"], result["settings"]["false_alarm"]) == ("style-change", 0.1)


def test_markup_in_a_name_or_text_stays_text_and_fits_a_phone(home):
    markup = '<img src=x onerror="alert(1)">'
    home.set_viewport_size({"width": 340, "height": 700})
    text = f"Look at {markup} and {'long' * 80}."
    home.locator("#files").set_input_files({"name": f"{markup}.txt", "mimeType": "", "buffer": text.encode()})
    expect(home.locator(".report h1")).to_have_text(f"{markup}.txt")
    expect(home.locator(".unit")).to_have_text(text)
    expect(home.locator("#list img, .report img")).to_have_count(0)
    assert home.evaluate("document.documentElement.scrollWidth") == 340


def test_the_page_asks_for_the_token_and_goes_on(page, start):
    page.goto(str(start(choose_address("127.0.0.1", 0, "secret")).base_url))
    drop(page, TWO)
    expect(page.get_by_role("alert")).to_have_text("Enter the access token.")
    expect(page.get_by_label("Access token")).to_be_focused()
    page.get_by_label("Access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("That access token is wrong.")
    page.get_by_label("Access token").fill("secret")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_have_text("The style changes")
    assert json.loads(download(page, "JSON").path().read_bytes())["source"] == TWO.name


def test_a_file_over_the_limit_is_named_and_the_rest_go_on(page, start, tmp_path):
    page.goto(str(start(file_bytes=100_000).base_url))
    (tmp_path / "big.txt").write_text("word " * 30_000)
    drop(page, tmp_path / "big.txt", ONE)
    expect(page.locator("#list li")).to_contain_text(["over the limit of 0.1 MB", "No change"])
