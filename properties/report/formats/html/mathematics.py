"""LaTeX as MathML. A formula may be a user's, so only known elements and attributes reach the page."""

import re
from html import unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from properties.report.blocks import SCRIPT

_ELEMENTS = re.compile(
    "math|m(i|n|o|text|space|row|frac|sqrt|root|style|padded|phantom|sub|sup|subsup|under|over|underover"
    "|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    "accent|columnalign|displaystyle|fence|form|linethickness|[lr]space|mathvariant|m(in|ax)size"
    "|movablelimits|stretchy|width"
)
_FUNCTIONS = ("log", "ln", "exp", "det")


def typeset(latex: str) -> Markup:
    """`latex` as MathML, in parts between which a line may break, or as code if it cannot be typeset."""
    try:
        return Markup(" ").join(_part(part) for part in _parts(latex))
    except Exception:  # the converter's errors have no common base
        return Markup("<code>{}</code>").format(latex)


def scripts(text: str, wanted: bool = True) -> Markup:
    """`text`, escaped, with its superscripts and subscripts set if they are `wanted`."""

    def script(match: re.Match[str]) -> str:
        tag = "sup" if match[1] == "^" else "sub"
        return f"<{tag}>{match[2] or match[3] or match[4]}</{tag}>"

    return Markup(SCRIPT.sub(script, str(escape(text)))) if wanted else escape(text)


def _parts(latex: str) -> list[str]:
    """Browsers do not wrap MathML, so cut at each \\quad that is not inside a group."""
    parts = [""]
    for piece in re.split(r"(\\q?quad\b)", latex):
        opened = len(re.findall(r"(?<!\\)\{|\\left\b|\\begin\b", parts[-1]))
        closed = len(re.findall(r"(?<!\\)\}|\\right\b|\\end\b", parts[-1]))
        if piece in (r"\quad", r"\qquad") and opened == closed:
            parts.append("")
        else:
            parts[-1] += piece
    return [part for part in parts if part.strip()]


def _part(latex: str) -> Markup:
    math = convert_to_element(latex, display="block")
    for element in math.iter():
        _clean(element)
    math.set("displaystyle", "true")
    return Markup(tostring(math, encoding="unicode", short_empty_elements=False))


def _clean(element: Element) -> None:
    element.text = unescape(element.text or "")
    if not _ELEMENTS.fullmatch(element.tag) or re.match(r"\\[a-zA-Z]", element.text):
        raise ValueError(f"cannot typeset {element.tag} {element.text}")
    element.attrib = {name: value for name, value in element.items() if _ATTRIBUTES.fullmatch(name)}
    if element.tag == "mi" and element.text in _FUNCTIONS:
        element.tag, element.attrib = "mo", {"lspace": "0.17em", "rspace": "0.1em"}
    if element.tag == "mi" and element.text in tuple("⟹⟺⇒⇔"):
        element.tag = "mo"
    if element.tag == "mi" and len(element.text) == 1 and element.text in "|‖":
        element.set("mathvariant", "normal")
    sized = {"fence", "minsize"} & set(element.attrib)
    if element.tag == "mo" and element.text in tuple("()[]|‖⟨⟩") and not sized:
        element.set("stretchy", "false")
