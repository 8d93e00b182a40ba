"""`linrl report`: render a report again from its JSON."""

import argparse
from pathlib import Path

from linrl.text import printable
from properties.cli import options


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "report",
        help="render the page, the Markdown and the LaTeX again from report.json",
        description="Write the report in every format, from DIR/report.json alone. Nothing is run.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="a folder that holds report.json")


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    from properties.report import pages, store

    folder = args.folder.parent if args.folder.name == "report.json" else args.folder
    store.render(store.read(folder), folder)
    print(printable(f"Wrote {', '.join(str(folder / name) for name in pages.PAGES)}"))
    return 0
