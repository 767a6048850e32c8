"""Checks and times the GPU bundle on a machine that has a driver and PyTorch, but no JDK or network.

python kit.py pack KIT.tar.xz          here: needs a built checkout, JAVA_HOME with a JDK 25, and Paddle 3.2
tar xf KIT.tar.xz && python kit/kit.py run [MODEL ...]      there
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
LIMIT = 60 << 20
MODULES = "java.base,java.logging,java.xml,jdk.unsupported"
NETWORKS = ("resnet50", "mobilenet_v2", "mobilenet_v3_large")
TOLERANCE = 1e-3


def export(name: str, folder: Path) -> None:
    import paddle

    random = np.random.default_rng(0)
    network = getattr(paddle.vision.models, name)()
    # Weights of two values take a bit each once compressed, and cost as much to compute with as any.
    for weight in network.parameters():
        if weight.ndim > 1:
            inputs = weight.shape[0] if weight.ndim == 2 else np.prod(weight.shape[1:])
            weight.set_value((random.choice([-1, 1], weight.shape) / np.sqrt(inputs)).astype("float32"))
    network.eval()
    x = random.integers(-2, 3, (1, 3, 224, 224)).astype("float32")
    paddle.jit.save(network, str(folder / "inference"), [paddle.static.InputSpec(x.shape, "float32", "x")])
    np.save(folder / "x.npy", x)
    np.save(folder / "answer.npy", network(paddle.to_tensor(x)).numpy())


def copy_installation(target: Path) -> None:
    """Leaves out the bundles that `run` and `bench` do not start."""
    home = HERE.parents[2] / "distribution/target/home/oarlock"
    for part in ("bin", "lib", "features", "examples/digits"):
        shutil.copytree(home / part, target / part)
    index = dict(line.split("=", 1) for line in (home / "features/index.properties").read_text().splitlines())
    for jar in index["bundles.cli"].replace("?", "").split():
        (target / "repository" / jar).parent.mkdir(parents=True)
        shutil.copy(home / "repository" / jar, target / "repository" / jar)


def pack(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(shutil.copytree(HERE, Path(scratch) / "kit", ignore=shutil.ignore_patterns("__pycache__")))
        jlink = [f"{os.environ['JAVA_HOME']}/bin/jlink", "--add-modules", MODULES, "--strip-java-debug-attributes"]
        subprocess.run([*jlink, "--no-header-files", "--no-man-pages", "--output", kit / "java"], check=True)
        copy_installation(kit / "oarlock")
        for name in NETWORKS:
            export(name, kit / "models" / name)
        with tarfile.open(archive, "w:xz", preset=2) as tar:
            tar.add(kit, "kit")
    print(f"{archive}: {archive.stat().st_size / (1 << 20):.1f} MiB")
    if archive.stat().st_size >= LIMIT:
        sys.exit(f"that is past the limit of {LIMIT >> 20} MiB")


def oarlock(verb: str, model: Path, *flags: str) -> str:
    command = [str(HERE / "oarlock/bin/oarlock"), verb, str(model), "--input", f"x={model / 'x.npy'}", "--use-gpu"]
    environment = {**os.environ, "JAVA_HOME": str(HERE / "java"), "OARLOCK_AWAIT_CACHE": "1"}
    return subprocess.run([*command, *flags], env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout


def run(names: list[str]) -> None:
    import twin

    print(f"PyTorch is on {twin.device_name()}; fp32, batch 1, from and to the host's memory")
    print("| model | Oarlock's error | PyTorch's error | Oarlock, ms | PyTorch, ms | ratio |\n" + "|---" * 6 + "|")
    right = True
    for name in names or NETWORKS:
        model = HERE / "models" / name
        network, x, answer = twin.load(model), np.load(model / "x.npy"), np.load(model / "answer.npy")
        with tempfile.TemporaryDirectory() as scratch:
            oarlock("run", model, "--output", scratch)
            answers = (np.load(f"{scratch}/0.npy"), network(x))
        errors = [float(np.abs(found - answer).max() / np.abs(answer).max()) for found in answers]
        ours, theirs = json.loads(oarlock("bench", model, "--json"))["median_ms"], twin.median_ms(network, x)
        print(f"| {name} | {errors[0]:.1e} | {errors[1]:.1e} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f}x |")
        right &= all(error < TOLERANCE for error in errors)
    if not right:
        sys.exit(f"an answer is further than {TOLERANCE} from Paddle's")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["pack", file]:
            pack(Path(file))
        case ["run", *models]:
            run(models)
        case _:
            sys.exit(__doc__)
