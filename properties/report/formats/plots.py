"""A plot of measurements as SVG, PNG or PDF. Importing this loads Matplotlib, which is slow."""

import hashlib
import io
import json
import re
import textwrap
import warnings
from itertools import cycle
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from linrl.arrays import Floats
from properties.harness.records import Panel

__all__ = ["image", "standalone", "svg"]

INK = "#1b1f24"
COLOURS = ("#0072b2", "#c4500a", "#00805e", "#a3489b")
THEME = {INK: "currentColor"} | {c: f"var(--series-{i}, {c})" for i, c in enumerate(COLOURS, 1)}
DASHES = ("-", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (2.5, 1.5)), (0, (5, 1.5, 1, 1.5, 1, 1.5)))
REFERENCE_DASHES = ((0, (1, 2)), (0, (7, 3)), (0, (7, 2, 1, 2)))
MARKERS = "os^Dv"

WIDTH, PLOT_HEIGHT, LINE = 360, 180, 15
"""In points, which the page shows as about one pixel each."""

LARGEST = 1e100
"""Values beyond this are left out, as are those that the scale has no place for."""

STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.alpha": 0.12,
    "legend.loc": "upper left",
    "legend.borderaxespad": 0,
    "legend.frameon": False,
    "legend.labelspacing": 0.25,
    **dict.fromkeys(
        ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color", "grid.color"), INK
    ),
}


def svg(panel: Panel) -> str:
    """`panel` as inline SVG, with the width, `color` and `--series-1` to `--series-4` of the page."""
    root = _tree(panel)
    for element in root.iter():
        if style := element.get("style"):
            element.set("style", re.sub(r"#[0-9a-f]{6}", lambda m: THEME.get(m[0], m[0]), style))
    return ElementTree.tostring(root, encoding="unicode")


