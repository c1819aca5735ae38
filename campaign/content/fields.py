"""The kinds of value that content files share."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, FiniteFloat

from campaign.core.errors import CampaignError
from campaign.core.figures import read_date
from campaign.core.names import clean_name, clean_text


def _read_by(reader: Callable[[str], Any]) -> BeforeValidator:
    def read(value: object) -> object:
        try:
            return reader(value) if isinstance(value, str) else value
        except CampaignError as error:
            raise ValueError(str(error)) from None

    return BeforeValidator(read)


Name = Annotated[str, _read_by(clean_name)]
Prose = Annotated[str, _read_by(lambda text: clean_text(text, "This text"))]
Day = Annotated[date, _read_by(read_date)]
Count = Annotated[int, Field(ge=0, le=1000)]
Degrees = Annotated[FiniteFloat, Field(ge=-10_000, le=10_000)]
