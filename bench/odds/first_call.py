"""Times one solver on one question, as a process of its own: first_call.py SOLVER KIND OPTIONS_AS_JSON."""

import gc
import json
import sys
from fractions import Fraction
from hashlib import sha256
from importlib import import_module
from time import process_time

solver, kind, typed_options = sys.argv[1:]
options = json.loads(typed_options)
module = import_module(f"with_{solver}")
ask = getattr(module.SOLVER, kind)
# Python recompiles a function after a few calls. Otherwise, how many Fractions a solver's imports happen to
# make would decide whether it pays for that.
for number in range(100):
    Fraction(number, 7)
gc.collect()  # So that nobody pays for the garbage of their imports.

start = process_time()
answer = ask(**options)
milliseconds = (process_time() - start) * 1000

sys.set_int_max_str_digits(0)
digest = sha256(repr(module.SOLVER.plain(answer)).encode()).hexdigest()
print(json.dumps({"milliseconds": milliseconds, "answer": digest}))
