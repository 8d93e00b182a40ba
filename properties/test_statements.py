"""The built-in paper under pytest. The plugin finds `PAPER`, and makes an item of each of its checks."""

from properties.papers import default

PAPER = default()
