"""numpy's functions of one operand, for `lastbit sweep --exec 'python3 docs/examples/numpy_batches.py' expf`."""

import sys

import numpy as np

FUNCTIONS = {"exp": np.exp, "ln": np.log, "sin": np.sin, "tanh": np.tanh}
TYPES = {"binary16": "<f2", "binary32": "<f4", "binary64": "<f8"}
requests, replies = sys.stdin.buffer, sys.stdout.buffer
np.seterr(all="ignore")

assert requests.readline() == b"lastbit 1\n"
print(f"floats operations={','.join(FUNCTIONS)} formats={','.join(TYPES)} roundings=n ternary=no flags=-")
print("batch\nready", flush=True)
while line := requests.readline():
    number, kind, *call = line.decode().split()
    if kind == "batch":
        operation, format, rounding, count = call
        x = np.empty(int(count), TYPES[format])
        requests.readinto(x)
        y = FUNCTIONS[operation](x)
        replies.write(f"{number} bytes {y.nbytes}\n".encode())
        replies.write(y)
    else:
        replies.write(f"{number} unsupported this engine takes only batches\n".encode())
    replies.flush()
