//! A beam search over the moves of one turn, in one guess at the hidden cards.
//!
//! The network judges every position as a place to end the turn, so each step is also a whole
//! plan. Only the most promising positions of each depth are searched further.

use stoker_engine::classic::{HandSlot, Move, Phase, State};
use stoker_engine::{Game, Outcome, Player, Rng};

use super::aim::{Aim, Resources};
use super::{Effort, Line};
use crate::agent::{Evaluate, Watched};
use crate::classic::network::chance_of;

/// The most moves of a plan. A longer turn is planned again from there.
const MAX_DEPTH: usize = 30;
/// The most moves in a row that only prepare another, as Innervate and then the Coin do.
const PREPARATIONS: u8 = 3;
/// A win that met chance on the way is tried again so often, and so many such wins are.
const RETRIALS: usize = 6;
const RETRIED_WINS: u32 = 12;
/// How far a game's end moves the log-odds, where it is averaged with throws that go on.
const SWING: f32 = 2.5;
/// In log-odds for each mana that is still to be spent, so that a draw comes before other plays.
const WORTH_OF_KNOWING: f32 = 0.002;
/// Above every position that the network judges, and below a win that nothing can prevent.
const ALL_BUT_CERTAIN: f32 = 0.999_999;

#[derive(Default)]
pub struct Beam {
    /// The first is the root.
    steps: Vec<Step>,
    best: usize,
    layer: Vec<Node>,
    next: Vec<Node>,
}

struct Step {
    parent: usize,
    mv: Move,
    /// The chance of winning if the turn ends here, or below 0 if it cannot.
    worth: f32,
    /// The first step of its line whose result depends on chance or on hidden cards.
    first_gamble: Option<usize>,
    /// The network's own figure, which is fine enough to tell positions apart.
    log_odds: f32,
}

#[derive(Clone, Copy)]
struct Node {
    game: State,
    step: usize,
    /// How much better than usual the throws on the way here were, in log-odds.
    luck: f32,
    gambles: usize,
    resources: Resources,
    promise: f32,
}

/// What stays the same through a search.
struct Search<'a> {
    beam: &'a mut Beam,
    root: State,
    player: Player,
    aim: &'a Aim<'a>,
    effort: Effort,
    /// All lines use these, so that none is preferred for its dice.
    dice: [Rng; RETRIALS + 2],
    retried_wins: u32,
}

impl Beam {
    /// The order of the mover's deck in `game` is not used.
    pub fn search(&mut self, game: &State, aim: &Aim, effort: Effort, rng: &mut Rng) {
        let (mut root, player, seed) = (*game, game.mover(), rng.next_u64());
        root.shuffle_deck(player, rng);
        let log_odds = aim.log_odds(&root, player);
        let worth = aim.worth_of_ending(&root, log_odds);
        self.steps.clear();
        self.steps.push(Step { parent: 0, mv: Move::End, worth, first_gamble: None, log_odds });
        self.best = 0;
        let resources = Resources::of(&root, player);
        let mut layer = std::mem::take(&mut self.layer);
        layer.clear();
        layer.push(Node { game: root, step: 0, luck: 0.0, gambles: 0, resources, promise: 0.0 });
        let dice = std::array::from_fn(|index| Rng::new(seed, index as u64));
        let mut search = Search { beam: self, root, player, aim, effort, dice, retried_wins: 0 };
        for _ in 0..MAX_DEPTH {
            search.beam.next.clear();
            for node in &layer {
                search.expand(node, None, PREPARATIONS);
            }
            std::mem::swap(&mut layer, &mut search.beam.next);
            if layer.is_empty() || search.beam.has_won() {
                break;
            }
        }
        self.layer = layer;
    }

    pub fn has_won(&self) -> bool {
        self.steps[self.best].worth >= ALL_BUT_CERTAIN
    }

    pub fn best(&self) -> Line {
        self.line(self.best)
    }

