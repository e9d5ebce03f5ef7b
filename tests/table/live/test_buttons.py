from contextlib import closing

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from simulated_box import GAME, tell, until

from kiebitz.engine import BAVARIAN, Award, with_switches
from kiebitz.hardware import PanelButton, PanelError
from kiebitz.table.book import Opening
from kiebitz.table.live import Buttons

LIGHT = 21


@pytest.fixture
def pins(monkeypatch):
    with MockFactory() as factory:
        monkeypatch.setattr(Device, "pin_factory", factory)
        yield factory


@pytest.fixture
def press(box, pins):
    def press(*keys, after=2):
        for key in keys:
            box.camera.now += after
            pins.pin(key.value).drive_low()
            pins.pin(key.value).drive_high()
        return box.live.snapshot.book.last.hand

    with closing(Buttons(box.live)):
        yield press


def test_raise_hold_raise_fold_and_undo(press):
    assert press(PanelButton.RAISE_SECOND, PanelButton.HOLD).stake == 3
    assert press(PanelButton.RAISE_FIRST, PanelButton.FOLD).score == (3, 0)
    hand = press(PanelButton.UNDO)
    assert (hand.outcome, hand.bid.to) == (None, 4)


def test_the_raise_is_that_of_the_partner_who_plays_next(box, press):
    tell(box.live, GAME[:2])
    assert press(PanelButton.RAISE_FIRST).bid.seat == 2


def test_presses_that_the_rules_refuse_do_nothing(box, press):
    press(PanelButton.HOLD, PanelButton.FOLD, PanelButton.UNDO, PanelButton.RAISE_THIRD)
    assert len(box.live.snapshot.book.entries) == 1
    assert len(press(PanelButton.RAISE_FIRST, PanelButton.RAISE_FIRST).bids) == 1


def test_with_three_players_each_has_a_button(box, press):
    box.live.new_evening(Opening(with_switches(BAVARIAN, {"players": 3})))
    assert press(PanelButton.RAISE_THIRD).bid.seat == 2


def test_a_double_press_undoes_once(box, press):
    tell(box.live, [Award(0, 2), Award(0, 3)])
    assert press(PanelButton.UNDO, PanelButton.UNDO, after=0.2).score == (2, 0)


def test_the_light_shows_whether_the_camera_sees(box, press, pins):
    light = pins.pin(LIGHT)
    assert not light.state
    box.switch_on()
    until(lambda: light.state)
    light.clear_states()
    box.live.set_notice("recording")
    until(lambda: len(light.states) >= 4)  # it blinks
    box.live.switch_camera(on=False)
    until(lambda: not light.state)


def test_pins_that_are_taken_are_told_of_in_a_line(box, press):
    with pytest.raises(PanelError, match="already in use"):
        Buttons(box.live)
