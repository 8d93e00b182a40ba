"""The part of a result that says what was checked, before anything is known of how it fared."""

from dataclasses import asdict

from properties.harness.claim import Check
from properties.harness.result import Result


def describe(check: Check) -> Result:
    """A result that says what the check is, and nothing yet of how it fared."""
    claim, setting = check.claim, check.setting
    return Result(
        id=check.id,
        claim=claim.name,
        source=check.source,
        reading=setting.reading,
        constants=setting.constants,
        agent=setting.player.name if setting.player else setting.agent,
        file=claim.file,
        paper=claim.paper,
        regime=setting.name,
        statement=claim.statement,
        formula=check.formula,
        hypotheses=setting.hypotheses,
        uses=list(claim.uses),
        erratum=asdict(setting.erratum) if setting.erratum else None,
    )
