"""The records, the chart, a campaign's definition, and what one side knows of them."""
