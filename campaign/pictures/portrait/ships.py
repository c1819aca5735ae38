"""How each kind of ship is drawn, bow to the right."""

from collections.abc import Callable, Sequence

from campaign.core.ledger import Place
from campaign.pictures.portrait.easel import Easel
from campaign.pictures.portrait.likeness import Gun
from campaign.rules.card_schema import ShipKind

BROADSIDE: tuple[Place, ...] = ("port", "starboard")


def _spaced(guns: Sequence[Gun | None], first: float, step: float) -> list[tuple[Gun | None, float]]:
    return [(gun, first + number * step) for number, gun in enumerate(guns)]


def _deck_guns(easel: Easel, aft: float, midships: float, fore: float, y: float) -> None:
    ship = easel.ship
    for gun, x in _spaced(ship.guns_at("aft")[:2], aft, 7):
        easel.gun(gun, x, y, facing=-1)
    for gun, x in _spaced(ship.guns_at("midships")[:2], midships, -8) + _spaced(ship.guns_at("fore")[:2], fore, -7):
        easel.gun(gun, x, y)


def _headsails(easel: Easel, mast: float, top: float, deck: float) -> None:
    easel.line("spar", (89, deck), (100, deck + 5))
    if easel.left_of_mast(mast) and not easel.ship.sunk:
        easel.outline("sail", (mast + 8, top - 7), (98, deck + 6), (mast + 13, deck + 4))


def _masted_cruiser(easel: Easel) -> None:
    if not easel.ship.sails:
        _paddle_steamer(easel)
        return
    easel.funnel(60, 9, 20, 4.5)
    for x, top in ((46, 36), (73, 34)):
        easel.mast(x, 9, top, sails=2, spread=17)
    easel.mast(22, 9, 31)
    has_a_mizzen = easel.left_of_mast(22) > 0
    if has_a_mizzen and not easel.ship.sunk:
        easel.outline("sail", (21, 23), (11, 27), (6, 12), (21, 12))
    _headsails(easel, 73, 34, 9)
    easel.hull("hull", 9, (9, 0), (4, 6), (4, 9), (91, 9), (85, 0))
    easel.block("sail", 47, 6, 82, 1.6)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 16, 80, 6, usual=0 if easel.ship.guns else 6)
    _deck_guns(easel, 14, 35, 82, 9)
    easel.ensign(*(22, 31, 35) if has_a_mizzen else (6, 9, 18))


def _paddle_steamer(easel: Easel) -> None:
    for x in (58, 66) if easel.ship.size == "large" else (60,):
        easel.funnel(x, 9, 26, 4)
    easel.mast(80, 9, 30)
    easel.mast(22, 9, 28)
    easel.hull("hull", 9, (8, 0), (4, 9), (94, 9), (92, 0))
    easel.block("sail", 49, 6, 86, 1.6)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 10, 90, 6)
    easel.outline("sail", (35, 3), (36, 9), (40, 14), (46, 16), (52, 14), (56, 9), (57, 3))
    for x, y in ((46, 13),) if easel.is_small else ((39, 8), (42, 12), (46, 13), (50, 12), (53, 8)):
        easel.line("spar", (46, 4), (x, y))
    _deck_guns(easel, 13, 29, 86, 9)
    easel.ensign(5, 9, 18)


def _frigate(easel: Easel) -> None:
    deck = 11 if easel.ship.size == "large" else 9
    for x, top, spread in ((48, 36, 21), (73, 34, 18), (24, 31, 16)):
        easel.mast(x, deck, top, sails=3, spread=spread)
    _headsails(easel, 73, 34, deck)
    easel.hull("wood", deck, (10, 0), (5, deck + 3), (17, deck + 2), (18, deck), (91, deck), (89, 4), (84, 0))
    for y in (2.5, 7) if deck > 9 and not easel.is_small else (5,):
        easel.block("sail", 48, y, 79, 1.6)
        easel.ports(easel.ship.guns_at(*BROADSIDE), 12, 85, y, usual=12)
    _deck_guns(easel, 12, 36, 84, deck)
    easel.ensign(6, deck + 3, deck + 12)


def _ironclad(easel: Easel) -> None:
    easel.funnel(60, 10, 20, 7)
    for x, top in ((45, 35), (76, 32), (21, 29)):
        easel.mast(x, 10, top, sails=3, spread=16, furled=True)
    easel.hull("hull", 10, (7, 0), (4, 5), (5, 10), (90, 10), (91, 5), (96, 0))
    easel.block("armour", 50, 0, 86, 3)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 20, 76, 6, usual=8)
    _deck_guns(easel, 12, 34, 83, 10)
    easel.ensign(6, 10, 19)


