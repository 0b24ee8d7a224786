"""All that is particular to MTG Wiki: its headings, leads, templates and index page."""
