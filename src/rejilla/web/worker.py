"""Slow actions, one at a time, in a process that can be killed: `python -m rejilla.web.worker`.

Each line of standard input is an action's name and its form. The answer is a line with its length,
and then its bytes. The process ends when standard input closes.
"""

import json
import sys

from rejilla.web.actions import answer
from rejilla.web.form import Form


def main() -> None:
    for line in sys.stdin.buffer:
        action, fields = json.loads(line)
        reply = answer(action, Form(fields))
        sys.stdout.buffer.write(b"%d\n%b" % (len(reply), reply))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
