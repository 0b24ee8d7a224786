"""What changed between two revisions, record by record."""
