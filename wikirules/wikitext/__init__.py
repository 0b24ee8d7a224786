"""Wikitext as MediaWiki reads it, in linear time, with no knowledge of any one site."""
