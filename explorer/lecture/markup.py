"""Finding the $…$ formulas in a slide's words, and reading them out as plain text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

LONGEST_TEXT = 4000  # characters; more than a slide can show
_LONGEST_FORMULA = 600
_DEEPEST = 16  # levels of MathML
_MOST_BRACKETS = 5  # one within another; each doubles the time to typeset
_LARGEST_SIZE = 100  # of a space or a rule, in any unit

# Pandoc's rule, so that "$100 to $250" is text. So is "price ($) and rent ($)".
FORMULA = re.compile(
    r"\\\$"
    r"|\$\$(?P<display>(?:\\[\s\S]|[^$\\])+)\$\$"
    r"|\$(?![\s)\],.;/])(?P<inline>(?:\\.|[^$\\\n])+)(?<!\s)\$(?!\d)"
)
_MACRO = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)(?![a-zA-Z])")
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
    found, end = [], 0
    for match in FORMULA.finditer(text) if formulas else ():
        latex = (match["display"] or match["inline"] or "").strip()
        found.append(Piece(text[end : match.start()]))
        if latex and mathml(latex) is not None:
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
    return latex if tree is None else re.sub(r"(?<=[(\[]) ", "", " ".join(_read(tree).split()))


@lru_cache(maxsize=512)
def mathml(latex: str) -> Element | None:
    """None for a formula that does not parse, or that might take long to typeset."""
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex) or not _braces_match(latex):
        return None
    from latex2mathml.converter import convert  # not at launch

    try:
        tree = fromstring(convert(latex.replace(":=", "≔"), xmlns=""))
    except Exception:  # its errors have no common base, and some are built-in ones
        return None
    return tree if _is_modest(tree, 0, 0) else None


def _braces_match(latex: str) -> bool:
    bare = re.sub(r"\\.", "", latex)
    return bare.count("{") == bare.count("}")


def _is_modest(element: Element, depth: int, brackets: int) -> bool:
    if depth > _DEEPEST or brackets > _MOST_BRACKETS:
        return False
    if element.tag == "mi" and re.match(r"\\[a-zA-Z]", element.text or ""):  # an unknown command
        return False
    sizes = " ".join(value for name, value in element.items() if "color" not in name)
    if any(
        float(size) > _LARGEST_SIZE for size in re.findall(r"\d+(?:[eE]\+?\d+)?", _whole(sizes))
    ):
        return False
    brackets += any(child.get("fence") == "true" for child in element)
    return all(_is_modest(child, depth + 1, brackets) for child in element)


def _whole(sizes: str) -> str:
    return re.sub(r"\.\d*", "", sizes)


def _read(element: Element) -> str:
    tag, text, parts = element.tag, element.text or "", [_read(child) for child in element]
    if tag == "mfrac" and len(parts) == 2:
        return " {}/{} ".format(*map(_grouped, parts))
    if tag == "mover" and parts[-1].strip() in _ACCENTS:
        return parts[0] + _ACCENTS[parts[-1].strip()]
    if tag in _SCRIPTED and parts:
        after = " " if parts[0].strip() in "∑∏∫" else ""
        return parts[0] + "".join(_scripts(_SCRIPTED[tag], parts[1:])) + after
    if tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if tag == "mroot" and len(parts) == 2:
        return f"{_grouped(parts[0])}^(1/{parts[1]})"
    if tag in ("mtable", "mtr"):
        return ("; " if tag == "mtable" else " ").join(parts)
    if tag == "mphantom":
        return ""
    if tag == "mspace" or text in tuple("=≔≈≠<>≤≥+−×·⋅←→⇒") or (len(text) > 1 and tag == "mi"):
        return f" {text} "
    return (", " if text == "," else text) + "".join(parts)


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
