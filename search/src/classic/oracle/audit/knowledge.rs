//! Fingerprints, views and samples: each must tell apart exactly what the snapshots do.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{
    CardId, Class, Details, Format, HandCard, Hidden, Phase, Position, Snapshot, State, View,
};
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

    require(is_shuffled(&view, rng), "samples keep the order of the viewer's deck")?;
    check_hidden(state, &sample, viewer, rng)?;
    check_details(state, &snapshot.position, rng)?;

    let neighbour = State::within(state.format(), &with_one_change(&snapshot.position, rng));
    for other in neighbour.iter().chain([&sample]) {
        let position = other.snapshot().position;
        let same_print = other.fingerprint() == state.fingerprint();
        let same_state = position == snapshot.position;
        require(same_print == same_state, "`fingerprint` belies the snapshots of two states")?;
        let same_hand = other.hand(viewer).eq(state.hand(viewer));
        let same_key = other.hand_key(viewer) == state.hand_key(viewer);
        require(same_key == same_hand, "`hand_key` belies two hands")?;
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

/// Ten different cards stay in order three times with odds below 10⁻¹⁹.
fn is_shuffled(view: &View<&Format>, rng: &mut Rng) -> bool {
    let mut different: Vec<_> = view.deck().skip(view.picks().count()).collect();
    different.dedup();
    different.len() < 10
        || (0..3).any(|_| State::sample(view, rng).deck(view.viewer()).ne(view.deck()))
}

/// How many cards of its deck Tracking shows to a player.
pub(super) fn shown_cards(position: &Position, viewer: Player) -> usize {
    let tracking = position.phase == Phase::Tracking && position.mover == viewer;
    if tracking { TRACKED.min(position.sides[viewer].deck.len()) } else { 0 }
}

/// Puts a sample's hidden cards into the state, and then tries some that do not fit.
fn check_hidden(
    state: &State<&Format>,
    sample: &State<&Format>,
    viewer: Player,
    rng: &mut Rng,
) -> Result<(), Discrepancy> {
    let enemy = viewer.opponent();
    let mut zones: [Vec<_>; 3] = [
        sample.hand(enemy).collect(),
        sample.deck(enemy).collect(),
        sample.secrets(enemy).collect(),
    ];
    let with = |[hand, deck, secrets]: &[Vec<CardId>; 3], rng: &mut Rng| {
        state.view(viewer).assume(Hidden { hand, deck, secrets }, rng)
    };
    let mut dice = Rng::new(rng.next_u64(), 0);
    let assumed = with(&zones, &mut dice.clone());
    // Both shuffle the viewer's deck first.
    let shuffled = State::sample(&state.view(viewer), &mut dice);
    let fits = assumed.is_some_and(|assumed| {
        let sides = [&assumed, sample].map(|it| it.snapshot().position.sides[enemy].clone());
        sides[0] == sides[1] && assumed.deck(viewer).eq(shuffled.deck(viewer))
    });
    require(fits, "`assume` gives other cards than it is told")?;

    let [hand, deck, secrets] = &mut zones;
    let cards = if rng.one_in(2) { hand } else { deck };
    match (rng.below(4), &mut cards[..], &mut secrets[..]) {
        (0, [first, ..], _) => *first = CardId::Fireblast,
        (1, _, [first, .., last]) => *last = *first,
        (1, _, [only]) => *only = CardId::Wisp,
        (2, ..) => secrets.push(CardId::IceBlock),
        _ => cards.push(CardId::Wisp),
    }
    require(with(&zones, rng).is_none(), "`assume` takes cards that do not fit")
}

/// A position with some details changed must have the same fingerprint without just those.
fn check_details(
    state: &State<&Format>,
    position: &Position,
    rng: &mut Rng,
) -> Result<(), Discrepancy> {
    let (mut changed, ignored) =
        (position.clone(), Details::from_bits_truncate(rng.below(8) as u8));
    let side = &mut changed.sides[rng.below(2) as usize];
    let detail = [Details::PLACES, Details::HAND_ORDER, Details::DEATHS][rng.below(3) as usize];
    match detail {
        Details::PLACES => side.board.reverse(),
        Details::HAND_ORDER => side.hand.reverse(),
        _ => side.dead.clear(),
    }
    let Ok(other) = State::within(state.format(), &changed) else { return Ok(()) };
    let is_same = other.fingerprint_without(ignored) == state.fingerprint_without(ignored);
    let is_ignored = ignored.contains(detail) || changed == *position;
    // An aura on neighbours makes more than the places differ.
    let mut cards = position.sides.iter().flat_map(|side| &side.board).map(|minion| minion.card);
    let may_differ = detail == Details::PLACES
        && cards.any(|card| state.format().card(card).traits().contains(Traits::NEIGHBOUR_AURA));
    require(is_same == is_ignored || may_differ, "`fingerprint_without` belies the snapshots")
}

/// The position without what is hidden from `viewer`, and the classes of the opponent's secrets.
fn known_to(viewer: Player, position: &Position) -> (Position, Vec<Class>) {
    let mut known = position.clone();
    known.sides[viewer].deck[shown_cards(position, viewer)..].sort_unstable();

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
