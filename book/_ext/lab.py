"""``python book/_ext/lab.py`` opens the chapters in JupyterLab, looking as they do on the site.

The cells keep their MyST. The extension in ``book/_static/lplib-lab`` asks this server for the
plain Markdown of whatever it is about to show.
"""

import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import APIHandler
from jupyterlab.labapp import LabApp
from tornado.web import authenticated

from booksite.plain import Plain
from lplib.publish import pair_notebooks


@lru_cache(1)
def _plain(last_saved: float) -> Plain:
    return Plain(Path.cwd(), paired=True)


class _Markdown(APIHandler):
    @authenticated
    def post(self) -> None:
        plain = _plain(max(path.stat().st_mtime for path in Path("notebooks").glob("*.py")))
        asked = self.get_json_body() or {}
        self.finish({"text": plain.markdown(asked["text"], "notebooks/", asked.get("label"))})


def _load_jupyter_server_extension(server: Any) -> None:
    server.web_app.add_handlers(".*", [(f"{server.base_url}lplib/markdown", _Markdown)])


if __name__ == "__main__":
    pair_notebooks()
    options = [
        "notebooks",
        "--allow-root",
        "--ServerApp.jpserver_extensions=lab=True",
    ]
    options.append(f"--LabApp.extra_labextensions_path={Path('book/_static').resolve()}")
    LabApp.launch_instance([*options, *sys.argv[1:]])
