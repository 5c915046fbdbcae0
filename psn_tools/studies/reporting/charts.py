"""What a chart shows. `web/charts.js` draws it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    label: str = ""
    spread: float = 0.0
    """The spread, drawn as a band or a whisker, this far to either side of `y`."""


@dataclass(frozen=True)
class Series:
    name: str
    points: tuple[Point, ...]
    style: Literal["line", "bold", "step", "bars", "rows", "dots", "marks", "names"] = "line"
    """`rows` are bars that lie along `y_names`."""
    colour: int = 0
    """A place in the page's palette."""


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    series: tuple[Series, ...]
    x_label: str = "Iteration"
    y_label: str = ""
    most: float | None = None
    """Where the axis of the figures ends."""
    percent: bool = False
    x_names: tuple[str, ...] = ()
    """Names for the places 0, 1, … along an axis, which then shows no numbers."""
    y_names: tuple[str, ...] = ()
    follows_slider: bool = False
