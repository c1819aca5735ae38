"""Lines about a ship's wounds and her captain, and letters."""

from collections.abc import Mapping
from typing import get_args

from campaign.ai.admirals import second_trait
from campaign.core.errors import Illegal, Malformed
from campaign.core.names import listed
from campaign.exchange.post.lines import Words, has_phrase, words
from campaign.exchange.post.topics.base import Deed, Sender, Topic, items
from campaign.rules.wounds import Harm
from campaign.theatre.model.definition.captain import Captain
from campaign.theatre.model.records import PERSON, Mending, Player, Remedy, Ship
from campaign.theatre.model.view import View
from campaign.theatre.roster import captains, mending
from campaign.theatre.roster.fleets import require_orders_phase
from campaign.theatre.roster.repair import open_wounds
from campaign.theatre.roster.wound_words import leading_wound
from campaign.theatre.turn.signals import write_letter
from campaign.theatre.views.repair_words import STANDING_ORDERS

REMEDIES: dict[str, Remedy] = {remedy: remedy for remedy in get_args(Remedy)}
STANDING: dict[tuple[str, ...], Mending] = {
    **{(order,): order for order in STANDING_ORDERS},
    **{words(name): order for order, (name, _) in STANDING_ORDERS.items()},
}


def wounds_to_decide(view: View, ship: Ship) -> list[Harm]:
    return [harm for harm in open_wounds(view, ship) if not harm.wound.made_up_in_port]


class Repairs(Topic[Ship]):
    keyword, also, absent = "repairs", ("repair", "mending"), "Repairs need no orders here."
    answers, repeats = (*REMEDIES, *STANDING_ORDERS), True

    def subjects(self) -> Mapping[str, Ship]:
        ships = (ship for ships in self.view.squadrons.values() for ship in ships if self.view.wound_rules)
        return {self.view.names[ship.id]: ship for ship in ships}

    def is_on_the_form(self, subject: Ship) -> bool:
        return self.view.phase == "orders" and bool(wounds_to_decide(self.view, subject))

    def standing(self, subject: Ship) -> str:
        wounds = [harm for harm in wounds_to_decide(self.view, subject) if harm.part in subject.remedies]
        orders = [f"{subject.remedies[harm.part]} {harm.word}" for harm in wounds]
        return ", ".join(orders) or ("" if subject.mending == "ask" else subject.mending)

    def is_spoken_of(self, subject: Ship, said: Words) -> bool:
        return "mend" in said or "patch" in said

    def _remedies(self, ship: Ship, text: str) -> dict[str, Remedy]:
        """A verb holds until the next, and with no wound named it is for all that it can be for."""
        wounds, wanted, remedy = wounds_to_decide(self.view, ship), dict[str, Remedy](), None
        if not wounds:
            raise Illegal(f"{ship.name} has no wound that needs an order.")
        for item in items(text) or [text]:
            said = [
                word for word in words(item) if word not in ("her", "the", "all", "it", "both", "them", "everything")
            ]
            remedy = next((REMEDIES[word] for word in said if word in REMEDIES), remedy)
            said = [word for word in said if word not in REMEDIES]
            named = leading_wound(said, wounds) if said else None
            if not remedy or (said and (not named or named.rest)):
                which = listed((harm.word for harm in wounds), "or")
                raise Malformed(f"{item[:40]!r} is not understood.", f"Write patch, mend or leave, and then {which}.")
            fitting = [harm for harm in wounds if harm.wound.can_be_patched or remedy != "patch"] or wounds
            wanted |= {harm.part: remedy for harm in ([named.harm] if named else fitting)}
        return wanted

    def read(self, subject: Ship, text: str) -> Deed:
        standing, head = STANDING.get(words(text)), self.head(self.view.names[subject.id])
        remedies = {} if standing else self._remedies(subject, text)

        def order(sender: Sender) -> list[str]:
            require_orders_phase(sender.draft.world)
            if standing:
                mending.set_standing_order(sender.draft, subject.id, standing)
                return [f"{head}: {STANDING_ORDERS[standing][0].lower()}"]
            mending.order_remedies(sender.draft, subject.id, remedies)
            wounds = [harm for harm in wounds_to_decide(self.view, subject) if harm.part in remedies]
            return [f"{head}: {', '.join(f'{remedies[harm.part]} {harm.word}' for harm in wounds)}"]

        return order


class Trait(Topic[Captain]):
    keyword, absent = "trait", "No captain of yours has a trait to pick."

    def subjects(self) -> Mapping[str, Captain]:
        ours = (self.view.captain_of(ship) for ship in self.view.ships)
        return {captain.name: captain for captain in ours if captain and captain.offer}

    def standing(self, subject: Captain) -> str:
        return second_trait(self.view, subject)

    def is_spoken_of(self, subject: Captain, said: Words) -> bool:
        return any(has_phrase(said, words(trait)) for trait in subject.offer)

    def read(self, subject: Captain, text: str) -> Deed:
        if not (trait := next((trait for trait in subject.offer if words(trait) == words(text)), None)):
            raise Illegal("That is not one of his choices.", f"Write {listed(subject.offer, 'or')}.")

        def pick(sender: Sender) -> list[str]:
            captains.pick_trait(sender.draft, subject.id, trait)
            return [f"Trait, {subject.name}: {trait}"]

        return pick


class Letter(Topic[Player]):
    keyword, also, joint, repeats = "letter", ("signal", "telegram"), " to ", True

    def subjects(self) -> Mapping[str, Player]:
        players = self.view.players.values()
        names = [words(player.name) for player in players]
        others = (player for player in players if player.id != self.view.viewer)
        return {one.name if names.count(words(one.name)) == 1 else one.title: one for one in others}

    def is_on_the_form(self, subject: Player) -> bool:
        return self.view.phase == "orders" and subject.played_by == PERSON

    def read(self, subject: Player, text: str) -> Deed:
        def send(sender: Sender) -> list[str]:
            turn = write_letter(sender.draft, sender.player, subject.id, text)
            return [f"Letter to {subject.title}, to be read in turn {turn}: {text}"]

        return send
