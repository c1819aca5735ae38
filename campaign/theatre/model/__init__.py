"""The records, the chart, and a campaign's definition."""
