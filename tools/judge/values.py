"""When an output of a later release counts as the same as 0.11's."""

import json
from typing import Any


def same(old: Any, new: Any) -> bool:
    """Strings must match exactly; a typed bool or number matches 0.11's string for it."""
    if isinstance(old, dict):
        return isinstance(new, dict) and old.keys() == new.keys() and all(same(old[k], new[k]) for k in old)
    if isinstance(old, list):
        return isinstance(new, list) and len(old) == len(new) and all(map(same, old, new))
    if isinstance(new, bool):
        return old in ((True, "true", "1") if new else (False, "false", "0"))
    if isinstance(new, (int, float)):
        return old in (new, str(new))
    return bool(old == new) or (not isinstance(old, str) and json.dumps(old) == new)
