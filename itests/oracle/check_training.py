"""Fine-tunes a picture classifier with Oarlock, and holds real Paddle's answers for the result against Oarlock's.

Arguments: a model's folder, and the launcher if it is not this checkout's. Needs paddlepaddle 3.2.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import paddle
from paddle import inference
from PIL import Image

LAUNCHER = sys.argv[2] if len(sys.argv) > 2 else Path(__file__).resolve().parents[2] / "oarlock"
CLASSES = ("dark", "grey", "light")


def oarlock(*words: object) -> str:
    return subprocess.run(
        [str(word) for word in (LAUNCHER, *words)], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def in_paddle(model: Path, pictures: np.ndarray) -> np.ndarray:
    program = next(file for file in model.iterdir() if file.suffix in (".json", ".pdmodel"))
    config = inference.Config(str(program), str(model / "inference.pdiparams"))
    config.disable_glog_info()
    predictor = inference.create_predictor(config)
    predictor.get_input_handle(predictor.get_input_names()[0]).copy_from_cpu(pictures)
    predictor.run()
    return np.asarray(predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu())


def main(work: Path) -> None:
    random = np.random.default_rng(0)
    for level, name in enumerate(CLASSES):
        (work / "data" / name).mkdir(parents=True)
        for index in range(8):
            pixels = random.integers(80 * level, 80 * level + 90, (40, 60, 3), "uint8")
            Image.fromarray(pixels).save(work / "data" / name / f"{index}.png")
    oarlock("train", sys.argv[1], "--data", work / "data", "--output", work, "--epochs", 2, "--batch-size", 8)
    described = json.loads(oarlock("inspect", work / "model", "--json"))
    declared = described["inputs"][0]
    shape = [2] + [size if size > 0 else 224 for size in declared["shape"][1:]]
    pictures = random.normal(size=shape).astype("float32")
    np.save(work / "x.npy", pictures)
    oarlock("run", work / "model", f"--input={declared['name']}={work}/x.npy", "--output", work)
    theirs = in_paddle(work / "model", pictures)
    assert theirs.shape == (2, len(CLASSES))
    np.testing.assert_allclose(np.load(work / "0.npy"), theirs, atol=1e-4)
    weights = paddle.load(str(work / "model.pdparams"))
    assert {weight["name"] for weight in described["weights"]} <= set(weights)
    print(f"Paddle gives Oarlock's answers, and loads {len(weights)} weights")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
