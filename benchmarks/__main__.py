"""Every figure in docs/figures.md: `python -m benchmarks`, or `python -m benchmarks NAME...` for some."""

import sys
import tempfile
from pathlib import Path

from benchmarks import limits, reader, speed, sync

BENCHMARKS = {
    "parse": speed.parse,
    "check": speed.check,
    "scaling": speed.scaling,
    "memory": limits.memory,
    "openers": limits.openers,
    "sync": sync.compare,
    "reader": reader.bullets,
    "edits": reader.edits,
}

for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        print(f"\n## {name}", flush=True)
        for line in BENCHMARKS[name](Path(folder)):
            print(line, flush=True)
