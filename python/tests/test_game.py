import copy
import json
import pathlib
import pickle

import pytest
from conftest import DECKS, PACK, advance, deck_with_ash_king

import stoker

SET_UPS = {
    "basic": {"attack": (1, 3), "health": (2, 4)},
    "classic": {"decks": DECKS},
    "gvg": {"decks": ("mech-mage", "handlock")},
    "amended": {"decks": DECKS, "packs": PACK, "changes": ["soulfire:cost=2", "wisp:attack=2"]},
}
MISSILES = "rules classic\nplayer 1 mage\nhand arcane-missiles\nplayer 2 mage\nboard wisp\nbegin\n"


@pytest.fixture(params=SET_UPS)
def game(request):
    return stoker.Game(**SET_UPS[request.param], seed=1)


def test_the_command_line_replays_a_whole_game_to_the_same_end(game, cli):
    assert game.result is None
    advance(game, 10_000)
    assert (game.result, game.winner) in [(1, 1), (-1, 2)]
    assert game.legal_moves() == []
    assert cli.text("run", stdin=game.log()) == game.answer()
    assert game.answer().splitlines()[0].split()[-1] == str(game.result)
    assert stoker.Game.from_log(game.log()).log() == game.log()


def test_the_lines_of_a_log_can_be_played_with_their_rolls():
    played = advance(stoker.Game("mech-mage", seed=2), 10_000)
    set_up, moves = played.log().split("begin\n")
    assert " rolls " in moves
    again = stoker.Game.from_log(set_up + "begin\n", seed=99)
    for line in moves.splitlines():
        again.play(line)
    assert again.log() == played.log()


def test_the_seed_fixes_the_game():
    logs = [advance(stoker.Game(DECKS, seed=seed), 50).log() for seed in (1, 1, 2)]
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize(
    "duplicate",
    [stoker.Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_a_duplicate_is_independent_and_has_the_same_future(game, duplicate):
    twin = duplicate(advance(game, 12))
    assert twin == game
    assert [twin.view(1), twin.view(2)] == [game.view(1), game.view(2)]
    advance(twin, 10_000, seed=5)
    assert game.result is None
    assert twin != game
    assert advance(game, 10_000, seed=5).log() == twin.log()
    assert duplicate(game).result == game.result


def test_a_pickle_of_version_1_opens_and_a_later_one_is_refused():
    saved = {"rules": "classic", "log": MISSILES, "seed": 3, "format": "classic", "amendments": []}
    stored = b"c__builtin__\ngetattr\n(cstoker\nGame\nV_unpickle\ntR(I%d\nV%s\ntR."
    text = json.dumps(saved).replace("\\", "\\u005c").encode()
    assert pickle.loads(stored % (1, text)) == stoker.Game.from_log(MISSILES, seed=3)
    with pytest.raises(stoker.InvalidInput, match="version 2"):
        pickle.loads(stored % (2, text))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("play fireball on e0", "hand"),
        ("dance", "operation"),
        ("", "no move"),
        ("end; end", "more than one"),
        ("end rolls 0", "uses 0 of its 1 rolls"),
        ("play arcane-missiles rolls 7", "out of range"),
        ("play arcane-missiles rolls x", "takes numbers"),
    ],
)
def test_a_refused_move_names_the_rule_and_changes_nothing(line, why):
    game = stoker.Game.from_log(MISSILES)
    before = game.copy()
    with pytest.raises(stoker.IllegalMove, match=why):
        game.play(line)
    assert game == before
    assert game.view().events == []


def test_no_move_follows_the_end(game):
    advance(game, 10_000)
    for call in (lambda: game.play("end"), game.choose):
        with pytest.raises(stoker.IllegalMove, match="over"):
            call()


@pytest.mark.parametrize(
    ("keywords", "error", "words"),
    [
        ({"decks": "handlok"}, stoker.InvalidInput, "did you mean handlock"),
        ({"decks": "all"}, stoker.InvalidInput, "one deck or two"),
        ({"decks": []}, stoker.InvalidInput, "at least 1"),
        ({"decks": [1, 2]}, TypeError, "a deck is text or a path"),
        ({"decks": "2 wisp\n"}, stoker.InvalidInput, "the deck"),
        ({"decks": pathlib.Path("absent")}, FileNotFoundError, "absent"),
        ({"decks": "mech-mage", "format": "classic"}, stoker.InvalidInput, "leave out format="),
        ({"decks": DECKS, "rules": "basic"}, stoker.InvalidInput, "for the classic rules"),
        ({"decks": DECKS, "attack": (1, 2)}, stoker.InvalidInput, "for the basic rules"),
        ({"format": "wild"}, stoker.InvalidInput, "classic, gvg"),
        ({"packs": "absent.toml"}, FileNotFoundError, "absent.toml"),
        ({"packs": b"cards = 3"}, stoker.InvalidInput, "line 1"),
        ({"changes": "wisp:cost=x"}, stoker.InvalidInput, "wisp:cost=x"),
        ({"attack": (1, 1000)}, stoker.InvalidInput, "0 to 100"),
        ({"seed": -1}, stoker.InvalidInput, "seed"),
    ],
)
def test_a_bad_set_up_is_refused(keywords, error, words):
    with pytest.raises(error, match=words):
        stoker.Game(**keywords)


