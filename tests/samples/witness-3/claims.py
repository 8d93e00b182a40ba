"""The claim whose crash the witness in this folder records."""

from hypothesis import strategies as st

from properties.harness import at_most, claim


@claim("quotient", over={"n": st.integers(0, 9)})
def quotient(n):
    return at_most(1 / (n - 3), 1)
