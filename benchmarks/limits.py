"""Memory on a huge export, and time on hostile pages."""

import os
import resource
import subprocess
from html import escape

from benchmarks.measuring import distinct_page, seconds
from tests.support.running import PROGRAM, save

_OPENERS = [
    "{{",
    "[[",
    "<ref>",
    "<!--",
    "''",
    "*",
    "（",
    "投票は",
    "{|",
    "[http://",
    "<del>",
    "{{a|[[b|",
    "投票は、",
    "棄権はできない。",
]


def memory(folder):
    with (folder / "export.xml").open("w", encoding="utf-8") as export:
        export.write("<mediawiki>\n")
        number = 0
        while export.tell() < 200 << 20:
            number += 1
            export.write(
                f"<page><title>頁{number}</title><revision><id>{number}</id><text>{escape(distinct_page(number))}</text></revision></page>\n"
            )
        export.write("</mediawiki>\n")
    for arguments in (["sync", "--from", "export.xml"], ["parse", "export.xml", "--format", "json"]):
        process = subprocess.Popen([*PROGRAM, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        yield f"{arguments[0]} of a 200 MB export ({number:,} pages): {usage.ru_maxrss >> 10} MB at the peak"


def _cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def openers(folder):
    """300 KB of each, on one line and on lines of three lengths, checked under a 1 GB cap."""
    for opener in _OPENERS:
        count = 300_000 // len(opener.encode())
        times = []
        for per_line in (count, 5000, 90, 1):
            body = "\n".join(
                ["*" + opener * per_line]
                * min(count // per_line, 300_000 // len(f"*{opener * per_line}\n".encode()) + 1)
            )
            page = save(folder / "投票.wiki", f"==ルール==\n{body}")
            times.append(seconds([*PROGRAM, "check", page], folder, allowed=(0, 1, 2), preexec_fn=_cap_memory))
        yield f"{opener}: at most {max(times):.2f} s"
