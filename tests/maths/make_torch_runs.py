"""Writes torch_runs.json. Run it once with a Python that has torch, which is not a dependency."""

import json
from pathlib import Path

import torch
from torch import optim

FORMULA, START, ALPHA, STEPS = (
    "(1 - x)^2 + 5(y - x^2)^2 + sin(xy)",
    [-0.7, 1.3],
    0.01,
    [1, 2, 3, 40],
)
CASES = [  # our name, our settings, PyTorch's optimizer, its settings
    ("gd", {}, optim.SGD, {}),
    ("gd", {"decay": 0.1}, optim.SGD, {}),
    ("momentum", {}, optim.SGD, {"momentum": 0.9}),
    ("momentum", {"momentum": 0.5, "decay": 0.1}, optim.SGD, {"momentum": 0.5}),
    ("nesterov", {}, optim.SGD, {"momentum": 0.9, "nesterov": True}),
    ("adagrad", {}, optim.Adagrad, {}),
    ("adagrad", {"decay": 0.1}, optim.Adagrad, {}),
    ("rmsprop", {}, optim.RMSprop, {}),
    ("rmsprop", {"rms_smoothing": 0.9}, optim.RMSprop, {"alpha": 0.9}),
    ("adam", {}, optim.Adam, {}),
    ("adam", {"beta1": 0.7, "beta2": 0.9, "decay": 0.1}, optim.Adam, {"betas": (0.7, 0.9)}),
]


def run(kind, options, decay):
    theta = torch.tensor(START, dtype=torch.float64, requires_grad=True)
    optimizer = kind([theta], lr=ALPHA, **options)
    schedule = optim.lr_scheduler.LambdaLR(optimizer, lambda k: 1 / (1 + decay * k))
    for step in range(1, STEPS[-1] + 1):
        optimizer.zero_grad()
        x, y = theta
        ((1 - x) ** 2 + 5 * (y - x**2) ** 2 + torch.sin(x * y)).backward()
        optimizer.step()
        schedule.step()
        if step in STEPS:
            yield theta.tolist()


if __name__ == "__main__":
    shared = {"formula": FORMULA, "start": START, "alpha": ALPHA, "steps": STEPS}
    lines = []
    for name, settings, kind, options in CASES:
        thetas = list(run(kind, options, settings.get("decay", 0)))
        case = {"optimizer": name, "settings": settings, "torch": torch.__version__}
        lines.append(json.dumps({**case, **shared, "thetas": thetas}))
    Path(__file__).with_name("torch_runs.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
