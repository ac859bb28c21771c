"""The names by which actions know keys."""

import string

import pygame

_SIGNS = tuple("?+-=[]0123456789")
_BY_POSITION = {
    getattr(pygame, f"KSCAN_{name}"): name for name in string.ascii_uppercase + string.digits
} | {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
_GREEK_Q = pygame.K_SEMICOLON, pygame.KSCAN_Q


def key_name(event: pygame.Event) -> str:
    """Signs go by the character that they type, and so do Latin letters.

    A key of any other alphabet stands for what an American keyboard has in its place.
    """
    name, position = pygame.key.name(event.key), getattr(event, "scancode", 0)
    if not 0 < event.key < 128 or (event.key, position) == _GREEK_Q:
        name = _BY_POSITION.get(position, name)
    name = name.upper() if len(name) == 1 else name
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
        return f"ctrl+{'shift+' * bool(event.mod & pygame.KMOD_SHIFT)}{name}"
    return str(event.unicode) if event.unicode in _SIGNS else name


def key_label(key: str) -> str:
    labels = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "return": "Enter"}
    return labels.get(key, key.title().replace("Page ", "Pg"))
