"""What can befall the ship that a card is about."""

import math
from dataclasses import replace

from campaign.core.ledger import HULL, Entry
from campaign.core.modifiers import describe
from campaign.core.names import counted, listed
from campaign.rules.wounds import Harm
from campaign.theatre.model.definition.deck import Term
from campaign.theatre.model.draft import Draft
from campaign.theatre.model.standing.influences import bunker, can_sail
from campaign.theatre.model.standing.wounds import harms_open_to
from campaign.theatre.roster import captains
from campaign.theatre.roster.repair import Job, entry_for, open_wounds, work_list
from campaign.theatre.turn.deck.terms import Case, Effect, Phrase, Rates, Reader, signed

MOST = 20
HORIZON = 5
"""The turns for which an admiral expects to carry a wound or a foul bottom."""
IN_DANGER = 0.1
"""The chance that it decides her fate, if the enemy is near."""
IN_A_YARD = 0.4
"""The share of any harm that is still felt by a ship who is where it can be put right."""


def _place(case: Case) -> str:
    return (case.harbour or case.area).name


def _burden(case: Case, rates: Rates, share: float) -> float:
    """What it costs to go on with this share of her worth gone."""
    felt = IN_A_YARD if case.harbour and case.harbour.kind == "yard" else 1
    return share * felt * (rates.service * min(HORIZON, case.turns_left) + IN_DANGER * rates.danger * rates.at_stake)


class Coal(Effect):
    name = "coal"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.number(value, -MOST, MOST),))]

    def _change(self, case: Case, term: Term) -> int:
        return max(-case.ship.coal, min(term.figures[0], max(0, bunker(case.view, case.ship) - case.ship.coal)))

    def is_a_price(self, term: Term) -> bool:
        return term.figures[0] < 0

    def why_not(self, case: Case, term: Term) -> str:
        return f"needs {-term.figures[0]} coal" if case.ship.coal < -term.figures[0] else ""

    def describe(self, case: Case, term: Term) -> Phrase:
        amount = term.figures[0]
        if amount > (room := self._change(case, term)) >= 0:
            return signed(f"coal {room:+}, all that she can stow" if room else "coal that she has no room for", room)
        return signed(f"coal {amount:+}", amount)

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        draft.put(replace(case.ship, coal=case.ship.coal + self._change(case, term)))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        """The last of it is worth the most, and none is worth much where she can fill up."""
        need = rates.service * min(case.turns_left, 1.5 if can_sail(case.view, case.ship) else 5)
        need *= IN_A_YARD if case.harbour and case.harbour.kind in ("yard", "station") else 1
        before, after = case.ship.coal, case.ship.coal + self._change(case, term)
        return need * (math.exp(-before / 5) - math.exp(-after / 5))


class Hull(Effect):
    """It never takes her to her critical point."""

    name = "hull"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.number(value, -MOST, MOST),))]

    def _spare(self, case: Case) -> int:
        return case.view.hull(case.ship) - case.view.rules.critical_point(case.ship.card)

    def _change(self, case: Case, term: Term) -> int:
        mendable = len(work_list(case.view, case.ship, (HULL,)))
        return max(min(0, 1 - self._spare(case)), min(term.figures[0], mendable))

    def is_possible(self, case: Case, term: Term) -> bool:
        return self._change(case, term) != 0

    def describe(self, case: Case, term: Term) -> Phrase:
        return signed(f"hull {self._change(case, term):+}", term.figures[0])

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        draft.enter(Entry(case.ship.id, case.view.today, HULL, self._change(case, term), cause, _place(case)))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        change = self._change(case, term)
        return _burden(case, rates, 0.3 * change / max(2, self._spare(case) + max(0, change)))


