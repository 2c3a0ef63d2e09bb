//! Reads libFuzzer's bytes as a position and its moves.
//!
//! Every four bytes are one instruction: put this card there, change that fact, make the n-th
//! move of the m-th card. So changing, copying or splicing bytes does the same to the game.

use std::sync::LazyLock;

use stoker_engine::Rng;
use stoker_engine::classic::{
    Card, CardId, Class, HandCard, Kind, Minion, Opening, Position, Secret, State, Weapon, limits,
};

use super::Finding;
use super::audit::{Depth, audit};
use super::referee::Referee;
use crate::classic::generate::style::{any_move, by_source};
use crate::classic::generate::{Pool, alter};
use crate::fuzz::Verdict;

/// Instructions whose first byte is below this build the position, wherever they stand.
const FIRST_MOVE: u8 = 128;
/// From this first byte on, the move may be illegal.
const FIRST_PROBE: u8 = 224;

/// Reads `data` as a game, and plays it on both simulators.
///
/// # Errors
///
/// They differ, or the fast engine contradicts itself. The log is shrunk.
pub fn engines(data: &[u8]) -> Result<(), Finding> {
    let referee = play(data);
    let found = match referee.agrees().then(|| audit(&referee.record, Depth::Everything)) {
        Some(Err(found)) => *found,
        _ => match referee.into_trial().verdict {
            Verdict::Diverged(found) => found,
            Verdict::Agreed | Verdict::Discarded => return Ok(()),
        },
    };
    Err(found.shrink(State::new))
}

pub(super) fn play(data: &[u8]) -> Referee<State> {
    let instructions: &[[u8; 4]] = data.as_chunks().0;
    let mut start = Position::new([Class::Mage, Class::Priest]);
    for &instruction in instructions.iter().filter(|it| it[0] < FIRST_MOVE) {
        build(&mut start, instruction);
    }
    alter::reconcile(&mut start);
    if State::new(&start).is_err() && !instructions.len().is_multiple_of(8) {
        alter::revive(&mut start);
    }

    let mut referee = Referee::new(State::new, start);
    let mut moves = Vec::new();
    for &[kind, source, variant, luck] in instructions.iter().filter(|it| it[0] >= FIRST_MOVE) {
        if kind >= FIRST_PROBE {
            referee.probe(any_move([kind, source, variant, luck]));
            continue;
        }
        referee.list_moves(&mut moves);
        let groups: Vec<_> = by_source(&moves).collect();
        if let Some(mv) = wrapped(&groups, source.into()).and_then(|it| wrapped(it, variant.into()))
        {
            referee.offer(mv, Rng::new(luck.into(), 0));
        }
    }
    referee
}

fn build(position: &mut Position, [kind, first, second, third]: [u8; 4]) {
    static ZONES: LazyLock<[Vec<CardId>; 2]> = LazyLock::new(|| {
        let wanted: [fn(&Card) -> bool; 2] = [|card| card.kind == Kind::Weapon, Card::is_secret];
        wanted
            .map(|fits| Pool::all().cards().iter().copied().filter(|it| fits(it.card())).collect())
    });
    let [weapons, secrets] = &*ZONES;
    let pool = Pool::all();
    let number = usize::from(u16::from_le_bytes([first, second]));
    let copies = |card: Option<CardId>| card.into_iter().cycle().take(1 + usize::from(third % 3));
    let side = &mut position.sides[usize::from(kind % 2)];
    match kind / 2 {
        0..14 => side.hand.extend(copies(wrapped(pool.cards(), number)).map(HandCard::new)),
        14..28 => side.board.extend(wrapped(pool.minions(), number).map(Minion::new)),
        28..34 => side.deck.extend(copies(wrapped(pool.cards(), number))),
        34..37 => side.weapon = wrapped(weapons, number).map(Weapon::new),
        37..42 => {
            let new = wrapped(secrets, number)
                .filter(|&it| side.secrets.iter().all(|old| old.card != it));
            side.secrets.extend(new.map(Secret::new));
        }
        42..52 => {
            let place = usize::from(third).checked_rem(side.board.len());
            place
                .into_iter()
                .for_each(|at| alter::alter_minion(&mut side.board[at], first, second));
        }
        52..58 => alter::alter_side(side, pool.format(), first, second),
        58..60 => {
            side.class = Class::PLAYABLE[number % Class::PLAYABLE.len()];
            (side.hero.card, side.power) = side.class.hero_and_power().expect("it is playable");
        }
        60..63 => alter::alter_turn(position, first, second),
        _ => redeal(position),
    }
    for side in &mut position.sides {
        side.hand.truncate(limits::HAND);
        side.board.truncate(limits::BOARD);
        side.deck.truncate(limits::SET_UP_DECK);
        side.secrets.truncate(limits::SECRETS);
    }
}

/// Starts a real game, with decks that repeat the cards named so far.
fn redeal(position: &mut Position) {
    let decks = position.sides.each_ref().map(|side| {
        let named = side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied());
        let mut cards = named.cycle();
        std::array::from_fn(|_| cards.next().unwrap_or(CardId::Wisp))
    });
    let classes = position.sides.each_ref().map(|side| side.class);
    *position = Position::from(&Opening { classes, decks });
}

fn wrapped<T: Copy>(items: &[T], index: usize) -> Option<T> {
    index.checked_rem(items.len()).map(|index| items[index])
}
