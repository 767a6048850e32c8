"""Draws the starter's training pictures: random English in open fonts, with a scanner's faults."""

import functools
import math
import re
import string
from pathlib import Path
from pydoc_data.topics import topics
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

ALPHABET = string.digits + string.ascii_letters + string.punctuation
# Folders of Debian's fonts-* packages. ParaType and Aileron are left out, for measuring.
FAMILIES = ["dejavu", "liberation2", "open-sans", "lato", "roboto", "crosextra", "firacode"]
FAMILIES += ["urw-base35", "freefont", "inter", "cantarell", "linux-libertine"]
NOT_BODY_TEXT = re.compile("Math|Symbol|D050000L|Z003|Hairline|Thin|ExtraLight|Black|Libertine_[IM]|Biolinum_K")
SLANTED = re.compile(r"Italic|Oblique|I\.otf|O\.otf")


@functools.lru_cache(maxsize=4096)
def font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


class Scribe:
    def __init__(self, share: Path, seed: int) -> None:
        self.random = Random(seed)
        self.noise = np.random.default_rng(seed)
        self.families = [
            sorted(path for path in share.glob(f"fonts/*/{name}/**/*.[ot]tf") if not NOT_BODY_TEXT.search(path.name))
            for name in FAMILIES
        ]
        self.words = [word for word in (share / "dict/american-english").read_text().split() if word.isascii()]
        self.words = [word for word in self.words if "'" not in word or self.random.random() < 0.1]
        self.prose = re.findall(r"\b[A-Za-z]+\b[,.]?", " ".join(topics.values()))

    def face(self) -> Path:
        while True:
            path = self.random.choice(self.random.choice(self.families))
            if not SLANTED.search(path.name) or self.random.random() < 0.2:
                return path

    def number(self) -> str:
        pick = self.random.randrange
        whole = pick(10 ** pick(1, 7))
        date, time = f"{pick(1950, 2050)}-{pick(1, 13):02}-{pick(1, 32):02}", f"{pick(24)}:{pick(60):02}"
        money = f"{self.random.choice(['', '$'])}{whole % 10000:,}.{pick(100):02}"
        forms = [f"{whole}", f"{whole}", f"{whole / 100:.2f}", money, money, f"{pick(100)}%", f"#{whole}"]
        return self.random.choice([*forms, date, time, date.replace("-", "/")])

    def token(self) -> str:
        random, kind = self.random, self.random.random()
        if kind < 0.18:
            return self.number()
        if kind < 0.25:
            return "".join(random.choices(ALPHABET, k=random.randint(1, 5)))
        word = random.choice(self.words if kind < 0.7 else self.prose)
        word = random.choices([word, word.capitalize(), word.upper()], [62, 28, 10])[0]
        if word[-1].isalpha() and random.random() < 0.2:
            joined = "{}" + random.choice("--/@._") + random.choice(self.prose)
            word = random.choice(["{},", "{}.", "{}:", "{}:", "{};", "{}!", "{}?", "({})", '"{}"', joined]).format(word)
        return word

    def text(self, face: ImageFont.FreeTypeFont, width: float) -> str:
        text = self.token()
        while (length := face.getlength(text)) < width:
            text += " " + self.token()
        text = text[: max(1, int(len(text) * width / length))].strip()
        while len(text) > 1 and face.getlength(text) > width:
            text = text[:-1].strip()
        return text

    def printed(self, ink: Image.Image) -> np.ndarray:
        """Turns ink coverage into [3, height, width] values from 0 to 1."""
        random = self.random
        if random.random() < 0.2:
            ink = ink.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 0.9)))
        coverage = np.asarray(ink, np.float32) / 255
        paper, pen = np.ones((3, 1, 1), np.float32), np.zeros((3, 1, 1), np.float32)
        if random.random() < 0.6:
            paper -= random.uniform(0, 0.25) + self.noise.uniform(0, 0.12, (3, 1, 1))
            pen += random.uniform(0, 0.2) + self.noise.uniform(0, 0.2, (3, 1, 1))
        if random.random() < 0.12:
            paper, pen = pen, paper
        if random.random() < 0.3:
            coverage += self.noise.standard_normal(coverage.shape, np.float32) * random.uniform(0, 0.07)
        return np.asarray(np.clip(paper + (pen - paper) * coverage, 0, 1))

    def line(self, height: int, widest: int) -> tuple[np.ndarray, str]:
        """A line as the pipeline cuts it from a page, and its text."""
        random = self.random
        size = random.choice([12, 13, 14, 15, 16, 17, 18, 20, 22, 24, 28, 32, 40])
        face, box = font(self.face(), size), size * random.uniform(1.15, 1.8)
        step_y = box / height
        step_x = step_y * random.uniform(0.88, 1.1)
        left, right = size * random.uniform(0.05, 0.6), size * random.uniform(0.05, 0.6)
        room = widest * step_x - left - right
        text = self.text(face, room if random.random() < 0.85 else room * random.random())
        length = face.getlength(text) + left + right
        ink = Image.new("L", (int(length) + 2, 3 * size))
        ImageDraw.Draw(ink).text((left, 2 * size), text, 255, face, anchor="ls")
        if size >= 20 and random.random() < 0.08:
            ink = ink.point(lambda value: 255 * (value > 110))
        width, slope = min(widest, math.ceil(length / step_x)), random.gauss(0, 0.004) * step_x
        top = size * random.gauss(1.72, 0.05) - box / 2 - slope * width / 2
        mapping = (step_x, 0, 0, slope, step_y, top)
        cut = ink.transform((width, height), Image.Transform.AFFINE, mapping, Image.Resampling.BILINEAR)
        return self.printed(cut), text

    def page(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        """A piece of a page, and the middle band of each line, which the pipeline grows into its box."""
        random, whole = self.random, side + 32
        ink, bands = Image.new("L", (whole, whole)), Image.new("L", (whole, whole))
        pen, path, top = ImageDraw.Draw(ink), self.face(), random.uniform(-10, 50)
        usual, spacing = 11 * 5.5 ** random.random() ** 1.3, random.uniform(1.1, 2.2)
        while top < whole:
            size = round(usual if random.random() < 0.8 else random.uniform(11, 44))
            face, left, baseline = font(path, size), round(random.uniform(-80, 90)), round(top + 0.85 * size)
            while left < whole:
                text = self.text(face, random.uniform(size, 1.5 * whole))
                pen.text((left, baseline), text, 255, face, anchor="ls")
                right = left + face.getlength(text)
                inset, half = (0.1 * size, 0.3 * size) if len(text) > 3 else (0, 0.36 * size)
                middle = baseline - 0.28 * size
                band = (left + inset, middle - half + 0.5, max(left + inset, right - inset), middle + half - 0.5)
                ImageDraw.Draw(bands).rectangle(band, 255)
                left = round(right + size * random.uniform(2, 8))
            top += size * spacing
            if random.random() < 0.12:
                pen.line((0, top + 3, whole, top + 3), random.randint(90, 255), random.randint(1, 3))
                top += 8
        if random.random() < 0.15:
            pen.line((edge := random.randrange(whole), 0, edge, whole), random.randint(90, 255), random.randint(1, 2))
        angle, inner = random.gauss(0, 5) * (random.random() < 0.4), (16, 16, side + 16, side + 16)
        ink, bands = (layer.rotate(angle, Image.Resampling.BILINEAR).crop(inner) for layer in (ink, bands))
        return self.printed(ink), np.asarray(bands, np.float32)[None] / 255
