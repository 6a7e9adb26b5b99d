from pathlib import Path

import click

from boardmath.cli.output import format_option, notice, print_json, print_rows
from boardmath.core.words import quoted, suggestion
from boardmath.errors import InputError


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@format_option
@click.option("--section", help="Print only this section. CSV holds one: the first, unless you choose.")
def command(file: Path, style: str, section: str | None) -> None:
    """Print one config's main results, with no build."""
    from boardmath.dataset.results import Results
    from boardmath.games import CATALOG, registrations

    config = CATALOG.load(file)
    game = next(game for game in registrations(config.type) if type(config) in game.summaries)
    sections = list(game.summaries[type(config)](config, Results(config, [game]).rows))
    names = [each.name for each in sections]
    if section is not None:
        if section not in names:
            hint = suggestion(section, names) or f"; it has {', '.join(names)}"
            raise InputError(f"{file} has no section {quoted(section)}{hint}")
        sections = [sections[names.index(section)]]

    if style == "json":
        print_json({each.name: each.rows.to_dicts() for each in sections})
    elif style == "csv":
        print_rows(sections[0].rows.columns, sections[0].rows.rows(), "csv")
        if len(sections) > 1:
            notice(f"That is the section '{names[0]}'. Use --section for: {', '.join(names[1:])}.")
    else:
        click.secho(config.title or config.name, bold=True)
        for each in sections:
            click.secho(f"\n{each.title}", bold=True)
            print_rows(each.rows.columns, each.rows.rows())
            if each.note:
                click.echo(each.note)
