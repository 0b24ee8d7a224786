"""Timing whole processes, and making pages to time them on."""

import random
import subprocess
import time

from tests.support.running import PAGES, read

_SAMPLES = [read(path) for path in sorted(PAGES.glob("*.wiki"))]


def seconds(command, folder, allowed=(0,), **options):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)
    assert done.returncode in allowed and b"Traceback" not in done.stderr, done.stderr.decode()[-2000:]
    return time.perf_counter() - started


def best_of(runs, commands, folder):
    """The least time of each command. They take turns, so that a busy machine slows them alike."""
    rounds = [[seconds(command, folder) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def word(chance, length=2):
    return "".join(chr(0x4E00 + chance.randrange(3000)) for _ in range(length))


def bullet(chance):
    condition = f"[[{word(chance)}]]が{word(chance)}を{word(chance)}する場合"
    return f"*{condition}、'''{word(chance)}'''は[[{word(chance, 3)}|{word(chance)}]]に置く。"


def distinct_page(number):
    """About 2 KB, like a real page. No two pages share a line of prose."""
    chance = random.Random(number)
    text = _SAMPLES[number % len(_SAMPLES)].replace("。", f"{word(chance)}。").replace("'''/", f"{number}'''/")
    text = text.replace("'''（", f"{number}'''（").replace("/''", f"/''N{number} ")
    return text.replace("==ルール==\n", "==ルール==\n" + "".join(bullet(chance) + "\n" for _ in range(10)))