    /// The best lines, each with an end of its own.
    pub fn leaders(&self, most: usize) -> Vec<Line> {
        let mut order: Vec<_> = (0..self.steps.len()).collect();
        order.retain(|&step| self.steps[step].worth >= 0.0);
        order.sort_by(|&a, &b| self.steps[b].worth.total_cmp(&self.steps[a].worth));
        let mut lines: Vec<Line> = Vec::new();
        for step in order {
            if lines.len() < most && lines.iter().all(|line| line.end != self.end_of(step)) {
                lines.push(self.line(step));
            }
        }
        lines
    }

    fn end_of(&self, step: usize) -> (u32, bool) {
        let gamble = self.steps[step].first_gamble;
        (self.steps[gamble.unwrap_or(step)].log_odds.to_bits(), gamble.is_some())
    }

    fn line(&self, step: usize) -> Line {
        let Step { worth, first_gamble, .. } = self.steps[step];
        let moves = self.moves_to(first_gamble.unwrap_or(step));
        Line { moves, is_gamble: first_gamble.is_some(), worth, end: self.end_of(step) }
    }

    fn moves_to(&self, step: usize) -> Vec<Move> {
        let path = std::iter::successors(Some(step), |&step| Some(self.steps[step].parent));
        let mut moves: Vec<_> =
            path.take_while(|&step| step != 0).map(|step| self.steps[step].mv).collect();
        moves.reverse();
        moves
    }
}

