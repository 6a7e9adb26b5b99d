from pathlib import Path

import click


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
def command(files: tuple[Path, ...]) -> None:
    """List every problem in the configs.

    A FILE is a config, a sheet, a folder of them, or a built-in config's name. The exit status is 2 if
    there is an error, and 0 if there are only warnings.
    """
    from boardmath.core.words import counted
    from boardmath.games import CATALOG
    from boardmath.inputs.findings import has_error, report

    count, findings = CATALOG.check(files)
    for line in report(findings):
        click.echo(line)
    severities = [finding.severity for finding in set(findings)]
    totals = [counted(severities.count(each), each) for each in ("error", "warning") if each in severities]
    click.echo(f"Checked {counted(count, 'config')}: {' and '.join(totals) or 'no problems'}.")
    if has_error(findings):
        raise click.exceptions.Exit(2)
