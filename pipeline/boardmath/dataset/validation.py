"""Each table's Great Expectations suite, built from its declaration."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import polars as pl

from boardmath.core.table import Column, Law, Link, Table
from boardmath.core.words import listed

SHOWN_ROWS = 5
OtherTables = Callable[[Table], pl.LazyFrame]
RowRange = tuple[int, int | None]
"""The fewest rows and the most."""
ANY_COUNT: RowRange = (0, None)

_BOUNDS = ("min_value", "max_value")
_ROW_COUNT, _IN_SET = "ExpectTableRowCountToBeBetween", "ExpectColumnValuesToBeInSet"


@dataclass
class Outcome:
    """How one expectation went."""

    kind: str
    statement: str
    expectation: str
    rows_checked: int
    rows_failed: int
    passed: bool
    examples: list[dict[str, Any]] = field(default_factory=list)


class _Rule(NamedTuple):
    kind: str
    statement: str
    expectation: str
    arguments: dict[str, Any]
    verdicts: pl.Expr | pl.Series | None = None
    """Whether each row keeps it, where pandas can't work that out: it can't tell NaN from null, for one."""


def validate(
    table: Table,
    frame: pl.DataFrame,
    others: OtherTables,
    row_range: RowRange = ANY_COUNT,
    links: Sequence[Link] = (),
) -> list[Outcome]:
    """Runs the table's suite on some of its rows."""
    if frame.schema != table.schema:
        found = [{name: str(dtype) for name, dtype in frame.schema.items()}]
        return [Outcome("schema", "has the declared columns and types", "schema", 0, 0, False, found)]
    statement, bounds = "has the rows that its configs call for", dict(zip(_BOUNDS, row_range, strict=True))
    rules = [] if row_range == ANY_COUNT else [_Rule("row count", statement, _ROW_COUNT, bounds)]
    rules += _rules(table, frame, others, links) if frame.height else ()
    return _run(table, rules, frame) if rules else []


def validate_key(table: Table, keys: pl.DataFrame) -> Outcome:
    """Checks the key alone, on rows whose other checks are counted elsewhere."""
    return replace(_run(table, [_key_rule(table)], keys)[0], rows_checked=0)


