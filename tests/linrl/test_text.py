"""Users' text as file names and on a terminal."""

import re

from linrl.text import file_name, printable


def test_a_short_plain_name_is_its_own_file_name():
    for name in ("optimism-lemma-6.5-lsvi-ucb-printed", "my_claim-printed", "console", "x" * 120):
        assert file_name(name) == name


def test_any_other_name_gets_a_portable_file_name_of_its_own():
    names = ["q", "Q", "é", "è", "e\u0301", "引理", "定理", "x" * 300 + "a", "x" * 300 + "b", "", ".", ".."]
    names += ["../up", "a/b", "a\\b", 'a<>:"|?*', "con", "nul.1", "COM1", "-rf", "a\n", "\x00", "\udcff"]
    files = [f"{file_name(name)}.json" for name in names]
    assert len(set(files)) == len(names)
    for file in files:
        assert re.fullmatch(r"[a-z0-9][a-z0-9.-]{,125}", file)
        assert file.split(".")[0] not in ("con", "nul", "com1")
    assert file_name("Hölder’s lemma").startswith("holders-lemma-")


def test_only_what_steers_a_terminal_is_escaped():
    assert printable("\x1b[2J\r\x07\x00\x7f\x9b\u202e\udcff") == r"\x1b[2J\r\x07\x00\x7f\x9b\u202e\udcff"
    assert printable(kept := "β ≤ 定理\n\t\\x1b می\u200cشود") == kept
