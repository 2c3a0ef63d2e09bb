//! A log cut into turns, each with what its player knew.

use stoker_engine::chance::{Replayed, Roll};
use stoker_engine::classic::log::{Entry, Log, Operation, ReplayError, Step};
use stoker_engine::classic::{CardId, EventKind, Move, Phase, Seen, SeenEvent, State};
use stoker_engine::{Game, Observe, Outcome, Player};

use super::stand_ins;
use super::suspects::Suspects;
use crate::classic::strategy::Strategist;

/// A game as its players went through it.
#[non_exhaustive]
pub struct Transcript {
    /// The mulligans, and each turn in which the log has an operation.
    pub turns: Vec<PlayedTurn>,
    /// The rest of the game as a turn without moves, unless it is over.
    pub next: Option<PlayedTurn>,
    /// Where the log ends.
    pub end: State,
    /// Whether each player's deck has stand-ins for cards that a recording never showed.
    pub has_stand_ins: [bool; 2],
}

/// One player's mulligan, or its turn as far as the log has that.
pub struct PlayedTurn {
    /// Counts both players' turns from 1. It is 0 for a mulligan.
    pub number: u8,
    /// The mover.
    pub player: Player,
    /// How many operations come before it.
    pub step: usize,
    /// Before each move, and after the last if the turn goes on there.
    pub(super) moments: Vec<Moment>,
    pub(super) moves: Vec<Played>,
    /// If the game ends in it.
    pub(super) outcome: Option<Outcome>,
    pub(super) has_stand_ins: bool,
}

pub(super) struct Moment {
    /// As the log has it.
    pub real: State,
    /// The same without the mover's stand-ins. It still holds hidden cards.
    pub game: State,
    /// The mover's.
    pub mind: Strategist,
    /// What each of the enemy's secrets may be.
    pub suspects: Vec<Vec<CardId>>,
}

pub(super) struct Played {
    pub mv: Move,
    pub rolls: Vec<Roll>,
    /// Whether it rolled, or showed the mover a card.
    pub reveals: bool,
}

impl Transcript {
    /// Each player gets a copy of the strategist.
    ///
    /// # Errors
    ///
    /// The log does not replay.
    pub fn new(log: &Log, strategist: &Strategist) -> Result<Transcript, ReplayError> {
        let mut replay = log.steps(State::new)?;
        let has_stand_ins = log.start().sides.each_ref().map(stand_ins::are_in);
        let mut game = *replay.game();
        let mut players = Player::BOTH
            .map(|it| (strategist.clone().joining(&game.view(it)), Suspects::new(&game, it)));
        let begin = |moment: Moment, step| PlayedTurn {
            number: number(&moment.real),
            player: moment.real.mover(),
            step,
            has_stand_ins: has_stand_ins[moment.real.mover()],
            moments: vec![moment],
            moves: Vec::new(),
            outcome: None,
        };
        let (mut turns, mut steps) = (Vec::new(), 0);
        let mut turn = begin(Moment::new(&game, &players), 0);
        while let Some(Step { mv, rolls, .. }) = replay.step()? {
            let before = game;
            let story = game.play_traced(mv, &mut Replayed::new(&rolls)).expect("it was played");
            for (player, (mind, suspects)) in Player::BOTH.into_iter().zip(&mut players) {
                mind.witness(player, &before, mv, &rolls);
                suspects.follow(&before, mv, &rolls, &story, &game);
            }
            let reveals = !rolls.is_empty()
                || game.phase() == Phase::Tracking
                || story.seen_by(turn.player, game.format()).iter().any(|it| shows_a_card(it, mv));
            turn.moves.push(Played { mv, rolls, reveals });
            (steps, turn.outcome) = (steps + 1, game.outcome());
            let moment = Moment::new(&game, &players);
            if turn.outcome.is_none() && (game.mover(), number(&game)) == (turn.player, turn.number)
            {
                turn.moments.push(moment);
            } else {
                turns.push(std::mem::replace(&mut turn, begin(moment, steps)));
            }
        }
        turns.extend((!turn.moves.is_empty()).then_some(turn));
        let mut next = game.outcome().is_none().then(|| begin(Moment::new(&game, &players), steps));
        turns
            .iter_mut()
            .chain(&mut next)
            .filter(|it| it.has_stand_ins)
            .for_each(stand_ins::replace);
        Ok(Transcript { turns, next, end: game, has_stand_ins })
    }
}

impl Moment {
    fn new(game: &State, players: &[(Strategist, Suspects); 2]) -> Moment {
        let (mind, suspects) = &players[game.mover()];
        Moment { real: *game, game: *game, mind: mind.clone(), suspects: suspects.cards() }
    }
}

impl PlayedTurn {
    /// Its operations, with all their rolls.
    pub fn entries(&self) -> Vec<Entry> {
        let played = self.moments.iter().zip(&self.moves);
        played.map(|(moment, played)| entry(&moment.real, played.mv, &played.rolls)).collect()
    }

    /// Its first moves, and then as much of a line as the log could go on with.
    pub(super) fn with_line(&self, kept: usize, line: Vec<Entry>) -> Vec<Entry> {
        let mut log = Log::new(&self.moments[kept].real.snapshot().position)
            .expect("a game in progress is valid");
        line.iter().for_each(|entry| log.push_entry(entry.clone()));
        let mut replay = log.steps(State::new).expect("it has been played from");
        let legal = line.into_iter().take_while(|_| replay.step().is_ok());
        self.entries().into_iter().take(kept).chain(legal).collect()
    }
}

pub(super) fn entry(before: &State, mv: Move, rolls: &[Roll]) -> Entry {
    let operation = Operation::new(&before.snapshot(), mv).expect("a legal move has words");
    Entry::Act { operation, rolls: rolls.iter().map(|roll| roll.picked).collect() }
}

fn number(game: &State) -> u8 {
    if game.phase() == Phase::Mulligan { 0 } else { game.turn() }
}

/// Whether a card leaves a deck, or a hand unplayed. Tracking's pick has been seen before.
fn shows_a_card(event: &SeenEvent, mv: Move) -> bool {
    match event.kind {
        Seen::Drew { .. } | Seen::Burned { .. } | Seen::Taken { .. } => true,
        Seen::Received { .. } | Seen::Discarded { .. } => !matches!(mv, Move::Pick(_)),
        Seen::SecretDestroyed { .. } | Seen::Whole(EventKind::SecretRevealed(_)) => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use stoker_engine::Rng;
    use stoker_engine::classic::deck::Deck;

    use super::*;
    use crate::agent::Agent;
    use crate::classic::play::{Deal, FastTable};
    use crate::play::Match;

    #[test]
    fn the_coin_is_known_in_a_log_that_starts_after_the_mulligans() {
        let deck = Deck::built_in("zoo-warlock").unwrap();
        let table = FastTable(Deal::new(deck, deck).without_mulligan());
        let start = Match::default().record(&table, 0).start;
        let log = Log::record(start, [(Move::End, Vec::new()), (Move::End, Vec::new())]);
        let transcript = Transcript::new(&log.unwrap(), &Strategist::new(Agent::Planner)).unwrap();
        let Moment { game, mind, .. } = &transcript.next.unwrap().moments[0];
        assert!(game.hand(Player::Second).any(|card| card == CardId::TheCoin));
        let guess = mind.beliefs().sample(&game.view(Player::First), &mut Rng::new(0, 0));
        assert!(guess.hand(Player::Second).any(|card| card == CardId::TheCoin));
    }
}
