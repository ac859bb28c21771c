"""The names by which actions know keys."""

import string

import pygame

_BY_POSITION = {
    getattr(pygame, f"KSCAN_{name}"): name for name in string.ascii_uppercase + string.digits
} | {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
_UNDER_QUESTION_MARK = "/,+'*ß"
"""On the American, French, Nordic, Spanish, Turkish and German keyboards."""


def key_name(event: pygame.Event) -> str:
    """Latin letters, digits and the signs of zooming go by their character.

    Any other key stands for what an American keyboard has in its place: Hebrew has `/` for Q.
    Text input is off outside dialogs, so what a key would type is not known.
    """
    name, shifted = pygame.key.name(event.key), bool(event.mod & pygame.KMOD_SHIFT)
    placed = _BY_POSITION.get(getattr(event, "scancode", 0), "")
    character = chr(event.key) if 0 < event.key < 0x3000 else ""
    if shifted and character and character in _UNDER_QUESTION_MARK and placed in ("", "M", "["):
        name = "?"
    elif character in tuple(string.ascii_lowercase + string.digits + "+-=[]?"):
        name = placed if shifted and placed.isdigit() else character.upper()
    elif len(name) == 3 and name[0] == "[":  # on the keypad
        name = name[1]
    else:
        name = placed or name
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return f"ctrl+{'shift+' * shifted}{name}"
    return name


def key_label(key: str) -> str:
    labels = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "return": "Enter"}
    return labels.get(key, key.title().replace("Page ", "Pg"))
