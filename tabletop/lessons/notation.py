"""The ways in which pupils, calculators and Python write a number."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

DECIMAL = r"(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
GROUPED = r"[1-9][0-9]{0,2}(?:[, '_][0-9]{3})+(?:\.[0-9]+)?"  # 20,475
POINTED = r"[1-9][0-9]{0,2}(?:[. ][0-9]{3})+(?:,[0-9]+)?"  # 20.475, as in Berlin
NUMBER = rf"(?:{GROUPED}|{POINTED}|{DECIMAL})"
PERCENT = r"(?:%|(?:per ?cent(?:age points?)?|pct|pc|pp|prozent|pour ?cent|por ciento)\b)"
OVER = r"(?:/|÷|over|(?:[a-z]+s |chance )?(?:out of|in)(?: every)?)"
RECURS = r"(?:recurring|reoccurring|repeating|repeated|periodic|recur|rec|r)\b"
DOT = "\u0307"  # over a digit that recurs; a bar is read as one too
FORMS = (
    rf"(?:(?P<whole>[0-9]+) (?:and )?(?=[0-9]+ ?/))?"
    rf"(?P<top>{NUMBER}) ?{OVER} ?(?P<bottom>{NUMBER})(?:ths?\b)?",
    rf"(?P<mantissa>{DECIMAL})(?: ?e| ?[x×*] ?10 ?(?:\^|\*\*|(?=-))) ?"
    r"(?P<open>\()?(?P<power>[-+]?[0-9]{1,2})(?(open)\))",
    rf"(?P<units>[0-9]*)[.,](?P<fixed>[0-9]*?)(?:\((?P<period>[0-9]+)\)"
    rf"|(?P<dotted>[0-9]{DOT}(?:[0-9]*[0-9]{DOT})*)"
    rf"|(?<=[0-9])(?P<early> ?%)? ?(?:(?:\.{{2,}} ?)?(?P<recurs>{RECURS})|(?P<dots>\.{{2,}})))",
    rf"(?P<decimal>{NUMBER})",
)
WORDS = r"(?:[^\W\d_]+['.,:]*[ -]?){0,8}+"
SIDE = re.compile(
    rf"(?P<before>{WORDS})[~ ]*(?P<sign>[-+±]?) ?(?:{'|'.join(FORMS)})"
    rf" ?(?P<percent>{PERCENT})?(?P<after>(?:,? ?\(?{WORDS}\)?))[.!?]?"
)
# Any word may stand beside a number, but for these, which would make it another number or none.
CHANGING = re.compile(
    r"not?|non|nicht|pas|never|.*n't|isnt|cannot|less|fewer|more|greater|than|over|under|above"
    r"|below|least|most|up|max(imum)?|min(imum)?|between|n?or|against|odds|except|but|minus|plus"
    r"|times|twice|double|triple|squared?|cubed?|root|sqrt|log|ln|exp|sin|cos|tan|pi|π|power"
    r"|factorial|half|halves|(third|quarter|dozen|hundred|thousand|grand)s?|mill?e?|bn|.*illions?"
    r"|(four|fif|six|seven|eigh|nin|ten|eleven|twelf|.*teen|.*tie|hundred|thousand|.*illion)ths?"
    rf"|zero|one|two|three|four|five|six|seven|eight|nine|ten|{RECURS}|{PERCENT}|[b-hj-oq-z]"
)
ACCURACY = (  # (to 3 s.f.)
    r",?(?: \(?|\()(?:to )?[0-9]{1,2} ?"
    r"(?:s\.? ?f|d\.? ?p|sig[a-z]*\.? ?fig[a-z]*|decimal places?)\.?\)?"
)
SAME_AS = (  # 26/36 so 13/18, about 72%
    r"[=≈→]|(?:,? (?:or|so|which is|that is|i\.?e\.?)|(?<=[0-9%])[,;]) (?=(?:about )?[0-9.])"
)
LABEL = r"[^\W\d_][^\d()]*(?:\([^()]*\))?"  # P, or P(X = 3)
# Minus, dashes, slashes, a raised dot, an apostrophe, and bars over a digit.
SIGNS = str.maketrans("\u2212\u2013\u2014\u2044\u2215\u00b7’\u0304\u0305[]", f"---//.'{DOT}{DOT}()")


class Reading(NamedTuple):
    value: Fraction
    figures: range = range(0)  # how many significant figures it can claim; none for a fraction
    goes_on: bool = False  # it ends in dots, so it was cut off and not rounded


def read_sides(typed: str) -> list[list[Reading]]:
    """What each side of `10/36 = 5/18` can mean. A side that is no number has no readings.

    ZeroDivisionError is for a fraction over 0.
    """
    text = re.sub(ACCURACY + "$", "", _plain(typed))
    text = re.sub(r"fraction\((-?\d+), ?(\d+)\)", r"\1/\2", text)
    text = re.sub(r"(?:np\.)?float64\((.*)\)", r"\1", text)
    text = re.sub(r"\+ ?/? ?-|plus or minus", "±", text)
    text = re.sub(r"\b(approx|ca|c)\.", "about ", text).replace("  ", " ")
    text = re.sub(r"^(?:minus|negative) ", "-", text)
    text = re.sub(r"(?<![\d.,/^])(\d+) of (?:the )?(?=\d+(?![\d.,]*[/%]))", r"\1 out of ", text)
    label = re.match(rf"({LABEL})? ?(?:[=≈]|(?<=\)) is )", text)
    if label and not re.search(r"[!<>/]|\bnot\b", (label[1] or "").partition("(")[0]):
        text = text[label.end() :]
    text = re.sub(r"(?<=\S) \(([^()]*[0-9][^()]*)\)\.?$", r" = \1", text)  # 5/18 (27.8%)
    return [_readings(side.strip()) for side in re.split(SAME_AS, text)]


def _readings(side: str) -> list[Reading]:
    while inner := re.fullmatch(r"\(([^()]*|\(.*\))\)( ?[^\d()]*)", side):
        side = inner[1].strip() + inner[2]
    found = SIDE.fullmatch(side)
    if not found or side.endswith("!") or found["before"].endswith(("-", ".", ",")):
        return []
    words = re.findall(r"[^\W\d_][\w']*", f"{found['before']} {found['after']}")
    if any(map(CHANGING.fullmatch, words)) or "negative" in words:
        return []
    percent = bool(found["percent"] or found["early"])
    scale = Fraction(-1 if found["sign"] == "-" else 1, 100 if percent else 1)
    return [one._replace(value=scale * one.value) for one in _sizes(found, percent)]


def _sizes(found: re.Match[str], percent: bool) -> list[Reading]:
    if found["top"]:
        tops, bottoms = _decimals(found["top"]), _decimals(found["bottom"])
        pairs = [(tops[0], bottoms[0]), (tops[-1], bottoms[-1])]
        return [Reading(int(found["whole"] or 0) + a.value / b.value) for a, b in pairs]
    if found["mantissa"]:
        size = _decimal(found["mantissa"])
        return [size._replace(value=size.value * Fraction(10) ** int(found["power"]))]
    if found["decimal"]:
        ways = _decimals(found["decimal"])
        return [way for way in ways if way.figures] or ways if percent else ways
    units, fixed = found["units"], found["fixed"]
    if period := found["period"] or (found["dotted"] or "").replace(DOT, ""):
        return [_recurring(units, fixed, period)]
    # "0.83 recurring" does not say where the repeat starts.
    ways = [_recurring(units, fixed[:at], fixed[at:]) for at in range(len(fixed))]
    return ways + [_decimal(f"{units}.{fixed}")._replace(goes_on=True)] * bool(found["dots"])


def _recurring(units: str, fixed: str, period: str) -> Reading:
    repeat = Fraction(int(period), 10 ** len(period) - 1)
    return Reading((int(units + fixed or 0) + repeat) / 10 ** len(fixed))


def _decimals(number: str) -> list[Reading]:
    """`1,250` is one thing in Leeds and another in Lyon, and so is `1.250`."""
    ways = [_decimal(re.sub("[, '_]", "", number))] if re.fullmatch(GROUPED, number) else []
    if re.fullmatch(DECIMAL, number):
        ways.append(_decimal(number))
    if re.fullmatch(POINTED, number):
        way = _decimal(re.sub("[. ]", "", number))
        ways.append(way if "," in number else Reading(way.value))
    return ways


def _decimal(number: str) -> Reading:
    """The zeros that end a whole number may or may not be significant."""
    number = number.replace(",", ".")
    digits = number.replace(".", "").lstrip("0")
    fewest = len(digits) if "." in number else len(digits.rstrip("0"))
    return Reading(Fraction(number), range(fewest, len(digits) + 1))


def _plain(typed: str) -> str:
    """Lower case and single spaces, with 1½ as 1 1/2, 10⁻² as 10^-2, and nothing invisible."""
    spelt, last = [], ""
    for char in typed:
        if unicodedata.category(char) != "Cf":
            form = unicodedata.decomposition(char).partition(" ")[0]
            lead = {"<fraction>": " ", "<super>": "^", "<sub>": "_"}.get(form, "")
            spelt.append(lead * (form != last) + unicodedata.normalize("NFKC", char))
            last = form
    text = " ".join("".join(spelt).translate(SIGNS).lower().split())
    return re.sub(r" ?\^(\d+)/_(\d+)", r" \1/\2", text).strip()  # a fraction in small digits
