"""The blocks with which a report begins: its findings, what is left of each theorem, and its weak spots."""

from collections.abc import Sequence
from dataclasses import replace

from properties.report import words
from properties.report.blocks import (
    AnyBlock,
    Cards,
    Conclusion,
    Fact,
    Facts,
    Item,
    Listing,
    Mark,
    Paragraph,
    Piece,
    Section,
    Span,
)
from properties.report.content import summary, weaknesses
from properties.report.document import AgentOutcome, Report
from properties.report.findings import Finding, sources
from properties.report.outline import Outline


def findings(outline: Outline, *, slips_in_brief: bool) -> list[AnyBlock]:
    """The outcome of `outline`'s report in one block, and then its findings, the most serious first.

    What is left of each theorem comes before the minor slips. With `slips_in_brief`, those are the rows of a
    listing, which does not say what rests on each.
    """
    agent, groups = outline.report.agent, summary.groups(outline)
    blocks: list[AnyBlock] = [conclusion(agent) if agent else Paragraph(summary.lead(outline), "lead")]
    blocks += [_group(group, outline, brief=False) for group in groups if not group.minor]
    if outline.theorems and not agent:
        blocks.append(Section("What is left of each theorem", theorems(outline), minor=True))
    return blocks + [_group(group, outline, brief=slips_in_brief) for group in groups if group.minor]


def findings_on_screen(outline: Outline, width: int, *, few: bool) -> list[AnyBlock]:
    """The findings of `outline` that were expected, for a screen of `width` characters.

    Unless the audit has `few` checks, a title stands for its problem, and a minor slip gets one line.
    """
    groups = [group for group in summary.groups(outline) if not group.findings[0][1].unexpected]
    blocks: list[AnyBlock] = [Paragraph(summary.lead(outline), "lead")] if groups else []
    for group in groups:
        note = ""
        if group.minor and not few:
            items = [_one_line(number, finding) for number, finding in group.findings]
            if any(finding.reading for _, finding in group.findings):
                note = "* only in one reading, which the report gives"
        else:
            items = [_short_card(n, finding, None if few else width) for n, finding in group.findings]
        state = "minor-slip" if group.minor else "refuted"
        blocks.append(Section(group.heading, [Cards(items)], minor=True, state=state, note=note))
    return blocks


def _short_card(number: int, finding: Finding, width: int | None) -> Item:
    """`finding`, under its `number`, with only the first of its places.

    With a `width`, its title stands for its problem, and its repair is cut to one sentence. If it has no
    title, each fact is cut to fit one line.
    """
    if width is not None and finding.repair:
        finding = replace(finding, repair=words.first_sentence(finding.repair))
    said = summary.lines(finding, full=width is None)
    if width is not None and not finding.title:
        said = [(label, words.opening(text, width - len(label) - 8)) for label, text in said]
    facts, place = [Fact(label, text) for label, text in said], _first_place(finding)
    return Item(finding.title, facts, place, number) if finding.title else Item(place, facts, number=number)


def theorems(outline: Outline) -> list[AnyBlock]:
    """What is left of each theorem of `outline`, in each reading. It is empty if there is no theorem."""
    items = []
    for theorem in summary.theorems(outline):
        facts = []
        for reading, text in theorem.left:
            state = theorem.states[reading]
            facts.append(Fact(outline.labels[reading], [Mark(words.MARKS[state], state), text]))
        items.append(Item(Span(theorem.name, link=f"#{theorem.statement.anchor}"), facts))
    return [Listing("Theorem", items)] if items else []


def unchecked(outline: Outline) -> list[AnyBlock]:
    """What the papers of `outline` leave unchecked, and why. Whole statements come first."""
    whole, parts = _omissions(outline)
    return _headed([*whole, *(Fact(f"{fact.label}, in part", fact.line) for fact in parts)])


def weak_spots(report: Report) -> list[AnyBlock]:
    """Where the evidence of `report` is weak, if anywhere."""
    return _headed([Fact(*line) for line in weaknesses.weak_spots(report)])


