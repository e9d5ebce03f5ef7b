"""Train the reader: the first three stages of a pretrained ResNet-18, on crops never seen twice."""

import warnings
from pathlib import Path

import numpy as np
import timm
import torch
from rich.progress import Progress
from torch import Tensor, nn

from kiebitz.engine import CARDS, RANKS, Suit
from kiebitz.models.synthetic import Art, TrainingError, crop
from kiebitz.vision.geometry import CROP_SIZE
from kiebitz.vision.recognition import LABELS, whiten

_BATCH = 48
_STEPS_TO_A_CHECKPOINT = 100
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


def _batch(art: Art, step: int) -> tuple[Tensor, Tensor]:
    rng = np.random.default_rng([2, step])
    crops, labels = zip(*(crop(rng, art) for _ in range(_BATCH)), strict=True)
    pictures = torch.from_numpy(np.stack([whiten(picture) for picture in crops]))
    return pictures.contiguous(memory_format=torch.channels_last), torch.tensor(labels)


def train_reader(art: Art, work: Path, crops: int, progress: Progress) -> Path:
    """Returns the ONNX file. Goes on from the checkpoint in `work`, if there is one."""
    torch.manual_seed(0)
    checkpoint, steps = work / "reader.pt", max(crops // _BATCH, 20)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = _Network(pretrained=not checkpoint.exists())
    network.to(device, memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2.5e-3, steps, pct_start=0.1)
    parts = (network, optimiser, schedule)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint, device), strict=True):
            part.load_state_dict(state)

    task = progress.add_task("Reader", total=steps, completed=schedule.last_epoch)
    right = []
    for step in range(schedule.last_epoch + 1, steps + 1):
        pictures, labels = (tensor.to(device) for tensor in _batch(art, step))
        scores, _ = network(pictures)
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(scores, labels, label_smoothing=0.01))
        optimiser.step()
        schedule.step()
        right.append((scores.argmax(dim=1) == labels).float().mean().item())
        progress.advance(task)
        if step % _STEPS_TO_A_CHECKPOINT == 0 or step == steps:
            torch.save([part.state_dict() for part in parts], work / "reader.part")
            (work / "reader.part").replace(checkpoint)
            progress.console.print(f"Reader: step {step} of {steps}, {np.mean(right):.1%} right")
            right.clear()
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
