from io import BytesIO

from PIL import Image

from kiebitz.table.live import cards_in, photo


def test_a_large_photo_is_shrunk_before_it_is_searched(monkeypatch):
    searched, file = [], BytesIO()
    monkeypatch.setattr(photo, "find_cards", lambda _, picture: searched.append(picture) or [])
    Image.new("L", (8000, 8000)).save(file, "JPEG")
    cards_in(None, file.getvalue())
    assert [picture.shape for picture in searched] == [(2048, 2048, 3)]
