"""The least that an agent can do. Its games depend on neither threads nor shards."""

import json
import random
import sys

print(json.dumps({"protocol": 1}), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if "moves" in message:
        print(json.dumps({"move": random.choice(message["moves"])}), flush=True)
    elif message["type"] == "start":
        random.seed(2 * message["game"] + message["player"])
