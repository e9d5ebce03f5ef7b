"""A page as a browser without scripts has it: its words, and its forms."""

from dataclasses import dataclass
from html.parser import HTMLParser


@dataclass
class Button:
    form: dict
    fields: dict
    label: str = ""
    dialog: str | None = None


class ParsedPage(HTMLParser):
    """A page's visible words, and each enabled button with all that it would send."""

    def __init__(self, html):
        super().__init__()
        self.html, self.buttons, self._words = html, [], []
        self._form = self._button = self._dialog = self._named = None
        self.feed(html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "dialog":
            self._dialog = attrs["id"]
        elif tag == "form":
            self._form = attrs | {"fields": {}}
        elif tag == "input" and (attrs.get("type") == "hidden" or "checked" in attrs):
            self._form["fields"].setdefault(attrs["name"], []).append(attrs["value"])
        elif tag == "button" and self._form and not {"disabled", "data-opens"} & attrs.keys():
            own = {attrs["name"]: attrs["value"]} if "name" in attrs else {}
            self._button = Button(self._form, own, attrs.get("aria-label", ""), self._dialog)
            self._named = "aria-label" in attrs
        if tag in ("td", "th", "li", "p"):
            self._words.append(" ")

    def handle_data(self, data):
        self._words.append(data)
        if self._button and not self._named:
            self._button.label += data

    def handle_endtag(self, tag):
        if tag == "button" and self._button:
            self._button.label = " ".join(self._button.label.split())
            self.buttons += [] if self._form.get("method") == "dialog" else [self._button]
            self._button = None
        elif tag == "form":
            self._form = None
        elif tag == "dialog":
            self._dialog = None

    @property
    def labels(self):
        return [button.label for button in self.buttons]

    def button(self, label):
        found = [button for button in self.buttons if button.label.startswith(label)]
        assert found, f"no {label!r} among {self.labels}"
        return found[0]
