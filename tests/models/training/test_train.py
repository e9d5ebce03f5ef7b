"""`kiebitz train` at a toy size. It needs the `train` extra, so it runs only when named."""

import shutil

from commands import kiebitz

from kiebitz.simulator.rendering import OWN_DECK

TOY = "--scenes", 32, "--epochs", 1, "--crops", 1000


def test_training_makes_models_that_load_and_a_second_run_resumes(tmp_path):
    shutil.copytree(OWN_DECK, tmp_path / "pictures/a deck")
    command = "train", tmp_path / "pictures", "--out", tmp_path / "out", *TOY
    assert "Reader: step 20 of 20" in kiebitz(*command).stderr
    again = kiebitz(*command)
    assert (again.returncode, "Reader: step" in again.stderr) == (0, False)
    assert kiebitz("detect", OWN_DECK / "HK.png", "--models", tmp_path / "out").returncode == 0