class Wound(Effect):
    name = "wound"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("wound", wound),)) for wound in reader.several(value)]

    def _harm(self, case: Case, term: Term) -> Harm | None:
        """None if she has it already, or nothing that it could be to."""
        return next((harm for harm in harms_open_to(case.view, case.ship) if harm.wound.key == term.names[0]), None)

    def is_possible(self, case: Case, term: Term) -> bool:
        return self._harm(case, term) is not None

    def describe(self, case: Case, term: Term) -> Phrase:
        harm = self._harm(case, term)
        assert harm
        return Phrase(f"{harm.name} ({harm.wound.cost})", "bad")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        harm = self._harm(case, term)
        assert harm
        draft.enter(Entry(case.ship.id, case.view.today, harm.part, -1, cause, _place(case), kind=harm.kind))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        harm = self._harm(case, term)
        assert harm
        return -_burden(case, rates, harm.wound.weight)


class Repair(Effect):
    """Her gravest wound is patched or mended, or her bottom is cleaned."""

    name = "repair"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.word(work, ("patch", "mend", "clean")),)) for work in reader.several(value)]

    def _job(self, case: Case, term: Term) -> Job | None:
        patches = term.names[0] == "patch"
        wounds = [harm for harm in open_wounds(case.view, case.ship) if harm.wound.can_be_patched or not patches]
        gravest = max(wounds, key=lambda harm: harm.wound.weight, default=None)
        return Job(gravest, "patched" if patches else "mended", 0) if gravest else None

    def is_possible(self, case: Case, term: Term) -> bool:
        return term.names[0] == "clean" or self._job(case, term) is not None

    def describe(self, case: Case, term: Term) -> Phrase:
        job = None if term.names[0] == "clean" else self._job(case, term)
        return Phrase(f"{job.harm.word} {job.work}" if job else "a clean bottom", "good")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        if term.names[0] == "clean":
            draft.put(replace(case.ship, cleaned=case.view.turn))
        elif job := self._job(case, term):
            draft.enter(entry_for(case.ship, job, case.view.today, _place(case)))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        if term.names[0] == "clean":
            return _burden(case, rates, 0.15 if case.view.is_foul(case.ship) else 0.03)
        job = self._job(case, term)
        assert job
        return _burden(case, rates, job.harm.wound.weight * (0.7 if job.work == "patched" else 1))


class Trait(Effect):
    name = "trait"
    MOST_TRAITS = 3

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, (reader.id_of("trait", value),))]

    def is_possible(self, case: Case, term: Term) -> bool:
        captain, trait = case.view.captain_of(case.ship.id), term.names[0]
        if not captain or trait in {**captain.traits, **captain.offer}:
            return False
        return len(captain.traits) < self.MOST_TRAITS and trait in captains.traits_in_play(case.view)

    def describe(self, case: Case, term: Term) -> Phrase:
        effects = captains.traits_in_play(case.view)[term.names[0]]
        return Phrase(f"{case.ship.captain} gains a trait, {term.names[0]} ({describe(effects)})", "good")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        captain, trait = draft.world.captain_of(case.ship.id), term.names[0]
        assert captain
        traits = {**captain.traits, trait: captains.traits_in_play(case.view)[trait]}
        captains.record(draft, replace(captain, traits=traits), "promoted", trait, "service")

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        return 0.035 * (rates.service * case.turns_left + IN_DANGER * rates.danger * rates.at_stake)


class Delay(Effect):
    """Her fleet stays where it is and does nothing. Its orders stand, and it takes them up afterwards."""

    name = "delay"

    def read(self, value: object, reader: Reader) -> list[Term]:
        return [Term(self.name, figures=(reader.number(value, 1, MOST),))]

    def describe(self, case: Case, term: Term) -> Phrase:
        names = listed(case.view.names[ship.id] for ship in case.view.squadrons[case.fleet.id])
        return Phrase(f"{names} held here {counted(term.figures[0], 'turn')}", "bad")

    def act(self, draft: Draft, case: Case, term: Term, cause: str) -> None:
        draft.put(replace(case.fleet, detained=case.fleet.detained + term.figures[0]))

    def worth(self, case: Case, term: Term, rates: Rates) -> float:
        first, *rest = [rates.this_turn, *[(rates.this_turn + rates.service) / 2] * (term.figures[0] - 1)]
        return -first - sum(rest[: case.turns_left - 1]) - rates.made_late(term.figures[0])
