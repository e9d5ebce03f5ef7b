"""Which language a screen gets, and that it gets no other."""

import io
import re

import pytest
from markupsafe import Markup, escape
from pypdf import PdfReader
from shorthand import announce

from kiebitz.engine import SWITCHES, Award, Raise
from kiebitz.web.common import _, ngettext, use_language
from kiebitz.web.display import setting_name, switch_name

NAMES = ["Sepp", "Vroni", "Resi", "Hias"]
HAND = "/evenings/1/hands/1"
PAGES = ["/", "/setup", "/sheet", "/evenings", "/standings", "/rules", "/rules?variant=blind"]
PAGES += [HAND, f"{HAND}/tricks/1?step=4", f"{HAND}/fix", "/foul?seat=1&foul=renege", "/nowhere"]
ENGLISH_OR_INTERNAL = r"\b(the|and|of|to|is|with|must|true|false|none|auto|api|HK)\b|\w=\w"


def language_of(reply):
    return re.search(r'<html lang="(\w+)"', reply.text)[1]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("it-IT,it;q=0.9,en;q=0.8", "it"), ("it-CH", "it"), ("fr,en;q=0.5", "en"), ("fr", "de")],
)
def test_a_screen_gets_its_browsers_language_or_else_german(onlooker, accepted, language):
    assert language_of(onlooker.ask("GET", "/", headers={"Accept-Language": accepted})) == language


def test_the_menus_choice_goes_before_the_browsers(phone):
    assert "Italiano" in phone.open("/menu").text
    assert "Dà le carte Sepp" in phone.press("Save", language="it").text
    assert "Sepp deals" in phone.open("/screen", {"language": "../xx"}).text


@pytest.mark.parametrize("language", ["de", "it"])
def test_no_page_shows_an_english_or_internal_word(served, phone, language):
    served.tell(announce(), "H9 E8 E10 EU", Award(0, 11), Raise(1))
    phone.open("/screen", {"language": language})
    found = {path: re.findall(ENGLISH_OR_INTERNAL, phone.open(path).text) for path in PAGES}
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize("language", ["de", "it"])
def test_every_switch_and_setting_has_a_name_for_players(language):
    settings = [(s.name, value) for s in SWITCHES for value in s.choices if not value.isdigit()]
    with use_language(language):
        assert len({switch_name(switch.name) for switch in SWITCHES}) == len(SWITCHES)
        assert [setting for setting in settings if setting_name(*setting) == setting[1]] == []


@pytest.mark.parametrize(
    ("language", "switches", "complaint"),
    [
        ("de", {"target": "x"}, "Die Angabe bei „Punkte zum Sieg“ ist unklar."),
        ("it", {"kritische": "Maxl"}, "La risposta per «Critici» non è chiara."),
        ("it", {"weli": "trump"}, "non vanno insieme: «Ruolo del Weli» e «Mazzo»."),
    ],
)
def test_the_seating_form_complains_in_the_screens_language(phone, language, switches, complaint):
    phone.open("/screen", {"language": language})
    assert complaint in phone.sit(NAMES, **switches).text


def test_a_page_names_a_missing_rule_for_players_and_the_api_for_programs(served, phone):
    form = phone.open("/").button("Gehen?").form["fields"]
    refused = phone.open("/tap", form | {"call": "maschine", "seat": 0})
    assert "This table does not play with the Maschine." in refused.text
    assert "maschine=true" in served.post({"call": "maschine", "seat": 0}).text


def test_the_api_speaks_english_to_any_browser(served):
    headers = {"Accept-Language": "it", "Origin": "http://elsewhere.test"}
    assert "Other sites" in served.ask("POST", "/api/calls", "{}", headers=headers).text


def test_the_downloads_are_in_italian(served, phone):
    served.tell(announce(), Award(0, 11))
    phone.open("/screen", {"language": "it"})
    heads, first, *_rest = phone.ask("GET", "/evenings/1.csv").text.splitlines()
    assert "Serata;Data;Partita;Mano;Mazziere;Schlag;Briscola;" in heads
    assert ";9;cuori;lo dice il tavolo;Sepp e Resi;11;" in first
    [page] = PdfReader(io.BytesIO(phone.ask("GET", "/evenings/1.pdf").body)).pages
    assert "Il giro tocca a Vroni e Hias." in page.extract_text()


def test_a_number_chooses_singular_or_plural():
    with use_language("it"):
        counts = [ngettext("{n} hand", "{n} hands", n) for n in range(3)]
    assert counts == ["0 mani", "1 mano", "2 mani"]


def test_a_name_stays_text_even_beside_html():
    assert escape(_("{who} deals", who="<b>{n}")) == "&lt;b&gt;{n} deals"
    beside = _("{others} and {last}", others=Markup("<i>A</i>"), last="<b>")
    assert escape(beside) == "<i>A</i> and &lt;b&gt;"
