import pytest

from mia.language.encoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["£5", "¿Qué?", "5°C ±2", "Zoé’s €5", "Café", "?!?!", "# coding: latin-1 é"])
def test_a_text_too_short_for_statistics_is_read_as_written(text, encoding):
    assert decode(text.encode(encoding)) == text
