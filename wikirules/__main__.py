"""The program as a process."""

import gc


def run() -> None:
    # We make a great many small objects and hardly any cycles, so frequent collections only cost time.
    gc.set_threshold(300_000, 50, 100)
    from wikirules.cli import main

    try:
        main()
    finally:
        gc.freeze()  # spares Python a last collection as it exits


if __name__ == "__main__":
    run()
