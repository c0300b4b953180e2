"""The lectures: their sources, and the decks in Chromium, opened as files."""

import re
import shutil
from pathlib import Path

import pytest

from lplib.errors import InputError
from lplib.publish import render_deck
from lplib.publish.chapters import SOURCES, write_notebook

nbformat = pytest.importorskip("nbformat")
LECTURES = sorted(SOURCES.glob("book/lectures/*.md"))
INSPECT = Path(__file__).with_name("inspect_deck.js").read_text(encoding="utf-8")
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><circle r="2"/></svg>'
GOOD = r"""# A title with <b>

Notes (1 min): Welcome.

## A claim about $a < b$

```python
# a comment, which starts no slide
```

. . .

$$\boldsymbol{x} = \frac{1}{2}$$

![Seen from *above*](fig-one)

Notes (2.5 min): Say $x$.

## Question: which is larger?

![](tab-one)
"""


@pytest.fixture
def render(tmp_path):
    """Renders a text as a deck, in a book whose one executed chapter has a figure and a table."""
    shown = [
        ({"image/svg+xml": DRAWING}, {"name": "fig-one", "alt": "A disc"}),
        ({"text/html": "<table><td>0.25</table>"}, {"name": "tab-one", "table": True}),
    ]
    outputs = [
        nbformat.v4.new_output("display_data", data, metadata={"lplib": mark})
        for data, mark in shown
    ]
    chapter = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
    write_notebook(chapter, tmp_path / "_build/executed/notebooks/one.ipynb")
    shutil.copytree(SOURCES / "book", tmp_path / "book")

    def deck(text):
        (tmp_path / "mine.md").write_text(text, encoding="utf-8")
        return render_deck(tmp_path / "mine.md", tmp_path)

    return deck


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND"
        yield driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=[offline, "--disable-gpu"]
        )


@pytest.fixture
def tab(browser):
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.set_default_timeout(120_000)
        yield page


def show(tab, address):
    tab.goto(address)
    tab.wait_for_selector(".reveal.ready", state="attached")


def faults_of(tab, deck):
    faults, own = [], (deck.as_uri(), "data:")
    tab.on("pageerror", lambda error: faults.append(f"script error: {error.message}"))
    tab.on("request", lambda r: r.url.startswith(own) or faults.append(f"request: {r.url}"))
    show(tab, deck.as_uri())
    for number in range(tab.evaluate("Reveal.getTotalSlides()")):
        tab.evaluate(f"Reveal.slide({number}, 0, 99)")
        faults += [f"slide {number + 1}: {fault}" for fault in tab.evaluate(INSPECT)]
    return faults


def test_a_deck_has_its_chapters_outputs_its_pauses_and_its_notes(render, tab):
    assert not faults_of(tab, render(GOOD))
    assert tab.title() == tab.locator("h1").text_content() == "A title with <b>"
    timings = tab.evaluate("Reveal.getSlides().map(slide => slide.dataset.timing)")
    assert timings == ["60", "150", "0"]
    assert tab.locator(".ask td").text_content() == "0.25"
    tab.evaluate("Reveal.slide(1, 0, -1)")
    assert "2.5 min" in tab.evaluate("Reveal.getSlideNotes()")
    assert not tab.get_by_alt_text("A disc").is_visible()
    tab.keyboard.press("ArrowRight")
    tab.get_by_alt_text("A disc").wait_for()


def test_the_speakers_view_opens_from_a_file(render, tab):
    show(tab, render(GOOD).as_uri())
    with tab.expect_popup() as opened:
        tab.keyboard.press("s")
    opened.value.get_by_text("Welcome.").wait_for(timeout=120_000)


def test_a_deck_prints_one_slide_to_a_page(render, tab):
    show(tab, f"{render(GOOD).as_uri()}?print-pdf")
    tab.wait_for_selector(".pdf-page")
    assert len(re.findall(rb"/Type /Page\b", tab.pdf(prefer_css_page_size=True))) == 3


@pytest.mark.parametrize(
    ("text", "message"), [("## A\n![](fig-two)", "mine.md.*'fig-two'"), ("Words", "no slide")]
)
def test_an_unknown_label_or_a_source_with_no_slide_is_an_error(render, text, message):
    with pytest.raises(InputError, match=message):
        render(text)


def test_each_check_fails_on_a_bad_deck(render, tab):
    bad = ["- line\n" * 20, f"$${'x + ' * 40} x$$", r"\frac{1}{2}", r"$\nonsense$"]
    deck = render("".join(f"## Title\n\n{body}\n\n" for body in bad))
    with deck.open("a", encoding="utf-8") as file:
        file.write('<script>missing()</script><img src="beside.png">')
    faults = "\n".join(faults_of(tab, deck))
    for fault in ("1: overflows", "2: overflows", "3: raw", "4: raw", "script error", "request"):
        assert fault in faults


@pytest.mark.parametrize("source", LECTURES, ids=lambda path: path.stem)
def test_every_slide_has_notes_and_a_lecture_takes_80_minutes(source):
    text = re.sub(r"(?ms)^```.*?^```", "", source.read_text(encoding="utf-8"))
    minutes = re.findall(r"(?m)^Notes \(([\d.]+) min\):\s+\S", text)
    assert len(minutes) == len(re.findall(r"(?m)^##? ", text))
    assert 75 <= sum(map(float, minutes)) <= 80


@pytest.mark.parametrize("source", LECTURES, ids=lambda path: path.stem)
def test_every_slide_of_the_built_book_is_whole_and_needs_no_other_file(source, tab):
    deck = SOURCES / f"_build/html/downloads/{source.stem}-slides.html"
    if not deck.exists():
        pytest.skip("needs the built book")
    assert not faults_of(tab, deck)
