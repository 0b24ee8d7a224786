"""The SQLite database, and keeping it in step with a wiki or with saved pages."""
