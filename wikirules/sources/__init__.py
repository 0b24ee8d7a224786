"""Where wikitext comes from: every form that a saved page can have."""
