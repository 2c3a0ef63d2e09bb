//! Fingerprints, views and samples: each must tell apart exactly what the snapshots do.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use stoker_engine::classic::{CardId, Class, Format, HandCard, Phase, Position, Snapshot, State};
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};

use super::{Discrepancy, meaning, rebuild, require};
use crate::classic::generate::alter;

/// The cards that Tracking shows.
const TRACKED: usize = 3;

pub(super) fn check(
    state: &State<&Format>,
    snapshot: &Snapshot,
    rng: &mut Rng,
) -> Result<(), Discrepancy> {
    let viewer = Player::BOTH[rng.below(2) as usize];
    let (view, known) = (state.view(viewer), known_to(viewer, &snapshot.position));
    require(view != state.view(viewer.opponent()), "both players have one view")?;

    let mut sample = State::sample(&view, rng);
    let guess = sample.snapshot();
    require(known_to(viewer, &guess.position) == known, "a sample changes what its viewer knows")?;

    let neighbour = State::within(state.format(), &with_one_change(&snapshot.position, rng));
    for other in neighbour.iter().chain([&sample]) {
        let position = other.snapshot().position;
        let same_print = other.fingerprint() == state.fingerprint();
        let same_state = position == snapshot.position;
        require(same_print == same_state, "`fingerprint` belies the snapshots of two states")?;
        let other_view = other.view(viewer);
        let same_hash = FxBuildHasher.hash_one(other_view) == FxBuildHasher.hash_one(view);
        let same_knowledge = known_to(viewer, &position) == known;
        let fits = [other_view == view, same_hash] == [same_knowledge; 2];
        require(fits, "`view` belies what a player knows of two states")?;
    }

    let mut rebuilt = rebuild(&sample, &guess)?;
    if let Some(mv) = rebuilt.legal_moves().random(rng) {
        sample.play_unchecked(mv, &mut rng.clone());
        rebuilt.play_unchecked(mv, rng);
    }
    require(meaning(&sample) == meaning(&rebuilt), "a sample plays on unlike its snapshot")
}

/// The position without what is hidden from `viewer`, and the classes of the opponent's secrets.
fn known_to(viewer: Player, position: &Position) -> (Position, Vec<Class>) {
    let mut known = position.clone();
    let tracking = position.phase == Phase::Tracking && position.mover == viewer;
    let deck = &mut known.sides[viewer].deck;
    let shown = if tracking { TRACKED.min(deck.len()) } else { 0 };
    deck[shown..].sort_unstable();

    let hidden = &mut known.sides[viewer.opponent()];
    hidden.hand.fill(HandCard::new(CardId::Wisp));
    hidden.deck.fill(CardId::Wisp);
    let secrets = hidden.secrets.iter_mut();
    let classes =
        secrets.map(|it| position.format.card(std::mem::replace(&mut it.card, CardId::Wisp)).class);
    let classes = classes.collect();
    (known, classes)
}

fn with_one_change(position: &Position, rng: &mut Rng) -> Position {
    let mut changed = position.clone();
    let [part, player, place, what, value, ..] = rng.next_u64().to_le_bytes();
    let side = &mut changed.sides[usize::from(player % 2)];
    let among = |count: usize| usize::from(place) % count.max(1);
    // A hero or a power makes the position impossible, and it is then passed over.
    let card = rng.choose(position.format.cards()).copied().unwrap_or(CardId::Wisp);
    let [in_row, in_hand, in_deck] =
        [side.board.len(), side.hand.len(), side.deck.len()].map(among);
    match part % 8 {
        0 => side.hand.get_mut(in_hand).into_iter().for_each(|held| held.card = card),
        1 => side.deck.get_mut(in_deck).into_iter().for_each(|next| *next = card),
        2 => alter::alter_turn(&mut changed, what, value),
        3..6 if !side.board.is_empty() => alter::alter_minion(&mut side.board[in_row], what, value),
        _ => alter::alter_side(side, &position.format, what, value),
    }
    changed
}
