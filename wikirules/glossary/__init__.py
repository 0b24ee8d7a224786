"""The glossary: one entry for each page, with its rules, verdicts and credit."""
