"""Converts the teacher to 8-bit ONNX, and refuses the result if it disagrees with the original."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from . import benchmarks, paths
from .judge import Judge
from .shards import sigmoid
from .teacher import Teacher

LARGEST_MEAN_ERROR = 0.025


def convert(teacher: Teacher, exact: Path, quantised: Path) -> None:
    ids = torch.full((2, 9), 5)
    torch.onnx.export(
        teacher,
        (ids, torch.ones_like(ids)),
        exact,
        input_names=["ids", "mask"],
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in ("ids", "mask")},
        opset_version=17,
        dynamo=False,
    )
    quantize_dynamic(
        exact,
        quantised,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def main() -> None:
    finished = paths.work() / "teacher.onnx"
    if finished.exists():
        return
    exact, quantised = paths.work() / "teacher-float.onnx", paths.work() / "teacher-unchecked.onnx"
    teacher = Teacher(attention="eager").eval()
    teacher.load_state_dict(torch.load(paths.work() / "teacher.pt"))
    convert(teacher, exact, quantised)
    texts = [example.text for example in benchmarks.examples("olid", "dev")[:200]]
    before, after = (sigmoid(np.array([j.logits for j in Judge(path)(texts)])) for path in (exact, quantised))
    error = float(np.abs(before - after).mean())
    print(f"8-bit scores differ from the original's by {error:.4f} on average")
    if error > LARGEST_MEAN_ERROR:
        raise SystemExit(f"that is more than {LARGEST_MEAN_ERROR}: leave some layers unquantised")
    quantised.replace(finished)
    exact.unlink()


if __name__ == "__main__":
    main()
