"""The check: verdicts, findings and the lock file."""
