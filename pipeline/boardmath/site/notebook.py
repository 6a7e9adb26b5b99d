"""A config's main results as HTML for a notebook. Its pictures are images, so it needs no script."""

import base64
from collections.abc import Iterator, Sequence

import polars as pl
from markupsafe import Markup

from boardmath.core.recipe import Section
from boardmath.site import charts
from boardmath.site.diagrams import MOST_STATES, state_diagram
from boardmath.site.formats import formatted, sentence_case

_MOST_SECTIONS, _MOST_ROWS, _MOST_BARS, _MOST_POINTS = 3, 12, 60, 2000


def notebook_html(title: str, sections: Sequence[Section]) -> str:
    tables = (_table(each) for each in sections[:_MOST_SECTIONS])
    return str(Markup().join([Markup("<h3>{}</h3>").format(title), *_pictures(sections), *tables]))


def _pictures(sections: Sequence[Section]) -> Iterator[Markup]:
    for each in sections:
        if each.name == "transitions" and not each.note and each.rows["from_state"].n_unique() <= MOST_STATES:
            yield state_diagram(each.rows.to_dicts())
    if plotted := next((each for each in sections if each.plot and each.rows.height), None):
        picture = base64.b64encode(_chart(plotted).encode()).decode()
        yield Markup('<p><img src="data:image/svg+xml;base64,{}" alt="{}"></p>').format(
            picture, plotted.title
        )


def _chart(section: Section) -> str:
    import vl_convert

    assert section.plot
    label, value = ((name, sentence_case(name.replace("_", " "))) for name in section.plot)
    rows, title = section.rows.drop_nulls(value[0]), section.title
    if rows.schema[label[0]].is_numeric():
        spec = charts.lines(rows.head(_MOST_POINTS).to_dicts(), (*label, "d"), (*value, ",.3~g"))
    else:
        if "position" in rows.columns:  # squares can share a name
            rows = rows.with_columns(pl.format("{} ({})", label[0], "position").alias(label[0]))
        merged = rows.group_by(label[0], maintain_order=True).agg(pl.sum(value[0]))
        title += f" (the first {_MOST_BARS})" * (merged.height > _MOST_BARS)
        spec = charts.bars(merged.head(_MOST_BARS).to_dicts(), label, (*value, ",.3~g"))
    # The reader's font may be wider than the one that the labels were measured in.
    look = {"width": 560, "padding": {"left": 30, "right": 10}, "title": title, "background": "white"}
    return vl_convert.vegalite_to_svg(spec | look)


def _table(section: Section) -> Markup:
    def row(tag: str, cells: Sequence[object]) -> Markup:
        shown = (formatted(cell, ",.6g" if isinstance(cell, float) else None) for cell in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(map(Markup(f"<{tag}>{{}}</{tag}>").format, shown)))

    rows = section.rows
    cut = f" The first {_MOST_ROWS} of {rows.height:,} rows." if rows.height > _MOST_ROWS else ""
    body = Markup().join(row("td", cells) for cells in rows.head(_MOST_ROWS).rows())
    return Markup("<h4>{}</h4><table><thead>{}</thead><tbody>{}</tbody></table><p>{}</p>").format(
        section.title, row("th", rows.columns), body, section.note + cut
    )
