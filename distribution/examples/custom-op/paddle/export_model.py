"""Has Paddle build snake.cc, and export a model that uses it, with an input and Paddle's answer.

Writes model/ as it is, and model-pdmodel/ under FLAGS_enable_pir_api=0. Needs paddlepaddle 3.2 and
a C++ compiler.
"""

import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import paddle
from paddle.utils.cpp_extension import load

HERE = Path(__file__).parent


def main() -> None:
    folder = HERE.parent / ("model" if paddle.framework.use_pir_api() else "model-pdmodel")
    x = np.random.default_rng(0).normal(size=(2, 6)).astype("float32")
    with tempfile.TemporaryDirectory() as scratch:
        custom = load("snake_op", [str(HERE / "snake.cc")], build_directory=scratch)
        paddle.enable_static()
        paddle.seed(0)
        feed = paddle.static.data("x", [None, 6], "float32")
        fetch = paddle.nn.Linear(8, 3)(custom.snake(paddle.nn.Linear(6, 8)(feed), 1.5))
        executor = paddle.static.Executor()
        executor.run(paddle.static.default_startup_program())
        (answer,) = executor.run(feed={"x": x}, fetch_list=[fetch])
        paddle.static.save_inference_model(str(folder / "inference"), [feed], [fetch], executor)
    np.save(folder / "x.npy", x)
    np.save(folder / "answer.npy", answer)


if __name__ == "__main__":
    # Paddle records the Python stack in each operator, with the paths of the exporting machine.
    with mock.patch("traceback.extract_stack", return_value=[]):
        main()
