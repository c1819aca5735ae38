"""The screens of a campaign whose cards have the club's own columns."""
