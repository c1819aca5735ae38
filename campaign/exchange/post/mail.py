"""The text of a reply, from a file as a person or a mail program saved it."""

import email
import email.policy
import re
from html.parser import HTMLParser

from campaign.content.text import MEGABYTE, decode
from campaign.core.errors import Malformed

LARGEST_REPLY = 1
"""In megabytes."""
MOST_LINES = 5000
MOST_PART_HEADERS, LONGEST_PART_HEADER = 100, 800
SUFFIXES = (".txt", ".eml", ".md", ".html", ".htm")

_HEADERS = re.compile(rb"(?:From [^\n]*\n)?(?:[!-9;-~]+:[^\n]*\n(?:[ \t][^\n]*\n)*+)++")
_MIME = re.compile(rb"^(?:mime-version|content-type|message-id):", re.I | re.M)
_PART_HEADER = re.compile(
    rb"^content-(?:type|disposition|transfer-encoding):(?:[^\r\n]|(?:\r\n?|\n)[ \t])*+", re.I | re.M
)
_PAGE = re.compile(r"\s*<(?:!doctype|html|head|body|div|meta)\b", re.I)


def text_of(data: bytes) -> str:
    if len(data) > LARGEST_REPLY * MEGABYTE:
        raise Malformed(f"A reply may be {LARGEST_REPLY} MB at most.", "Save its text alone, with no attachments.")
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise Malformed("It is a document, and not plain text.", "Save it as .txt or .eml, or paste its words.")
    data = data.removeprefix(b"\xef\xbb\xbf")
    headers = _HEADERS.match(data)
    text = _body(data) if headers and _MIME.search(headers[0]) else decode(data).text
    if not text.strip():
        raise Malformed("It has no words in it.")
    if "\0" in text:
        raise Malformed("It is not text.", "Save it as .txt or .eml, or paste its words.")
    return checked(_from_html(text) if _PAGE.match(text) else text)


def checked(text: str) -> str:
    if len(text.splitlines()) > MOST_LINES:
        raise Malformed(f"A reply may have {MOST_LINES:,} lines at most.", "Cut off the older mails that it quotes.")
    return text


def _body(data: bytes) -> str:
    """Its plain part, or else its HTML. A text file that is attached is read after it."""
    # The library takes minutes over a header of a few pages.
    headers = _PART_HEADER.findall(data)
    if len(headers) > MOST_PART_HEADERS or any(len(header) > LONGEST_PART_HEADER for header in headers):
        raise Malformed("It is a mail with too many parts, or too long a heading.", "Paste its words instead.")
    try:
        message = email.message_from_bytes(data, policy=email.policy.default)
        body = message.get_body(("plain", "html"))
        attached = [part for part in message.iter_attachments() if part.get_content_type() == "text/plain"]
        texts = []
        for part in [*filter(None, [body]), *attached]:
            raw, charset = part.get_payload(decode=True), part.get_content_charset()
            assert isinstance(raw, bytes)
            text = raw.decode(charset, errors="replace") if charset not in (None, "us-ascii") else decode(raw).text
            if part.get_param("format") == "flowed":
                text = _unflowed(text, "" if part.get_param("delsp") == "yes" else " ")
            texts.append(_from_html(text) if part.get_content_subtype() == "html" else text)
    except (LookupError, ValueError, AttributeError, RecursionError):
        raise Malformed("It is a mail that cannot be read.", "Paste its words instead.") from None
    return "\n\n".join(texts)


def _unflowed(text: str, joint: str) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    lines: list[tuple[str, list[str]]] = []
    flows = False
    for line in text.splitlines():
        rest = line.lstrip(">")
        marks, rest = line[: len(line) - len(rest)], rest.removeprefix(" ")
        if not (flows and lines[-1][0] == marks):
            lines.append((marks, []))
        flows = rest.endswith(" ") and rest != "-- "
        lines[-1][1].append(rest.removesuffix(" "))
    return "\n".join(marks + joint.join(parts) for marks, parts in lines)


class _PageText(HTMLParser):
    """With a > for each blockquote that a line is in, as in a plain mail."""

    BLOCKS = frozenset(("p", "div", "li", "tr", "dt", "dd", "pre", "blockquote", "h1", "h2", "h3", "h4", "hr"))
    UNSEEN = frozenset(("title", "style", "script", "svg"))
    DEEPEST = 20

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._words: list[str] = []
        self._open = dict.fromkeys(("blockquote", "pre", *self.UNSEEN), 0)

    def end_line(self, even_if_blank: bool = False) -> None:
        text, self._words = " ".join("".join(self._words).split()), []
        if text or even_if_blank:
            self.lines.append(">" * min(self._open["blockquote"], self.DEEPEST) + text)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br" or tag in self.BLOCKS:
            self.end_line(even_if_blank=tag == "br")
        if tag in self._open:
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in self.BLOCKS:
            self.end_line(even_if_blank=tag == "p")
        if self._open.get(tag):
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not any(self._open[tag] for tag in self.UNSEEN):
            for number, piece in enumerate(data.split("\n") if self._open["pre"] else [data]):
                if number:
                    self.end_line(even_if_blank=True)
                self._words.append(piece)


def _from_html(page: str) -> str:
    parser = _PageText()
    try:
        parser.feed(f"{page}<p>")
    except AssertionError:
        raise Malformed("It is a page that cannot be read.", "Paste its words instead.") from None
    return "\n".join(parser.lines)
