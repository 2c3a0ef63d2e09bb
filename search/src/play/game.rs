//! Plays one game of a match.

use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::{Game, MoveSet, Outcome, Player, Rng};

use super::audience::Audience;
use super::{Forfeit, ForfeitReason, Match, MoveOf, Table, Tally};
use crate::agent::{Participant, Policy};

/// Sets the streams of chance apart from the agents' streams.
pub(crate) const CHANCE_SALT: u64 = u64::from_le_bytes(*b"shuffled");

/// The moves of a game, and the forfeit that ended it.
pub(super) struct Transcript<M> {
    pub moves: Vec<(M, Vec<Roll>)>,
    pub forfeit: Option<(Player, Forfeit)>,
}

impl<P> Match<P> {
    #[inline(always)]
    pub(super) fn deal<T: Table>(&self, table: &T, number: u64) -> (T::Game, Rng) {
        let stream = if self.fixed_seats { number } else { number / 2 };
        let mut chance = Rng::new(self.seed ^ CHANCE_SALT, stream);
        (table.deal(self.seat_of_a(number), &mut chance), chance)
    }

    /// The other agents are compiled out, so the game stays in registers.
    #[inline(always)]
    pub(super) fn play_at_random<T: Table>(&self, table: &T, number: u64) -> Tally {
        let (mut game, mut chance) = self.deal(table, number);
        let seat_of_a = self.seat_of_a(number);
        let tally = table.roll_out(&mut game, &mut Rng::new(self.seed, number), &mut chance);
        with_result(tally, outcome(&game, &tally), seat_of_a)
    }

    #[inline(always)]
    pub(super) fn play_game<T: Table>(
        &self,
        table: &T,
        number: u64,
        mut transcript: Option<&mut Transcript<MoveOf<T>>>,
    ) -> Tally
    where
        P: Policy<T::Model>,
    {
        let (mut game, mut chance) = self.deal(table, number);
        let seat_of_a = self.seat_of_a(number);
        let agents = Player::BOTH.map(|seat| &self.agents[usize::from(seat != seat_of_a)]);
        let seats = agents.map(P::participant);
        let mut audience = Audience::gather(seats, number, || table.model(&game));
        let (mut rng, mut forfeit) = (Rng::new(self.seed, number), None);
        let tally = count_moves(table, &mut game, |game| {
            let mover = game.mover();
            let participant = audience.seats[mover].as_deref_mut();
            let (mv, legal_moves) = match ask(agents[mover], participant, table, game, &mut rng) {
                Ok(answer) => answer,
                Err(fault) => {
                    forfeit = Some(fault);
                    return None;
                }
            };
            let mut recorder = Recorder::new(&mut chance);
            game.play_unchecked(mv, &mut recorder);
            let rolls = recorder.into_rolls();
            audience.follow(mv, &rolls);
            if let Some(transcript) = &mut transcript {
                transcript.moves.push((mv, rolls));
            }
            Some(legal_moves)
        });
        let outcome = outcome(&game, &tally);
        audience.dismiss(outcome, forfeit.as_ref());
        if let Some(transcript) = transcript {
            transcript.forfeit = forfeit.map(|forfeit| (game.mover(), forfeit));
        }
        with_result(tally, outcome, seat_of_a)
    }
}

#[inline(always)]
fn outcome(game: &impl Game, tally: &Tally) -> Outcome {
    match game.outcome() {
        Some(outcome) => outcome,
        None if tally.forfeits > 0 => Outcome::Win(game.mover().opponent()),
        None => Outcome::Overflow,
    }
}

#[inline(always)]
fn with_result(mut tally: Tally, outcome: Outcome, seat_of_a: Player) -> Tally {
    tally.games = 1;
    match outcome {
        Outcome::Win(winner) => tally.add_wins(winner, seat_of_a, 1),
        Outcome::Draw => tally.draws = 1,
        Outcome::Overflow => tally.overflows = 1,
    }
    tally
}

/// Plays a game by `make_move`, which tells how many legal moves there were, or `None` to forfeit.
#[inline(always)]
pub(super) fn count_moves<T: Table + ?Sized>(
    table: &T,
    game: &mut T::Game,
    mut make_move: impl FnMut(&mut T::Game) -> Option<usize>,
) -> Tally {
    let (mut tally, mut changes_of_mover) = (Tally::default(), 0);
    while game.outcome().is_none() && tally.actions < T::MAX_ACTIONS.into() {
        let mover = game.mover();
        let Some(legal_moves) = make_move(game) else {
            tally.forfeits = 1;
            break;
        };
        tally.actions += 1;
        tally.legal_moves += legal_moves as u64;
        changes_of_mover += u64::from(game.mover() != mover);
    }
    Tally { turns: table.turns(game, changes_of_mover), ..tally }
}

/// An agent's legal move, and the number of legal moves.
fn ask<T: Table>(
    agent: &impl Policy<T::Model>,
    participant: Option<&mut (dyn Participant<T::Model> + '_)>,
    table: &T,
    game: &T::Game,
    rng: &mut Rng,
) -> Result<(MoveOf<T>, usize), Forfeit> {
    let no_move = || Forfeit::new(ForfeitReason::NoMove, "it chose no move");
    let moves = game.legal_moves();
    let mv = match participant {
        Some(participant) => participant.choose(&table.view(game), rng)?,
        // Its own legal moves are no secret from a player, and this agent needs no more.
        None if agent.is_random() => {
            return Ok((moves.random(rng).ok_or_else(no_move)?, moves.len()));
        }
        None => agent.choose(&table.view(game), rng).ok_or_else(no_move)?,
    };
    match game.check(mv) {
        Ok(()) => Ok((mv, moves.len())),
        Err(rule) => Err(Forfeit::new(ForfeitReason::IllegalMove, format_args!("{mv:?}: {rule}"))),
    }
}
