"""Break each text that comes on standard input, with whichever release is on Python's path."""

import json
import sys
import time

from rejilla.base.cache import folder
from rejilla.grille import crack

for line in sys.stdin:
    cached, started = set(folder().glob("*")), time.perf_counter()
    result = crack(**json.loads(line))
    more = {"seconds": time.perf_counter() - started, "built": cached != set(folder().glob("*"))}
    print(json.dumps(result.as_json() | more), flush=True)
