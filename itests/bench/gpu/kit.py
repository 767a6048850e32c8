"""Checks and times the GPU bundle beside eager PyTorch, on a machine that needs no JDK, Paddle or network.

python kit.py pack KIT [MODEL=SHAPE[,SHAPE...] ...]    here: needs a built checkout, JAVA_HOME, Paddle 3.2 and Pillow
python KIT/kit.py run [NAME ...]                       there: needs a driver and PyTorch

A MODEL is the folder of a Paddle 3 model with one input, x, and a SHAPE is such as 1x3x736x960.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pir

HERE = Path(__file__).resolve().parent
MODULES = "java.se,jdk.incubator.vector,jdk.management,jdk.unsupported,jdk.zipfs"
SEEDED = {
    "resnet50": "1x3x224x224,32x3x224x224",
    "mobilenet_v2": "1x3x224x224,32x3x224x224",
    "bert_base": "1x128,32x128",
}
# Each of our precisions, with PyTorch's of the same arithmetic, and the error that it may have.
PRECISIONS = {"full": ("float32", 2e-4), "fast": ("tf32", 1.2e-2)}
SAMPLE = 4096


def sample_input(kit: Path, shape: str) -> np.ndarray:
    """Token ids, or pieces of a printed page. The first of a batch is the same whatever its size."""
    random, sizes = np.random.default_rng(0), [int(size) for size in shape.split("x")]
    if len(sizes) == 2:
        return random.integers(0, 30000, sizes)
    page = np.load(kit / "page.npy") / np.float32(127.5) - 1
    corners = random.integers(0, 1000, (sizes[0], 2))
    return np.stack(
        [
            page.take(top + np.arange(sizes[2]), 1, mode="wrap").take(left + np.arange(sizes[3]), 2, mode="wrap")
            for top, left in corners
        ]
    )


def sample_of(answer: np.ndarray) -> np.ndarray:
    return answer[0].flatten()[:: answer[0].size // SAMPLE | 1]


def pack(kit: Path, given: list[str]) -> None:
    import networks
    from PIL import Image

    shutil.copytree(HERE, kit, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    jlink = [f"{os.environ['JAVA_HOME']}/bin/jlink", "--add-modules", MODULES, "--strip-java-debug-attributes"]
    subprocess.run([*jlink, "--no-header-files", "--no-man-pages", "--output", kit / "java"], check=True)
    shutil.copytree(HERE.parents[2] / "distribution/target/home/oarlock", kit / "oarlock")
    page = Image.open(kit / "oarlock/examples/receipt.png").convert("RGB")
    np.save(kit / "page.npy", np.asarray(page).transpose(2, 0, 1))
    for source, shapes in [*SEEDED.items(), *(model.rsplit("=", 1) for model in given)]:
        model = kit / "models" / Path(source).name
        if source in SEEDED:
            networks.export(source, model)
            pir.draw_matrices(model)
        else:
            model.mkdir()
            for file in Path(source).glob("inference.*"):
                shutil.copyfile(file, model / file.name)
        for shape in shapes.split(","):
            np.save(model / f"{shape}.npy", sample_of(networks.answer(model, sample_input(kit, shape)[:1])))
        if source in SEEDED:
            pir.clear_matrices(model)


def oarlock(*words: object) -> str:
    command = [str(word) for word in (HERE / "oarlock/bin/oarlock", *words, "--use-gpu")]
    environment = {**os.environ, "JAVA_HOME": str(HERE / "java"), "OARLOCK_AWAIT_CACHE": "1"}
    return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def error(found: np.ndarray, truth: np.ndarray) -> float:
    return float(np.linalg.norm(found - truth) / np.linalg.norm(truth))


def measure(model: Path, paddles_answer: Path, scratch: Path) -> bool:
    """Prints a row of the table, and says whether our answers are right."""
    import twin

    x = sample_input(HERE, paddles_answer.stem)
    np.save(scratch / "x.npy", x)
    truth = twin.load(model, x, "float64")(x)
    if not error(sample_of(truth), np.load(paddles_answer)) < PRECISIONS["full"][1]:
        sys.exit(f"PyTorch does not compute {model.name} as Paddle does")

    def in_pytorch(precision: str) -> tuple[float, float]:
        network = twin.load(model, x, precision)
        return twin.median_ms(network, x), error(network(x), truth)

    cells, right = [model.name, paddles_answer.stem], True
    for precision, (peer, tolerance) in PRECISIONS.items():
        flags = (model, "--input", f"x={scratch / 'x.npy'}", "--precision", precision)
        oarlock("run", *flags, "--output", scratch)
        our_error = error(np.load(scratch / "0.npy"), truth)
        ours = json.loads(oarlock("bench", *flags, "--runs", 100, "--json"))["median_ms"]
        theirs, their_error = in_pytorch(peer)
        cells += [f"{ours:.2f} ({our_error:.0e})", f"{theirs:.2f} ({their_error:.0e})", f"{theirs / ours:.2f}x"]
        right &= our_error < tolerance
    halves, their_error = in_pytorch("float16")
    print("|", " | ".join([*cells, f"{halves:.2f} ({their_error:.0e})", f"{halves / ours:.2f}x"]), "|", flush=True)
    return right


def run(names: list[str]) -> None:
    import twin

    print(f"{twin.device_name()}. Milliseconds from and to the host's memory, and the error against float64.")
    print("| model | input | full | float32 | ratio | fast | TF32 | ratio | float16 | ratio |\n" + "|---" * 10 + "|")
    right = True
    for model in [HERE / "models" / name for name in names] or sorted(HERE.glob("models/*")):
        if model.name in SEEDED:
            pir.draw_matrices(model)
        for answer in sorted(model.glob("*.npy"), key=lambda file: int(file.stem.split("x")[0])):
            with tempfile.TemporaryDirectory() as scratch:
                right &= measure(model, answer, Path(scratch))
    if not right:
        sys.exit("an answer of Oarlock's is past its tolerance")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pack", folder, *models]:
            pack(Path(folder), models)
        case ["run", *models]:
            run(models)
        case _:
            sys.exit(__doc__)
