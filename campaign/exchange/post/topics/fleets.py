"""Lines about fleets: their orders, splitting and joining them, and what they do in a contact."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property

from campaign.core.errors import Illegal, Malformed, Unknown
from campaign.core.names import find, listed, nearest, short_name
from campaign.exchange.post.gazetteer import Gazetteer, Plan
from campaign.exchange.post.lines import Words, has_phrase, is_a_mail_heading, words
from campaign.exchange.post.order_text import OrderText
from campaign.exchange.post.slips import TELLING_WORD
from campaign.exchange.post.topics.base import Deed, Sender, Topic, items, unquoted
from campaign.exchange.post.vocabulary import OTHER_STANCES, STANCES
from campaign.play.if_met import advised
from campaign.theatre.model.records import Fleet, Ship
from campaign.theatre.model.turn_state import IfMet
from campaign.theatre.model.view import Encounter, View
from campaign.theatre.roster import fleets
from campaign.theatre.turn import orders
from campaign.theatre.turn.meetings import contacts
from campaign.theatre.turn.supply.prizes import set_policy
from campaign.theatre.views.contact_odds import stance_name


class Orders(Topic[Fleet]):
    """Its lines begin with a fleet's name, and no keyword."""

    repeats = True

    def __init__(self, view: View, keywords: Collection[str] = ()) -> None:
        """A fleet whose name could be taken for another topic, or for a heading of the mail, is given a number."""
        super().__init__(view)
        self.gazetteer, self._keywords = Gazetteer(view), keywords
        self._text = OrderText(view, self.gazetteer)

    def subjects(self) -> Mapping[str, Fleet]:
        ours = [self.view.fleets[key] for key in self.view.squadrons]
        uses = Counter(words(fleet.name) for fleet in ours)

        def is_plain(name: str) -> bool:
            is_taken = is_a_mail_heading(f"{name}:") or any(word in self._keywords for word in words(name)[:1])
            return name[0].isalnum() and uses[words(name)] == 1 and not is_taken

        return {f.name if is_plain(f.name) else f"Fleet {n} {f.name}": f for n, f in enumerate(ours, 1)}

    @cached_property
    def by_name(self) -> dict[Words, Fleet]:
        """A ship that sails alone gives her fleet another name."""
        view = self.view
        alone = {ships[0].name: view.fleets[key] for key, ships in view.squadrons.items() if len(ships) == 1}
        flagships = {s.name: view.fleets[s.fleet] for s in _ships(view) if short_name(s.name) == view.fleet_name(s)}
        found: dict[Words, Fleet] = {}
        for name, fleet in (*alone.items(), *flagships.items(), *self.subjects().items()):
            for way in (short_name(name), f"fleet {name}", f"{name} fleet", f"the {name}", name):
                found[words(way)] = fleet
        return found | {words(name): fleet for name, fleet in self.subjects().items()}

    def shortened(self, name: str) -> Words:
        """The whole name of the one fleet that has these words in it, unless they name another ship that he knows."""
        said = " ".join(words(name))
        fitting = [words(whole) for whole in self.subjects() if f" {said} " in f" {' '.join(words(whole))} "]
        is_a_ship = any(words(short_name(ship.name)) == words(name) for ship in self.view.roster())
        return fitting[0] if len(fitting) == 1 and not is_a_ship else ()

    def refusal(self, name: str) -> Unknown:
        """For a name that is no fleet of his. It reads the same whether or not it is anyone else's."""
        ship = next((s for s in _ships(self.view) if words(short_name(s.name)) == words(short_name(name))), None)
        if ship:
            return Unknown(f"{ship.name} sails with {self.view.fleet_name(ship)}.", f"Add the line 'Split: {name}'.")
        if sum(set(words(own)) <= set(words(name)) for own in self.subjects()) > 1:
            return Unknown("It names more than one fleet.", "Give each a line of its own.")
        return Unknown("You have no fleet of that name.", nearest(name, self.subjects()))

    def standing(self, subject: Fleet) -> str:
        return self._text.written(subject)

    def is_spoken_of(self, subject: Fleet, said: Words) -> bool:
        names = [subject.name, *(short_name(ship.name) for ship in self.view.squadrons[subject.id])]
        is_named = any(has_phrase(said, words(name)) for name in names)
        is_named |= any(len(word) >= TELLING_WORD and word in said for word in words(subject.name))
        return is_named or (len(self.view.squadrons) == 1 and self.gazetteer.names_an_order(said))

    def read(self, subject: Fleet, text: str) -> Deed:
        standing = self.standing(subject)
        if words(text) == words(standing):
            return lambda sender: []
        plan = self.gazetteer.plan(text)
        # An order that stands is not judged again: it may have become one that could not be given now.
        is_new = plan.steps != self.gazetteer.plan(standing).steps
        return lambda sender: self._carry_out(sender, subject, plan, is_new)

    def _carry_out(self, sender: Sender, fleet: Fleet, plan: Plan, is_new: bool) -> list[str]:
        view, draft = sender.view(), sender.draft
        if plan.steps and is_new:
            fleets.require_orders_phase(draft.world)
            order = self._text.order(fleet, plan.steps)
            sender.warnings[fleet.id] = orders.judge(view, fleet, order).warnings
            orders.give_order(draft, fleet.id, order)
        if plan.steps or plan.if_met:
            orders.set_if_met(draft, fleet.id, STANCES.get(plan.if_met))
        if plan.policy:
            set_policy(draft, fleet.id, plan.policy)
        if not plan.stance:
            return []
        aboard = {ship.id for ship in view.squadrons[fleet.id]}
        if not (met := next((met for met in self.view.encounters if aboard.intersection(met.ours)), None)):
            raise Illegal(
                f"{fleet.name} has no contact to answer.", f"For a standing order, write 'if met, {plan.stance}'."
            )
        return _answer(sender, met.area, STANCES[plan.stance])


