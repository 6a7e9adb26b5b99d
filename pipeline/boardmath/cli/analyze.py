from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import click

from boardmath.cli.output import format_option, notice, print_json, print_parts, print_rows
from boardmath.core.words import quoted, suggestion
from boardmath.errors import InputError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@format_option
@click.option("--section", help="Print only this section. Without it, CSV output has only the first.")
@click.option("--no-games", is_flag=True, help="Print a board's exact figures only, which is quicker.")
def command(file: Path, style: str, section: str | None, no_games: bool) -> None:
    """Print one config's main results, with no build."""
    from boardmath.core.recipe import Section
    from boardmath.dataset.results import Results
    from boardmath.games import CATALOG, registrations

    config = CATALOG.load(file)
    games, kind = list(registrations(config.type)), type(config)
    game = next(game for game in games if kind in game.summaries)
    quick = list(game.summaries[kind](config, Results(config, [game]).rows))
    slow = [(each.supplements[kind], each) for each in games if kind in each.supplements and not no_games]
    names = [*(each.name for each in quick), *(name for each, _ in slow for name in each.sections(config))]
    # Games are played only when their sections are reached.
    sections: Iterable[Section] = chain(
        quick, (part for each, game in slow for part in each.summary(config, Results(config, [game]).rows))
    )
    if section is not None:
        found = next((each for each in sections if each.name == section), None) if section in names else None
        if found is None:
            others = [name for name in names if name != section]
            hint = suggestion(section, others) or f"; it has {', '.join(others)}"
            raise InputError(f"{file} has no section {quoted(section)}{hint}")
        sections = [found]

    if style == "json":
        print_json({each.name: each.rows.to_dicts() for each in sections})
    elif style == "csv":
        first = next(iter(sections))
        print_rows(first.rows.columns, first.rows.rows(), "csv")
        if section is None and len(names) > 1:
            notice(f"That is the section '{names[0]}'. Use --section for: {', '.join(names[1:])}.")
    else:
        click.secho(config.title or config.name, bold=True)
        for each in sections:
            click.secho(f"\n{each.title}", bold=True)
            if each.as_list:
                print_parts(f"{number}. {words}" for number, words in each.rows.rows())
            else:
                print_rows(each.rows.columns, each.rows.rows())
            if each.note:
                click.echo(each.note)
