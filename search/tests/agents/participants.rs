//! Agents that follow their games.

use std::sync::{Arc, Mutex};

use stoker_engine::basic::Op;
use stoker_engine::classic::{Move, State, View};
use stoker_engine::{Player, Rng};
use stoker_search::agent::{Agent, EachGame, Ending, News, Participant, Policy, Start};
use stoker_search::classic::play::{FastTable, ReferenceTable};
use stoker_search::play::{Forfeit, ForfeitReason, Match, Table, Tally};

use crate::all_decks;

type Diary = Arc<Mutex<Vec<String>>>;

/// Plays as greedy does until its moves run out, and writes down all that it is told.
struct Diarist {
    diary: Diary,
    moves_left: u32,
}

impl Diarist {
    fn write(&self, entry: String) {
        self.diary.lock().unwrap().push(entry);
    }
}

impl Participant<State> for Diarist {
    fn start(&mut self, start: &Start<State>) {
        self.write(format!("game {} as {} of {}", start.game, start.player, start.view.viewer()));
    }

    fn hear(&mut self, news: &News<'_, State>) {
        self.write(format!("{:?}", news.events()));
    }

    fn choose(&mut self, view: &View, rng: &mut Rng) -> Result<Move, Forfeit> {
        let tired = || Forfeit::new(ForfeitReason::Timeout, "tired");
        self.moves_left = self.moves_left.checked_sub(1).ok_or_else(tired)?;
        Ok(Agent::Greedy.choose::<State>(view, rng).unwrap())
    }

    fn finish(&mut self, ending: &Ending<'_, State>) {
        let why = ending.forfeit.map(ToString::to_string);
        self.write(format!("{:?} {} {why:?}", ending.outcome, ending.view.outcome().is_some()));
    }
}

fn play(
    table: &impl Table<Model = State, Game: stoker_engine::Game<Move = Move>>,
    moves_left: u32,
) -> (Tally, Vec<String>) {
    let diary = Diary::default();
    let diarist = EachGame(|| Diarist { diary: Arc::clone(&diary), moves_left });
    let agents: [&dyn Policy<State>; 2] = [&diarist, &Agent::Random];
    let tally =
        Match { agents, seed: 0, fixed_seats: false }.record_all(table, 0..4, |_, record| {
            assert_eq!(record.forfeit.is_some(), record.tally.forfeits == 1);
        });
    (tally, std::mem::take(&mut diary.lock().unwrap()))
}

#[test]
fn a_participant_hears_every_move_and_changes_no_game() {
    let (tally, diary) = play(&FastTable(all_decks()), u32::MAX);
    let plain = Match { agents: [Agent::Greedy, Agent::Random], ..Match::default() };
    assert_eq!(tally, plain.play(&FastTable(all_decks()), 0..4, |_| {}));
    assert_eq!(diary.len() as u64, tally.actions + 2 * tally.games);
    assert_eq!([&diary[0], diary.last().unwrap()], ["game 0 as 1 of 1", "Win(Second) true None"]);
    assert_eq!(play(&ReferenceTable(all_decks()), u32::MAX), (tally, diary));
}

#[test]
fn each_game_has_its_own_participant_which_may_give_up() {
    let (tally, diary) = play(&FastTable(all_decks()), 3);
    assert_eq!((tally.forfeits, tally.b_wins), (4, 4));
    let ending = format!("Win({:?}) false Some(\"timeout: tired\")", Player::First);
    assert_eq!(diary.last(), Some(&ending));
}

#[test]
fn basic_operations_parse_as_they_print() {
    for op in [Op::summon(7, 0, 100), Op::attack(1, 0), Op::End] {
        assert_eq!(op.to_string().to_uppercase().parse(), Ok(op));
    }
    for bad in ["", "end 1", "attack 1", "summon 1 2 300", "pass"] {
        assert!(bad.parse::<Op>().is_err(), "{bad}");
    }
}
