"""The demo, and the sample pages that it runs on."""
