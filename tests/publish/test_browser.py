"""The site in Chromium, on a phone and a desktop: all of it if it is built, or else one chapter."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urldefrag

import pytest

from booksite.plain import Plain
from lplib.experiments import recorded
from lplib.publish import run_chapter
from lplib.publish.chapters import SOURCES

playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
expect = playwright.expect
expect.set_options(timeout=30_000)
IS_BUILT = (SOURCES / "_build/html/index.html").exists()
whole_book = pytest.mark.skipif(not IS_BUILT, reason="needs the built book")
INSPECT = Path(__file__).with_name("inspect_page.js").read_text(encoding="utf-8")
INSPECT_WIDTH = Path(__file__).with_name("inspect_width.js").read_text(encoding="utf-8")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if IS_BUILT:
        return SOURCES / "_build/html"
    return run_chapter("explore", directory=tmp_path_factory.mktemp("site")).parents[1]


@pytest.fixture(scope="module")
def address(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        # No other host can be reached, and the page fixture reports any attempt.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=[offline, "--disable-gpu"]
        )


@contextmanager
def watched(browser, address):
    """A tab, and a list of its scripts that fail and requests that leave the site or miss."""
    tab, faults = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True), []
    tab.set_default_timeout(120_000)

    def report(is_fault, what):
        faults.extend([f"{tab.url}: {what}"] * is_fault)

    tab.on("request", lambda r: report(not r.url.startswith((address, "data:", "blob:")), r.url))
    tab.on("response", lambda r: report(r.status >= 400 and "favicon" not in r.url, r.url))
    tab.on("pageerror", lambda error: report(True, f"script error: {error.message}"))
    yield tab, faults
    tab.close()


@pytest.fixture
def page(browser, address):
    with watched(browser, address) as (tab, faults):
        yield tab
    assert not faults


def inspect(page, address):
    page.goto(address)
    found = page.evaluate(INSPECT)
    for width in (390, 1440):
        page.set_viewport_size({"width": width, "height": 800})
        found["faults"] += page.evaluate(INSPECT_WIDTH)
    page.set_viewport_size({"width": 390, "height": 800})
    return found


@pytest.fixture(scope="module")
def found(site, browser, address):
    """What each page holds, by its path within the site."""
    files = [path.relative_to(site) for path in site.rglob("*.html")]
    names = [file.as_posix() for file in files if file.parts[0] not in ("_static", "downloads")]
    names.remove("index.html")  # it only redirects to the first chapter
    pages = {}
    with watched(browser, address) as (tab, faults):
        for name in sorted(names):
            pages[name] = inspect(tab, address + name)
            pages[name]["faults"] += faults
            faults.clear()
    return pages


def test_every_page_is_whole_on_a_phone_and_a_desktop(found):
    faults = [f"{name}: {fault}" for name, page in found.items() for fault in page["faults"]]
    assert not faults, "\n".join(faults)
    assert any(page["formulas"] for page in found.values())


@whole_book
def test_every_link_leads_somewhere(site, address, found):
    faults = []
    for name, page in found.items():
        for link in page["links"]:
            target, anchor = map(unquote, urldefrag(link.removeprefix(address)))
            lost = anchor and target in found and anchor not in found[target]["ids"]
            if link.startswith(address) and (lost or not (site / target).is_file()):
                faults.append(f"{name}: broken link to {link}")
    assert not faults, "\n".join(faults)


@whole_book
def test_notebooks_number_figures_tables_and_theorems_as_the_site_does(found):
    on_site = {label: name for page in found.values() for label, name in page["numbers"].items()}
    labels = Plain(SOURCES).labels
    cited = [label for label in on_site if label in labels or label.startswith(("fig-", "tab-"))]
    assert cited and {label: labels[label][1] for label in cited if label in labels} == {
        label: on_site[label] for label in cited
    }


PICTURE = '<img alt="The logo" src="../_static/logo.svg" width="90">'
OUTPUT = '<div class="output {}"><pre>{}</pre></div>'


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (rf"<pre>{'word ' * 40}</pre> {PICTURE} <p class=math>\({'x + ' * 11} x\)</p>", None),
        ("<script>const a = 1</script><script>const a = 2</script>", "script error"),
        (OUTPUT.format("text_plain", "(1, 2)"), "raw output"),
        (OUTPUT.format("stream", "True"), "raw output"),
        (OUTPUT.format("stream", "None"), "raw output"),
        (OUTPUT.format("stream", "Name: value, dtype: float64"), "raw output"),
        (OUTPUT.format("stream", "[array([1, 2])]"), "raw output"),
        (OUTPUT.format("stream", "&lt;lplib.Graph object at 0x7f&gt;"), "raw output"),
        ("<table><tr><td>1</td></tr></table>", "no caption"),
        (f'<pre style="white-space: pre">{"x" * 70}</pre>', "code cut off at 390"),
        (f'<pre style="white-space: pre">{"x" * 120}</pre>', "code cut off at 1440"),
        (rf"<div class=math>\[{'x + ' * 20} x\]</div>", "formula cut off at 390"),
        (rf"<div class=math>\[{'x + ' * 60} x\]</div>", "formula cut off at 1440"),
        (f"<p>{PICTURE}</p><style>.enlarged img {{ width: 9px }}</style>", "cannot be enlarged"),
        (
            f"<div class=cell_output><table><thead><th>{'Method' * 20}<th>VCMPR</table></div>",
            "VCMPR out of view at 390",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_each_check_fails_on_a_bad_page_and_none_on_a_good_one(browser, address, html, fault):
    body = f"""<!doctype html><link rel="stylesheet" href="../_static/book.css">
        <script defer src="../_static/book.js"></script>
        {'<script src="../_static/mathjax/tex-chtml.js"></script>' * ("math" in html)}
        <article id="main-content" class="bd-article" style="max-width: 49rem">{html}</article>"""
    with watched(browser, address) as (tab, faults):
        tab.route("**/bad.html", lambda route: route.fulfill(body=body, content_type="text/html"))
        faults += inspect(tab, f"{address}notebooks/bad.html")["faults"]
    assert fault in "\n".join(faults) if fault else not faults


@whole_book
def test_a_figure_opens_by_tap_or_keyboard_and_pans_on_a_phone(address, page):
    page.goto(f"{address}notebooks/auc.html")
    figure, pane = page.locator("figure:has(img)").first, page.locator("dialog.enlarged > div")
    for open_it in (figure.locator("img").tap, partial(figure.locator("button").press, "Enter")):
        open_it()
        expect(pane).to_be_focused()
        assert pane.evaluate("pane => (pane.scrollLeft = 50, pane.scrollLeft)") == 50
        page.keyboard.press("Escape")
        expect(pane).to_have_count(0)


def test_search_finds_a_chapter(address, page):
    page.goto(f"{address}search.html?q=karate")
    expect(page.locator("#search-results a[href*=explore]").first).to_be_visible()


@pytest.mark.parametrize("term", ["HOP-Rec", "arboricity", "test degree"])
def test_search_gives_a_terms_definition_first_and_then_pages_that_use_it(
    site, address, page, term
):
    page.goto(f"{address}search.html?q={term}")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    first, *others = (a.get_attribute("href") for a in page.locator("ul.search > li > a").all()[:3])
    assert first == f"book/glossary.html#term-{term.replace(' ', '-')}"
    for link in others if IS_BUILT else []:
        words = " ".join((site / urldefrag(link).url).read_text(encoding="utf-8").lower().split())
        assert term.lower() in words and "api.html#" not in link


def figure(page, address, name):
    page.goto(f"{address}notebooks/explore.html")
    return page.locator(f"#fig-explore-{name}")


def test_choosing_a_vertex_shows_its_list(address, page):
    chart = figure(page, address, "lists")
    chart.locator("select").select_option("5")
    expect(chart).to_contain_text("Vertex 5 ")
    chart.locator("svg").get_by_text("24", exact=True).click(force=True)  # on the dot below it
    expect(chart).to_contain_text("Vertex 24 ")
    expect(chart.locator("select")).to_have_value("24")
    expect(chart).not_to_contain_text("Vertex 5 ")


def test_the_slider_drives_auc_to_1_while_vcmpr_stays_at_0(address, page):
    chart = figure(page, address, "circle")
    for power, auc in (("5", "0.4872"), ("16", "0.9998")):
        chart.locator("input").fill(power)
        expect(chart).to_contain_text(f"AUC = {auc}, VCMPR@10 = 0")


def test_the_explorer_shows_the_recorded_values(address, page):
    chart = figure(page, address, "results")
    choices = {"dataset": "bioplex", "metric": "VCNDCG", "k": "20", "protocol": "published"}
    for name, value in (choices | {"methods": "Neighbourhoods"}).items():
        chart.locator(f"select[name={name}_menu]").select_option(value)
    rows = recorded().query(
        "dataset == 'bioplex' and metric == 'vcndcg' and k == 20 and protocol == 'published' and "
        "scope == 'test' and seed == 0 and method in "
        "['adamic_adar', 'common_neighbors', 'resource_allocation', 'jaccard']"
    )
    labels = chart.locator(".values_marks text")
    expect(labels).to_have_count(len(rows))
    shown = sorted(map(float, labels.all_text_contents()))
    assert shown == pytest.approx(sorted(rows.value), abs=6e-4) and shown
