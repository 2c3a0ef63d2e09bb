import pathlib
import sys

import pytest

import stoker

CARDS = ["wisp", "fireball", "frostbolt"]


def right(log):
    return stoker.Game.from_log(log).answer()


def cheap_fireball(log):
    return stoker.Game.from_log(log, changes="fireball:cost=3").answer()


@pytest.mark.parametrize("keywords", [{}, {"format": "gvg", "chance": True}])
def test_a_right_simulator_is_accepted(keywords):
    report = stoker.stress(right, cases=5, **keywords)
    assert (report["verdict"], report["cases"]) == ("AC", 5)


def test_a_wrong_one_gets_a_shrunk_log_and_files_only_if_asked():
    report = stoker.stress(cheap_fireball, cards=CARDS)
    assert report["verdict"] == "WA"
    assert list(pathlib.Path().iterdir()) == []
    stoker.stress(cheap_fireball, cards=CARDS, out="bug")
    shrunk = pathlib.Path("bug/min.in").read_text()
    assert shrunk.split("begin\n")[1].startswith("play fireball")
    assert stoker.stress(cheap_fireball, input=shrunk)["verdict"] == "WA"
    assert stoker.stress(right, input="bug")["verdict"] == "AC"
    with pytest.raises(stoker.InvalidInput, match="never overwritten"):
        stoker.stress(cheap_fireball, input="bug/min.in", out="bug", force=True)


def test_an_exception_is_a_finding_unless_it_says_not_implemented():
    def crashes(log, error=KeyError):
        if "frostbolt" in log:
            raise error("frostbolt")
        return right(log)

    report = stoker.stress(crashes, cards=CARDS, cases=20)
    assert report["verdict"] == "RE"
    assert "KeyError: 'frostbolt' (test_simulators.py" in str(report).replace("\\'", "'")
    report = stoker.stress(lambda log: crashes(log, NotImplementedError), cards=CARDS, cases=20)
    assert report["verdict"] == "AC"
    assert report["unsupported"] > 0


def test_a_survey_groups_the_differences_and_passes_over_known_ones():
    class Declaring:
        def __init__(self):
            self.extras = {"cards": [*CARDS, "mage"]}

        def answer(self, log):
            return {"answer": cheap_fireball(log)}

    keywords = {"rules": "classic", "cases": 20, "keep_going": True}
    report = stoker.stress(Declaring(), write_known="known.txt", **keywords)
    assert [group["cards"] for group in report["groups"]] == [["fireball"]]
    assert stoker.stress(Declaring(), known="known.txt", **keywords)["groups"] == []


def test_a_program_gets_the_report_of_the_command(cli):
    command = [sys.executable, "-c", "print('0 30 0 30 0')"]
    pathlib.Path("one.in").write_text("1\nsummon 1 0 1\n")
    report = stoker.stress(command, input="one.in", out="bug")
    printed = cli.json("stress", "--input", "one.in", "--out", "bug", "--force", "--", *command)
    assert report["verdict"] == "WA"
    assert report == printed | {"seconds": report["seconds"]}


@pytest.mark.parametrize(
    ("simulator", "keywords", "error", "words"),
    [
        (3, {}, TypeError, "a simulator is"),
        (lambda log: None, {}, TypeError, "text or a dict"),
        (lambda log: {"answer": 3}, {}, stoker.InvalidInput, "reply is refused"),
        (right, {"time_limit": 1}, stoker.InvalidInput, "a program"),
        (right, {"shard": "1/2"}, stoker.InvalidInput, "needs keep_going"),
        ([], {}, stoker.InvalidInput, "empty"),
    ],
)
def test_bad_input_is_refused(simulator, keywords, error, words):
    with pytest.raises(error, match=words):
        stoker.stress(simulator, **keywords)
