"""The share of characters that Oarlock reads right on clean pages. Flags that it does not know go to `oarlock ocr`."""

import argparse
import tempfile
from pathlib import Path

import pages


def edits(truth: str, read: str) -> int:
    row = list(range(len(read) + 1))
    for done, expected in enumerate(truth, 1):
        before, row = row, [done]
        for at, found in enumerate(read):
            row.append(min(before[at] + (expected != found), before[at + 1] + 1, row[-1] + 1))
    return row[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--font", help="a font file; by default Aileron")
    parser.add_argument("--pages", type=int, default=40)
    arguments, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        truths = pages.write(Path(folder), arguments.pages, arguments.font)
        wrong = sum(edits(truth, read) for truth, read in zip(truths, pages.read(Path(folder), flags), strict=True))
    total = sum(map(len, truths))
    print(f"{1 - wrong / total:.2%} of {total} characters are right")


if __name__ == "__main__":
    main()
