"""Claims whose names are long, alike, not ASCII or full of control characters."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.properties.cli.test_own_claims import HEADER, audit, linrl, project, results

__all__ = ["project"]

NAMES = ["x" * 300 + "a", "x" * 300 + "b", "Q ≤ H", "q ≥ h", "é", "è", "引理", "con.1", 'a<b>::"|?*/\\[c']
NAMES += ["\x1b[2J\x07\x00\x9b"]
CLAIMS = f"""{HEADER}
for name in {NAMES!a}:
    @claim(name, over=st.just({{"\\x1b]0;key": 1}}))
    def false(x):
        "\\x1b[31m docstring"
        return at_most(1, 0, label="\\x1b[8m")

@claim("crash", over=st.none())
def crash(_): raise ValueError("\\x1b[1A\\r\\udcff")
"""
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def stored():
    found = results()
    assert sorted(result["claim"] for result in found) == sorted([*NAMES, "crash"])
    files = {result["witness"] for result in found if result["verdict"] == "refuted"}
    assert len(files) == len(NAMES)
    assert all(re.fullmatch(r"witnesses/[a-z0-9.-]{,125}", file) for file in files)
    return {result["claim"]: f"reports/latest/{result['witness']}" for result in found if result["witness"]}


def test_each_gets_a_witness_that_replays_and_no_control_character_is_printed(capfd):
    assert audit(CLAIMS, "-v") == 1
    printed = "".join(capfd.readouterr())
    assert r"\x1b[1A" in printed
    for name, witness in stored().items():
        assert linrl("replay", witness) == 0
        printed += (shown := capfd.readouterr().out)
        assert name in shown or name == NAMES[-1]
    assert linrl("audit", "my_claims.py", "-k", "nonesuch") == 2
    printed += capfd.readouterr().err + Path("reports/latest/report.md").read_text(encoding="utf-8")
    assert not CONTROL.search(printed)


def test_so_too_under_pytest_in_the_c_locale_with_cp1252_output():
    Path("test_é.py").write_text(CLAIMS)
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "pytest", "-v", "--tb=line", "--linrl-profile=quick"]
    command += ["-p", "no:cacheprovider"]  # pytest's cache fails on such a file name in this locale
    printed = subprocess.run(command, env=os.environ | plain, capture_output=True).stdout.decode("cp1252")
    assert "\n11 checks: 10 refuted, 1 error. 11 unexpected.\n" in printed
    assert not CONTROL.search(printed)
    assert json.loads(Path(witness := stored()["引理"]).read_bytes())["file"] == "test_é.py"
    assert linrl("replay", witness) == 0
