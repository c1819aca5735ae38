"""The help: the keys that work here, and the rules."""

from collections.abc import Iterable, Sequence

from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Markdown

from campaign.service.manual import Topic, topics
from campaign.tui.toolkit.dialogs.picker import Option, Picker
from campaign.tui.toolkit.keyed_screen import KeyedScreen
from campaign.tui.toolkit.keys import BACK, Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import GroupedRows
from campaign.tui.toolkit.styled_text import Line, styled

KEYS = "Keys here"
MARKS = "[A] author  [I] inferred  [H] house rule"


def _keys_topic(keys: Sequence[Key]) -> Topic:
    # In code spans, since a title may hold a ship's name.
    width = max((len(key.caption) for key in keys if key.title), default=0)
    rows = [f"    {key.caption:<{width}}  {key.title}" for key in keys if key.title and key.keys]
    general = "Arrows or `hjkl` select, Tab moves between panels, and Esc goes back. `:` lists every command."
    return Topic(KEYS, "\n".join([general, "", *rows]))


def _is_a_title(topic: Topic) -> bool:
    """A page's title stands in the list as a topic with no text."""
    return not topic.text


def _row(topic: Topic, width: int) -> Line:
    return styled((topic.title, "accent bold") if _is_a_title(topic) else f" {topic.title}")


class Help(KeyedScreen[None]):
    def __init__(self, keys: Sequence[Key], pages: Sequence[str], topic: str = KEYS) -> None:
        super().__init__()
        self._topics: GroupedRows[Topic] = GroupedRows(_row, _is_a_title, id="topics")
        self._options = [Option(0, KEYS)]
        found = [_keys_topic(keys)]
        for title, its_topics in map(topics, pages):
            found.append(Topic(title, ""))
            self._options += [Option(n, one.title, title) for n, one in enumerate(its_topics, len(found))]
            found += its_topics
        self._topics.show(found, next((one.value for one in self._options if one.name == topic), 0))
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
            Key("/", "find", lambda: self.open(Picker("Find a topic", self._options), self._topics.go_to)),
            Key(f"{BACK} q ? enter", "close", self.shell.close),
        ]
