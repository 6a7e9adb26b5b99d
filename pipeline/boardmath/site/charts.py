"""The reports' kinds of chart, as Vega-Lite specs."""

import re
from collections.abc import Sequence
from typing import Any

from boardmath.site.palette import SERIES, SHADES, colors_for
from boardmath.site.queries import Row

Spec = dict[str, Any]
Field = Sequence[Any]
"""A column, its title and, for a figure, a format that means the same to Python and to Vega."""
Fields = Sequence[Field]

_INK = "#3d4650"
_LONGEST_LABEL = {"expr": "0.42 * (containerSize()[0] || 600)"}
_TEXT = {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": 400, "labelColor": _INK}
_RULES = {"gridColor": "#e6e9ec", "domainColor": "#b8c0c8", "tickColor": "#b8c0c8"}
_THEME = {
    "font": "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif",
    "view": {"stroke": None},
    "axis": _TEXT | _RULES | {"labelLimit": _LONGEST_LABEL},
    # Anchored right, a long title or legend runs on under the labels, and not off a phone's edge.
    "axisX": {"titleAnchor": "end"},
    "legend": _TEXT | {"orient": "top", "titleLimit": 300, "labelLimit": 220, "layout": {"anchor": "end"}},
    "mark": {"color": SERIES[0]},
}


def bars(
    rows: Sequence[Row],
    label: Field,
    value: Field,
    *,
    series: Field | None = None,
    color: Field | None = None,
    line_at: float | None = None,
    tips: Fields = (),
) -> Spec:
    """Horizontal bars in the rows' order. `series` puts several beside one label; `color` only tints."""
    encoding = {"y": _labels(label), "x": _amount(value)} | _tint(rows, series, color)
    layers = [{"mark": {"type": "bar"}, "encoding": encoding}]
    return _chart(rows, layers, [label, series, value, *tips], _height(rows, label, series), x=line_at)


def intervals(
    rows: Sequence[Row],
    label: Field,
    value: Field,
    *,
    low: str = "ci_low",
    high: str = "ci_high",
    series: Field | None = None,
    color: Field | None = None,
    line_at: float | None = None,
    tips: Fields = (),
) -> Spec:
    """A dot for each estimate, on a line that spans its interval."""
    shared = {"y": _labels(label)} | _tint(rows, series, color)
    ends = [(low, "From", _format(value)), (high, "To", _format(value))]
    span = {"x": _amount((low, *value[1:]), zero=False), "x2": {"field": high}}
    layers: list[Spec] = [
        {"mark": {"type": "rule", "strokeWidth": 2.5}, "encoding": shared | span},
        {"mark": _dot(55), "encoding": shared | {"x": _amount(value, zero=False)}},
    ]
    return _chart(rows, layers, [label, series, value, *ends, *tips], _height(rows, label, series), x=line_at)


def lines(
    rows: Sequence[Row],
    x: Field,
    y: Field,
    *,
    series: Field | None = None,
    steps: bool = False,
    log_y: bool = False,
    line_at: float | None = None,
    tips: Fields = (),
) -> Spec:
    place = {"x": _amount(x, zero=False, nice=False), "y": _amount(y, log=log_y)}
    if series:
        place["color"] = _colors(rows, series)
    layers = _line(place, "step-after" if steps else "linear")
    return _chart(rows, layers, [series, x, y, *tips], 300, y=line_at)


def against(rows: Sequence[Row], x: Field, exact: Field, smooth: Field, y_title: str) -> Spec:
    """An exact staircase, and the curve that approximates it."""
    names = {"domain": [exact[1], smooth[1]], "range": SERIES[:2]}
    layers: list[Spec] = []
    for field, shape in ((exact, "step-after"), (smooth, "monotone")):
        place = {"x": _amount(x, zero=False, nice=False), "y": _amount((field[0], y_title, field[2]))}
        layers += _line(place | {"color": {"datum": field[1], "scale": names, "title": None}}, shape)
    return _chart(rows, layers, [x, exact, smooth], 300)


def scatter(
    rows: Sequence[Row],
    x: Field,
    y: Field,
    *,
    series: Field | None = None,
    label: Field | None = None,
    zero: bool = False,
    line_at: float | None = None,
    tips: Fields = (),
) -> Spec:
    place = {"x": _amount(x, zero=zero), "y": _amount(y, zero=zero)}
    kinds = {}
    if series:
        colors = _colors(rows, series)
        kinds = {"color": colors, "shape": colors | {"scale": {"domain": colors["scale"]["domain"]}}}
    dot = _dot(70) if len(rows) < 100 else _dot(22) | {"opacity": 0.55}
    layers: list[Spec] = [{"mark": dot, "encoding": place | kinds}]
    if label:
        rows = [row | {"leftward": _is_crowded(row, rows, x[0], y[0])} for row in rows]
        side = {
            "align": "datum.leftward == 'yes' ? 'right' : 'left'",
            "dx": "datum.leftward == 'yes' ? -8 : 8",
        }
        mark = {"type": "text", "fontSize": 11, "color": _INK} | {k: {"expr": v} for k, v in side.items()}
        text = {"text": {"field": label[0]}, "detail": {"field": "leftward"}}
        layers.append({"mark": mark, "encoding": place | text})
    return _chart(rows, layers, [label, series, x, y, *tips], 340, y=line_at)


def _is_crowded(dot: Row, dots: Sequence[Row], x: str, y: str) -> bool:
    """Whether a label to the right of the dot would run into another dot, or off the chart."""
    width, height = (max(abs(each[axis]) for each in dots) for axis in (x, y))
    return bool(dot[x] > 0.8 * width) or any(
        0 < other[x] - dot[x] < 0.1 * width and abs(other[y] - dot[y]) < 0.03 * height for other in dots
    )


def heatmap(
    rows: Sequence[Row],
    x: Field,
    y: Field,
    value: Field,
    *,
    show: str | None = None,
    log: bool = False,
    tips: Fields = (),
) -> Spec:
    """Cells shaded by a figure, or colored by a name if the field has no format. `show` prints the figure."""
    name, spec = value[0], _format(value)
    log = log and all(row[name] != 0 for row in rows)
    across = _labels(x) | {"axis": _axis(x) | {"labelAngle": 0, "labelOverlap": "parity"}}
    if not _format(x):
        across["axis"] = {"labelAngle": -45}
    place = {"x": across, "y": _labels(y) | {"axis": _axis(y)}}
    shaded = _amount(value) | {
        "scale": {"range": SHADES, "type": "log" if log else "linear"},
        "legend": {"format": spec, "gradientLength": 180},
    }
    shaded.pop("axis")
    color = shaded if spec else _colors(rows, value)
    layers: list[Spec] = [{"mark": {"type": "rect", "stroke": "white"}, "encoding": place | {"color": color}}]
    if show:
        figures = [row[name] for row in rows if row[name] is not None] or [0]
        low, high = min(figures), max(figures)
        dark = {"field": name, "gt": low**0.4 * high**0.6 if log else 0.4 * low + 0.6 * high}
        ink = {"condition": {"test": dark, "value": "white"}, "value": "#14181d"}
        text = {"text": {"field": name, "type": "quantitative", "format": show}, "color": ink}
        layers.append({"mark": {"type": "text", "fontSize": 10}, "encoding": place | text})
    return _chart(rows, layers, [y, x, value, *tips], min(520, _height(rows, y)))


def _chart(
    rows: Sequence[Row],
    layers: list[Spec],
    shown: Sequence[Field | None],
    height: int,
    **guides: float | None,
) -> Spec:
    """`guides` says where dashed lines cross the axes."""
    fields = list({field[0]: field for field in shown if field}.values())
    tooltip = [_tip(field) for field in fields]
    used = {field[0] for field in fields} | {
        channel["field"] for layer in layers for channel in layer["encoding"].values() if "field" in channel
    }
    return {
        "data": {"values": [{name: _plain(row[name]) for name in sorted(used)} for row in rows]},
        "layer": [
            *(_guide(axis, at) for axis, at in guides.items() if at is not None),
            *(layer | {"encoding": layer["encoding"] | {"tooltip": tooltip}} for layer in layers),
        ],
        "height": height,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": _THEME,
    }


def _plain(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if value is None or isinstance(value, str | int) else float(f"{value:.7g}")


def _format(field: Field) -> str | None:
    return field[2] if len(field) > 2 else None


def _title(field: Field) -> str:
    # Vega-Lite pastes titles into expressions, and one may hold a user's currency sign.
    return re.sub(r"[\\\"\x00-\x1f]", "", field[1].replace("'", "’"))


def _tip(field: Field) -> Spec:
    kind = {"type": "quantitative", "format": field[2]} if _format(field) else {"type": "nominal"}
    return {"field": field[0], "title": _title(field)} | kind


def _axis(field: Field) -> Spec:
    # On an axis, ~ drops the trailing zeros that a tooltip keeps.
    return {"format": re.sub(r"([f%])$", r"~\1", field[2])} if _format(field) else {}


def _amount(field: Field, zero: bool = True, log: bool = False, nice: bool = True) -> Spec:
    scale = {"type": "log"} if log else {"zero": zero, "nice": nice}
    whole = {"tickMinStep": 1} if (_format(field) or "").endswith("d") else {}
    axis = _axis(field) | whole | {"tickCount": 6, "labelOverlap": "greedy", "labelSeparation": 6}
    return {"field": field[0], "type": "quantitative", "title": _title(field), "scale": scale, "axis": axis}


def _labels(field: Field) -> Spec:
    title = None if _format(field) is None else _title(field)
    return {"field": field[0], "type": "ordinal", "sort": None, "title": title}


def _colors(rows: Sequence[Row], field: Field) -> Spec:
    colors = colors_for(_plain(row[field[0]]) for row in rows)
    scale = {"domain": list(colors), "range": list(colors.values())}
    # Rows of a legend must fit a phone.
    longest = max((len(str(name)) for name in colors), default=1)
    legend = {"columns": {"expr": f"max(1, floor((containerSize()[0] - 30) / {7 * min(longest, 30) + 30}))"}}
    return {"field": field[0], "type": "nominal", "title": _title(field), "scale": scale, "legend": legend}


def _tint(rows: Sequence[Row], series: Field | None, color: Field | None) -> Spec:
    if series:
        return {"color": _colors(rows, series), "yOffset": {"field": series[0], "sort": None}}
    if color:
        colors = _colors(rows, color)
        return {"color": colors if color[1] else colors | {"legend": None}}
    return {}


def _height(rows: Sequence[Row], label: Field, series: Field | None = None) -> int:
    bars_a_label = len({row[series[0]] for row in rows}) if series else 1
    return len({row[label[0]] for row in rows}) * (12 + 12 * bars_a_label)


def _dot(size: int) -> Spec:
    return {"type": "point", "filled": True, "size": size, "opacity": 1}


def _line(place: Spec, shape: str) -> list[Spec]:
    """With unseen dots on it, for the tooltips."""
    marks = {"type": "line", "strokeWidth": 2.2, "interpolate": shape}, _dot(90) | {"opacity": 0}
    return [{"mark": mark, "encoding": place} for mark in marks]


def _guide(axis: str, at: float) -> Spec:
    mark = {"type": "rule", "color": "#7a848e", "strokeDash": [4, 3], "aria": False}
    return {"data": {"values": [{}]}, "mark": mark, "encoding": {axis: {"datum": at}}}
