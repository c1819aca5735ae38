"""A card written as a line of text, such as `U.S.S. Monitor - Size: small, speed 1, HP 9. Handy.`"""

import re
from collections.abc import Sequence

from campaign.core.errors import Malformed
from campaign.rules.cards.columns import LONGEST_CARD, Column

BULLET = re.compile(r"(?:[-*+–—]\s+|[•·◦▪‣●○■]\s*|\(?[0-9]{1,3}[.)]\s+|[a-z]\)\s+)(?=\S)")
_DASH = re.compile(r" -(?: |$)|[–—:,]")
_AFTER_A_NAME = re.compile(r" -(?: |$)|[–—:,(]")
_SEPARATORS = tuple("-–—,;:.(|")


def _is_a_sentence(before: str, after: str) -> bool:
    """As in `... Captain Bennett.`"""
    return before.endswith((".", ",", ";")) and after[:1].isupper() and "/" not in after[:12]


class CardText:
    def __init__(self, columns: Sequence[Column], others: Sequence[Column] = ()) -> None:
        """The labels of `others` are common words, so they count only with a colon or before a name."""
        self._keys = {heading: column.key for column in (*others, *columns) for heading in column.headings}
        self._need_a_colon = {column.key for column in others}
        labels = "|".join(map(re.escape, sorted(self._keys, key=len, reverse=True)))
        self._label = re.compile(rf"\b({labels})(?: ?([:=])| (?=[\w(]))", re.I | re.A)
        self._figure_first = re.compile(rf"([,;:.–—-] )([0-9]+) ({labels})(?=[,;.]|$)", re.I | re.A)
        self._traits = [
            (re.compile(rf"(?:^|(?<=[,;.(])|(?<=\band)) ?(?:{words})\b\)?(?=[,;.]|$| and\b)", re.I), column.key, value)
            for column in columns
            for words, value in column.traits
        ]

    @staticmethod
    def tidied(text: str) -> str:
        """On one line, without a bullet or the marks of Markdown."""
        text = " ".join(text.replace("**", "").replace("__", "").split())
        text = re.sub(r"^(?:[#>]+ )+", "", text)
        return text[bullet.end() :] if (bullet := BULLET.match(text)) else text

    def _labels(self, text: str) -> list[re.Match[str]]:
        """A word with no colon is a label only where it could not be part of a name or of a remark."""
        found: list[re.Match[str]] = []
        for match in self._label.finditer(text[: 2 * LONGEST_CARD]):
            before, after = text[: match.start()].rstrip(), text[match.end() :]
            since = before[found[-1].end() :] if found else ""
            is_bare_label = (
                (self._key(match) not in self._need_a_colon or (bool(found) and _is_a_sentence(before, after)))
                and since.count("(") <= since.count(")")
                and not before.endswith("1/1")
                and (
                    before.endswith(_SEPARATORS)
                    or after[:1].isdigit()
                    or "/" in after[:12]
                    or (not before and " " not in after)
                    or bool(self._label.match(after.partition(" ")[2]))
                )
            )
            if match[2] or is_bare_label:
                found.append(match)
        return found

    def _key(self, label: re.Match[str]) -> str:
        return self._keys[label[1].lower()]

    def outline(self, text: str) -> tuple[str, list[str]]:
        """What comes before the first label, and the key of each."""
        labels = self._labels(text := self._figure_first.sub(r"\1\3 \2", text))
        return text[: labels[0].start()] if labels else text, [self._key(label) for label in labels]

    def has_trait(self, text: str) -> bool:
        return any(words.search(text) for words, _, _ in self._traits)

    def read(self, text: str) -> tuple[str, dict[str, str]]:
        """Her name and her cells. A bare name has no cells."""
        if len(text) > LONGEST_CARD:
            raise Malformed(f"A card may have {LONGEST_CARD} characters at most.", "Paste one ship at a time.")
        labels = self._labels(tidy := self._figure_first.sub(r"\1\3 \2", self.tidied(text)))
        # One label with no colon or dash is more likely a name, as in Speed 2.
        if not labels or (len(labels) == 1 and not labels[0][2] and not _DASH.search(tidy[: labels[0].start()])):
            return " ".join(text.split()), {}
        cells: dict[str, str] = {}
        for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(tidy)], strict=True):
            if self._key(label) in cells:
                raise Malformed(f"The card gives {label[1]} twice.", "Paste one ship at a time.")
            value = tidy[label.end() : end].strip(" ,;|–—").removesuffix(" -").removesuffix(".")
            cells[self._key(label)] = value.removesuffix(")") if value.count(")") > value.count("(") else value
        lead = tidy[: labels[0].start()].rstrip(" -–—:,(|")
        name, *traits = _AFTER_A_NAME.split(lead, maxsplit=1)
        cells[""] = "".join(traits).strip()
        self._gather_traits(cells)
        return cells.pop("name", lead if cells.pop("") else name.strip()), cells

    def _gather_traits(self, cells: dict[str, str]) -> None:
        """A word such as Handy stands alone, after any figure."""
        for words, key, value in self._traits:
            for other in [other for other in cells if other != key and words.search(cells[other])]:
                cells[other] = words.sub("", cells[other]).removesuffix("and").strip(" ,;.(")
                cells[key] = ", ".join(filter(None, [cells.get(key), value]))


def read_pasted(text: str, columns: Sequence[Column]) -> tuple[str, dict[str, str]]:
    return CardText(columns).read(text)
