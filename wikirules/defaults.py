"""Defaults that the command line and the Python API share."""

DATABASE = "wikirules.db"
LOCK = "wikirules.lock"
WIKI = "https://mtgwiki.com"
DELAY_SECONDS = 5.0
