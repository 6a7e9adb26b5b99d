"""The `boardmath` command. Each subcommand is the `command` of the module with its name."""

import importlib
from typing import Any

import click

from boardmath import __version__
from boardmath.cli.encodings import spell_out_missing_characters
from boardmath.errors import BuildError, InputError

COMMANDS = [
    "build",
    "ui",
    "sql",
    "serve",
    "check",
    "analyze",
    "new",
    "export",
    "balance",
    "simulate",
    "advise",
    "review",
    "diff",
    "release",
    "train",
]


class _Commands(click.Group):
    """Imports a subcommand only when it is used, and turns our errors into exit statuses."""

    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        spell_out_missing_characters()
        return super().make_context(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"boardmath.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, BuildError) as error:
            click.echo(str(error), err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="boardmath")
def main() -> None:
    """The mathematics of board games, as a dataset and a site of reports."""