def _monitor(easel: Easel) -> None:
    turrets: Sequence[Gun | None] = easel.ship.guns_at("midships")[:2] or [None]
    twin = len(turrets) > 1
    easel.funnel(47 if twin else 30, 4, 22 if twin else 15, 4, "armour")
    easel.hull("hull", 4, (3, 0), (1, 4), (99, 4), (97, 0))
    for gun, x in _spaced(turrets, 68 if twin else 54, -42):
        easel.gun(gun, x, 4, facing=1 if x > 50 else -1, width=20, height=11)
        easel.block("armour", x, 15, 22, 1.4)
    easel.block("armour", 90, 4, 4, 3.5)
    _deck_guns_at_the_ends(easel, 4)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 20, 80, 1.5)
    easel.ensign(8, 4, 19)


def _deck_guns_at_the_ends(easel: Easel, y: float) -> None:
    for gun in easel.ship.guns_at("aft")[:1]:
        easel.gun(gun, 15, y, facing=-1)
    for gun in easel.ship.guns_at("fore")[:1]:
        easel.gun(gun, 83, y)


def _casemate(easel: Easel) -> None:
    easel.funnel(52, 14, 29, 6, "steel")
    easel.hull("hull", 14, (4, 0), (2, 2.5), (94, 2.5), (99 if easel.ship.ram else 93, 0))
    for guns, x, facing in ((easel.ship.guns_at("aft"), 21, -1), (easel.ship.guns_at("fore", "midships"), 77, 1)):
        for gun in guns[:1]:
            easel.gun(gun, x, 7, facing, width=7)
    easel.outline("armour", (12, 2.5), (26, 14), (72, 14), (86, 2.5))
    easel.outline("steel", (64, 14), (66, 18), (69, 18), (71, 14))
    easel.block(easel.colours, 49, 12.6, 46, 1.4)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 27, 71, 7)
    easel.ensign(30, 14, 26)


def _timberclad(easel: Easel) -> None:
    """A river packet, boxed in with oak from end to end, with a great wheel on either side."""
    for x in (50, 57):
        easel.funnel(x, 12, 35, 2.8, "steel")
    easel.hull("hull", 12, (6, 0), (3, 3), (97, 3), (92, 0))
    easel.outline("wood", (5, 3), (5, 12), (84, 12), (90, 3))
    easel.block(easel.colours, 45, 12, 78, 1.4)
    easel.block("sail", 68, 13.4, 8, 5)
    easel.outline("timber", (14, 3), (14, 12), (18, 18), (25, 20), (32, 18), (36, 12), (36, 3))
    for x, y in () if easel.is_small else ((17, 12), (20, 16), (25, 18), (30, 16), (33, 12)):
        easel.line("spar", (25, 8), (x, y))
    easel.ports(easel.ship.guns_at(*BROADSIDE), 40, 82, 7, usual=4)
    for gun in easel.ship.guns_at("fore", "midships")[:1]:
        easel.gun(gun, 89, 4, height=2.4)
    for gun in easel.ship.guns_at("aft")[:1]:
        easel.gun(gun, 7, 6, facing=-1)
    easel.ensign(8, 13, 25)


def _gunboat(easel: Easel) -> None:
    """A river boat: low and flat, with her cabins on deck, tall stacks and a wheel at the stern."""
    if easel.ship.size != "small" and not easel.ship.steel:
        _timberclad(easel)
        return
    for x in (58.0,) if easel.ship.steel else (55.0, 62.0):
        easel.funnel(x, 11, 31, 4 if easel.ship.steel else 2.8, "funnel" if easel.ship.steel else "steel")
    easel.hull("hull", 5, (14, 0), (13, 5), (84, 5), (95, 6.5), (89, 0))
    easel.block("sail", 45, 5, 50, 7)
    easel.block(easel.colours, 45, 12, 56, 1.4)
    easel.block("sail", 42, 13.4, 9, 5)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 23, 68, 7.5, usual=4)
    easel.outline("wood", (1, 2), (1, 8), (5, 12), (10, 12), (14, 8), (14, 2), (10, -2), (5, -2))
    for x, y in () if easel.is_small else ((2, 5), (7.5, 11), (3.5, 9.5), (11.5, 9.5)):
        easel.line("spar", (x, y), (15 - x, 10 - y))
    for gun, x in _spaced(easel.ship.guns_at("fore", "midships")[:2], 84, -9):
        easel.gun(gun, x, 5, height=2.4)
    for gun in easel.ship.guns_at("aft")[:1]:
        easel.gun(gun, 29, 13.4, facing=-1)
    easel.ensign(19, 13, 25)


def _merchant(easel: Easel) -> None:
    easel.funnel(47, 15, 26, 5.5, easel.colours)
    for x, boom in ((76, -12), (22, 12)):
        easel.mast(x, 9, 30)
        easel.line("spar", (x, 11), (x + boom, 20))
    easel.hull("hull", 9, (8, 0), (3, 8), (3, 12), (15, 12), (15, 9), (84, 9), (84, 12), (96, 12), (94, 0))
    easel.block("sail", 50, 9, 24, 6)
    easel.block("sail", 57, 15, 7, 3)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 20, 80, 5)
    _deck_guns(easel, 10, 68, 89, 12)
    easel.ensign(4, 12, 20)


