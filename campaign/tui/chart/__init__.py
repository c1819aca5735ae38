"""The screens of a campaign that has a chart."""
