"""Train the reader: the first three stages of a pretrained ResNet-18, on generated crops."""

import random
import warnings
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import timm
import torch
from rich.progress import Progress
from torch import Tensor, nn

from kiebitz.engine import CARDS, RANKS, Suit
from kiebitz.models.synthetic import Art, TrainingError, crop
from kiebitz.models.training.workers import in_workers
from kiebitz.vision.geometry import CROP_SIZE
from kiebitz.vision.recognition import LABELS, whiten

_NEW_CROPS_A_STEP = 96
# A graphics card learns faster than the cores can draw, so it is shown earlier batches as well.
_REPEATED_BATCHES, _KEPT_BATCHES = (4, 1000) if torch.cuda.is_available() else (0, 1)
_LEARNING_RATE = 2.5e-3
_SMOOTHING = 0.005  # the share of the odds that is spread over all labels
_STEPS_TO_A_CHECKPOINT = 200
_BACKBONE = "resnet18.a1_in1k"


class _Network(nn.Module):  # type: ignore[misc]
    traits: Tensor

    def __init__(self, *, pretrained: bool) -> None:
        super().__init__()
        try:
            resnet = timm.create_model(_BACKBONE, pretrained=pretrained)
        except (OSError, RuntimeError) as error:
            raise TrainingError(f"cannot fetch timm/{_BACKBONE} from huggingface.co") from error
        stages = ("conv1", "bn1", "act1", "maxpool", "layer1", "layer2", "layer3")
        self.body = nn.Sequential(*map(resnet.get_submodule, stages))
        # A card's score is its own plus its suit's plus its rank's, so that
        # the sixes, which few decks have, learn from their neighbours.
        traits = [(*Suit, *RANKS).index(trait) for card in CARDS for trait in card]
        shared = torch.zeros(len(Suit) + len(RANKS), LABELS)
        shared[traits, torch.arange(len(CARDS)).repeat_interleave(2)] = 1
        self.register_buffer("traits", torch.cat([torch.eye(LABELS), shared]))
        self.head = nn.Linear(256, len(self.traits))

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        """Scores while training and probabilities after it, and the embedding."""
        embedding = self.body(crops).mean(dim=(2, 3))
        scores = self.head(embedding) @ self.traits
        return scores if self.training else scores.softmax(dim=1), embedding


def _new_batch(art: Art, step: int) -> tuple[Tensor, Tensor]:
    rng = np.random.default_rng([2, step])
    crops, odds = zip(*(crop(rng, art) for _ in range(_NEW_CROPS_A_STEP)), strict=True)
    pictures = torch.from_numpy(np.stack([whiten(picture) for picture in crops]))
    return pictures.half(), torch.from_numpy(np.stack(odds))


def _batches(art: Art, steps: range, device: torch.device) -> Iterator[tuple[Tensor, Tensor]]:
    """Crops and their odds for each step. Half of the crops are upside down."""
    kept: deque[list[Tensor]] = deque(maxlen=_KEPT_BATCHES)
    chance = random.Random(steps.start)
    for batch in in_workers(partial(_new_batch, art), steps):
        kept.append([tensor.to(device) for tensor in batch])
        chosen = kept[-1], *chance.choices(kept, k=_REPEATED_BATCHES)
        pictures, odds = map(torch.cat, zip(*chosen, strict=True))
        turned = torch.rand(len(pictures), 1, 1, 1, device=device) < 0.5
        pictures = torch.where(turned, pictures.flip(2, 3), pictures)
        yield pictures.to(torch.float32, memory_format=torch.channels_last), odds


def train_reader(art: Art, work: Path, crops: int, progress: Progress) -> Path:
    """Returns the ONNX file. Goes on from the checkpoint in `work`, if there is one."""
    torch.manual_seed(0)
    checkpoint, steps = work / "reader.pt", max(crops // _NEW_CROPS_A_STEP, 20)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = _Network(pretrained=not checkpoint.exists())
    network.to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, steps, pct_start=0.1)
    parts = (network, optimiser, schedule)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, device), strict=True):
            part.load_state_dict(state)

    task = progress.add_task("Reader", total=steps, completed=schedule.last_epoch)
    losses, to_do = [], range(schedule.last_epoch + 1, steps + 1)
    for step, (pictures, odds) in zip(to_do, _batches(art, to_do, device), strict=True):
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            scores, _ = network(pictures)
            loss = nn.functional.cross_entropy(scores, odds, label_smoothing=_SMOOTHING)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        progress.advance(task)
        if step % _STEPS_TO_A_CHECKPOINT == 0 or step == steps:
            torch.save([part.state_dict() for part in parts], work / "reader.part")
            (work / "reader.part").replace(checkpoint)
            progress.console.print(f"Reader: step {step} of {steps}, loss {np.mean(losses):.3f}")
            losses.clear()
    return _export(network, work / "reader.onnx")


def _export(network: _Network, path: Path) -> Path:
    example = (torch.zeros(1, 3, *CROP_SIZE[::-1]),)
    with warnings.catch_warnings(action="ignore"):  # the newer exporter stores source paths
        torch.onnx.export(
            network.cpu().eval(),
            example,
            path,
            input_names=["crops"],
            output_names=["odds", "embedding"],
            opset_version=17,
            dynamo=False,
        )
    return path
