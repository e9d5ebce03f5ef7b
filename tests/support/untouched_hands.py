"""Stretches of play without a tap at a `ScriptedTable`, and the questions that they bring."""

from dataclasses import replace

from scripted_table import ScriptedTable

from kiebitz.engine import BAVARIAN
from kiebitz.table.book import AnswerQuestion, result_of
from kiebitz.table.referee import DEFAULT_HABITS

CARELESS = replace(DEFAULT_HABITS, careless_hand_chance=1)
THREE_FOR_THE_LEADER = "EA E8 L7 L8", "EK LU E10 LO", "SA S8 L10 EU"


def two_tricks_each(rules=BAVARIAN, habits=CARELESS):
    """By the rules alone, they leave hearts as likely a trump as leaves."""
    at = ScriptedTable(rules, habits=habits)
    at.trick(1, "EA E8 EU EO", gatherer=1)
    at.trick(1, "SA S8 SU SO", gatherer=1)
    at.trick(1, "E10 EK E9 S9", gatherer=2)
    at.trick(2, "HK S10 SK H10", gatherer=2)
    return at


def throw_in(at, *seats):
    for seat in seats:
        at.card(seat, "back", after=0.6)
    at.clear(1, after=2)
    at.wait(8)


def lead_and_take(at, seat, tricks=THREE_FOR_THE_LEADER):
    for cards in tricks:
        at.trick(seat, cards, gatherer=seat)


def asked_about(at):
    games = result_of(at.book, for_room=True)["games"]
    return [hand["number"] for game in games for hand in game["hands"] if hand["questions"]]


def answer(at, call):
    asked = at.book.question
    at.tap(AnswerQuestion(asked.slot, asked.fact.answers.index(call)))
