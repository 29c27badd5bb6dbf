"""Draw docs/models.svg from the table under "Models" in docs/speed.md.

python -m benchmarks.models_plot
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt

PAGE = Path(__file__).parents[1] / "docs" / "speed.md"
_ROW = re.compile(r"^\| ([^|]+) \| ([\d.]+) \| ([\d,]+) \|", re.MULTILINE)


def main() -> None:
    section = PAGE.read_text(encoding="utf-8").split("\n## Models")[1].split("\n## ")[0]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "yunhan"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for name, accuracy, speed in _ROW.findall(section):
        point, peer = (float(speed.replace(",", "")), float(accuracy)), name.startswith("peer")
        axes.plot(*point, "s" if peer else "o", color="#777777" if peer else "#1f5fa8", ms=8)
        offset = 0, -16 if "ONNX" in name else 9
        axes.annotate(name.replace("`", ""), point, offset, textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Pairs a second", ylabel="Accuracy on OCNLI (%)")
    axes.xaxis.set_major_locator(plt.LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.margins(0.12)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PAGE.with_name("models.svg"), metadata={"Date": None})


if __name__ == "__main__":
    main()
