"""Talking to a MediaWiki, old or new, politely."""
