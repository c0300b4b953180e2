"""`make lab`'s command, in a real JupyterLab that Chromium drives with no network."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from lplib.publish.chapters import SOURCES

pytest.importorskip("jupyterlab")
playwright = pytest.importorskip("playwright.sync_api")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")
expect = playwright.expect
expect.set_options(timeout=60_000)

CHAPTER = """\
# ---
# jupyter:
#   jupytext:
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3
#     language: python
#     name: python3
# ---

# %% [markdown]
# # A chapter
#
# :::{prf:theorem}
# :label: thm-one
# See {cite:t}`menand2024` and {numref}`fig-one`.
# :::

# %% tags=["hide-input"]
chart = {"mark": "text", "data": {"values": [{}]}, "encoding": {"text": {"value": "drawn"}}}
mark = {"name": "fig-one", "caption": "A chart.", "chart": chart}
display({"text/html": "needs the network"}, raw=True, metadata={"lplib": mark})
display({"text/markdown": "A chart."}, raw=True, metadata={"lplib": "caption"})

# %% [markdown] tags=["solution"]
# The answer.
"""


@pytest.fixture
def lab(tmp_path):
    """The address of the one chapter of a book in ``tmp_path``."""
    shutil.copytree(SOURCES / "book", tmp_path / "book")
    (tmp_path / "notebooks").mkdir()
    shutil.copy(SOURCES / "notebooks/jupytext.toml", tmp_path / "notebooks")
    (tmp_path / "notebooks/one.py").write_text(CHAPTER)
    parts = "[{numbered: 1, chapters: [{file: notebooks/one}]}]"
    (tmp_path / "_toc.yml").write_text(f"root: index\nparts: {parts}")
    folders = {f"JUPYTER_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = ["--ip=127.0.0.1", "--no-browser", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly"]  # the usual one asks PyPI for its list
    command = [sys.executable, "book/_ext/lab.py", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            while not list(tmp_path.glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.2)
            about = json.loads(next(tmp_path.glob("jpserver-*.json")).read_bytes())
            yield f"{about['url']}lab/tree/one.ipynb?token={about['token']}"
        finally:
            server.terminate()


def test_a_chapter_reads_as_on_the_site_and_saves_just_what_was_edited(lab, tmp_path):
    with playwright.sync_playwright() as driver:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=[offline, "--disable-gpu"]
        ).new_page()
        page.goto(lab)
        box = page.locator(".jp-RenderedMarkdown .box")
        expect(box).to_have_text("Theorem 1.1. See Menand and Seshadhri (2024) and Figure 1.1.")

        answer = page.locator(".jp-RenderedMarkdown", has_text="The answer.")
        expect(answer).to_be_hidden()
        page.get_by_role("button", name="Solution").click()
        expect(answer).to_be_visible()

        page.evaluate("""async () => {
            const { sessionContext, model, context } = jupyterapp.shell.currentWidget;
            await sessionContext.ready;
            await jupyterapp.commands.execute("notebook:run-all-cells");
            model.cells.get(2).sharedModel.setSource("Edited.");
            model.cells.get(1).setMetadata("jupyter", { source_hidden: true });
            await context.save();
        }""")
        expect(page.locator(".jp-OutputArea .vega-embed :is(canvas, svg.marks)")).to_be_visible()
        expect(page.locator(".jp-OutputArea .jp-RenderedMarkdown")).to_have_text(
            "Figure 1.1. A chart."
        )
    saved = (tmp_path / "notebooks/one.py").read_text()
    assert saved == CHAPTER.replace("The answer.", "Edited.")
