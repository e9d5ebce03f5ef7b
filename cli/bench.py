"""`kiebitz bench`: how quick recognition is on this machine."""

from __future__ import annotations

import json
import math
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kiebitz.cli.networks import Models, load_networks
from kiebitz.cli.options import AsJson, Dealer, Preset, Settings, chosen_rules, read_file
from kiebitz.cli.output import Failure, failing_on, print_json
from kiebitz.engine import BadInput, Line, Rules, read_record, write_call


def bench(
    video: Annotated[
        Path | None,
        typer.Argument(help="A recording, with VIDEO.json beside it. Without: a rendered game."),
    ] = None,
    hands: Annotated[int, typer.Option(min=1, help="Of the rendered game.")] = 2,
    stock_frames: Annotated[
        int, typer.Option(min=0, help="Time stock YOLO on so many frames, or with 0 on all.")
    ] = 100,
    preset: Preset = "bavarian",
    settings: Settings = None,
    dealer: Dealer = 0,
    models: Models = None,
    as_json: AsJson = False,
) -> None:
    """Measure the time of each stage, the delay and the memory."""
    from kiebitz.hardware import CameraError

    rules = chosen_rules(preset, settings, dealer)
    with tempfile.TemporaryDirectory() as scratch, failing_on(CameraError):
        if video is None:
            video = Path(scratch, "game.mp4")
            with ProcessPoolExecutor(1) as child:  # or its memory would count as ours
                child.submit(_render, video, rules, dealer, hands).result()
        figures = _measure(video, rules, dealer, models, stock_frames or None)
    if as_json:
        print_json(figures)
    else:
        _print_figures(figures)


def _render(video: Path, rules: Rules, dealer: int, hands: int) -> None:
    import cv2

    from kiebitz.simulator.rendering import RenderedTable
    from kiebitz.simulator.scripting import PUB, write_script

    script = write_script(rules, PUB, dealer=dealer, hands=hands)
    table = RenderedTable(script)
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"mp4v"), table.fps, table.size)
    for frame in table.frames():
        writer.write(frame.picture)
    writer.release()
    calls = [{"t": time} | write_call(call) for time, call in script.taps]
    truth = {"calls": calls, "rested": [play.rested for play in script.plays]}
    video.with_suffix(".json").write_text(json.dumps(truth))


def _read_sidecar(video: Path) -> tuple[list[Line], list[float]]:
    """The calls, and the times at which the cards came to rest, if a file tells them."""
    path = video.with_suffix(".json")
    if not path.exists():
        return [], []
    try:
        content = json.loads(read_file(path))
        lines = list(read_record("\n".join(map(json.dumps, content.get("calls", [])))))
        return lines, list(map(float, content.get("rested", [])))
    except (BadInput, ValueError, TypeError, AttributeError) as error:
        raise Failure(f"{path}: not the calls of a recording ({error})") from None


def _measure(
    video: Path, rules: Rules, dealer: int, models: Path | None, stock_frames: int | None
) -> dict[str, Any]:
    from kiebitz.hardware import VideoFile
    from kiebitz.models.evaluation import decoding_alone, peak_megabytes, stock_yolo, timed_run
    from kiebitz.simulator.rendering import RenderedTable
    from kiebitz.simulator.scripting import write_script
    from kiebitz.table.book import Opening
    from kiebitz.table.scoring import Scorer

    recording, (lines, rested) = VideoFile(video), _read_sidecar(video)
    networks, opening = load_networks(models), Opening(rules, dealer=dealer)
    run = timed_run(recording.frames(), networks, Scorer(opening, lines))
    memory, delays = peak_megabytes(), run.delays(rested)
    decoding, frames = decoding_alone(recording.frames())
    empty_table = replace(write_script(rules, hands=1), things=(), reaches=(), seconds=20)
    idle = timed_run(RenderedTable(empty_table).frames(), networks, Scorer(opening, []))
    stock = stock_yolo(recording.frames(), stock_frames)

    def delay(share: float) -> float | None:
        late = delays[math.ceil(share * len(delays)) - 1] if delays else math.inf
        return round(late, 2) if late < math.inf else None

    return {
        "seconds": round(run.seconds, 1),
        "stages": {
            stage: {"calls": run.stopwatch.calls[stage], "cpu": round(spent, 3)}
            for stage, spent in run.stopwatch.seconds.items()
        },
        "cpu": round(run.stopwatch.total, 2),
        "decoding_alone": round(decoding, 2),
        "stock_yolo": stock and round(stock * frames + decoding, 1),
        "stock_yolo_frames": stock and min(stock_frames or frames, frames),
        "delay": {"median": delay(0.5), "95%": delay(0.95), "cards": len(rested)},
        "memory_mb": round(memory),
        "empty_table": round(
            (idle.stopwatch.total - idle.stopwatch.seconds["decode"]) / idle.seconds, 4
        ),
    }


def _print_figures(figures: dict[str, Any]) -> None:
    minutes, stock, delay = figures["seconds"] / 60, figures["stock_yolo"], figures["delay"]
    print(f"{figures['seconds']:.0f} s of play\n")
    print(f"{'':16}{'calls':>8}{'ms each':>10}{'CPU s':>9}{'a minute':>10}")
    for stage, spent in figures["stages"].items():
        calls, cpu = spent["calls"], spent["cpu"]
        print(
            f"{stage:16}{calls:8}{1000 * cpu / max(calls, 1):10.2f}{cpu:9.1f}{cpu / minutes:10.2f}"
        )
    totals = {"Kiebitz": figures["cpu"], "decoding alone": figures["decoding_alone"]}
    for name, cpu in (totals | ({"stock YOLO11n": stock} if stock else {})).items():
        print(f"{name:34}{cpu:9.1f}{cpu / minutes:10.2f}")
    if stock:
        share, sample = figures["cpu"] / stock, figures["stock_yolo_frames"]
        print(f"\nKiebitz takes {share:.1%} of stock YOLO's time, as timed on {sample} frames.")
    else:
        print("\nStock YOLO11n is timed only with the `train` extra.")
    if delay["cards"]:
        half, most = (f"{s} s" if s is not None else "never" for s in list(delay.values())[:2])
        print(f"Delay from a card's rest to its call: median {half}, 95th percentile {most}.")
    else:
        print('The delay needs the times in "rested", in a JSON file beside the video.')
    print(f"Memory: {figures['memory_mb']} MB at most.")
    print(f"An empty table: {figures['empty_table']:.1%} of a core, besides the camera's own.")
