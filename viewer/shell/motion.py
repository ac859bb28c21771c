"""How things move."""


def eased(share: float) -> float:
    """Motion that starts briskly and comes gently to rest, for a share from 0 to 1."""
    share = min(max(share, 0), 1)
    return 1 - (1 - share) ** 3 * (1 + 3 * share)
