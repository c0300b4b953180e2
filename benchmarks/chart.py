"""Draw the benchmark page's figure from its first table. Run: python benchmarks/chart.py"""

import re
from pathlib import Path

from lplib import plots

BOOK = Path(__file__).resolve().parents[1] / "book"
ROW = re.compile(r"^\| (.+) \| (.+) \| ([\d.]+) \| ([\d.]+) \| `\w+\.py` \|$", re.MULTILINE)

if __name__ == "__main__":
    rows = ROW.findall((BOOK / "manual/benchmarks.md").read_text(encoding="utf-8"))
    ratios = [float(theirs) / float(ours) for _, _, ours, theirs in rows]
    figure, axes = plots.canvas(figsize=(6.4, 4))
    bars = axes.barh([row[0] for row in rows], ratios, color=plots.COLORS[0])
    words = [f"{ratio:.1f} × {row[1]}" for ratio, row in zip(ratios, rows, strict=True)]
    axes.bar_label(bars, words, padding=5)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xlabel="times as fast as the peer", xlim=(0, 1.4 * max(ratios)))
    axes.invert_yaxis()
    axes.grid(visible=False)
    figure.savefig(BOOK / "_static/speed.png", dpi=150, facecolor="white")
