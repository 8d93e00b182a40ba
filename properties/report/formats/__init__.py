"""How blocks look as Markdown, as HTML, as LaTeX and on a screen. No module here decides what is said.

A new format is a function from a `blocks.Document` to text, with a line in `pages.PAGES`.
"""
