from pathlib import Path

import click

from boardmath.cli.options import MAX_THREADS
from boardmath.cli.output import print_json, print_parts
from boardmath.play.records import read_json, within
from boardmath.play.registration import story_of
from boardmath.play.review.judging import review
from boardmath.play.review.printing import as_json, in_words
from boardmath.play.steward import seat_of
from boardmath.play.tournaments import MAX_SEED


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--player", metavar="NAME", help="Judge only this player's decisions, which is quicker.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), default=1, help="The seed of the judge's games.")
@click.option(
    "--threads", type=click.IntRange(1, MAX_THREADS), help="How many cores to use. The default is all."
)
@click.option("--json", "is_json", is_flag=True, help="Print the review as JSON, with every decision.")
def command(file: Path, player: str | None, seed: int, threads: int | None, is_json: bool) -> None:
    """Review a game's record, or a game that Catanatron saved: chances, mistakes and luck."""
    saved = read_json(file)
    with within(file):
        story = story_of(saved)
        if player is not None:
            player = next((name for name in story.names if name.casefold() == player.casefold()), player)
            seat_of(story.names, player)
    found = review(story, player, seed, threads)
    if is_json:
        print_json(as_json(found))
    else:
        print_parts(in_words(found))
