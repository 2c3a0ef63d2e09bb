//! Wins of which the mover can be sure by what it sees.
//!
//! The verdict comes from a stand-in for the game, which is made from the mover's view alone.

use stoker_engine::classic::log::Entry;
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{CardId, EventKind, HandCard, Phase, Position, State};
use stoker_engine::{Game, Observe, Rng};

use super::effort::Effort;
use super::problem::BLANK;
use super::prover::Answer;
use super::{Orders, Verdict, secrets, solve_with};

/// A change of cost that no mana and no discount of a built-in card makes up for.
pub(crate) const UNAFFORDABLE: i8 = 14;
/// The most ways in which the enemy's secrets may be chosen.
const MAX_WORLDS: usize = 720;

pub(crate) enum Certainty {
    /// With one course of the win, for the cards as they really lie.
    Win(Vec<Entry>),
    NoWin,
    Unknown,
}

/// What the mover knows beyond its view.
pub(crate) struct Knowledge<'a> {
    /// What each of the enemy's secrets may be.
    pub secrets: &'a [Vec<CardId>],
    /// Whether the cards of its deck are the real ones.
    pub knows_deck: bool,
}

/// Also gives the number of moves played.
pub(crate) fn solve_blind(
    real: &State,
    knowledge: &Knowledge<'_>,
    stop: impl Fn(u64) -> bool + Sync,
) -> (Certainty, u64) {
    if real.outcome().is_some() || real.phase() == Phase::Mulligan {
        return (Certainty::NoWin, 0);
    }
    let guess = State::sample(&real.view(real.mover()), &mut Rng::new(0, 0));
    let (position, mut effort) = (without_prying(&guess), Effort::new(&stop));
    let found = if knowledge.secrets.is_empty() {
        without_secrets(&position, real, knowledge, &mut effort)
    } else {
        worlds(&position, knowledge.secrets)
            .ok_or(Answer::Unknown)
            .and_then(|worlds| secrets::solve(&worlds, real, &mut effort))
    };
    let certainty = match found {
        Ok(line) if !sets_off_prying(&guess, &line) => Certainty::Win(line),
        Err(Answer::Lost) => Certainty::NoWin,
        _ => Certainty::Unknown,
    };
    (certainty, effort.spent)
}

fn without_secrets(
    position: &Position,
    real: &State,
    knowledge: &Knowledge<'_>,
    effort: &mut Effort<'_>,
) -> Result<Vec<Entry>, Answer> {
    let mut solve = |position| solve_with(&state(position), effort, None);
    let win = match solve(position) {
        Verdict::Win(win) => win,
        Verdict::NoWin => return Err(Answer::Lost),
        Verdict::Unknown => return Err(Answer::Unknown),
    };
    let draws_prying = position.sides[position.mover].deck.iter().any(|&it| pries(real, it));
    match win.orders {
        Orders::Irrelevant => Ok(win.line),
        Orders::Written => Err(Answer::Lost),
        Orders::All if knowledge.knows_deck && !draws_prying => {
            match solve(&without_prying(real)) {
                Verdict::Win(as_it_lies) => Ok(as_it_lies.line),
                _ => Ok(win.line),
            }
        }
        Orders::All | Orders::Unproven => Err(Answer::Unknown),
    }
}

fn state(position: &Position) -> State {
    State::new(position).expect("a game in progress is valid with other hidden cards")
}

fn pries(game: &State, card: CardId) -> bool {
    game.format().card(card).traits().contains(Traits::PRYING)
}

/// With blanks for the enemy's cards, and no way to play a card that would bring those out.
fn without_prying(game: &State) -> Position {
    let mut position = game.snapshot().position;
    let enemy = &mut position.sides[game.mover().opponent()];
    enemy.hand.fill(HandCard::new(BLANK));
    enemy.deck.fill(BLANK);
    for held in position.sides[game.mover()].hand.iter_mut().filter(|it| pries(game, it.card)) {
        held.cost_change = UNAFFORDABLE;
    }
    position
}

/// Whether a minion in play may bring out one of the enemy's hidden cards in the course of a line.
fn sets_off_prying(game: &State, line: &[Entry]) -> bool {
    let mut minions = game.minions(game.mover()).chain(game.minions(game.mover().opponent()));
    if !minions.any(|minion| !minion.silenced && pries(game, minion.card)) {
        return false;
    }
    let mut game = *game;
    let is_clean = |entry: &Entry| {
        let Entry::Act { operation, .. } = entry else { return None };
        let mut chance = stoker_engine::chance::Recorder::new(Rng::new(0, 0));
        let story =
            game.play_traced(operation.resolve(&game.snapshot()).ok()?, &mut chance).ok()?;
        let fires = story.events.iter().any(|event| match event.kind {
            EventKind::Triggered(it) | EventKind::Deathrattle(it) => pries(&game, it.card),
            _ => false,
        });
        // Other rolls might set it off, unless the game is over before they can matter.
        Some(!fires && chance.into_rolls().is_empty())
    };
    !line.iter().map(is_clean).all(|is_clean| is_clean == Some(true))
}

/// The position with each choice of secrets. `None` if there are too many, or none.
fn worlds(position: &Position, secrets: &[Vec<CardId>]) -> Option<Vec<State>> {
    let mut choices = vec![Vec::new()];
    for cards in secrets {
        let longer = |chosen: &Vec<CardId>| {
            let unused = cards.iter().filter(|card| !chosen.contains(card));
            unused.map(|&card| [&chosen[..], &[card]].concat()).collect::<Vec<_>>()
        };
        choices = choices.iter().flat_map(longer).collect();
        if choices.is_empty() || choices.len() > MAX_WORLDS {
            return None;
        }
    }
    let world = |chosen: Vec<CardId>| {
        let mut position = position.clone();
        let secrets = &mut position.sides[position.mover.opponent()].secrets;
        secrets.iter_mut().zip(chosen).for_each(|(secret, card)| secret.card = card);
        state(&position)
    };
    Some(choices.into_iter().map(world).collect())
}
