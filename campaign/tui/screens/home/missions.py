"""The missions' page: what is on offer and in hand, on what terms, and who could be sent."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from campaign.core.errors import Illegal
from campaign.core.names import counted, listed
from campaign.service.home import missions
from campaign.service.home.missions import Candidate
from campaign.theatre.model.standing.convoys import Sailing, in_play
from campaign.theatre.model.standing.convoys import heard_of as convoys_heard_of
from campaign.theatre.model.standing.score import at_stake
from campaign.theatre.model.view import View
from campaign.theatre.turn.mission_kinds.registry import MISSION_KINDS
from campaign.theatre.views import missions as words
from campaign.theatre.views.columns import SupportPost, lead_in_guns, posts_of
from campaign.theatre.views.missions import Listed
from campaign.theatre.views.players import heard_of
from campaign.tui.screens.chart import stakes
from campaign.tui.screens.chart.panel import ChartPanel
from campaign.tui.screens.home import convoys, support
from campaign.tui.screens.home.sending import choose_a_fleet
from campaign.tui.screens.shared.cards import colour_of
from campaign.tui.screens.shared.page import Game, Page
from campaign.tui.toolkit.dialogs.dialog import Confirm
from campaign.tui.toolkit.keys import Key
from campaign.tui.toolkit.panel import Panel
from campaign.tui.toolkit.rows import Rows
from campaign.tui.toolkit.styled_text import Line, Span, columns, cut, labelled, styled, wrap

LATELY = 3
"""In turns."""
STATE_COLOURS = {"on offer": "accent", "in hand": "", "done": "good", "failed": "bad"}
ODDS = ((3, "far stronger", "good"), (1.5, "stronger", "good"), (0.8, "a near thing", "warn"), (0, "weaker", "bad"))
"""From each ratio of strengths."""

Row = Listed | SupportPost | Sailing


def has_missions(view: View) -> bool:
    if not (view.is_charted and view.side_states):
        return False
    return bool(view.chart_rules.missions or view.chart_rules.land_war or view.chart_rules.convoys)


def open_missions(game: Game, at: Row | None = None) -> None:
    game.show_page(MissionsPage(game, at))


def _prospect(one: Candidate) -> Line:
    when = "there this turn" if one.turns == 1 else f"{one.turns} turns away"
    if (under_steam := (len(one.order.route) + 1) // 2) and under_steam < one.turns:
        when = f"{one.turns} turns (steam {under_steam})"
    odds = next(((f", {text}", paint) for least, text, paint in ODDS if (one.odds or 0) >= least), "")
    return styled(when, odds if one.odds is not None else "")


def _reported_in(view: View, area: str) -> list[str]:
    lately = (h for h in heard_of(view) if (h.area, h.relation) == (area, "hostile") and h.turns_ago <= LATELY)
    return [listed(view.names[ship.id] for ship in heard.ships) for heard in lately]


def _key_of(one: Row) -> object:
    """It stays the same as the row changes."""
    return one.mission.card if isinstance(one, Listed) else one.convoy if isinstance(one, Sailing) else one


class MissionsPage(Page):
    def __init__(self, game: Game, at: Row | None = None) -> None:
        super().__init__(game)
        self._opened_at = at
        self._list: Rows[Row] = Rows(self._row, self._heading, "None just now.", id="missions")
        self._terms = Panel(self._draw_terms, id="mission-terms", classes="box padded column")
        self._chart = ChartPanel()
        self.panels, self.selectable = (self._list, self._terms, self._chart), (self._list,)

    def compose(self) -> ComposeResult:
        yield self._list
        yield Horizontal(self._terms, self._chart)

    def load(self) -> bool:
        view, was = self.game.view, self._list.current or self._opened_at
        if not has_missions(view):
            return False
        found = words.missions_of(view)
        open_ones, over = ([one for one in found if one.is_over == is_over] for is_over in (False, True))
        home = [one for one in convoys_heard_of(view) if one not in in_play(view)]
        rows: list[Row] = [*in_play(view), *open_ones, *posts_of(view), *home[::-1], *over]
        self._stakes, self._suggested = stakes.stakes(view), missions.suggested(self.game.session)
        wanted: list[object] = [_key_of(was)] if was else [*self._suggested]
        self._list.show(rows, next((n for n, one in enumerate(rows) if _key_of(one) in wanted), 0))
        self._candidates = {one.mission: missions.candidates(view, one.mission) for one in open_ones}
        self._list.entitle("Missions and convoys" if view.passages else "Missions", self._about_offers())
        self._chart.entitle(view.definition.title, words.front_in_brief(view))
        return True

    def _about_offers(self) -> str:
        view = self.game.view
        if not (rules := view.chart_rules.offers) or not (state := view.side_states.get(view.side)):
            return ""
        book = state.mission_book
        if book.offer:
            return f"Take one, or none, by turn {book.offered_in + rules.stands - 1}"
        if len(state.missions) >= view.chart_rules.numbers.missions_held:
            return "No more are offered until one is over"
        due = max(view.turn + 1, book.offered_in + rules.every if book.offered_in else rules.first)
        return f"No offer before turn {due}" if due <= view.chart_rules.turns else "No more will be offered"

    @staticmethod
    def _widths(width: int) -> list[int]:
        return [min(52, width - 36), 19, -7, -7]

    def _heading(self, width: int) -> Line:
        return columns(["", "", "Points", "By turn"], self._widths(width))

    def _row(self, one: Row, width: int) -> Line:
        view = self.game.view
        if isinstance(one, Sailing):
            return columns(convoys.cells(view, one), self._widths(width))
        if isinstance(one, SupportPost):
            return columns([*support.cells(view, one), "", ""], self._widths(width))
        paint = "muted" if one.is_over else colour_of(view, one.card.side) if len(view.side_states) > 1 else ""
        is_advised = one.state == "on offer" and one.mission.card in self._suggested
        state = words.progress(view, one) + ", suggested" * is_advised, STATE_COLOURS[one.state]
        due = str(one.mission.due), "muted" if one.is_over else "warn" if one.mission.due <= view.turn + 1 else ""
        return columns([(one.card.title, paint), state, str(one.card.reward), due], self._widths(width))

    def before_painting(self) -> None:
        view, one = self.game.view, self._list.current
        area, kind = (words.area_of(view, one), one.card.kind) if isinstance(one, Listed) else ("", "")
        if isinstance(one, SupportPost):
            area, kind = one.area, "support"
        elif isinstance(one, Sailing):
            area, kind = one.convoy.area, "convoy"
        self._chart.show(view.chart, self._stakes._replace(chosen=area), stakes.in_play(view) | ({area} - {""}))
        self._terms.entitle(view.chart.areas[area].name if area else "Terms", kind)

    def _draw_terms(self, width: int, height: int) -> list[Line]:
        one, front = self._list.current, self._front_line()
        if isinstance(one, Sailing):
            return convoys.terms(self.game.view, one, width, height, _reported_in(self.game.view, one.convoy.area))
        lead = wrap(guns, width) if (guns := lead_in_guns(self.game.view)) else []
        if isinstance(one, SupportPost):
            return cut([*wrap(front, width), *lead, *support.terms(self.game.view, one, width)], height, width)
        lines = self._terms_of(one, width) if one else []
        story = [*wrap((one.card.text, "muted"), width), []] if one and one.card.text else []
        lines = story + lines if len(story) + len(lines) <= height else lines
        ashore = [[], *wrap(front, width), *lead] if front else []
        return lines + ashore if len(lines) + len(ashore) <= height else cut(lines, height, width)

    def _terms_of(self, one: Listed, width: int) -> list[Line]:
        view, card = self.game.view, one.card
        facts: list[tuple[str, Line | str]] = [("", MISSION_KINDS[card.kind].terms(view, card))]
        facts += [("Against: ", listed(against))] if (against := words.opponents(view, card)) else []
        facts += [("Pays: ", words.reward(view, card))]
        if not one.is_over:
            forfeit = rules.forfeit if (rules := view.chart_rules.offers) else 0
            risks = [f"{counted(forfeit, 'point')} if it fails"] * bool(forfeit) + [
                "the enemy hears of it"
            ] * card.heard
            risks += ["patrols may join in"] * bool(card.cast)
            if card.cast and (stake := at_stake(view, card.side)) > card.reward:
                risks.append(f"a warship lost gives him {stake}")
            facts += [("Risk: ", "; ".join(risks))] if risks else []
            facts += [
                ("Reported there: ", styled((told, "warn"))) for told in _reported_in(view, words.area_of(view, one))
            ]
            able = self._candidates[one.mission]
            facts += [(f"{view.fleet_title(c.fleet)}: ", _prospect(c)) for c in able]
            facts += [] if able else [("", styled(("No fleet, as it is, can do the next step in time.", "warn")))]
        return labelled(facts, width)

    def _front_line(self) -> Line:
        """Such as "Wey Landing ■■■×■■■ Goldfurt", in each side's colour."""
        view = self.game.view
        if not (war := view.chart_rules.land_war):
            return []
        first, second = (colour_of(view, side) for side in war.sides)
        at = war.start + view.front
        bar: list[Span] = [("■" * at, first), (stakes.FRONT, "warn bold"), ("■" * (len(war.line) - at - 1), second)]
        return styled((f"{war.line[0].name} ", "muted"), bar, (f" {war.line[-1].name}", "muted"))

    def own_keys(self) -> list[Key]:
        view, one = self.game.view, self._list.current
        keys = [Key("M", "", self.game.back), self._chart.zoom_key()]
        if isinstance(one, SupportPost):
            sending = self._sending(partial(support.send, self.game, one), bool(one.filled_by(view)))
            return [*sending, *keys] if view.phase == "orders" else keys
        if isinstance(one, Sailing):
            # A convoy can always do with another fleet, so Enter never changes its meaning.
            sending = self._sending(partial(convoys.send, self.game, one), is_seen_to=False)
            return [*sending, *keys] if view.phase == "orders" and one in in_play(view) else keys
        if not one or one.is_over or view.phase != "orders":
            return keys
        if one.state == "on offer":
            return [
                Key("enter", "take it", partial(self._take, one), "Take this mission", repeats=False),
                Key("d", "decline all", partial(self._decline, one), "Decline the whole offer"),
                *keys,
            ]
        giving_up = [Key("d", "give up", partial(self._give_up, one), "Give this mission up")]
        sending = self._sending(partial(self._send, one), any(c.is_sent for c in self._candidates[one.mission]))
        return [*sending, *(giving_up if view.chart_rules.offers else ()), *keys]

    def _sending(self, send: Callable[[], None], is_seen_to: bool) -> list[Key]:
        """Once a fleet is on its way, Enter leaves, and does not ask the same again."""
        if is_seen_to:
            return [Key("enter", "done", self.game.back, repeats=False), Key("o", "send another", send)]
        return [Key("enter o", "send a fleet", send, repeats=False)]

    def _take(self, one: Listed) -> None:
        missions.take(self.game.session, one.mission.card)
        if self._candidates[one.mission]:
            self._send(one)

    def _decline(self, one: Listed) -> None:
        missions.decline(self.game.session, one.mission.card)
        self.game.back()

    def _give_up(self, one: Listed) -> None:
        rules = self.game.view.chart_rules.offers
        assert rules
        question = f"{one.card.title}. It costs {counted(rules.forfeit, 'point')}, as failing would."
        dialog = Confirm("Give it up?", question, "give it up")
        self.game.open(dialog, lambda yes: missions.give_up(self.game.session, one.mission.card))

    def _send(self, one: Listed) -> None:
        if not (able := self._candidates[one.mission]):
            raise Illegal("No fleet, as it is, can do that in time.", "Split one with m, or send it with o from Home.")
        choose_a_fleet(self.game, ((c.fleet, c.order, _prospect(c)) for c in able))

    def topic(self) -> str:
        return "Raiding and guarding a convoy" if isinstance(self._list.current, Sailing) else ""
