"""A simulator of a few cards, for `stoker stress --rules classic --serve`. See docs/simulators.md."""

import json
import os
import sys
from dataclasses import dataclass, field

# Cost, Attack, and health or durability.
MINIONS = {
    "wisp": (0, 1, 1), "argent-squire": (1, 1, 1), "elven-archer": (1, 1, 1),
    "kobold-geomancer": (2, 2, 2), "loot-hoarder": (2, 2, 1), "novice-engineer": (2, 1, 1),
    "river-crocolisk": (2, 2, 3), "chillwind-yeti": (4, 4, 5), "boulderfist-ogre": (6, 6, 7),
}
WEAPONS = {"fiery-war-axe": (2, 3, 2), "arcanite-reaper": (5, 5, 2)}
SPELLS = {
    "moonfire": (0,), "holy-light": (2,), "arcane-intellect": (3,), "shield-block": (3,),
    "fireball": (4,), "flamestrike": (7,), "pyroblast": (10,),
}
CARDS: dict[str, tuple[int, ...]] = {**MINIONS, **WEAPONS, **SPELLS}
DAMAGE = {"moonfire": 1, "fireball": 6, "pyroblast": 10}
CLASSES = ["hunter", "mage", "warrior"]


@dataclass
class Body:
    """A hero, a minion or a weapon."""

    card: str
    attack: int
    health: int
    most: int
    armor: int = 0
    shield: bool = False

    @staticmethod
    def of(card: str) -> "Body":
        _, attack, health = CARDS[card]
        return Body(card, attack, health, health, shield=card == "argent-squire")

    def hit(self, amount: int) -> None:
        if self.shield and amount > 0:
            self.shield = False
            return
        absorbed = min(self.armor, amount)
        self.armor -= absorbed
        self.health -= amount - absorbed

    def __str__(self) -> str:
        return f"{self.card}:{self.attack}/{self.health}"


@dataclass
class Side:
    row: list[Body]  # The hero, and then the minions: the numbering of a log.
    hand: list[str] = field(default_factory=list)
    deck: list[str] = field(default_factory=list)
    weapon: Body | None = None
    crystals: int = 10
    mana: int = 10
    fatigue: int = 0

    def set_up(self, key: str, values: list[str]) -> None:
        if key == "mana":
            self.mana = self.crystals = int(values[0])
        elif key in ("health", "armor"):
            setattr(self.row[0], key, int(values[0]))
        elif key in ("hand", "deck"):
            setattr(self, key, values)
        elif key == "weapon":
            self.weapon = Body.of(values[0])
        elif key == "board":
            for card, _, damage in (value.partition(":damage=") for value in values):
                self.row.append(Body.of(card))
                self.row[-1].health -= int(damage or 0)

    def draw(self, count: int = 1) -> None:
        for _ in range(count):
            if not self.deck:
                self.fatigue += 1
                self.row[0].hit(self.fatigue)
            else:
                self.hand = (self.hand + [self.deck.pop(0)])[:10]

    def lines(self) -> list[str]:
        hero, board = self.row[0], " ".join(map(str, self.row[1:]))
        return [f"health {hero.health}", f"armor {hero.armor}", f"mana {self.mana}",
                f"hand {' '.join(self.hand)}", f"board {board}", f"weapon {self.weapon or 'none'}", "secrets"]


def play(own: Side, foe: Side, held: str, at: int, targets: list[Body]) -> None:
    card, _, copy = held.partition(":")
    del own.hand[[slot for slot, it in enumerate(own.hand) if it == card][int(copy or 1) - 1]]
    own.mana -= CARDS[card][0]
    bonus = sum(minion.card == "kobold-geomancer" for minion in own.row)
    if card in MINIONS:
        own.row.insert(at, Body.of(card))
    elif card in WEAPONS:
        own.weapon = Body.of(card)
    elif card == "flamestrike":
        for minion in foe.row[1:]:
            minion.hit(4 + bonus)
    elif card == "shield-block":
        own.row[0].armor += 5
    own.draw({"novice-engineer": 1, "shield-block": 1, "arcane-intellect": 2}.get(card, 0))
    for target in targets:
        if card == "holy-light":
            target.health = min(target.health + 6, target.most)
        else:
            target.hit(DAMAGE[card] + bonus if card in DAMAGE else 1)


def act(own: Side, foe: Side, verb: str, words: list[str]) -> None:
    clauses = dict(zip(words[-2::-2], words[::-2]))
    aims = [clauses["on"]] if "on" in clauses else []
    targets = [(own if side == "f" else foe).row[int(place)] for side, place in aims]
    if verb == "play":
        play(own, foe, words[0], int(clauses.get("at", len(own.row))), targets)
    elif verb == "power":
        own.mana -= 2
        if own.row[0].card == "warrior":
            own.row[0].armor += 2
        elif own.row[0].card == "hunter":
            foe.row[0].hit(2)
        else:
            targets[0].hit(1)
    elif verb == "attack":
        attacker, defender = own.row[int(words[0])], foe.row[int(words[1])]
        weapon = own.weapon if attacker is own.row[0] else None
        defender.hit((weapon or attacker).attack)
        attacker.hit(defender.attack)
        if weapon:
            weapon.health -= 1
            own.weapon = weapon if weapon.health > 0 else None
    else:
        foe.mana = foe.crystals = min(foe.crystals + 1, 10)
        foe.draw()
    for side in (own, foe):
        dead = [minion.card for minion in side.row[1:] if minion.health <= 0]
        side.row[1:] = [minion for minion in side.row[1:] if minion.health > 0]
        side.draw(dead.count("loot-hoarder"))


def answer(log: str) -> str:
    set_up, _, moves = log.partition("\nbegin\n")
    sides: list[Side] = []
    for key, *values in filter(None, map(str.split, set_up.splitlines())):
        if key == "player":
            sides.append(Side([Body(values[1], 0, 30, 30)]))
        elif sides:
            sides[-1].set_up(key, values)
    own, foe = sides
    for verb, *words in map(str.split, moves.splitlines()):
        act(own, foe, verb, words)
        if verb == "end":
            own, foe = foe, own
    first_lost, second_lost = (side.row[0].health <= 0 for side in sides)
    lines = [f"result {'draw' if first_lost and second_lost else second_lost - first_lost}"]
    lines += [f"{player} {line}" for player, side in enumerate(sides, 1) for line in side.lines()]
    return "\n".join(lines) + "\n"


def send(key: str, text: str) -> None:
    """In one unbuffered piece, so that Stoker is woken once."""
    os.write(1, f'{{"{key}": {json.dumps(text)}}}\n'.encode())


def main() -> None:
    cards = [dict(zip(("slug", "cost", "attack", "health"), (card, *CARDS[card]))) for card in CARDS]
    print(json.dumps({"protocol": 1, "cards": [*cards, *CLASSES]}), flush=True)
    decode = json.JSONDecoder().raw_decode
    for line in sys.stdin.buffer:
        log = decode(line.decode())[0]["log"]
        if log.startswith("rules classic"):
            send("answer", answer(log))
        else:
            send("unsupported", "it plays only the classic rules")


if __name__ == "__main__":
    main()
