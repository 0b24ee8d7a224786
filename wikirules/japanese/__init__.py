"""Japanese text, with no knowledge of wikis or of voting."""