def merged(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """One outcome for each expectation, from its outcomes on several batches."""
    totals: dict[str, Outcome] = {}
    for outcome in outcomes:
        total = totals.setdefault(outcome.statement, outcome)
        if total is not outcome:
            total.rows_checked += outcome.rows_checked
            total.rows_failed += outcome.rows_failed
            total.passed &= outcome.passed
            total.examples = (total.examples + outcome.examples)[:SHOWN_ROWS]
    return list(totals.values())


def describe_failures(table: Table, outcomes: Iterable[Outcome]) -> str:
    lines = []
    for each in outcomes:
        if not each.passed:
            count = f" ({each.rows_failed:,} of {each.rows_checked:,} rows)" if each.rows_failed else ""
            lines.append(f'{table.name} failed the check "{each.statement}"{count}:')
            lines += ["  " + ", ".join(f"{k}={v!r}" for k, v in row.items()) for row in each.examples]
    return "\n".join(lines)


def _run(table: Table, rules: list[_Rule], frame: pl.DataFrame) -> list[Outcome]:
    gx, frames = _great_expectations()
    verdicts = {rule.statement: rule.verdicts for rule in rules if rule.verdicts is not None}
    evidence = frame.with_columns(**verdicts).with_columns(pl.selectors.list().list.len())
    batch = frames.get_batch(batch_parameters={"dataframe": evidence.to_pandas()})

    def results_of(chosen: list[_Rule], detail: str) -> dict[str, Any]:
        expectations = [
            getattr(gx.expectations, rule.expectation)(meta={"statement": rule.statement}, **rule.arguments)
            for rule in chosen
        ]
        wanted = {"result_format": detail, "partial_unexpected_count": SHOWN_ROWS}
        results = batch.validate(gx.ExpectationSuite(table.name, expectations), result_format=wanted).results
        return {result.expectation_config.meta["statement"]: result for result in results}

    # Looking for the offending rows doubles the time, even where there are none.
    results = results_of(rules, "BOOLEAN_ONLY")
    if failed := [rule for rule in rules if not results[rule.statement].success]:
        results |= results_of(failed, "SUMMARY")
    return [_outcome(rule, results[rule.statement], frame) for rule in rules]


def law_verdicts(law: Law, frame: pl.DataFrame, others: OtherTables) -> pl.Series:
    """Whether each row keeps the law."""
    rows = frame.lazy()
    for lookup in law.given:
        other = others(lookup.table)
        if lookup.on[0] in lookup.table.schema:
            other = _narrowed(other, frame, lookup.on[0])
        given = lookup.select(other).unique(list(lookup.on), keep="first")
        rows = rows.join(given, on=list(lookup.on), how="left", maintain_order="left")
    return rows.with_columns(_holds=law.holds.fill_null(False)).select("_holds").collect().to_series()


def link_verdicts(link: Link, frame: pl.DataFrame, others: OtherTables) -> pl.Series:
    """Whether each row's link leads to a row, or has a NULL in it."""
    columns = list(link.columns)
    keys = others(link.target).select(
        pl.col(theirs).cast(frame.schema[ours]).alias(ours)
        for theirs, ours in zip(link.target.key, columns, strict=True)
    )
    keys = _narrowed(keys, frame, columns[0]).unique().with_columns(_found=True)
    rows = frame.lazy().select(columns).join(keys, on=columns, how="left", maintain_order="left")
    verdict = pl.col("_found").is_not_null() | pl.any_horizontal(pl.col(columns).is_null())
    return rows.select(verdict).collect().to_series()


def _narrowed(other: pl.LazyFrame, frame: pl.DataFrame, column: str) -> pl.LazyFrame:
    return other.filter(pl.col(column).is_in(frame[column].unique().implode()))


def _judged(kind: str, statement: str, verdicts: pl.Expr | pl.Series) -> _Rule:
    return _Rule(kind, statement, _IN_SET, {"column": statement, "value_set": [True]}, verdicts)


def _key_rule(table: Table) -> _Rule:
    return _judged("key", f"({', '.join(table.key)}) is unique", pl.len().over(table.key) == 1)


def _rules(table: Table, frame: pl.DataFrame, others: OtherTables, links: Sequence[Link]) -> Iterator[_Rule]:
    yield _key_rule(table)
    if pl.Float64() in table.schema.values():
        finite = pl.all_horizontal(pl.col(pl.Float64).is_finite().fill_null(True))
        yield _judged("nan", "no figure is NaN or infinite", finite)
    for column in table.columns:
        yield from _column_rules(column)
    if links:
        targets = listed(dict.fromkeys(link.target.name for link in links))
        linked = pl.all_horizontal(True, *(link_verdicts(link, frame, others) for link in links))
        yield _judged("link", f"its links lead to rows of {targets}", linked)
    for law in table.laws:
        yield _judged("law", law.statement, law_verdicts(law, frame, others))


def _column_rules(column: Column) -> Iterator[_Rule]:
    name, low, high = column.name, column.at_least, column.at_most
    if not column.nullable:
        yield _Rule("null", f"{name} is never null", "ExpectColumnValuesToNotBeNull", {"column": name})
    if limits := [f"at {side} {x:g}" for side, x in (("least", low), ("most", high)) if x is not None]:
        bounds = {"column": name, "min_value": low, "max_value": high}
        yield _Rule("range", f"{name} is {' and '.join(limits)}", "ExpectColumnValuesToBeBetween", bounds)
    if column.one_of is not None:
        known = {"column": name, "value_set": list(column.one_of)}
        yield _Rule("range", f"{name} has a known value", _IN_SET, known)


def _outcome(rule: _Rule, result: Any, frame: pl.DataFrame) -> Outcome:
    details, config = result.result, result.expectation_config
    examples = frame[[int(i) for i in details.get("partial_unexpected_index_list") or []]].to_dicts()
    if not result.success and not examples:
        wanted = {bound: config.kwargs[bound] for bound in _BOUNDS if bound in config.kwargs}
        examples = [{"found": details.get("observed_value", str(result.exception_info)), **wanted}]
    failed, passed = int(details.get("unexpected_count") or 0), bool(result.success)
    return Outcome(rule.kind, rule.statement, config.type, frame.height, failed, passed, examples)


@cache
def _great_expectations() -> tuple[Any, Any]:
    """The library, which takes seconds to import, and its source of batches."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    frames = context.data_sources.add_pandas("boardmath").add_dataframe_asset("table")
    return gx, frames.add_batch_definition_whole_dataframe("rows")
