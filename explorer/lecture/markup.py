"""Finding the $…$ formulas in a slide's words, and reading them out as plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

LONGEST_TEXT = 4000  # characters; more than a slide can show
_LONGEST_FORMULA = 600
_DEEPEST = 16  # levels of MathML
_MOST_WORK = 2500  # for the formulas of one text, in symbols laid out: under a second
_WORK_TO_BEGIN = 20
_LARGEST_SIZE = 100  # of a space or a rule, in any unit

# Pandoc's rule, so that "$100 to $250" is text. So is "price ($) and rent ($)".
FORMULA = re.compile(
    r"\\\$"
    r"|\$\$(?P<display>(?:\\[\s\S]|[^$\\])+)\$\$"
    r"|\$(?![\s)\],.;/])(?P<inline>(?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)"
)
_MACRO = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)(?![a-zA-Z])")
_TEXT = re.compile(r"(\\text\w*\{[^{}]*\})")
_SIGNS = {*"=≔≈≠<>≤≥+−×·⋅←→⇒"}  # which have a space on each side
_PARTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3, "mroot": 2, "mover": 2, "munder": 2}
_SCRIPTS = {
    "_": dict(zip("0123456789+−=()aeijkmnotx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₜₓ", strict=True)),
    "^": dict(zip("0123456789+−=()inT⊤′*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀᵀ′*", strict=True)),
}
_SCRIPTED = {
    "msub": "_", "munder": "_", "msup": "^", "mover": "^", "msubsup": "_^", "munderover": "_^",
}  # fmt: skip
_ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"}


class Piece(NamedTuple):
    """Words as they are, or one formula."""

    typed: str
    latex: str = ""
    display: bool = False  # $$…$$, which has a line of its own


def pieces(text: str, formulas: bool = True) -> list[Piece]:
    if len(text) > LONGEST_TEXT:
        text = text[:LONGEST_TEXT] + "…"
    found, end, work = [], 0, 0
    for match in FORMULA.finditer(text) if formulas else ():
        latex = _normalised(match["display"] or match["inline"] or "")
        found.append(Piece(text[end : match.start()]))
        tree = mathml(latex) if latex and work < _MOST_WORK else None
        if tree is not None and work + (more := _WORK_TO_BEGIN + _work(tree)) <= _MOST_WORK:
            work += more
            found.append(Piece(match[0], latex, bool(match["display"])))
        else:
            found.append(Piece("$" if match[0] == r"\$" else match[0]))
        end = match.end()
    return [piece for piece in (*found, Piece(text[end:])) if piece.typed]


def has_formulas(text: str, formulas: bool = True) -> bool:
    return any(piece.latex for piece in pieces(text, formulas))


def plain(text: str, formulas: bool = True) -> str:
    """The text with its formulas on one line, such as "θ₁ = (x − μ)/σ"."""
    if not formulas or "$" not in text:
        return text
    return "".join(reading(each.latex) if each.latex else each.typed for each in pieces(text))


def reading(latex: str) -> str:
    tree = mathml(latex)
    if tree is None:
        return latex
    line = " ".join(_read(tree).split())
    line = re.sub(r"(?<=[(\[]) | (?=[)\],])", "", line)
    return re.sub(r"(^|[(\[]|[=≔≈<>≤≥×·,] )− ", r"\1−", line)  # a sign, not a subtraction


def _normalised(latex: str) -> str:
    """What people write and the converter lacks: the sign :=, arg min, and a comma in a number."""
    parts = _TEXT.split(latex.strip())
    for place in range(0, len(parts), 2):
        part = re.sub(r"(?<=\d),(?=\d)", r"\\text{,}", parts[place].replace(":=", "≔"))
        parts[place] = re.sub(r"\\(arg(min|max)?)(?![a-zA-Z])", r"\\operatorname{\1}", part)
    return "".join(parts)


@lru_cache(maxsize=1024)
def mathml(latex: str) -> Element | None:
    """None for a formula that does not parse, or that defines macros or huge sizes."""
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex) or not _braces_match(latex):
        return None
    from latex2mathml.converter import convert  # not at launch

    try:
        tree = fromstring(convert(latex, xmlns=""))
    except Exception:  # its errors have no common base, and some are built-in ones
        return None
    return tree if _is_sound(tree, 0) else None


def _braces_match(latex: str) -> bool:
    bare = re.sub(r"\\.", "", latex)
    return bare.count("{") == bare.count("}")


def _is_sound(element: Element, depth: int) -> bool:
    unknown_command = element.tag == "mi" and re.match(r"\\[a-zA-Z]", element.text or "")
    if depth > _DEEPEST or unknown_command or len(element) < _PARTS.get(element.tag, 0):
        return False
    sizes = " ".join(value for name, value in element.items() if "color" not in name)
    numbers = re.findall(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", sizes)
    modest = all(float(number) <= _LARGEST_SIZE for number in numbers)
    return modest and all(_is_sound(child, depth + 1) for child in element)


def _work(element: Element) -> int:
    """A row is laid out twice if it has a bracket, or anything else that may stretch."""
    stretches = any(child.tag == "mo" and child.text not in _SIGNS for child in element)
    return len(element.text or " ") + (2 if stretches else 1) * sum(map(_work, element))


def _read(element: Element) -> str:
    tag, text, parts = element.tag, element.text or "", [_read(child) for child in element]
    if tag == "mfrac" and len(parts) == 2:
        return " {}/{} ".format(*map(_grouped, parts))
    if tag == "mover" and parts[-1].strip() in _ACCENTS:
        return parts[0] + _ACCENTS[parts[-1].strip()]
    if tag in _SCRIPTED and parts:
        operator = parts[0].endswith(" ") or parts[0] in ("∑", "∏", "∫")
        scripted = parts[0].rstrip() + "".join(_scripts(_SCRIPTED[tag], parts[1:]))
        return f"{scripted} " if operator else scripted
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if tag == "mroot" and len(parts) == 2:
        return f"{_grouped(parts[0])}^(1/{parts[1]})"
    if tag in ("mtable", "mtr"):
        return ("; " if tag == "mtable" else " ").join(parts)
    if tag == "mphantom":
        return ""
    if tag == "mspace" or text in _SIGNS or (len(text) > 1 and tag in ("mi", "mo")):
        return f" {text} "
    return (", " if text == "," and tag != "mtext" else text) + "".join(parts)


def _scripts(signs: str, scripts: list[str]) -> Iterator[str]:
    for sign, script in zip(signs, scripts, strict=False):
        tight, small = "".join(script.split()), _SCRIPTS[sign]
        if all(letter in small for letter in tight):
            yield "".join(small[letter] for letter in tight)
        else:
            yield sign + _grouped(script)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\d+|.[₀-ₜᵢⱼ]*|\([^()]*\)", text) else f"({text})"
