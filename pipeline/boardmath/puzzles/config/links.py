"""The config of pages that link to one another."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from boardmath.core.config import Config, Model, Name, Number, Problem

MAX_PAGES = 3_000


class Link(Model):
    """A link from one page to another."""

    model_config = ConfigDict(serialize_by_alias=True)

    origin: Name = Field(alias="from")
    """The page that has the link."""
    to: Name
    """The page that it points to."""
    weight: Annotated[Number, Field(ge=1e-12, le=1e12)] = 1
    """How likely it is to be followed, against the page's other links."""


def _from_pair(value: object) -> object:
    if not isinstance(value, list | tuple):
        return value
    if len(value) != 2:
        raise ValueError("expected two pages, as in [home, about], or a link with 'from' and 'to'")
    return {"from": value[0], "to": value[1]}


LinkOrPair = Annotated[
    Link, BeforeValidator(_from_pair, json_schema_input_type=Link | tuple[str | int, str | int])
]


class LinkGraph(Config):
    """Pages and their links, to be ranked by PageRank."""

    type: Literal["pagerank"] = "pagerank"
    links: Annotated[tuple[LinkOrPair, ...], Field(max_length=100_000)]
    """Each link, as [from, to] or with keys. A link given twice counts twice."""
    pages: Annotated[tuple[Name, ...], Field(max_length=MAX_PAGES)] = ()
    """Further pages, which need have no links."""
    damping: Annotated[Number, Field(ge=0, le=1)] = 0.85
    """The chance that the surfer follows a link, and doesn't jump to a page at random."""

    def all_pages(self) -> list[str]:
        linked = (page for link in self.links for page in (link.origin, link.to))
        return list(dict.fromkeys([*self.pages, *linked]))

    def problems(self) -> Iterator[Problem]:
        pages = len(self.all_pages())
        if pages == 0:
            yield Problem(("links",), "there are no links and no pages")
        if pages > MAX_PAGES:
            yield Problem(("links",), f"there are {pages:,} pages; the limit is {MAX_PAGES:,}")
