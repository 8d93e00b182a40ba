"""The report of a run: its data, what it says, and the forms in which it is shown.

`document.Report` is the data, and `store` keeps it in a folder. `content` describes it once, as `blocks`.
Each module of `formats` turns blocks into text, and `pages` and `terminal` join the two.
"""
