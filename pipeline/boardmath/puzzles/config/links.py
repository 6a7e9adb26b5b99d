"""The config of pages that link to one another."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from boardmath.core.config import Config, Model, Name, Number, Problem
from boardmath.core.words import quoted, suggestion

MAX_PAGES, MAX_LINKS = 3_000, 100_000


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
    if len(value) not in (2, 3):
        raise ValueError(
            "expected two pages and any weight, as in [home, about], or a link with 'from' and 'to'"
        )
    return dict(zip(("from", "to", "weight"), value, strict=False))


LinkOrPair = Annotated[
    Link,
    BeforeValidator(
        _from_pair,
        json_schema_input_type=Link | tuple[str | int, str | int] | tuple[str | int, str | int, float],
    ),
]


class LinkGraph(Config):
    """Pages and their links, to be ranked by PageRank."""

    type: Literal["pagerank"] = "pagerank"
    links: Annotated[tuple[LinkOrPair, ...], Field(max_length=MAX_LINKS)]
    """Each link, as [from, to] or with keys, or the name of a sheet. A link given twice counts twice."""
    pages: Annotated[tuple[Name, ...], Field(max_length=MAX_PAGES)] = ()
    """Further pages, which need have no links."""
    damping: Annotated[Number, Field(ge=0, le=1)] = 0.85
    """The chance that the surfer follows a link, and doesn't jump to a page at random."""
    personalization: dict[Name, Annotated[Number, Field(ge=0, le=1e12)]] | None = Field(
        None, max_length=MAX_PAGES
    )
    """How likely each page is to be jumped to. Those not listed never are. By default, all alike."""

    def all_pages(self) -> list[str]:
        linked = (page for link in self.links for page in (link.origin, link.to))
        return list(dict.fromkeys([*self.pages, *linked]))

    def problems(self) -> Iterator[Problem]:
        known = set(self.all_pages())
        for page in islice((page for page in self.personalization or () if page not in known), 20):
            message = f"there is no page {quoted(page)}{suggestion(page, known)}"
            yield Problem(("personalization", page), message)
        if self.personalization is not None and not sum(self.personalization.values()) > 1e-12:
            yield Problem(("personalization",), "some page needs a weight above 0")
        if not known:
            yield Problem(("links",), "there are no links and no pages")
        if len(known) > MAX_PAGES:
            yield Problem(("links",), f"there are {len(known):,} pages; the limit is {MAX_PAGES:,}")