def _ships(view: View) -> list[Ship]:
    return [ship for ships in view.squadrons.values() for ship in ships]


def _ships_named(view: View, text: str) -> list[Ship]:
    whole = [ship for ship in _ships(view) if words(text) in (words(ship.name), words(short_name(ship.name)))]
    names = [] if len(whole) == 1 else items(text) or [text]
    named = (find(unquoted(name), _ships(view), "ship of yours", lambda s: s.name, lambda s: s.id) for name in names)
    return list({ship.id: ship for ship in named}.values()) or whole


class Split(Topic[None]):
    keyword, also, repeats = "split", ("detach",), True

    def subjects(self) -> Mapping[str, None]:
        return {"": None}

    def is_on_the_form(self, subject: None) -> bool:
        return self.view.phase == "orders" and any(len(ships) > 1 for ships in self.view.squadrons.values())

    def read(self, subject: None, text: str) -> Deed:
        names, *called = re.split(r"(?i) as ", text, maxsplit=1)
        wanted = [ship.id for ship in _ships_named(self.view, names)]

        def split(sender: Sender) -> list[str]:
            view = sender.view()
            fleets.require_orders_phase(sender.draft.world)
            old, *others = {view.ships[ship].fleet for ship in wanted}
            if others or len(wanted) == len(view.squadrons[old]):
                raise Illegal("A split takes some of the ships of one fleet, and leaves the rest.")
            formed = fleets.split(
                sender.draft, wanted, unquoted(re.sub(r"(?i),? (?:please|thanks)\W*$", "", "".join(called)))
            )
            return [f"Split: {view.naming.ships(wanted)}, as the fleet {formed.name}"]

        return split


class Join(Topic[None]):
    keyword, repeats = "join", True

    def subjects(self) -> Mapping[str, None]:
        return {"": None}

    def is_on_the_form(self, subject: None) -> bool:
        places = [(self.view.fleets[key].area, self.view.fleets[key].harbour) for key in self.view.squadrons]
        return self.view.phase == "orders" and len(set(places)) < len(places)

    def read(self, subject: None, text: str) -> Deed:
        view, ours = self.view, [self.view.fleets[key] for key in self.view.squadrons]
        names, *to = re.split(r"(?i) (?:to|into|with) ", text, maxsplit=1)
        if not to:
            raise Malformed("Say who joins whom.", "Write it as 'Join: SHIP to FLEET'.")
        target = find(unquoted(to[0]), ours, "fleet of yours", lambda fleet: fleet.name)
        whole = [view.squadrons[fleet.id] for fleet in ours if words(fleet.name) == words(names)]
        wanted = [ship.id for ship in (whole[0] if whole else _ships_named(view, names)) if ship.fleet != target.id]
        if not wanted:
            raise Illegal(f"That is part of {target.name} already.")

        def join(sender: Sender) -> list[str]:
            fleets.require_orders_phase(sender.draft.world)
            if target.id not in sender.view().squadrons:
                raise Illegal(f"{target.name} has itself joined another fleet.")
            fleets.join(sender.draft, wanted, target.id)
            return [f"Join: {view.naming.ships(wanted)} to {target.name}"]

        return join


class Contact(Topic[Encounter]):
    keyword, absent = "contact", "You have no contact to answer."
    answers = tuple(words(phrase)[0] for phrase in STANCES)

    def subjects(self) -> Mapping[str, Encounter]:
        return {self.view.chart.areas[met.area].name: met for met in reversed(self.view.encounters)}

    def is_on_the_form(self, subject: Encounter) -> bool:
        return True

    def standing(self, subject: Encounter) -> str:
        return stance_name(subject, advised(self.view, subject))

    def answer_in(self, subject: Encounter, text: str) -> str:
        phrase = " ".join(word for word in words(text) if word not in ("we", "i", "them", "him", "her"))
        return phrase if phrase in STANCES else ""

    def is_spoken_of(self, subject: Encounter, said: Words) -> bool:
        return any(has_phrase(said, words(phrase)) for phrase in (*STANCES, *OTHER_STANCES))

    def read(self, subject: Encounter, text: str) -> Deed:
        phrase = " ".join(words(text))
        if phrase not in STANCES:
            raise _not_open(self.view, subject)
        return lambda sender: _answer(sender, subject.area, STANCES[phrase])


def _not_open(view: View, met: Encounter) -> Illegal:
    choices = listed((stance_name(met, stance) for stance in contacts.stances_open(view, met)), "or")
    return Illegal("That is not one of your choices.", f"Write {choices}.")


def _answer(sender: Sender, area: str, wanted: IfMet | None) -> list[str]:
    view, told = sender.view(), []
    waiting = [met for met in view.encounters if met.area == area]
    if not waiting and sender.stances.get(area) != wanted:
        raise Illegal("That contact has been given another answer.", "All your fleets in it must do the same.")
    for met in waiting:
        stance = advised(view, met) if wanted == "judge" else wanted
        if stance is None or stance not in contacts.stances_open(view, met):
            raise _not_open(view, met)
        contacts.choose(sender.draft, met.side, area, stance)
        told.append(f"Contact, {view.chart.areas[area].name}: {stance_name(met, stance)}")
    sender.stances[area] = wanted
    return told
