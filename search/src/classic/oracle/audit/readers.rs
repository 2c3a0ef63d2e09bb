//! The readers for agents and learners, against the accessors that the snapshot has vouched for.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use stoker_engine::classic::log::Operation;
use stoker_engine::classic::{
    BadMove, CardId, Character, Class, Format, Grants, Keywords, Move, MoveSource, Place, Snapshot,
    State, Target,
};
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};

use super::knowledge::shown_cards;
use super::{Discrepancy, require};

pub(super) fn check(
    state: &State<&Format>,
    snapshot: &Snapshot,
    rng: &mut Rng,
) -> Result<(), Discrepancy> {
    let viewer = Player::BOTH[rng.below(2) as usize];
    let moves: Vec<_> = state.legal_moves().iter().collect();
    require(groups_fit(state, &moves), "`move_groups` belies the legal moves")?;
    require(glance_fits(state, snapshot, viewer), "a glance belies the snapshot")?;
    require(lanes_fit(state), "`minion_lanes` belies `minions`")?;
    require(view_fits(state, snapshot, viewer), "an accessor of a view belies the snapshot")?;
    let view = state.view(viewer);
    let own_moves = if viewer == state.mover() { &moves[..] } else { &[] };
    require(view.legal_moves().eq(own_moves.iter().copied()), "a view has other moves")?;
    let Some(&mv) = rng.choose(&moves) else { return Ok(()) };
    let Ok(operation) = Operation::new(snapshot, mv) else { return Ok(()) };
    let read = view.parse_move(&operation.to_string());
    let fits = match read {
        Ok(read) => (Ok(read), view.operation(mv)) == (operation.resolve(snapshot), Ok(operation)),
        Err(refusal) => refusal == BadMove::NotTheMover && own_moves.is_empty(),
    };
    require(fits, "a view has other words for a move")
}

fn groups_fit(state: &State<&Format>, moves: &[Move]) -> bool {
    let mut listed = Vec::new();
    state.move_groups(|group| {
        let own = (0..8).map(|place| Target::Friendly(Place(place)));
        let all = own.chain((0..8).map(|place| Target::Enemy(Place(place))));
        let aimed = all.zip(0..).filter(|(_, bit)| group.targets >> bit & 1 != 0);
        let targets = aimed.map(|it| Some(it.0)).chain((group.targets == 0).then_some(None));
        match group.source {
            MoveSource::Card { slot, choice, last_place } => {
                for place in (1..=last_place.map_or(1, |last| last.0)).map(Place) {
                    let at = last_place.and(Some(place));
                    listed.extend(targets.clone().map(|target| Move::Play {
                        slot,
                        choice,
                        at,
                        target,
                    }));
                }
            }
            MoveSource::Power => listed.extend(targets.map(|target| Move::Power { target })),
            MoveSource::Attacker(attacker) => listed.extend(targets.map(|target| match target {
                Some(Target::Enemy(defender)) => Move::Attack { attacker, defender },
                _ => Move::End,
            })),
        }
    });
    listed == moves.strip_prefix(&[Move::End]).unwrap_or_default()
}

fn glance_fits(state: &State<&Format>, snapshot: &Snapshot, viewer: Player) -> bool {
    let (glance, position) = (state.glance(viewer), &snapshot.position);
    let side_fits = |player: Player| {
        let (open, side, mut row) = (glance.side(player), &position.sides[player], Vec::new());
        glance.each_minion(player, |minion| row.push(minion));
        (open.class, open.power, open.weapon) == (side.class, side.power, weapon(snapshot, player))
            && [open.mana, open.crystals, open.overload]
                == [side.mana, side.crystals, side.overload]
            && [open.armor, open.fatigue] == [side.hero.armor, side.fatigue]
            && open.spell_damage == snapshot.current[player].spell_damage
            && [open.hand_len, open.deck_len] == [side.hand.len(), side.deck.len()]
            && (glance.hero(player), glance.board_len(player)) == (state.hero(player), row.len())
            && state.minions(player).eq(row)
            && glance.boons(player).eq(position.boons(player))
            && glance.secret_classes(player).eq(secret_classes(state, player))
    };
    let (own, mut held) = (&position.sides[viewer], Vec::new());
    glance.each_held(|card, cost| held.push((card, cost)));
    let weight = |card: CardId| 1 + card as u128;
    let is_to_move = snapshot.outcome.is_none() && position.mover == viewer;
    Player::BOTH.into_iter().all(side_fits)
        && (glance.viewer(), glance.is_to_move()) == (viewer, is_to_move)
        && (glance.turn(), glance.phase()) == (position.turn, position.phase)
        && (glance.cards_played(), glance.power_used())
            == (position.cards_played, position.power_used)
        && glance.secrets().eq(state.secrets(viewer))
        && glance.hand_len() == own.hand.len()
        && state.held(viewer).zip(snapshot.current[viewer].costs.iter().copied()).eq(held)
        && glance.picks().eq(state.deck(viewer).take(shown_cards(position, viewer)))
        && glance.sum_over_deck(weight) == state.deck(viewer).map(weight).sum()
}

