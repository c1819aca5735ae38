"""Reading a TOML file against a schema, with problems named by file and key."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from campaign.core.errors import CampaignError, Malformed
from campaign.core.names import nearest

T = TypeVar("T")

DEEPEST = 32
MOST_PROBLEMS = 100
# Caught before parsing, because the parser's time grows with the square of a dotted key's length.
_TOO_DEEP = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
SLIPS = {
    "```": "Take out the lines of backticks that were copied with it.",
    "[\xa0\u202f]": "That is a non-breaking space, as is copied from a web page. Type a plain one over it.",
    "[\u2212\u2013]": "That is a dash. Type a plain minus sign over it.",
    r"(?i)(true|false)\b": "Write true and false in small letters.",
    "\n": "The line ends too soon. A table in curly brackets must be all on one line.",
}
"""What people type or paste that TOML forbids, and the remedy."""
_schema: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class BadContent(Malformed):
    """Every problem that was found in one file."""

    def __init__(self, file: str, problems: Sequence[str]) -> None:
        lines = (f"{file}: {problem}" for problem in problems)
        super().__init__("\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines))


class Problems:
    """Collects what is wrong with a file, so that its author hears of everything at once."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.found: list[str] = []

    def add(self, key: str, problem: object) -> None:
        self.found.append(f"{key}: {problem}" if key else str(problem))
        if len(self.found) >= MOST_PROBLEMS:
            raise BadContent(self.file, [*self.found, "There may be more."])

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except BadContent:
            raise
        except CampaignError as error:
            self.add(key, error)

    def stop_if_any(self) -> None:
        if self.found:
            raise BadContent(self.file, self.found)

    def validate(self, kind: type[T], data: object, key: str = "") -> T | None:
        schema: TypeAdapter[T] = _schema(kind)
        try:
            return schema.validate_python(data, extra="forbid")
        except ValidationError as failure:
            for error in failure.errors():
                self.add(_key(key, error["loc"]), _wording(error, schema))
            return None


def _key(start: str, location: Sequence[int | str]) -> str:
    """Such as `sides[2].ships[1].name`, counting from 1 as people do."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in location if step != "[key]")
    return (start + "".join(steps)).lstrip(".")


def _wording(error: Mapping[str, Any], schema: TypeAdapter[Any]) -> str:
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        described = schema.json_schema()
        tables = [described, *described.get("$defs", {}).values()]
        keys = [key for table in tables for key in table.get("properties", ())]
        return f"There is no such key. {nearest(str(error['loc'][-1]), keys) or 'Take it out.'}"
    if error["type"] == "missing":
        return "This key is missing. Add it."
    if error["type"] in ("too_short", "too_long"):
        bound = (
            f"at least {error['ctx']['min_length']}"
            if "min_length" in error["ctx"]
            else f"at most {error['ctx']['max_length']}"
        )
        return f"It should have {bound} items, not {len(error['input'])}."
    wants_a_list = error["type"] in ("tuple_type", "sequence_str") or error["msg"].endswith("instance of Sequence")
    if wants_a_list and isinstance(error["input"], dict):
        return "It should be a list. If it has a heading, that takes two square brackets at each end."
    if wants_a_list:
        return f"It should be a list in square brackets, not {repr(error['input'])[:40]}."
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    return f"{error['msg'].replace('Input should', 'It should')}, not {repr(error['input'])[:40]}."


def _remedy(text: str, error: ValueError) -> str:
    """By what stands where the parser stopped."""
    rest = ""
    if at := re.search(r"at line (\d+), column (\d+)", str(error)):
        rest = re.split(r"\r\n?|\n", text)[int(at[1]) - 1][int(at[2]) - 1 :] + "\n"
    usual = "Text goes in straight quotation marks, and numbers take a decimal point."
    return next((remedy for start, remedy in SLIPS.items() if re.match(start, rest)), usual)


def parse_toml(text: str, problems: Problems) -> dict[str, Any]:
    too_deep = BadContent(problems.file, [f"It is nested more than {DEEPEST} deep."])
    if _TOO_DEEP.search(text):
        raise too_deep
    try:
        data = tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadContent(problems.file, [f"It cannot be read as TOML: {error}. {_remedy(text, error)}"]) from None
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        level = [
            v
            for item in level
            if isinstance(item, dict | list)
            for v in (item.values() if isinstance(item, dict) else item)
        ]
    if level:
        raise too_deep
    return data
