"""The site's scripts and their data. A page opened from a file can neither fetch nor import other files."""

import base64
import gzip
import json
import re
from pathlib import Path
from urllib.parse import quote

from boardmath.core.bundled import REPORTS

_SAFE_IN_DATA = " !$&'()*+,/:;<=>@[]`{|}"
_COMMENT = re.compile(r" *(// .*|/\*\*( (?!.*\*/.).*)?|\*( .*|/)?)")
_WITHOUT_GAMES = re.compile(r"site|shared/|sql/|pages/(?!planner)")
_START = """document.head.append(
  Object.assign(document.createElement("script"), {{ type: "importmap", text: JSON.stringify({}) }}),
);
import("#site.js");
"""


def write_modules(site: Path) -> None:
    """The modules of `reports/browser` go into an import map. A page with no game gets a lighter one."""
    folder, imports = REPORTS / "browser", {}
    for module in sorted(folder.rglob("*.js")):
        name = module.relative_to(folder).as_posix()
        source = f"{_without_comments(module.read_text(encoding='utf-8'))}//# sourceURL={name}"
        imports[f"#{name}"] = "data:text/javascript;charset=utf-8," + quote(source, _SAFE_IN_DATA)
    light = {name: source for name, source in imports.items() if _WITHOUT_GAMES.match(name[1:])}
    for name, own in ("modules", imports), ("fewer-modules", light):
        (site / "assets" / f"{name}.js").write_text(_START.format(json.dumps({"imports": own})), "utf-8")
    for page in site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        if all(map(_WITHOUT_GAMES.match, re.findall(r'<div data-tool="([^"]+)"', html))):
            page.write_text(
                html.replace('assets/modules.js"', 'assets/fewer-modules.js"', 1), encoding="utf-8"
            )


def _without_comments(source: str) -> str:
    """Comments hold the types, and are a fifth of what a page would load. Lines keep their numbers."""
    return "".join(f"{'' if _COMMENT.fullmatch(line) else line.lstrip()}\n" for line in source.splitlines())


def write_data(file: Path, value: object) -> None:
    """For `load` in `shared/files.js`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    file.write_text(f"document.currentScript.data = {text};\n", encoding="utf-8")


def write_bytes(file: Path, contents: bytes, effort: int = 6) -> None:
    """For `loadBytes`."""
    write_data(file, as_text(contents, effort))


def as_text(contents: bytes, effort: int) -> str:
    return base64.b64encode(gzip.compress(contents, effort, mtime=0)).decode()
