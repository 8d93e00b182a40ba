"""Reading a claim's `source`, such as "Lemma 6.2" or "(D.4)". No other module looks inside one."""

from enum import Enum


class SourceKind(Enum):
    """The kinds of statement that a report treats apart, each by the word with which its source begins."""

    THEOREM = "Theorem"
    LEMMA = "Lemma"


def kind_of(source: str) -> SourceKind | None:
    """What kind of statement `source` cites, or None for any other kind.

    >>> kind_of("Theorem 4.4"), kind_of("(D.4)")
    (<SourceKind.THEOREM: 'Theorem'>, None)
    """
    return next((kind for kind in SourceKind if source.startswith(kind.value)), None)


def is_theorem(source: str) -> bool:
    """Whether `source` cites a theorem. A report says what is left of each, and draws its proof."""
    return kind_of(source) is SourceKind.THEOREM


def is_within(source: str, whole: str) -> bool:
    """Whether `source` cites that `whole`, or one of its parts.

    >>> is_within("Lemma 2(a)", "Lemma 2"), is_within("Lemma 21", "Lemma 2")
    (True, False)
    """
    return source == whole or source.startswith((f"{whole}(", f"{whole} (", f"{whole},"))


def place(source: str) -> tuple[object, ...]:
    """A key that sorts `source` by its numbers: 6.2 before 6.10, and sections before appendices.

    >>> sorted(["Lemma B.1", "Lemma 6.10", "Lemma 6.2"], key=place)
    ['Lemma 6.2', 'Lemma 6.10', 'Lemma B.1']
    """
    word, _, number = source.strip("()").rpartition(" ")
    parts = [part.zfill(4) if part.isdigit() else part for part in number.split(".")]
    return parts[:1], not word, word, parts


def shortened(source: str, width: int) -> str:
    """`source` in at most `width` characters."""
    source = source.replace("Appendix", "App.")
    return source if len(source) <= width else source[: width - 1] + "…"
