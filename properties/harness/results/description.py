"""The part of a result that says what was checked, before anything is known of how it fared."""

from dataclasses import asdict
from typing import cast

from properties.harness.declare.claim import Check
from properties.harness.records import ErratumRecord
from properties.harness.results.result import Result


def describe(check: Check) -> Result:
    """A result that says what `check` is, and nothing yet of how it fared.

    Every related check is `left_out`, until a report that has their results strikes them off.
    """
    own_id = check.id
    claim, setting = check.claim, check.setting
    return Result(
        id=own_id,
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
        erratum=cast(ErratumRecord, asdict(setting.erratum)) if setting.erratum else None,
        scope=setting.scope,
        left_out=[other for other in check.related if other["id"] != own_id],
    )
