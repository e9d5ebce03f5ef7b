"""Train the locator with Ultralytics, on scenes written to disk."""

import json
import math
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnx
import torch
from numpy.random import Generator
from rich.progress import Progress

from kiebitz.hardware import Picture
from kiebitz.models.synthetic import CLOSE_SIZE, SCENE_SIZE, Art, close_scene, scene
from kiebitz.models.training.workers import WORKERS, in_workers
from kiebitz.vision.geometry import Box

_BATCH = 96 if torch.cuda.is_available() else 16
_SEEDS = {"train": 0, "val": 1}
_SETTINGS: dict[str, Any] = {
    "batch": _BATCH,
    "nbs": _BATCH,
    "workers": WORKERS,
    "optimizer": "AdamW",
    "momentum": 0.9,
    "warmup_epochs": 0.2,
    "warmup_bias_lr": 0,
    "cos_lr": True,
    "amp": False,
    "plots": False,
    # The scenes bring their own variety.
    "mosaic": 0,
    "close_mosaic": 0,
    "scale": 0,
    "translate": 0,
    "hsv_s": 0.3,
    "hsv_v": 0.2,
}


class _Course(NamedTuple):
    name: str
    scene: Callable[[Generator, Art], tuple[Picture, list[Box]]]
    size: int
    share: float  # of the epochs
    settings: dict[str, Any]


# First cards of any size, then the one size that is searched for. Knowing the size keeps it from
# taking half a card for a whole one. Only outlines matter, so by then mirrored art is new art.
_COURSES = (
    _Course("wide", scene, SCENE_SIZE, 1, {"lr0": 0.003, "fliplr": 0, "pretrained": False}),
    _Course("close", close_scene, CLOSE_SIZE, 0.75, {"lr0": 0.002, "fliplr": 0.5, "flipud": 0.5}),
)


def import_yolo(work: Path) -> Any:
    """Ultralytics' model class, kept off the network and out of the user's own settings."""
    (work / "Ultralytics").mkdir(parents=True, exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="true",
        YOLO_AUTOINSTALL="false",
        YOLO_VERBOSE="false",
        YOLO_CONFIG_DIR=str(work.resolve()),
    )
    (work / "Ultralytics/Arial.ttf").touch()  # or it is fetched, for plots that we do not draw
    from ultralytics import YOLO

    return YOLO


def _write_scene(art: Art, course: _Course, folder: Path, part: str, number: int) -> None:
    label = folder / "labels" / part / f"{number}.txt"
    if not label.exists():
        picture, boxes = course.scene(np.random.default_rng([_SEEDS[part], number]), art)
        cv2.imencode(".jpg", picture)[1].tofile(folder / "images" / part / f"{number}.jpg")
        rows = (" ".join(map(str, box.corners.ravel() / course.size)) for box in boxes)
        label.write_text("".join(f"0 {row}\n" for row in rows))


def _write_scenes(art: Art, course: _Course, folder: Path, count: int, progress: Progress) -> Path:
    for part, size in {"train": count, "val": min(count // 4, 400)}.items():
        for kind in ("images", "labels"):
            (folder / kind / part).mkdir(parents=True, exist_ok=True)
        written = in_workers(partial(_write_scene, art, course, folder, part), range(size))
        for _ in progress.track(written, size, description=f"Scenes ({part})"):
            pass
    layout = {"path": str(folder), "train": "images/train", "val": "images/val", "names": ["card"]}
    (folder / "scenes.yaml").write_text(json.dumps(layout, ensure_ascii=False), "utf-8")
    return folder / "scenes.yaml"


def _show_progress(model: Any, course: _Course, progress: Progress) -> None:
    title, threads = f"Locator ({course.name})", torch.get_num_threads()
    task = progress.add_task(title, total=None)

    def begin(trainer: Any) -> None:
        batches = len(trainer.train_loader)
        progress.reset(
            task, total=trainer.epochs * batches, completed=trainer.start_epoch * batches
        )
        trainer.model.to(memory_format=torch.channels_last)  # a third quicker on a CPU
        torch.set_num_threads(threads)  # Ultralytics has just changed it

    def report(trainer: Any) -> None:
        if trainer.epoch < trainer.epochs:
            found = trainer.metrics["metrics/mAP50(B)"]
            progress.console.print(f"{title}: epoch {trainer.epoch + 1}, mAP50 {found:.3f}")

    model.add_callback("on_train_start", begin)
    model.add_callback("on_train_batch_end", lambda _: progress.advance(task))
    model.add_callback("on_fit_epoch_end", report)


def train_locator(art: Art, work: Path, scenes: int, epochs: int, progress: Progress) -> Path:
    """Returns the ONNX file. Goes on from the last finished epoch in `work`, if there is one."""
    work = work.resolve()
    yolo, weights = import_yolo(work), Path(__file__).with_name("locator.yaml")
    for course in _COURSES:
        last = work / course.name / "weights/last.pt"
        model = yolo(last if last.exists() else weights, task="obb")
        _show_progress(model, course, progress)
        if not last.exists():
            data = _write_scenes(art, course, work / f"{course.name}-scenes", scenes, progress)
            place = {"data": data, "project": work, "name": course.name, "exist_ok": True}
            length = {"imgsz": course.size, "epochs": math.ceil(epochs * course.share)}
            model.train(**place, **length, **_SETTINGS | course.settings)
        elif model.ckpt["epoch"] >= 0:  # a finished run has -1 there
            model.train(resume=True)
        weights = last
    return _export(yolo(weights), work / "locator.onnx")


def _export(model: Any, path: Path) -> Path:
    shutil.move(model.export(format="onnx", imgsz=SCENE_SIZE, dynamic=True, opset=17), path)
    graph = onnx.load(path)
    del graph.metadata_props[:]  # they name folders of the machine that trained it
    onnx.save(graph, path)
    return path
