"""Results as text, JSON and the formats of other tools. Wiki text stays text in all of them."""