fn view_fits(state: &State<&Format>, snapshot: &Snapshot, viewer: Player) -> bool {
    let (view, position) = (state.view(viewer), &snapshot.position);
    let side_fits = |player: Player| {
        let side = &position.sides[player];
        let mana = [view.mana(player), view.crystals(player), view.overload(player)];
        (view.class(player), view.power(player)) == (side.class, side.power)
            && (view.hero(player), view.weapon(player))
                == (state.hero(player), weapon(snapshot, player))
            && mana == [side.mana, side.crystals, side.overload]
            && [view.armor(player), view.fatigue(player)] == [side.hero.armor, side.fatigue]
            && view.spell_damage(player) == snapshot.current[player].spell_damage
            && [view.hand_len(player), view.deck_len(player)] == [side.hand.len(), side.deck.len()]
            && view.minions(player).eq(state.minions(player))
            && view.boons(player).eq(position.boons(player))
            && view.secret_classes(player).eq(secret_classes(state, player))
    };
    let (mut deck, shown) = (position.sides[viewer].deck.clone(), shown_cards(position, viewer));
    deck[shown..].sort_unstable();
    Player::BOTH.into_iter().all(side_fits)
        && (view.viewer(), view.mover(), view.outcome())
            == (viewer, position.mover, snapshot.outcome)
        && (view.format(), view.turn(), view.phase())
            == (state.format(), position.turn, position.phase)
        && (view.cards_played(), view.power_used()) == (position.cards_played, position.power_used)
        && view.hand().eq(state.held(viewer))
        && view.costs().eq(snapshot.current[viewer].costs.iter().copied())
        && view.secrets().eq(state.secrets(viewer))
        && view.picks().eq(deck[..shown].iter().copied())
        && view.deck().eq(deck)
        && view.log().is_some() == snapshot.outcome.is_none()
}

fn lanes_fit(state: &State<&Format>) -> bool {
    let lanes = state.minion_lanes();
    let stats = dispatch!(Level::new(), simd => lanes.stats(simd).map(|it| it.to_array()));
    let fits = |lane: usize, minion: Character| {
        let has = |set: u16| set >> lane & 1 != 0;
        let lasting = minion.attack - minion.fleeting_attack;
        let [attack, health, max_health] = stats.map(|stat| i32::from(stat[lane]));
        // Beyond 16 bits, the lanes saturate.
        (attack == lasting || minion.fleeting_attack.abs().max(lasting.abs()) > i16::MAX.into())
            && [health, max_health] == [minion.health, minion.max_health]
            && lanes.attack_and_health(lane) == (minion.attack as i16, minion.health as i16)
            && (lanes.card(lane), lanes.grants(lane)) == (minion.card, minion.grants)
            && [has(lanes.silenced()), !has(lanes.unborrowed())]
                == [minion.silenced, minion.borrowed]
            && (has(lanes.may_have_grants()) || minion.grants == Grants::NONE)
            && Keywords::all().iter().all(|it| has(lanes.with(it)) == minion.keywords.contains(it))
    };
    let sides = [(1, state.mover()), (9, state.mover().opponent())];
    let minions = || sides.into_iter().flat_map(|(first, it)| (first..).zip(state.minions(it)));
    minions().all(|(lane, minion)| fits(lane, minion))
        && minions().filter(|it| !it.1.borrowed).count() == lanes.unborrowed().count_ones() as usize
}

fn weapon(snapshot: &Snapshot, player: Player) -> Option<(CardId, i32, i32)> {
    let weapon = snapshot.position.sides[player].weapon?;
    Some((weapon.card, snapshot.current[player].weapon_attack, weapon.durability))
}

fn secret_classes(state: &State<&Format>, player: Player) -> impl Iterator<Item = Class> {
    state.secrets(player).map(|card| state.format().card(card).class)
}
