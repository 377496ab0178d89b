"""mpmath's floats and `iv` intervals as a lastbit engine: lastbit check --exec 'python3 mpmath_engine.py'."""

import operator
import re
import sys

from mpmath import iv, libmp, mp

ROUNDINGS = {"n": "n", "z": "d", "u": "c", "d": "f", "a": "u"}
ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}

SAME_NAME = """sqrt cbrt hypot exp expm1 ln log10 log1p sin cos tan sec csc cot sinpi cospi asin acos atan atan2
    sinh cosh tanh sech csch coth asinh acosh atanh erf erfc gamma digamma j0 j1""".split()
FLOATS = {**ARITHMETIC, "pow": mp.power, "pown": operator.pow, **{name: getattr(mp, name) for name in SAME_NAME}}

INTERVALS = {
    **ARITHMETIC,
    **{"neg": operator.neg, "abs": abs, "pown": operator.pow},
    **{name: getattr(iv, name) for name in "sqrt exp log log10 sin cos tan cot sec csc atan2".split()},
}

# mpmath promises neither correct rounding nor tightest bounds. Outside a domain it gives a complex number or raises.
CLAIMS = f"""floats operations={",".join(FLOATS)} roundings={",".join(ROUNDINGS)} formats=- ternary=no flags=- \
signed_zero=no nan=no infinity=no exponents=-1000000..1000000 ulps=1
intervals operations={",".join(INTERVALS)} precisions=2..65536 decorations=no signals=- empty=no tightest=no
ready"""


class Unsupported(Exception):
    """mpmath does not offer this call."""


def read_number(text):
    """Reads an infinity, an integer or a hexadecimal number, exactly."""
    if "x" not in text:
        return mp.make_mpf(libmp.from_str(text, 64))
    significand, exponent = text.split("p")
    whole, _, fraction = significand.partition(".")
    return mp.make_mpf(libmp.from_man_exp(int(whole + fraction, 16), int(exponent) - 4 * len(fraction)))


def write_number(raw):
    """Writes mpmath's (sign, mantissa, exponent, bit count) in hexadecimal."""
    negative, mantissa, exponent, _ = raw
    # mpmath's exponents have no limit, and the protocol's do. A bound this far out rounds to binary64 alike.
    exponent = max(-(2**61), min(exponent, 2**61))
    return f"{'-' * negative}{int(mantissa):#x}p{exponent}" if mantissa else libmp.to_str(raw, 1)


def answer_float(name, precision, rounding, *operands):
    mp.prec, mp.rounding = int(precision), ROUNDINGS[rounding]
    result = FLOATS[name](*map(read_number, operands))
    if not isinstance(result, mp.mpf):
        raise Unsupported("the result is complex")
    # Some functions return more bits than were asked for. In mpmath, unary plus rounds.
    return write_number((+result)._mpf_)


def answer_interval(precision, name, *operands):
    iv.prec = int(precision)
    operands = [
        iv.mpf([read_number(lo), read_number(hi)]) if lo else int(integer)
        for lo, hi, integer in re.findall(r"\[(\S+), (\S+)\]|(\S+)", " ".join(operands))
    ]
    try:
        lo, hi = INTERVALS[name](*operands)._mpi_
    except libmp.ComplexResult:
        raise Unsupported("part of the operand is outside the domain") from None
    return f"[{write_number(lo)}, {write_number(hi)}]"


def main():
    if sys.stdin.readline().strip() != "lastbit 1":
        sys.exit("expected `lastbit 1` on standard input")
    print(CLAIMS, flush=True)
    for line in sys.stdin:
        number, kind, *call = line.split()
        try:
            reply = "ok " + (answer_float if kind == "float" else answer_interval)(*call)
        except Unsupported as reason:
            reply = f"unsupported {reason}"
        except Exception as error:
            reply = "error " + " ".join(repr(error).split())
        print(number, reply, flush=True)


if __name__ == "__main__":
    main()
