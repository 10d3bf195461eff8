"""`make squares`: train the network and write its weights. It sees no real screenshot."""

import sys

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from bot.boards.screenshots.network import (
    HALVES,
    MARKS,
    NO_LETTER,
    SIDE,
    WEIGHTS,
    Pixels,
    levelled,
    look,
)
from data.squares.drawing import UNASKED, examples

SCRAPS, HELD_OUT_SCRAPS, PASSES = 24_000, 300, 8
_CHANNELS, _HIDDEN, _BATCH = (24, 48, 64, 64), 128, 128

Labels = NDArray[np.int64]


def drawn(seeds: range) -> tuple[Pixels, Labels]:
    """Draw a scrap for each seed, and return all their views and labels."""
    views, labels = zip(*map(examples, seeds), strict=True)
    return np.concatenate(views), np.concatenate(labels)


def untrained() -> nn.Sequential:
    """Build the layers that `network.py` runs, with batch normalisation to help them learn."""
    layers, before = [], 3
    for channels, halves in zip(_CHANNELS, HALVES, strict=True):
        layers += [nn.Conv2d(before, channels, 3, padding=1, bias=False)]
        layers += [nn.MaxPool2d(2)] * halves + [nn.BatchNorm2d(channels), nn.ReLU()]
        before = channels
    inputs = before * (SIDE >> sum(HALVES)) ** 2
    layers += [nn.Flatten(), nn.Linear(inputs, _HIDDEN), nn.ReLU()]
    return nn.Sequential(*layers, nn.Linear(_HIDDEN, NO_LETTER + 1 + len(MARKS)))


def train(model: nn.Sequential, views: Pixels, labels: Labels) -> None:
    """Fit the model. Each batch has its colors swapped about, and may be made a negative."""
    rng, steps = np.random.default_rng(0), len(views) // _BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, PASSES * steps, pct_start=0.15)
    loss_of = nn.CrossEntropyLoss(ignore_index=UNASKED, label_smoothing=0.003)
    for number in range(1, PASSES + 1):
        total = 0.0
        for batch in rng.permutation(steps * _BATCH).reshape(steps, _BATCH):
            shown = levelled(views[batch]).take(rng.permutation(3), 3)
            shown *= rng.choice(np.array([1, 1, -1], np.float32), (_BATCH, 1, 1, 1))
            with torch.autocast("cpu", torch.bfloat16):
                scores = model(torch.from_numpy(shown).permute(0, 3, 1, 2)).float()
            letters, marks = torch.from_numpy(labels[batch]).T
            loss = loss_of(scores[:, : NO_LETTER + 1], letters)
            loss += loss_of(scores[:, NO_LETTER + 1 :], marks)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Pass {number}: loss {total / steps:.3f}", file=sys.stderr)


def save(model: nn.Sequential) -> None:
    """Write the weights with channels last, and each normalisation folded into its convolution."""
    convolutions, norms, (hidden, last) = (
        [layer for layer in model if isinstance(layer, kind)]
        for kind in (nn.Conv2d, nn.BatchNorm2d, nn.Linear)
    )
    arrays = []
    for convolution, norm, halves in zip(convolutions, norms, HALVES, strict=True):
        scale = norm.weight / (norm.running_var + norm.eps).sqrt()
        if (scale <= 0).any() and halves:
            raise ValueError("Only a positive scale can be moved to before the halving")
        weights = convolution.weight.permute(2, 3, 1, 0).flatten(0, 2)
        arrays += [weights * scale, norm.bias - norm.running_mean * scale]
    arrays += [hidden.weight.unflatten(1, (_CHANNELS[-1], -1)).permute(2, 1, 0).flatten(0, 1)]
    arrays += [hidden.bias, last.weight.T, last.bias]
    np.savez_compressed(WEIGHTS, *(array.detach().half().numpy() for array in arrays))


def main() -> None:
    """Train, save, and mark the saved weights, as the product runs them, on fresh squares."""
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model = untrained().to(memory_format=torch.channels_last)
    train(model, *drawn(range(SCRAPS)))
    save(model)
    views, labels = drawn(range(SCRAPS, SCRAPS + HELD_OUT_SCRAPS))
    for name, chances, right in zip(("Letters", "Marks"), look(views), labels.T, strict=True):
        print(f"{name}: {np.mean((chances.argmax(1) == right)[right != UNASKED]):.2%} right")


if __name__ == "__main__":
    main()
