"""The parts of a campaign file that deal with refits, neutrals and prizes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict

from campaign.content.campaign.keys import NeutralsKeys, PrizeKeys, RefitKeys
from campaign.content.reading import Problems
from campaign.core.names import listed, nearest, plain
from campaign.rules.ruleset import Rules
from campaign.theatre.model.definition.chart import Harbour
from campaign.theatre.model.definition.funds_rules import BUNKER, NeutralsRules, PrizeRules, RefitOffer

ByPower = Mapping[str, int]


def read_refits(written: Sequence[RefitKeys], rules: Rules, problems: Problems) -> tuple[RefitOffer, ...]:
    known = [BUNKER, *rules.improvements]
    for number, refit in enumerate(written, 1):
        if any(plain(earlier.name) == plain(refit.name) for earlier in written[: number - 1]):
            problems.add(f"funds.refits[{number}].name", "Give each refit a name of its own.")
        for key in [key for key in refit.adds if key not in known]:
            problems.add(f"funds.refits[{number}].adds", f"A refit cannot add to {key[:30]!r}. Use {listed(known)}.")
    return tuple(RefitOffer(refit.name, refit.price, dict(refit.adds)) for refit in written)


def read_neutrals(
    written: NeutralsKeys | None,
    by_side: Callable[[str, Mapping[str, ByPower]], Mapping[str, ByPower]],
    harbours: Iterable[Harbour],
    problems: Problems,
) -> NeutralsRules | None:
    if not written:
        return None
    powers = {plain(harbour.power): harbour.power for harbour in harbours if harbour.kind == "port"}
    goodwill = {}
    for side, levels in by_side("neutrals.goodwill", written.goodwill).items():
        goodwill[side] = {powers[plain(name)]: level for name, level in levels.items() if plain(name) in powers}
        for name in [name for name in levels if plain(name) not in powers]:
            remedy = nearest(name, powers.values())
            problems.add("neutrals.goodwill", f"No port belongs to {name[:60]!r}. {remedy}".strip())
    return NeutralsRules(goodwill, written.coal_from, written.dock_from)


def read_prizes(written: PrizeKeys | None) -> PrizeRules | None:
    if not written:
        return None
    cargoes = {key: tuple(map(plain, getattr(written, key))) for key in ("coal", "timber", "guns")}
    return PrizeRules(**{**asdict(written), **cargoes})
