"""Times `oarlock ocr` and PaddleOCR on the same pages: whole commands, start-up included. Needs paddleocr 3.7."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pages
import yaml  # type: ignore[import-untyped]

ROLES = {"det": "text_detection", "rec": "text_recognition", "cls": "textline_orientation"}
PADDLEOCR = """
import json, sys
from paddleocr import PaddleOCR
for result in PaddleOCR(**json.loads(sys.argv[1])).predict_iter(sys.argv[2:]):
    print(json.dumps("\\n".join(result["rec_texts"])))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for part in ROLES:
        parser.add_argument(f"--{part}", type=Path, required=True, help="an official model's folder")
    parser.add_argument("--pages", type=int, default=24)
    arguments = parser.parse_args()
    flags = ["--profile"]
    settings: dict[str, object] = {"use_doc_orientation_classify": False, "use_doc_unwarping": False}
    settings["cpu_threads"] = len(os.sched_getaffinity(0))
    for part, role in ROLES.items():
        model = getattr(arguments, part)
        flags += [f"--{part}", str(model)]
        settings[f"{role}_model_dir"] = str(model)
        settings[f"{role}_model_name"] = yaml.safe_load((model / "inference.yml").read_text())["Global"]["model_name"]
    subprocess.run([pages.OARLOCK, "--version"], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        pages.write(folder := Path(scratch), arguments.pages)
        command = [sys.executable, "-c", PADDLEOCR, json.dumps(settings), *map(str, sorted(folder.iterdir()))]
        start = time.perf_counter()
        printed = subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True).splitlines()
        middle = time.perf_counter()
        ours = pages.read(folder, flags)
        end = time.perf_counter()
    # Paddle writes its own messages to standard output too.
    theirs = [line for line in printed if line.startswith('"')]
    same = sum(json.loads(one) == other for one, other in zip(theirs, ours, strict=True))
    print(f"PaddleOCR {middle - start:.1f} s, Oarlock {end - middle:.1f} s: {(middle - start) / (end - middle):.2f}x")
    print(f"{same} of {len(ours)} pages have the same text")


if __name__ == "__main__":
    main()
