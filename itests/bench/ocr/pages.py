"""Seeded pages of English with numbers, and their text."""

import codecs
import contextlib
import io
import json
import os
import subprocess
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

OARLOCK = Path(os.environ.get("OARLOCK", Path(__file__).resolve().parents[3] / "oarlock"))

with contextlib.redirect_stdout(io.StringIO()):
    import this

# The Zen of Python comes with every Python, and is not among the starter's training texts.
WORDS = [word for word in codecs.decode(this.s, "rot13").split() if "*" not in word and "--" not in word]


def draw(random: Random, font_file: str | None, spacing: int) -> tuple[Image.Image, str]:
    """From 600 to 1,100 pixels on a side. The font is Pillow's own, Aileron, unless one is named."""
    page = Image.new("RGB", (random.randint(600, 1100), random.randint(600, 1100)), "white")
    lines, top = [], 20
    while top < page.height - 50:
        size, left, start = random.randint(16, 27), random.randint(15, 60), random.randrange(len(WORDS))
        font = ImageFont.truetype(font_file, size) if font_file else ImageFont.load_default(size)
        words = [*WORDS[start : start + random.randint(1, 9)], f"{random.uniform(1, 9999):.2f}"]
        while left + font.getlength(" ".join(words)) > page.width - 15:
            del words[0]
        lines.append(" ".join(words))
        ImageDraw.Draw(page).text((left, top), lines[-1], "black", font)
        top += spacing * size
    return page, "\n".join(lines)


def write(folder: Path, count: int, font_file: str | None = None, spacing: int = 2) -> list[str]:
    random, texts = Random(0), []
    for number in range(count):
        page, text = draw(random, font_file, spacing)
        page.save(folder / f"{number:05}.png", compress_level=1)
        texts.append(text)
    return texts


def read(folder: Path, flags: list[str]) -> list[str]:
    output = subprocess.check_output([OARLOCK, "ocr", folder, "--json", *flags], text=True)
    return ["\n".join(json.loads(line)["rec_texts"]) for line in output.splitlines()]