def _turrets(easel: Easel, place: Place, stations: Sequence[float], deck: float, width: float, height: float) -> None:
    """At one end of her, as her card places them. If it places none she has a full set, which is her main battery."""
    ship = easel.ship
    main = next(iter(ship.guns_at("midships")), None)
    mounted: Sequence[Gun | None] = ship.guns_at(place) if ship.guns_at("fore", "aft") else [main] * len(stations)
    for tier, (gun, x) in reversed(list(enumerate(zip(mounted, stations, strict=False)))):
        if tier:
            easel.block("armour", x, deck, width * 0.7, height)
        easel.gun(gun, x, deck + tier * height, 1 if place == "fore" else -1, width, height)


def _waist(easel: Easel, width: float, height: float) -> None:
    ship = easel.ship
    for gun, x in _spaced(ship.guns_at("midships")[:2] if ship.guns_at("fore", "aft") else [], 35, 11):
        easel.gun(gun, x, easel.deck, -1, width, height)
    easel.ports(ship.guns_at(*BROADSIDE), 28, 70, easel.deck - 3.4)


def _battleship(easel: Easel) -> None:
    for x in (53, 44):
        easel.funnel(x, 11.5, 24, 5.5, "armour")
    easel.mast(62, 12, 36)
    if not easel.is_small:
        easel.line("steel", (58, 17), (62, 28))
    easel.block("steel", 62, 27, 5, 2.6)
    easel.mast(36, 8, 25)
    easel.hull("grey", 6, (3, 0), (1, 6), (97, 6), (97, 3), (99, 0))
    easel.block("grey", 51, 6, 31, 5.5)
    easel.block("steel", 63, 11.5, 7, 6)
    _turrets(easel, "fore", (83, 72), 6, 8, 5)
    _turrets(easel, "aft", (15, 26), 6, 8, 5)
    _waist(easel, 8, 5)
    easel.ensign(36, 25, 30)


def _cruiser(easel: Easel) -> None:
    for x in (57, 48, 39) if easel.ship.size != "large" else (59, 51, 43, 35):
        easel.funnel(x, 6, 21, 4)
    easel.mast(70, 8, 34)
    easel.mast(26, 6, 30)
    easel.hull("grey", 6, (5, 0), (2, 6), (66, 6), (66, 9), (96, 9), (96, 4), (99, 0))
    easel.block("steel", 69, 9, 8, 6)
    easel.anchor("rangefinder", 73, 16)
    easel.anchor("wireless", 70, 29)
    _turrets(easel, "fore", (83,), 9, 5, 3.2)
    _turrets(easel, "aft", (14,), 6, 5, 3.2)
    _waist(easel, 5, 3.2)
    easel.ensign(26, 30, 34)


def _destroyer(easel: Easel) -> None:
    for x in (61, 52, 43, 34):
        easel.funnel(x, 4, 14, 3.5, "steel")
    easel.mast(69, 4, 26)
    easel.hull("hull", 4, (3, 0), (2, 4), (72, 4), (74, 8), (99, 8), (96, 0))
    easel.block("steel", 76, 8, 5, 5)
    guns = easel.ship.guns_at("fore", "midships", "aft")
    easel.gun(next(iter(guns), None), 86, 8, height=2.4)
    easel.gun(guns[-1] if guns else None, 19, 4, facing=-1, height=2.4)
    easel.ensign(7, 4, 14)


def _fort(easel: Easel) -> None:
    easel.deck = 18
    easel.outline("land", (-6, -3), (3, 5), (97, 5), (106, -3))
    easel.ensign(50, 18, 36)
    if easel.ship.sunk:
        easel.outline("stone", (10, 5), (13, 15), (22, 9), (35, 12), (48, 7), (62, 11), (74, 7), (86, 16), (90, 5))
        return
    easel.outline("stone", (10, 5), (13, 18), (87, 18), (90, 5))
    for x in (16, 84):
        easel.block("stone", x, 5, 14, 18)
        for merlon in (-5.5, 0, 5.5):
            easel.block("stone", x + merlon, 23, 3, 2.6)
    easel.ports(easel.ship.guns_at(*BROADSIDE), 26, 74, 11, usual=6)
    for gun, along in _spaced(easel.ship.guns_at("fore", "midships", "aft")[:3], 66, -15):
        easel.gun(gun, along, 18, height=2.4)


DRAWERS: dict[ShipKind, Callable[[Easel], None]] = {
    "fort": _fort,
    "monitor": _monitor,
    "casemate": _casemate,
    "ironclad": _ironclad,
    "masted cruiser": _masted_cruiser,
    "frigate": _frigate,
    "gunboat": _gunboat,
    "merchant": _merchant,
    "battleship": _battleship,
    "cruiser": _cruiser,
    "destroyer": _destroyer,
}
