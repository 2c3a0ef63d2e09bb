"""A game's observations, masks and action ids."""

import random
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT

import stoker

DECKS = ("zoo-warlock", "freeze-mage")
BASIC = {"attack": (1, 5), "health": (1, 8)}
PACK = 'pack = 1\n[cards.{0}]\nname = "{0}"\ntype = "minion"\ncost = 1\nattack = 2\nhealth = 3\n'


def values(game, player=None):
    encoding = game.encoding
    return dict(zip(encoding.names, game.observation(player) * encoding.scales, strict=True))


@pytest.mark.parametrize("keywords", [{"decks": DECKS}, {"format": "gvg"}, BASIC])
def test_ids_and_lines_play_the_same_game(keywords):
    game, twin, rng = stoker.Game(**keywords), stoker.Game(**keywords), random.Random(1)
    while game.result is None:
        moves, actions = game.legal_moves(), game.legal_actions()
        assert list(np.flatnonzero(game.action_mask())) == sorted(actions)
        assert [game.action_id(move) for move in moves] == actions
        assert [game.action_move(action) for action in actions] == moves
        assert not game.action_mask(3 - game.mover).any()
        index = rng.randrange(len(moves))
        game.play_action(np.int32(actions[index]))
        twin.play(moves[index])
    assert game == twin
    assert not game.action_mask().any()


def test_an_observation_says_what_the_view_does():
    game = stoker.Game(DECKS, seed=3, mulligan=False)
    for player in (1, 2):
        seen, view = values(game, player), game.view(player)
        assert seen["game.to_move"] == (player == 1)
        assert seen["sides[1].hand_size"] == view["enemy"]["hand_size"]
        for slot, held in enumerate(view["own"]["hand"]):
            assert game.encoding.cards[int(seen[f"hand[{slot}].card"])] == held["card"]
            assert seen[f"hand[{slot}].cost"] == held["cost"]
        assert seen == values(game.sample(player, seed=1), player)


def test_sections_cut_an_observation_into_rows():
    game = stoker.Game(DECKS)
    hand = game.encoding.sections["hand"]
    rows = game.observation()[hand["slice"]].reshape(hand["shape"])
    assert list(rows[:, hand["fields"].index("present")]) == [1] * 3 + [0] * 7
    assert len(set(game.encoding.names)) == game.encoding.observation_size
    assert game.encoding.action_name(950) == "play slot 1 at 2 on f1"


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (0, stoker.IllegalMove, r"action 0 \(`end`\) is illegal: .* mulligan"),
        (4181, stoker.IllegalMove, "0 to 4180"),
        (-1, stoker.IllegalMove, "0 to 4180"),
        (2**70, stoker.InvalidInput, "out of range"),
        (85.0, TypeError, "action"),
    ],
)
def test_a_bad_action_changes_nothing(action, error, message):
    game = stoker.Game(DECKS)
    with pytest.raises(error, match=message):
        game.play_action(action)
    assert game == stoker.Game(DECKS)


def test_an_observation_does_not_depend_on_the_packs_that_a_process_has_loaded():
    log = "rules classic\nplayer 1 mage\nhand newt\nplayer 2 mage\nbegin\n"
    script = (
        f"import stoker; game = stoker.Game.from_log({log!r}, packs={PACK.format('newt')!r});"
        "print(game.observation().tobytes().hex())"
    )
    fresh = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    stoker.Game(packs=PACK.format("earlier-newt"))
    game = stoker.Game.from_log(log, packs=PACK.format("newt"))
    assert game.observation().tobytes().hex() == fresh.stdout.decode().strip()
    assert game.encoding.cards[int(values(game)["hand[0].card"])] == "newt"


@pytest.mark.parametrize("rules", ["basic", "classic"])
def test_the_manual_has_every_field(rules):
    manual = (ROOT / "docs/observations.md").read_text(encoding="utf-8")
    encoding = stoker.Game(rules=rules).encoding
    assert f"version {encoding.version}" in manual
    for name, section in encoding.sections.items():
        span, (rows, width) = section["slice"], section["shape"]
        assert f"| `{name}` | {span.start} | {rows} | {width} |" in manual
        scales = encoding.scales[span][:width]
        for field, scale, meaning in zip(
            section["fields"], scales, section["meanings"], strict=True
        ):
            ending = f"| {scale:.0f} | {meaning} |"
            assert any(f"`{field}`" in it and it.endswith(ending) for it in manual.splitlines())
