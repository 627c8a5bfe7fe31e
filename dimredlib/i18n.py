"""The language of everything that a reader sees. Every other module may import this one."""

import gettext
from pathlib import Path

LANGUAGES = ("en", "ja")

_language = "en"
_catalog = gettext.NullTranslations()


def set_language(code: str) -> None:
    """Show demos, figures and messages in English ("en", the default) or Japanese ("ja")."""
    global _language, _catalog
    if code not in LANGUAGES:
        raise ValueError(f"The language must be one of {', '.join(LANGUAGES)}, not {code!r}.")
    if code == "en":
        _catalog = gettext.NullTranslations()
    else:
        with (Path(__file__).parent / "locale" / f"{code}.mo").open("rb") as file:
            _catalog = gettext.GNUTranslations(file)
    _language = code


def language() -> str:
    """The code of the current language."""
    return _language


def _(message: str) -> str:
    """Translate a whole sentence now. Fill its named placeholders afterwards."""
    return _catalog.gettext(message) if message else message


def N_(message: str) -> str:
    """Mark a sentence in a declaration; it is translated later, when it is drawn."""
    return message
