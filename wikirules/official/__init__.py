"""The Comprehensive Rules, from a text file that the user supplies."""
