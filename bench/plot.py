"""The README's plot of quality against speed."""

from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator, StrMethodFormatter

OURS, THEIRS, FAINT = "#c2410c", "#334155", "#e2e8f0"
# Where a label may stand: an offset in points, and the side of the label that faces it.
PLACES = [(x, y, side) for y in (0, -14, 14, -28, 28) for x, side in ((-8, "right"), (8, "left"))]


@dataclass
class Point:
    name: str
    texts_a_second: float
    f1: float
    interval: tuple[float, float]


def draw(points: list[Point], path: Path) -> None:
    """The first point is Seemly's."""
    figure = Figure(figsize=(7.6, 3.9), layout="tight")
    FigureCanvasAgg(figure)  # Measures the labels.
    axes = figure.subplots()
    speeds = [point.texts_a_second for point in points]
    axes.set(xscale="log", xlim=(min(speeds) / 2, max(speeds) * 5))
    axes.set(xlabel="Texts a second on one core (log scale)", ylabel="Macro-F1 on OLID level A, with 95% interval")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_locator(MultipleLocator(0.05))
    axes.minorticks_off()
    colours = [OURS, *[THEIRS] * (len(points) - 1)]
    lows, highs = zip(*(point.interval for point in points), strict=True)
    axes.vlines(speeds, lows, highs, colors=FAINT, linewidth=2, zorder=1)
    dots = [axes.plot(p.texts_a_second, p.f1, "o", color=colour)[0] for p, colour in zip(points, colours, strict=True)]
    figure.draw_without_rendering()

    taken = [dot.get_window_extent() for dot in dots]
    for point, colour in zip(points, colours, strict=True):
        label = axes.annotate(point.name, (point.texts_a_second, point.f1), (0, 0), textcoords="offset points")
        label.set(color=colour, va="center", weight="bold" if colour == OURS else "normal")
        # Those among the fastest have room on their right.
        fast = point.texts_a_second > sorted(speeds)[len(speeds) // 2]
        for x, y, side in sorted(PLACES, key=lambda place: (abs(place[1]), fast != (place[0] > 0))):
            label.set(position=(x, y), ha=side)
            box = label.get_window_extent()
            if box.x0 > axes.bbox.x0 and box.x1 < figure.bbox.x1 and not box.padded(2).count_overlaps(taken):
                break
        if y != 0:
            leader = {"arrowstyle": "-", "color": colour, "linewidth": 0.6, "shrinkA": 0}
            axes.annotate("", label.xy, (x, y), textcoords="offset points", arrowprops=leader)
        label.set_in_layout(False)
        taken.append(box)
    with matplotlib.rc_context({"svg.hashsalt": "seemly"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
