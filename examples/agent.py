"""An agent for either rule set: stoker play --agents "cmd:python3 agent.py" random"""

import json
import sys
from typing import Any


def appeal(move: str, view: dict[str, Any]) -> int:
    """Plays its dearest card, then attacks, the hero first, and aims only at enemies."""
    words = move.split()
    if "on" in words and words[words.index("on") + 1].startswith("f"):
        return -1
    if words[0] == "play":
        card = words[1].split(":")[0]
        return 10 + max(held["cost"] for held in view["own"]["hand"] if held["card"] == card)
    if words[0] == "attack":
        return 5 if words[2] == "0" else 4
    if words[0] == "summon":
        return 3 if int(words[2]) == view["summons"]["attack"][1] else -1
    return 1 if words[0] in ("power", "keep") else 0


print(json.dumps({"protocol": 1}), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if "moves" in message:  # The start and the end of a game take no answer.
        best = max(message["moves"], key=lambda move: appeal(move, message["view"]))
        print(json.dumps({"move": best}), flush=True)
