//! Self-play, and what it teaches: each position in which a turn ended, with how it turned out.

use stoker_engine::classic::{Format, Move, Phase, State};
use stoker_engine::{Game, Player, Rng};

use super::decks::Decks;
use crate::classic::network::inputs::{self, Sink};
use crate::classic::network::rows::{Block, Row};
use crate::classic::plan::{Effort, Planner, follow};

const EFFORT: Effort = Effort { width: 3, throws: 1, redraws: 3 };
/// In one turn of so many, any of so many best lines is played.
const TURNS_PER_TRIAL: u32 = 6;
const TRIED_LINES: usize = 10;
/// How much of a target comes from the turns after the next.
const LAMBDA: f32 = 0.55;

/// Beyond every row's number.
pub const SHARE: u16 = 1 << 15;
pub const END_ITEM: u16 = SHARE + 1;
pub const END_BLOCK: u16 = SHARE + 2;

#[derive(Clone)]
pub struct Example {
    /// Rows' numbers, and the marks above. Those of the opponent's hidden cards come first.
    marks: Vec<u16>,
    hidden_rows: usize,
    /// The chance of winning to learn.
    pub target: f32,
}

impl Example {
    pub fn new(game: &State, player: Player) -> Example {
        let mut marks = Vec::with_capacity(192);
        marks.extend(inputs::hidden_cards(game, player).map(|row| row.0));
        let hidden_rows = marks.len();
        marks.extend(inputs::own_deck(game, player).map(|row| row.0));
        inputs::describe(game, player, &mut marks);
        Example { marks, hidden_rows, target: 0.5 }
    }

    pub fn marks(&self, is_open: bool) -> &[u16] {
        &self.marks[if is_open { 0 } else { self.hidden_rows }..]
    }
}

impl Sink for Vec<u16> {
    fn share(&mut self) {
        self.push(SHARE);
    }

    fn add(&mut self, row: Row) {
        self.push(row.0);
    }

    fn end_item(&mut self) {
        self.push(END_ITEM);
    }

    fn end_block(&mut self, _block: Block) {
        self.push(END_BLOCK);
    }
}

/// A turn that was played.
struct Turn {
    example: Example,
    /// The network's chance for its player at its end, with all cards face up.
    chance: f32,
    /// What the player gave up to try something else than its best line.
    regret: f32,
}

/// Plays one game of the planner against itself.
pub fn self_play(
    planner: &mut Planner,
    format: &Format,
    decks: &Decks,
    rng: &mut Rng,
) -> Vec<Example> {
    let opening = decks.any(rng).against(&decks.any(rng)).shuffled(rng);
    let (mut game, mut dice) = (format.deal(&opening), Rng::new(rng.next_u64(), 0));
    let mut turns = Vec::new();
    let mut player = game.mover();
    while game.outcome().is_none() {
        player = game.mover();
        let explores = game.phase() == Phase::Main && rng.one_in(TURNS_PER_TRIAL);
        let regret = explores.then(|| explore(planner, &mut game, &mut dice, rng)).flatten();
        if regret.is_none() && game.outcome().is_none() {
            planner.finish_turn(&mut game, EFFORT, &mut dice, rng);
        }
        if game.outcome().is_some() {
            break;
        }
        let (example, chance) =
            (Example::new(&game, player), planner.open_chance(&game, player, player));
        turns.push(Turn { example, chance, regret: regret.unwrap_or(0.0) });
        if game.mover() == player && game.play(Move::End, &mut dice).is_err() {
            return Vec::new();
        }
        player = player.opponent();
    }

    // TD(λ), from the end: `later` is the chance of the player who moves next.
    let mut later = planner.open_chance(&game, player, player);
    for Turn { example, chance, regret } in turns.iter_mut().rev() {
        example.target = 1.0 - later;
        later = (LAMBDA * example.target + (1.0 - LAMBDA) * *chance + *regret).min(1.0);
    }
    turns.into_iter().map(|turn| turn.example).collect()
}

/// Plays one of the better lines at random, since the network learns only of positions that are
/// reached. Gives the regret, unless the turn is still to be finished.
fn explore(planner: &mut Planner, game: &mut State, dice: &mut Rng, rng: &mut Rng) -> Option<f32> {
    let lines = planner.lines(game, TRIED_LINES, EFFORT, rng);
    let line = rng.choose(&lines).filter(|_| lines[0].worth < 1.0)?;
    (follow(game, &line.moves, dice) && !line.is_gamble).then_some(lines[0].worth - line.worth)
}
