"""A right solution, with CRLF line ends and none after the last line."""

import sys

# A side is its hero and then its minions, each as [attack, health].
sides: list[list[list[int]]] = [[[0, 30]], [[0, 30]]]
own, enemy = sides
for _ in range(int(input())):
    word, *rest = input().split()
    place, *numbers = [int(number) for number in rest] or [0]
    if word == "summon":
        own.insert(place, numbers)
    elif word == "attack":
        attacker, defender = own[place], enemy[numbers[0]]
        attacker[1] -= defender[0]
        defender[1] -= attacker[0]
        for side in sides:
            side[1:] = [minion for minion in side[1:] if minion[1] > 0]
    else:
        own, enemy = enemy, own

lines: list[list[int]] = [[(sides[1][0][1] <= 0) - (sides[0][0][1] <= 0)]]
for hero, *row in sides:
    lines += [[hero[1]], [len(row), *(health for _, health in row)]]
sys.stdout.write("\r\n".join(" ".join(map(str, line)) for line in lines))