def standalone(panel: Panel) -> str:
    """`panel` as the text of an SVG file, on a white background."""
    root = _tree(panel)
    width, height = (f"{1.5 * float(side):g}" for side in root.attrib["viewBox"].split()[2:])
    root.attrib.update(xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    root.insert(1, ElementTree.Element("rect", width="100%", height="100%", fill="#fff"))
    return ElementTree.tostring(root, encoding="unicode") + "\n"


def image(panel: Panel, kind: str) -> bytes:
    """`panel` as the contents of a file whose `kind` is "png", "pdf" or "svg"."""
    if kind == "svg":
        return standalone(panel).encode()
    return _saved(panel, {"pdf.fonttype": 42}, format=kind, dpi=200)


def _saved(panel: Panel, style: dict[Any, Any], **options: Any) -> bytes:
    drawing = io.BytesIO()
    with matplotlib.style.context(["default", STYLE, style]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        _figure(panel).savefig(drawing, **options)
    return drawing.getvalue()


def _tree(panel: Panel) -> ElementTree.Element:
    """Matplotlib's SVG, without what would clash with a page or with the other panels on it."""
    salt = hashlib.sha256(json.dumps(panel, sort_keys=True).encode()).hexdigest()
    metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    drawing = _saved(panel, {"svg.hashsalt": salt}, format="svg", transparent=True, metadata=metadata)
    drawn = ElementTree.fromstring(drawing)
    style = "font-family:system-ui,sans-serif;stroke-linejoin:round"
    root = ElementTree.Element("svg", viewBox=drawn.attrib["viewBox"], role="img", style=style)
    ElementTree.SubElement(root, "title").text = _plain(panel["title"])
    root.extend(child for child in drawn if child.find("{*}style") is None)
    for element in list(root.iter())[2:]:
        element.tag, element.tail = _local(element.tag), None
        element.text = element.text if element.tag == "text" else None
        element.attrib = {_local(name): _compact(value) for name, value in element.items()}
        if element.tag == "g":
            element.attrib.pop("id", None)
    return root


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _compact(value: str) -> str:
    value = re.sub(r"font-family:[^;]*;?", "", value)
    return " ".join(re.sub(r"(\.\d\d)\d+", r"\1", value).split())


def _figure(panel: Panel) -> Figure:
    title, across, up = (
        _wrap(panel["title"], 46),
        _wrap(panel["x"]["label"], 42),
        _wrap(panel["y"]["label"], 42),
    )
    labels = [_wrap(series["label"], 46) for series in panel["series"]]
    top = 14 + LINE * (len(title) + len(up))
    legend = 8 + LINE * sum(map(len, labels))
    bottom = 26 + LINE * len(across) + legend
    height = top + PLOT_HEIGHT + bottom
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    axes = figure.add_axes((52 / WIDTH, bottom / height, 1 - 70 / WIDTH, PLOT_HEIGHT / height))
    figure.text(0.01, 1 - 4 / height, "\n".join(title), va="top", weight="bold", size=12)
    figure.text(0.01, 1 - (top - 7) / height, "\n".join(up), va="bottom")
    axes.set_xlabel("\n".join(across))
    handles = _draw(axes, panel)
    _scale(axes, axes.xaxis, "x", panel["x"]["scale"])
    _scale(axes, axes.yaxis, "y", panel["y"]["scale"])
    if handles:
        key = figure.legend(handles, ["-"] * len(handles), bbox_to_anchor=(0.01, legend / height))
        for text, lines in zip(key.get_texts(), labels, strict=True):
            text.set_text("\n".join(lines))  # passed as a label, "_x" would be hidden
    return figure


def _draw(axes: Axes, panel: Panel) -> list[Any]:
    colours, dashes, markers, references = map(cycle, (COLOURS, DASHES, MARKERS, REFERENCE_DASHES))
    handles = []
    for series in panel["series"]:
        size = min(len(series["x"]), len(series["y"]))
        x = _values(series["x"], size, panel["x"]["scale"])
        columns = series["y"], series.get("low", []), series.get("high", [])
        y, low, high = (_values(column, size, panel["y"]["scale"]) for column in columns)
        shown = np.isfinite(x + y)
        x[~shown] = y[~shown] = np.nan
        look: dict[str, Any]
        if series["kind"] == "reference":
            look = {"color": INK, "linestyle": next(references), "linewidth": 1.2}
        else:
            look = {"color": next(colours), "linestyle": next(dashes), "linewidth": 1.8}
        if series["kind"] == "points":
            look["linestyle"] = "none"
        if series["kind"] == "points" or shown.sum() == 1:
            marker = next(markers)  # hollow after the first, so that equal points do not hide each other
            look |= {"marker": marker} | ({"ms": 4} if marker == "o" else {"ms": 7.5, "mfc": "none"})
        if (banded := np.isfinite(x + low + high)).any():
            band = x[banded], low[banded], high[banded]
            if "marker" in look:
                axes.vlines(*band, color=look["color"], linewidth=1.2)
            else:
                axes.fill_between(*band, color=look["color"], alpha=0.2, linewidth=0)
        handles += axes.plot(x, y, **look)
    return handles


def _values(numbers: list[float], size: int, scale: str) -> Floats:
    least = {"linear": -LARGEST, "sqrt": 0, "log": 1 / LARGEST}[scale]
    values = [float(n) if least <= n <= LARGEST else np.nan for n in numbers[:size]]
    return np.array(values + [np.nan] * (size - len(values)))


def _scale(axes: Axes, axis: Axis, name: str, scale: str) -> None:
    """Set the scale, limits and ticks of one axis from what has been drawn."""
    low, high = axis.get_data_interval()
    if not low <= high:
        low, high = 1, 10
    if high - low <= 1e-9 * abs(high) + 1 / LARGEST:
        low, high = (low / 2, 2 * high) if low >= 1 / LARGEST else (low, high + abs(high) + 1)
    locator: ticker.Locator = ticker.MaxNLocator(5, steps=[1, 2, 5, 10], integer=True, min_n_ticks=3)
    if scale == "log":
        axes.set(**{f"{name}scale": "log"})
        margin = (high / low) ** 0.04
        low, high = low / margin, high * margin
        if high > 5 * low:
            locator = ticker.LogLocator(subs=(1,) if high > 100 * low else (1, 2, 5), numticks=8)
    elif scale == "sqrt":
        getattr(axes, f"set_{name}scale")("function", functions=(lambda v: np.sqrt(np.abs(v)), np.square))
        low, high = 0, 1.04 * high
        unit = 10 ** np.floor(np.log10(high))
        last = unit * np.floor(high / unit)
        locator = ticker.FixedLocator([0, last / 10, 0.4 * last, last])
    else:
        low, high = low - 0.04 * (high - low), high + 0.04 * (high - low)
    axes.set(**{f"{name}lim": (low, high)})
    axis.set_major_locator(locator)
    axis.set_minor_locator(ticker.NullLocator())
    axis.set_major_formatter(lambda value, _: _tick(value))


def _tick(value: float) -> str:
    """0.25, 300, 10⁶ or 2·10⁶."""
    if value == 0 or 1e-3 <= abs(value) < 1e4:
        return f"{value:.5g}".replace("-", "−")
    digits, exponent = f"{value:.3e}".split("e")
    power = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{float(digits):g}·10{power}".removeprefix("1·").replace("-", "−")


def _plain(text: str) -> str:
    """`text` without the characters that XML cannot hold."""
    return "".join(c if c.isprintable() else " " for c in text)


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(_plain(text), width, max_lines=3, placeholder="…") or [""]
