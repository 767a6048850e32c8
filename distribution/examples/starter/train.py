"""Trains the starter's detector or recogniser with PaddlePaddle, and exports it beside this file.

    python train.py rec && python train.py det

Needs paddlepaddle 3.2, Pillow, and Debian's wamerican and fonts-{dejavu,liberation2,open-sans,lato,roboto-unhinted,
crosextra-carlito,crosextra-caladea,firacode,urw-base35,freefont-otf,inter,cantarell,linuxlibertine}.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import paddle
from drawing import ALPHABET, Scribe
from paddle import nn
from paddle.nn import functional

HERE = Path(__file__).parent
HEIGHT, WIDTH = 40, 256
CLASSES = {character: index for index, character in enumerate(ALPHABET + " ", 1)}

DETECTOR_YML = """\
Global:
  model_name: starter_det
PreProcess:
  transform_ops:
  - DecodeImage: {img_mode: BGR, channel_first: false}
  - DetResizeForTest: null
  - NormalizeImage: {mean: [0.5, 0.5, 0.5], std: [0.5, 0.5, 0.5], scale: 1./255., order: hwc}
  - ToCHWImage: null
PostProcess:
  name: DBPostProcess
  max_candidates: 3000
"""
RECOGNISER_YML = f"""\
Global:
  model_name: starter_rec
PreProcess:
  transform_ops:
  - DecodeImage: {{img_mode: BGR, channel_first: false}}
  - RecResizeImg: {{image_shape: [3, {HEIGHT}, {WIDTH}]}}
PostProcess:
  name: CTCLabelDecode
  character_dict: {json.dumps(list(ALPHABET))}
"""

Size = int | tuple[int, int]


def stage(inputs: int, outputs: int, size: Size = 3, stride: Size = 1, pad: Size = 1) -> nn.Layer:
    convolution = nn.Conv2D(inputs, outputs, size, stride, pad, bias_attr=False)
    return nn.Sequential(convolution, nn.BatchNorm2D(outputs), nn.ReLU())


class Recogniser(nn.Layer):
    """Gives one step for every four columns: [lines, steps, classes]."""

    def __init__(self) -> None:
        super().__init__()
        shrinking = [stage(3, 16, stride=2), stage(16, 32, stride=2), stage(32, 64, stride=(2, 1))]
        self.columns = nn.Sequential(*shrinking, stage(64, 160, (5, 1), pad=0))
        self.context = nn.LayerList([stage(160, 160, (1, 3), pad=(0, 1)) for _ in range(4)])
        self.classes = nn.Conv2D(160, len(CLASSES) + 1, 1)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        x = self.columns(x)
        for layer in self.context:
            x = x + layer(x)
        x = self.classes(x).squeeze(2).transpose([0, 2, 1])
        return x if self.training else functional.softmax(x)


class Detector(nn.Layer):
    """A small U-Net that gives each pixel's chance of lying in the middle band of a line."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(stage(3, 8, stride=2), stage(8, 16, stride=2))
        self.eighth = nn.Sequential(stage(16, 32, stride=2), stage(32, 32))
        self.sixteenth = nn.Sequential(stage(32, 48, stride=2), stage(48, 48), stage(48, 32, (3, 5), pad=(1, 2)))
        self.merge_eighth, self.merge_quarter = stage(32, 16), stage(16, 16)
        self.pixels = nn.Conv2DTranspose(16, 1, 4, 4)

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        quarter = self.quarter(x)
        eighth = self.eighth(quarter)
        x = self.merge_eighth(eighth + functional.interpolate(self.sixteenth(eighth), scale_factor=2))
        x = self.pixels(self.merge_quarter(quarter + functional.interpolate(x, scale_factor=2)))
        return x if self.training else functional.sigmoid(x)


def recogniser_loss(model: nn.Layer, scribe: Scribe, count: int = 16) -> paddle.Tensor:
    images, labels = np.zeros((count, 3, HEIGHT, WIDTH), "float32"), np.zeros((count, WIDTH // 4), "int32")
    lengths = np.zeros(count, "int64")
    for index in range(count):
        picture, text = scribe.line(HEIGHT, WIDTH)
        images[index, :, :, : picture.shape[2]] = picture * 2 - 1
        labels[index, : len(text)], lengths[index] = [CLASSES[character] for character in text], len(text)
    steps = model(paddle.to_tensor(images)).transpose([1, 0, 2])
    widths = paddle.full([count], WIDTH // 4, "int64")
    total = functional.ctc_loss(steps, paddle.to_tensor(labels), widths, paddle.to_tensor(lengths), reduction="sum")
    return total / int(lengths.sum())


def detector_loss(model: nn.Layer, scribe: Scribe, count: int = 6) -> paddle.Tensor:
    pictures, bands = (
        paddle.to_tensor(np.stack(part)) for part in zip(*(scribe.page(192) for _ in range(count)), strict=True)
    )
    return functional.binary_cross_entropy_with_logits(model(pictures * 2 - 1), bands)


def train(model: nn.Layer, loss_of: Callable[[nn.Layer, Scribe], paddle.Tensor], scribe: Scribe, steps: int) -> None:
    schedule = paddle.optimizer.lr.OneCycleLR(0.004, steps, end_learning_rate=1e-5, phase_pct=0.1)
    optimizer = paddle.optimizer.AdamW(schedule, beta2=0.99, parameters=model.parameters(), weight_decay=0.02)
    losses = []
    for step in range(1, steps + 1):
        loss = loss_of(model, scribe)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()
        losses.append(float(loss))
        if step % 250 == 0 or step == steps:
            print(f"step {step}: loss {np.mean(losses[-250:]):.4f} after {time.process_time():.0f} s", flush=True)
    model.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["det", "rec"])
    parser.add_argument("--steps", type=int)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="the folder of fonts/ and dict/")
    arguments = parser.parse_args()
    paddle.seed(0)
    scribe, folder = Scribe(arguments.share, 0), HERE / arguments.part
    if arguments.part == "det":
        model, shape, description = Detector(), [None, 3, None, None], DETECTOR_YML
        train(model, detector_loss, scribe, arguments.steps or 3000)
    else:
        model, shape, description = Recogniser(), [None, 3, HEIGHT, None], RECOGNISER_YML
        train(model, recogniser_loss, scribe, arguments.steps or 9000)
    paddle.jit.save(model, str(folder / "inference"), [paddle.static.InputSpec(shape, "float32", "x")])
    (folder / "inference.pdiparams.info").unlink(missing_ok=True)
    (folder / "inference.yml").write_text(description)


if __name__ == "__main__":
    main()
