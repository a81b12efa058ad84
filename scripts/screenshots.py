"""Take the screenshots in docs/images again: python -m scripts.screenshots"""

import io
from pathlib import Path

from PIL import Image

from tests.web.harness import EXAMPLES, chromium, serve_command

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def save(page, name):
    """A palette makes the file a third of the size."""
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def main():
    with serve_command() as (url, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 1090})
        page.goto(url)
        page.locator("#files").set_input_files([EXAMPLES / "one-author.txt", EXAMPLES / "two-authors.txt"])
        page.locator("#archive").wait_for()
        page.get_by_role("button", name="two-authors.txt").click()
        page.evaluate("scrollTo(0, 0)")
        save(page, "web.png")

        with page.expect_download() as download:
            page.get_by_role("button", name="Report", exact=True).click()
        page = browser.new_page(viewport={"width": 900, "height": 700})
        page.set_content(download.value.path().read_text(encoding="utf-8"))
        page.locator(".seam:has(a)").first.evaluate(
            "seam => scrollBy(0, seam.getBoundingClientRect().top - 188)"
        )
        save(page, "report.png")


if __name__ == "__main__":
    main()
