"""The stand-in against the source of the real `picamera2`, which cannot be imported off a Pi."""

import ast
import inspect
import runpy
import threading
from importlib.metadata import distribution
from types import SimpleNamespace

import numpy as np
import pytest
import stand_in_picamera as stand_in

SOURCE = distribution("picamera2").locate_file("picamera2")
FORMATS = SimpleNamespace(**runpy.run_path(str(SOURCE / "formats.py")))
GOOD = {
    "main": {"format": "RGB888", "size": (2304, 1296)},
    "lores": {"format": "YUV420", "size": (384, 216)},
    "sensor": {"output_size": (2304, 1296), "bit_depth": 10},
    "controls": {"LensPosition": 1.25},
}


def real_class(file, name):
    tree = ast.parse((SOURCE / file).read_text())
    return next(node for node in tree.body if getattr(node, "name", None) == name)


def methods(node):
    """The last definition of each, since overloads come first."""
    return {item.name: item for item in node.body if isinstance(item, ast.FunctionDef)}


def runnable(file, name, wanted=None, **names):
    """A real class, or some of its methods, with these names in place of its imports."""
    node = real_class(file, name)
    if wanted:
        node.body = [methods(node)[method] for method in wanted]
    exec(f"from __future__ import annotations\n{ast.unparse(node)}", names)
    return names[name]


def configure_real(config):
    """The real package's own checks, as on a Pi 4."""
    real = runnable(
        "picamera2.py",
        "Picamera2",
        ["_make_initial_stream_config", "check_stream_config", "check_camera_config"],
        formats=FORMATS,
        SensorFormat=type(None),
        libcamera=SimpleNamespace(_libcamera=SimpleNamespace(ColorSpace=str, Transform=str)),
        Platform=SimpleNamespace(Platform=SimpleNamespace(VC4="VC4")),
    )
    real.platform, real.camera_ctrl_info = "VC4", stand_in.Sensor().limits
    streams = {
        name: real._make_initial_stream_config({}, config[name])
        for name in GOOD
        if "size" in GOOD[name]
    }
    real().check_camera_config(
        config | streams | {"colour_space": "", "transform": "", "raw": None}
    )
    runnable("controls.py", "Controls", threading=threading)(real, config["controls"])


def configure_stand_in(config):
    stand_in.Picamera2.sensor = stand_in.Sensor()
    camera = stand_in.Picamera2()
    camera.configure(camera.create_video_configuration(**config, buffer_count=4))
    return camera


@pytest.mark.parametrize(
    ("file", "ours"),
    [("picamera2.py", stand_in.Picamera2), ("request.py", stand_in.CompletedRequest)],
)
def test_it_offers_nothing_that_the_real_one_lacks(file, ours):
    real = methods(real_class(file, ours.__name__))
    for name, member in vars(ours).items():
        if name.startswith("_") or name == "sensor":
            continue
        decorators = {ast.unparse(decorator) for decorator in real[name].decorator_list}
        assert isinstance(member, property) == ("property" in decorators), name
        assert isinstance(member, staticmethod) == ("staticmethod" in decorators), name
        if not isinstance(member, property):
            takes = inspect.signature(getattr(ours, name)).parameters.values()
            theirs = [argument.arg for argument in real[name].args.args]
            by_position = [one.name for one in takes if one.kind is not one.KEYWORD_ONLY]
            assert by_position == theirs[: len(by_position)], name
            assert {one.name for one in takes} <= set(theirs), name


def test_it_knows_the_same_formats():
    assert stand_in.YUV == FORMATS.YUV_FORMATS
    assert stand_in.RGB == FORMATS.RGB_FORMATS


def test_its_sensor_modes_have_the_real_keys():
    source = ast.unparse(methods(real_class("picamera2.py", "Picamera2"))["sensor_modes"])
    assert all(f"['{key}'] =" in source for key in stand_in.MODULE_3[0])


@pytest.mark.parametrize(
    "fault",
    [
        {"main": {"format": "BGR", "size": (2304, 1296)}},
        {"main": {"format": "RGB888", "size": [2304, 1296]}},
        {"main": {"format": "RGB888", "size": (2303, 1296)}},
        {"main": {"format": "RGB888", "size": (2304, 1296), "fps": 15}},
        {"lores": {"format": "RGB888", "size": (384, 216)}},
        {"lores": {"format": "YUV420", "size": (384, 1440)}},
        {"sensor": {"size": (2304, 1296)}},
        {"controls": {"Focus": 1}},
    ],
    ids=str,
)
def test_it_refuses_what_the_real_one_refuses_in_the_same_words(fault):
    with pytest.raises((RuntimeError, ValueError)) as real:
        configure_real(GOOD | fault)
    with pytest.raises(real.type) as ours:
        configure_stand_in(GOOD | fault)
    assert str(real.value).startswith(str(ours.value))


@pytest.mark.parametrize(("name", "stride"), [("main", 2304 * 3), ("lores", 384 + 64)])
def test_what_both_accept_gives_arrays_of_the_same_shape(name, stride):
    configure_real(GOOD)
    camera = configure_stand_in(GOOD)
    camera.start()
    with camera.captured_request(wait=2.0) as request:
        ours = request.make_array(name)
    real = runnable("request.py", "Helpers", ["_make_array_shared"], np=np)()
    assert (
        real._make_array_shared(ours.ravel(), GOOD[name] | {"stride": stride}).shape == ours.shape
    )
