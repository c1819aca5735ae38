"""The help: the keys that work here, and the rules."""

from collections.abc import Iterable, Sequence

from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Markdown

from campaign.service.manual import Topic, topics
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows

KEYS = "Keys here"
MARKS = "[A] author  [I] inferred  [H] house rule"


def _keys_topic(keys: Sequence[Key]) -> Topic:
    # In code spans, since a title may hold a ship's name.
    width = max((len(key.caption) for key in keys if key.title), default=0)
    rows = [f"    {key.caption:<{width}}  {key.title}" for key in keys if key.title and key.keys]
    general = "Arrows or `hjkl` select, Tab moves between panels, and Esc goes back. `:` lists every command."
    return Topic(KEYS, "\n".join([general, "", *rows]))


class Help(KeyedScreen[None]):
    def __init__(self, keys: Sequence[Key], pages: Sequence[str], topic: str = KEYS) -> None:
        super().__init__()
        self._topics: Rows[Topic] = Rows(lambda topic, width: topic.title, id="topics")
        found = [_keys_topic(keys), *topics(*pages)]
        self._topics.show(found, next((n for n, known in enumerate(found) if known.title == topic), 0))
        self._topics.entitle("Help")
        self._text = Markdown(open_links=False)
        self._article = VerticalScroll(self._text, id="article", classes="box", can_focus=False)
        self._shown: Topic | None = None

    def parts(self) -> Iterable[Widget]:
        yield Horizontal(self._topics, self._article)

    def panels(self) -> Iterable[Panel]:
        if (topic := self._topics.current) and topic is not self._shown:
            self._shown = topic
            self._article.border_title = Content(topic.title)
            self._article.border_subtitle = Content(MARKS if "[H]" in topic.text or "[A]" in topic.text else "")
            self.shell.wait_for(self._text.update(topic.text))
            self._article.scroll_home(animate=False)
        return [self._topics]

    def keys(self) -> list[Key]:
        return [
            Key("space pagedown right l", "page on", lambda: self._article.scroll_page_down(animate=False)),
            Key("left pageup h", "page back", lambda: self._article.scroll_page_up(animate=False)),
            *self._topics.keys("topic"),
            Key(f"{BACK} q ? enter", "close", self.shell.close),
        ]