def weak_spots_on_screen(outline: Outline) -> list[AnyBlock]:
    """A few lines for each kind of weak spot in `outline`, and then the places that are not checked."""
    lines = weaknesses.weak_spots(outline.report, most=3)
    for label, facts in zip(("Not checked", "Only in part"), _omissions(outline), strict=True):
        if facts:
            lines.append((label, words.listed([fact.label for fact in facts])))
    return _headed([Fact(*line) for line in lines])


def _omissions(outline: Outline) -> tuple[list[Fact], list[Fact]]:
    """Each place with its reason: those that have no check, and those that have some."""
    whole, parts = list[Fact](), list[Fact]()
    for omission in outline.report.unchecked:
        paper, source = omission["paper"], omission["source"]
        fact = Fact(f"{source} of {paper}" if outline.several_origins else source, omission["reason"])
        (parts if any(s.is_at(paper, source) for s in outline.statements) else whole).append(fact)
    return whole, parts


def _headed(facts: list[Fact]) -> list[AnyBlock]:
    return [Facts(facts, headed=True)] if facts else []


def conclusion(agent: AgentOutcome, commands: Sequence[str] = ()) -> Conclusion:
    """What `linrl check` found of `agent`, and then the `commands` that replay its witnesses."""
    (word, sentence), *lines = words.agent_lines(agent)
    facts = [Fact(label, text, verbatim=text == agent["traceback"]) for label, text in lines]
    facts += [Fact("Replay", command, verbatim=True) for command in commands]
    state = words.agent_standing(agent)
    return Conclusion(state, words.MARKS[state], word, f"{sentence}.", Facts(facts, headed=True))


def _group(group: summary.Group, outline: Outline, *, brief: bool) -> Section:
    item = _slip if brief else _card
    items = [item(number, finding, outline) for number, finding in group.findings]
    return Section(group.heading, [Listing("Where", items) if brief else Cards(items)], minor=True)


def _card(number: int, finding: Finding, outline: Outline) -> Item:
    ours, places = outline.ours(finding.results[0]), _places(finding, outline)
    facts = [Fact(label, Span(text, scripts=ours)) for label, text in summary.lines(finding, full=True)]
    if finding.rests:
        facts.append(Fact("Resting on it", Span(words.listed(finding.resting), "aside")))
    if not finding.title.strip():
        return Item(places, facts, number=number, anchor=f"finding-{number}")
    return Item(Span(finding.title, scripts=ours), facts, places, number, f"finding-{number}")


def _slip(number: int, finding: Finding, outline: Outline) -> Item:
    ours = outline.ours(finding.results[0])
    title: list[Piece] = [Span(f"{finding.title}.", "strong", scripts=ours), " "] if finding.title else []
    facts = [
        Fact("Slip", [*title, Span(finding.problem, scripts=ours)]),
        Fact("Repair", Span(finding.repair, scripts=ours)),
        Fact("Reading", Span(finding.reading, scripts=ours), beneath=0),
        Fact("Effect", Span(finding.effect, scripts=ours), beneath=1),
    ]
    return Item(_places(finding, outline), facts, number=number, anchor=f"finding-{number}")


def _one_line(number: int, finding: Finding) -> Item:
    """Its place, with a star if it depends on a reading, and the first sentence of its repair."""
    repair = words.first_sentence(finding.repair or finding.problem)
    star = "*" if finding.reading else ""
    return Item(f"{_first_place(finding)}{star}: {repair}", number=number)


def _first_place(finding: Finding) -> str:
    return words.listed(words.first(sources(finding.results), 1))


def _places(finding: Finding, outline: Outline) -> list[Piece]:
    """Links to the statements that it refutes, and their paper or file if the report has several."""
    links = [Span(place, link=f"#{anchor}") for place, anchor in outline.places(finding)]
    origin = outline.origin(finding.results)
    return [*words.joined(links, last=" and "), f", in {origin}" if origin else ""]
