"""Memory on a huge export, and time on hostile pages."""

import os
import resource
import subprocess
from html import escape

from benchmarks.measuring import distinct_page, seconds
from tests.support.running import PROGRAM, save

_OPENERS = [
    *("{{", "[[", "<ref>", "<!--", "''", "*", "（", "投票は"),
    *("{|", "[http://", "<del>", "{{a|[[b|", "投票は、", "棄権はできない。"),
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


def _hostile_pages(opener):
    size = 300_000

    def filled(line):
        return line * (size // len(line.encode()))

    return {
        "in a row": [filled(opener)],
        "on many lines": [filled(f"{opener}\n"), filled(f"*{opener * 90}\n"), filled(f"*{opener * 5000}\n")],
        "each a list item of its own": [filled(f"*{opener}\n")],
    }


def openers(folder):
    """300 KB of each among the vote page's rules, checked under a 1 GB cap. The best of three runs."""

    def taken(body):
        command = [*PROGRAM, "check", save(folder / "投票.wiki", f"==ルール==\n{body}")]
        return min(seconds(command, folder, allowed=(0, 1, 2), preexec_fn=_cap_memory) for _ in range(3))

    for opener in _OPENERS:
        times = (f"{max(map(taken, bodies)):.2f} s {shape}" for shape, bodies in _hostile_pages(opener).items())
        yield f"{opener}: {', '.join(times)}"