def test_a_deck_may_be_a_file_a_text_or_a_code(cli):
    text, path = cli.text("decks", "handlock"), pathlib.Path("mine.txt")
    path.write_text(text)
    code = next(deck["code"] for deck in stoker.decks() if deck["name"] == "handlock")
    for deck in (text, text.encode(), [text.splitlines()], path, str(path), code):
        assert stoker.Game(deck).log() == stoker.Game("handlock").log()


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_may_have_any_line_ends(end):
    pack = PACK.read_text()
    expected = stoker.Game(DECKS, packs=pack).encoding.cards
    assert "ash-king" in expected
    assert stoker.Game(DECKS, packs=pack.replace("\n", end)).encoding.cards == expected
    lines = (MISSILES + "play wisp\n").replace("\n", end).splitlines(keepends=True)
    with pytest.raises(stoker.InvalidInput, match="line 7"):
        stoker.Game.from_log(lines)


def test_a_log_carries_the_cards_of_a_pack(cli):
    log = stoker.Game(deck_with_ash_king(cli), packs=PACK.read_text()).log()
    assert "card ash-king" in log
    assert stoker.Game.from_log(log).log() == log


def test_a_log_may_be_a_file_and_its_faults_name_their_line():
    pathlib.Path("game.log").write_text(MISSILES, encoding="utf-16")
    assert stoker.Game.from_log("game.log") == stoker.Game.from_log(MISSILES)
    with pytest.raises(stoker.InvalidInput, match="line 7: illegal"):
        stoker.Game.from_log(MISSILES + "attack 1 0\n")
    with pytest.raises(stoker.InvalidInput, match="line 2"):
        stoker.Game.from_log("1\nattack 1 0\n")
    with pytest.raises(FileNotFoundError):
        stoker.Game.from_log("absent.log")


@pytest.mark.parametrize("player", [1, 2])
def test_a_sample_looks_the_same_and_hides_other_cards(player):
    def present(view):
        past = ("played", "revealed", "known_hand")
        sides = {
            it: {k: v for k, v in view[it].items() if k not in past} for it in ("own", "enemy")
        }
        return view | sides

    game = advance(stoker.Game(DECKS, seed=3), 20)
    assert "hand" not in game.view(player)["enemy"]
    samples = [game.sample(player, seed=seed) for seed in range(20)]
    for sample in samples:
        assert present(sample.view(player)) == present(game.view(player))
        assert pickle.loads(pickle.dumps(advance(sample.copy(), 30))).rules == "classic"
    assert len({json.dumps(it.view(3 - player)["own"]["hand"]) for it in samples}) > 10
    assert game.view(player).sample(seed=4) == samples[4]
    assert game.sample(player) != game.sample(player)


def test_a_view_has_the_history_and_the_last_events():
    game = stoker.Game.from_log(MISSILES + "play arcane-missiles\n")
    view = game.view(2)
    assert view["enemy"]["played"] == ["arcane-missiles"]
    assert view.events[0]["event"] == "played"
    assert pickle.loads(pickle.dumps(view)) == json.loads(json.dumps(view)) == view
    with pytest.raises(stoker.InvalidInput, match="1 and 2"):
        game.view(0)


def test_a_view_does_not_depend_on_when_earlier_ones_were_taken(game):
    unwatched, copied = game.copy(), game.copy()
    for step in range(60):
        if game.result is None:
            move = game.choose("random", seed=step)
            for twin in (game, unwatched, copied):
                twin.play(move)
            game.view(1)
            copied = copied.copy()
    for player in (1, 2):
        for twin in (unwatched, copied):
            assert twin.view(player) == game.view(player)
            assert twin.view(player).events == game.view(player).events


@pytest.mark.parametrize("agent", ["random", "greedy", "mcts:20"])
def test_a_built_in_agent_chooses_a_legal_move(game, agent):
    assert advance(game, 8).choose(agent, seed=1) in game.legal_moves()


def test_the_pictures_escape_what_users_wrote(cli):
    pack = PACK.read_text().replace("Ash King", "<img src=x> & Co")
    log = MISSILES.replace("board wisp", "board ash-king")
    game = stoker.Game.from_log(log, packs=pack)
    assert "&lt;img src=x&gt; &amp; Co" in game._repr_html_()
    assert "<img" not in game._repr_html_()
    assert str(game) in cli.text("run", "--trace", stdin=game.log())