impl Search<'_> {
    /// After a preparation, `unprepared_mana` is the mana before it, and only the moves that it has
    /// made possible or cheaper are tried. They count as the same depth.
    fn expand(&mut self, node: &Node, unprepared_mana: Option<u8>, preparations: u8) {
        node.game.candidates(|mv| {
            if mv == Move::End || self.beam.has_won() || !self.aim.considers(&node.game, mv) {
                return;
            }
            let prepares = preparations > 0 && node.game.prepares(mv);
            let is_wanted = unprepared_mana.is_none_or(|mana| profits(&node.game, mv, mana));
            if !is_wanted && !prepares {
                return;
            }
            let mut child = *node;
            if !self.advance(&mut child, node, mv) {
                return;
            }
            if child.game.phase() == Phase::Tracking {
                return self.expand(&child, None, 0);
            }
            if prepares {
                let mana = unprepared_mana.unwrap_or(node.game.mana(self.player));
                self.expand(&child, Some(mana), preparations - 1);
            }
            if is_wanted {
                self.admit(&child);
            }
        });
    }

    /// Makes the move and records its step. Tells whether the game goes on.
    fn advance(&mut self, child: &mut Node, parent: &Node, mv: Move) -> bool {
        let (player, before) = (self.player, &parent.game);
        let mut rng = self.dice[parent.gambles % 2].clone();
        let mut dice = Watched::new(&mut rng);
        child.game.play_unchecked(mv, &mut dice);
        let game = &child.game;
        let drew = game.deck_len(player) < before.deck_len(player) && before.phase() == Phase::Main
            || game.phase() == Phase::Tracking;
        let secrets = |game: &State| game.secrets(player.opponent()).count();
        let is_gamble = drew || dice.were_thrown || secrets(game) < secrets(before);
        let Step { first_gamble, log_odds: log_odds_before, .. } = self.beam.steps[parent.step];
        let log_odds = self.log_odds(game, log_odds_before);
        if (drew || dice.were_thrown) && game.outcome().is_none() {
            child.luck += self.luck(parent, mv, drew, log_odds);
        }
        child.gambles += usize::from(is_gamble);
        child.step = self.beam.steps.len();
        let first_gamble = first_gamble.or(is_gamble.then_some(child.step));
        self.beam.steps.push(Step { parent: parent.step, mv, worth: 0.0, first_gamble, log_odds });
        let worth = match game.outcome() {
            None => self.aim.worth_of_ending(game, log_odds - child.luck),
            Some(Outcome::Win(winner)) if winner == player => self.worth_of_win(child.step),
            Some(Outcome::Win(_)) => 0.0,
            Some(_) => self.aim.worth_of_ending(game, 0.0),
        };
        self.beam.steps[child.step].worth = worth;
        if worth > self.beam.steps[self.beam.best].worth {
            self.beam.best = child.step;
        }
        child.resources = Resources::of(game, player);
        child.promise = log_odds - child.luck + self.aim.prospects(child.resources);
        game.outcome().is_none()
    }

    fn log_odds(&self, game: &State, before: f32) -> f32 {
        match game.outcome() {
            None => self.aim.log_odds(game, self.player),
            Some(outcome) if outcome == Outcome::Win(self.player) => before + SWING,
            Some(_) => before - SWING,
        }
    }

    /// How much a throw is better than the mean of several. Less a little for all that is still to
    /// be decided, since that is better done in the knowledge of the throw.
    fn luck(&self, parent: &Node, mv: Move, drew: bool, thrown: f32) -> f32 {
        let (mut sum, before) = (thrown, self.beam.steps[parent.step].log_odds);
        for dice in &self.dice[2..][..self.effort.throws] {
            let (mut game, mut dice) = (parent.game, dice.clone());
            if drew {
                game.shuffle_deck(self.player, &mut dice);
            }
            game.play_unchecked(mv, &mut dice);
            sum += self.log_odds(&game, before);
        }
        let Resources { mana, ready_attack, .. } = parent.resources;
        let open = f32::from(mana) + 0.3 * f32::from(ready_attack);
        thrown - sum / (1 + self.effort.throws) as f32 - WORTH_OF_KNOWING * open
    }

    fn worth_of_win(&mut self, step: usize) -> f32 {
        if self.beam.steps[step].first_gamble.is_none() {
            return 1.0;
        }
        if self.retried_wins == RETRIED_WINS {
            return -1.0;
        }
        self.retried_wins += 1;
        let moves = self.beam.moves_to(step);
        let wins_again = |dice: &&Rng| {
            let (mut game, mut dice) = (self.root, Rng::clone(dice));
            game.shuffle_deck(self.player, &mut dice);
            let _legal = moves.iter().try_for_each(|&mv| game.play(mv, &mut dice));
            game.outcome() == Some(Outcome::Win(self.player))
        };
        let share = self.dice[2..].iter().filter(wins_again).count() as f32 / RETRIALS as f32;
        let otherwise = chance_of(self.aim.fallback(self.beam.steps[0].log_odds));
        (share + (1.0 - share) * otherwise).min(ALL_BUT_CERTAIN)
    }

    /// Keeps the node for the next depth, in place of a worse one.
    fn admit(&mut self, node: &Node) {
        let Beam { steps, next, .. } = &mut *self.beam;
        let looks = |node: &Node| (steps[node.step].log_odds, node.resources);
        let twin = next.iter().position(|other| looks(other) == looks(node));
        if twin.is_none() && next.len() < self.effort.width {
            return next.push(*node);
        }
        let worst = || (0..next.len()).min_by(|&a, &b| next[a].promise.total_cmp(&next[b].promise));
        if let Some(rival) = twin.or_else(worst).filter(|&it| next[it].promise < node.promise) {
            next[rival] = *node;
        }
    }
}

/// Whether a move needs more than this mana, or is cheaper than printed.
fn profits(game: &State, mv: Move, mana: u8) -> bool {
    let mover = game.mover();
    match mv {
        Move::Play { slot: slot @ HandSlot(index), .. } => {
            let printed = game.hand(mover).nth(index.into()).map(|it| game.format().card(it).cost);
            let cost = game.cost_of(mover, slot).unwrap_or(0);
            cost > mana.into() || game.mana(mover) == mana && cost < printed.unwrap_or(0).into()
        }
        Move::Power { .. } => game.format().card(game.power(mover)).cost > mana,
        _ => false,
    }
}
