import pytest

from campaign.core.compass import arrow, compass, way_between


@pytest.mark.parametrize(
    ("heading", "point", "mark"), [(22, "N", "↑"), (23, "NE", "↗"), (240, "SW", "↙"), (350, "N", "↑"), (-90, "W", "←")]
)
def test_a_heading_goes_by_the_nearest_point(heading, point, mark):
    assert (compass(heading), arrow(heading)) == (point, mark)


def test_a_way_across_a_chart_is_spelled_out():
    assert [way_between((1, 1), end) for end in ((1, 5), (4, -2), (-3, 2))] == ["north", "south-east", "west"]
