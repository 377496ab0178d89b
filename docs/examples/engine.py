"""Python's math module as a pipe engine in three formats: lastbit check --exec 'python3 engine.py'."""

import math
import operator
import struct
import sys

FUNCTIONS = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
FUNCTIONS |= {name: getattr(math, name) for name in "sqrt exp sin cos tan asin acos atan atan2 cosh tanh erf".split()}

# The codes of `struct`. An unbounded context of 53 bits is sent only where binary64 serves it.
CONTEXTS = {"binary16": "e", "binary32": "f", "binary64": "d", "53": "d"}


def evaluate(operation, context, operands):
    """Computes in binary64, and rounds into the context. Python raises an error where C gives NaN or infinity."""
    try:
        result = FUNCTIONS[operation](*operands)
    except ValueError:
        return math.nan
    except OverflowError:
        return math.inf
    try:
        return struct.unpack(CONTEXTS[context], struct.pack(CONTEXTS[context], result))[0]
    except OverflowError:
        return math.copysign(math.inf, result)


assert input() == "lastbit 1"
print(
    f"floats operations={','.join(FUNCTIONS)} roundings=n formats=binary16,binary32,binary64 precisions=53"
    " operand_bits=53 exponents=-1022..1023 ternary=no flags=- max_error=4"
)
print("ready", flush=True)
for line in sys.stdin:
    number, _, operation, context, _, *operands = line.split()
    print(number, "ok", evaluate(operation, context, map(float.fromhex, operands)).hex(), flush=True)
