"""Has real Paddle export each family of `paddle.vision.models` in both formats, and compares Oarlock's answers.

    PADDLE2_PYTHON=... python itests/oracle/vision_models.py [MODEL ...]

Run it with Paddle 3.2. It calls `./oarlock`, or `$OARLOCK`. The models are too large to keep.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
from case import FORMATS

OARLOCK = os.environ.get("OARLOCK", str(Path(__file__).parents[2] / "oarlock"))
TOLERANCE = 2e-4  # of the largest answer
SMALL = (3, 64, 96)
FAMILIES = {
    "LeNet": (1, 28, 28),
    "alexnet": (3, 224, 224),
    "vgg11": SMALL,
    "resnet18": SMALL,
    "resnext50_32x4d": SMALL,
    "wide_resnet50_2": SMALL,
    "mobilenet_v1": SMALL,
    "mobilenet_v2": SMALL,
    "mobilenet_v3_small": SMALL,
    "mobilenet_v3_large": SMALL,
    "densenet121": SMALL,
    "googlenet": (3, 224, 224),
    "inception_v3": (3, 139, 139),
    "shufflenet_v2_x0_5": SMALL,
    "shufflenet_v2_swish": SMALL,
    "squeezenet1_0": SMALL,
    "squeezenet1_1": SMALL,
}


def export(name: str, folder: Path) -> None:
    paddle.seed(0)
    shape = FAMILIES.get(name, (3, 224, 224))
    pictures = paddle.randn([2, *shape])
    network = getattr(paddle.vision.models, name)()
    # With their first statistics, the batch norms would let the signal die out. Without a bias,
    # every layer of an untrained network would magnify the rounding errors of the one before.
    for layer in network.sublayers():
        if hasattr(layer, "_momentum"):
            layer._momentum = 0.0
            layer.bias.set_value(paddle.ones_like(layer.bias))
    with paddle.no_grad():
        network(pictures)
        network.eval()
        answers = network(pictures)
    specification = [paddle.static.InputSpec([None, *shape], "float32", "x")]
    paddle.jit.save(paddle.jit.to_static(network, specification, full_graph=True), str(folder / "inference"))
    np.save(folder / "x.npy", pictures.numpy())
    np.savez(folder / "answers.npz", *(each.numpy() for each in paddle.utils.flatten(answers)))


def error(name: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        export(name, folder)
        command = [OARLOCK, "run", scratch, "--input", f"x={folder / 'x.npy'}", "--output", str(folder / "out")]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        found = [np.load(file) for file in sorted((folder / "out").glob("*.npy"))]
        pairs = zip(found, np.load(folder / "answers.npz").values(), strict=True)
        return max(np.abs(a - b).max() / np.abs(b).max() if a.shape == b.shape else np.inf for a, b in pairs)


def compare(form: str, names: list[str]) -> bool:
    agreed = True
    for name in names:
        found = error(name)
        agreed &= found <= TOLERANCE
        print(f"{name:22}{form:9}{found:.1e}  {'ok' if found <= TOLERANCE else 'DIFFERS'}", flush=True)
    return agreed


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        sys.exit(0 if compare(sys.argv[2], sys.argv[3:] or list(FAMILIES)) else 1)
    pythons = zip(FORMATS, (sys.executable, os.environ["PADDLE2_PYTHON"]), strict=True)
    statuses = [subprocess.call([python, __file__, "--child", form, *sys.argv[1:]]) for form, python in pythons]
    sys.exit(any(statuses))
