"""A report's folder: writing it without losing an earlier report, and reading it back."""

import json
from dataclasses import asdict, fields
from importlib import resources
from pathlib import Path
from typing import Any

from linrl.errors import InputError
from linrl.files.atomic import write_atomically
from properties.harness.result import Result
from properties.report.document import FORMAT, Report

LARGEST_COPY = 30_000
"""An instance, a witness's or the closest, is in report.json if its JSON has at most this many characters."""

FIRST_PAPER = (
    "He, Zhou and Gu (2021), Logarithmic Regret for Reinforcement Learning with Linear Function Approximation"
)
"""In an audit whose results have no `paper` key, every built-in claim is from this one."""


def prepare(folder: Path) -> None:
    """Refuse a folder that cannot be written, before any work is done."""
    probe = folder / ".writable"
    write_atomically(probe, "")
    probe.unlink(missing_ok=True)


def write(report: Report, folder: Path) -> Path:
    """Store the report, its witnesses and its proofs, and return the folder that holds them.

    An interrupted run goes into `partial/` rather than replace a finished one. A run of selected checks
    replaces a complete report only after copying it to `last-complete/`.
    """
    if report.partial and (earlier := _earlier(folder)):
        if report.interrupted and not earlier.interrupted:
            folder /= "partial"
        elif not earlier.partial:
            _keep(earlier, folder)
    for result in report.results:
        if isinstance(witness := result.witness, dict):
            result.witness, text = f"witnesses/{result.id}.json", _json(witness, indent=None)
            write_atomically(folder / result.witness, text)
            large = ("instance", "before") if len(text) > LARGEST_COPY else ()
            result.counterexample = {name: value for name, value in witness.items() if name not in large}
        if result.proof and (obligations := result.proof.get("smtlib")):
            result.proof = {name: value for name, value in result.proof.items() if name != "smtlib"}
            result.proof["file"] = f"proofs/{result.id}.smt2"
            write_atomically(folder / result.proof["file"], obligations)
        if result.closest and len(text := _json(result.closest, indent=None)) > LARGEST_COPY:
            result.closest = {"file": f"closest/{result.id}.json"}
            write_atomically(folder / result.closest["file"], text)
    write_atomically(folder / "report.json", _json({"format": FORMAT, **asdict(report)}, indent=1))
    render(report, folder)
    return folder


def render(report: Report, folder: Path) -> None:
    """Write the report as Markdown, as a page and as LaTeX."""
    from properties.report import html, latex, markdown

    write_atomically(folder / "report.md", markdown.render(report))
    write_atomically(folder / "report.html", html.render(report))
    write_atomically(folder / "report.tex", latex.render(report))


def read(folder: Path) -> Report:
    import jsonschema

    path = folder / "report.json"
    data = read_json(path)
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise InputError(
            f"{path} has format {data['format']}, which needs a newer linrl; this one reads {FORMAT}"
        )
    schema = json.loads(resources.files(__package__).joinpath("report.schema.json").read_bytes())
    if error := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(data)):
        raise InputError(f"{path} is damaged at {error.json_path}: {error.message[-200:]}")
    results = []
    for n, r in enumerate(data["results"]):
        paper = None if r.get("file") or data.get("agent") else FIRST_PAPER
        defaults = {"id": f"result-{n}", "unexpected": r["verdict"] == "error", "paper": paper}
        results.append(Result(**_known(Result, defaults | r)))
    return Report(**_known(Report, {"profile": "", "command": "", **data, "results": results}))


def read_json(path: Path) -> Any:
    def refuse(constant: str) -> None:
        raise ValueError(f"it holds {constant}")

    try:
        return json.loads(path.read_bytes(), parse_constant=refuse)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def attachments(report: Report) -> list[str]:
    """The files that the results refer to, relative to the report's folder."""
    files = [("witnesses", r.witness) for r in report.results]
    files += [("closest", (r.closest or {}).get("file")) for r in report.results]
    files += [("proofs", (r.proof or {}).get("file")) for r in report.results]
    return [f"{kind}/{Path(file).name}" for kind, file in files if file]


def _earlier(folder: Path) -> Report | None:
    try:
        return read(folder)
    except InputError:
        return None


def _keep(report: Report, folder: Path) -> None:
    for name in (*attachments(report), "report.md", "report.html", "report.tex", "report.json"):
        if (folder / name).is_file():
            write_atomically(folder / "last-complete" / name, (folder / name).read_bytes())


def _known(kind: type, data: dict[str, Any]) -> dict[str, Any]:
    return {field.name: data[field.name] for field in fields(kind) if field.name in data}


def _json(data: dict[str, Any], indent: int | None) -> str:
    return json.dumps(data, indent=indent, ensure_ascii=False, allow_nan=False) + "\n"
