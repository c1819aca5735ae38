"""The colours of pictures. Water is blue in any theme, so each paint has only a dark and a light form."""

from typing import NamedTuple


class Paint(NamedTuple):
    dark: str
    light: str
    texture: str = "#"
    """What fills a cell of it in ASCII. A space makes it a background."""


PAINTS = {
    # The sea, and what lies in it
    "sky": Paint("#16202f", "#eef3f6", " "),
    "sea": Paint("#173a58", "#c4e0f2", " "),
    "sea-dark": Paint("#14334e", "#b7d7ed", " "),
    "sea-light": Paint("#1b4364", "#d0e7f6", " "),
    "offing": Paint("#0e2233", "#e2eef6", " "),
    "shallows": Paint("#2a6470", "#bfe6dc", " "),
    "sand": Paint("#a8996a", "#e2cf92", "."),
    "sepia": Paint("#a8996a", "#7d6a35"),
    "land": Paint("#4b5c38", "#b3c283", ":"),
    "hill": Paint("#66784a", "#93a866", "^"),
    "river": Paint("#2b6796", "#86b8e0", "~"),
    "coast": Paint("#303d29", "#e3dcb4", ":"),
    "upland": Paint("#535a44", "#c4b88c", "^"),
    "foam": Paint("#dcebf5", "#ffffff", "o"),
    # Ships
    "side0": Paint("#79b8ff", "#1556b0"),
    "side1": Paint("#f39ac0", "#a02c6a"),
    "side2": Paint("#7fd8c8", "#0b6e62"),
    "side3": Paint("#c8a8f8", "#6a3cb0"),
    "side4": Paint("#d6c58c", "#6f5f14"),
    "side5": Paint("#b8dc6e", "#4c6e08"),
    "iron": Paint("#20262e", "#1d232b"),
    "stone": Paint("#9a968c", "#8a857a"),
    "timber": Paint("#b08a55", "#8a6230"),
    "canvas": Paint("#f1ead6", "#fffaf0"),
    "hulk": Paint("#77828e", "#8b949e"),
    # Portraits
    "hull": Paint("#596373", "#39424e"),
    "wood": Paint("#7d5733", "#6b4726"),
    "grey": Paint("#76828f", "#7d8995"),
    "armour": Paint("#8793a1", "#66727f"),
    "steel": Paint("#b4bec9", "#4a5561"),
    "copper": Paint("#b5623f", "#a04a2a", " "),
    "funnel": Paint("#d09c4a", "#c08a2e", "H"),
    "soot": Paint("#4a4f57", "#22262b", "H"),
    "gunport": Paint("#0b0e12", "#05070a", "o"),
    "spar": Paint("#c9a56c", "#7a5526", "|"),
    "sail": Paint("#e9e1ca", "#d6c69c", ")"),
    "ripple": Paint("#2b587d", "#9cc6e2", "~"),
    # A hull over time
    "sound": Paint("#477d52", "#7fb389"),
    "hurt": Paint("#a8863f", "#d9ad52"),
    "critical": Paint("#b54a44", "#cc5f55"),
    "planned": Paint("#8f9dad", "#a9a493"),
    # Gunfire
    "flash": Paint("#ffe38a", "#ffc21a", "*"),
    "flame": Paint("#ff7a33", "#f0550a", "*"),
    "smoke": Paint("#aab2bb", "#6b737c", "%"),
    # Words
    "text": Paint("#e4eaf0", "#1d2733"),
    "muted": Paint("#8fa6bb", "#4f6478"),
    "faint": Paint("#587791", "#7b9bb5"),
    "accent": Paint("#f0c060", "#8a5a00"),
    "good": Paint("#86d08a", "#1e7030"),
    "warn": Paint("#f2a65a", "#a85000"),
    "bad": Paint("#ff7b72", "#b3261e"),
    "paper": Paint("#0f1620", "#ffffff"),
}

# Rounded to the 256 colours of some terminals, these would come out alike, or green.
PAINTS_IN_256 = PAINTS | {
    "sky": Paint("#1c1c1c", "#eeeeee", " "),
    "sea": Paint("#000087", "#afd7ff", " "),
    "sea-dark": Paint("#00005f", "#87d7ff", " "),
    "sea-light": Paint("#005faf", "#ffffff", " "),
    "offing": Paint("#121212", "#d7ffff", " "),
    "shallows": Paint("#008787", "#afffd7", " "),
    "land": Paint("#5f5f00", "#afd787", ":"),
    "coast": Paint("#303030", "#d7d7af", ":"),
    "upland": Paint("#585858", "#afaf87", "^"),
    "hill": Paint("#5f8700", "#87af5f", "^"),
    "faint": Paint("#5f87af", "#5f87af"),
}
