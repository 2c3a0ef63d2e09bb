//! The quick accessors against the snapshot.

use stoker_engine::classic::{
    Character, Current, Format, Grants, HandSlot, Keywords, Minion, Move, Phase, Side, Snapshot,
    State, Stats,
};
use stoker_engine::{Game, MoveSet, Player};

use super::{Discrepancy, require};

pub(super) fn check(state: &State<&Format>, snapshot: &Snapshot) -> Result<(), Discrepancy> {
    let position = &snapshot.position;
    let moment = (state.mover(), state.turn(), state.phase());
    let same_moment = moment == (position.mover, position.turn, position.phase);
    require(same_moment, "`mover`, `turn` or `phase` belies the snapshot")?;
    for player in Player::BOTH {
        let (side, now) = (&position.sides[player], &snapshot.current[player]);
        require(cards_fit(state, player, side, now), "an accessor of cards belies the snapshot")?;
        let mana = [state.mana(player), state.crystals(player), state.overload(player)];
        let resources = (mana, state.armor(player), state.life(player));
        let life = side.hero.health + side.hero.armor;
        let expected = ([side.mana, side.crystals, side.overload], side.hero.armor, life);
        require(resources == expected, "an accessor of mana or armor belies the snapshot")?;
        require(hero_fits(state.hero(player), side, now), "`hero` belies the snapshot")?;
        let mut row = state.minions(player).zip(&side.board).zip(&now.board);
        let same_row = state.minions(player).len() == side.board.len()
            && row.all(|((seen, minion), &stats)| minion_fits(seen, minion, stats));
        require(same_row, "`minions` belies the snapshot")?;
    }
    require(attackers_fit(state), "`can_attack` belies the legal moves")
}

fn cards_fit(state: &State<&Format>, player: Player, side: &Side, now: &Current) -> bool {
    let costs = (0..).map_while(|slot| state.cost_of(player, HandSlot(slot)));
    state.hand(player).eq(side.hand.iter().map(|held| held.card))
        && state.held(player).eq(side.hand.iter().copied())
        && costs.eq(now.costs.iter().copied())
        && state.secrets(player).eq(side.secrets.iter().map(|secret| secret.card))
        && state.deck(player).eq(side.deck.iter().copied())
        && state.minion_cards(player).eq(side.board.iter().map(|minion| minion.card))
        && state.deck_len(player) == side.deck.len()
        && state.power(player) == side.power
        && state.weapon(player) == side.weapon.map(|it| (now.weapon_attack, it.durability))
}

fn hero_fits(seen: Character, side: &Side, now: &Current) -> bool {
    let hero = side.hero;
    (seen.card, seen.keywords) == (hero.card, now.hero_keywords)
        && [seen.attack, seen.fleeting_attack] == [now.hero_attack, hero.attack]
        && [seen.health, seen.max_health] == [hero.health, hero.max_health]
        && (seen.silenced, seen.borrowed, seen.grants) == (false, false, Grants::NONE)
}

fn minion_fits(seen: Character, minion: &Minion, stats: Stats) -> bool {
    let mut keywords = stats.keywords;
    if minion.concealed_by.contains(&true) {
        keywords |= Keywords::STEALTH;
    }
    (seen.card, seen.keywords, seen.grants) == (minion.card, keywords, minion.grants)
        && [seen.attack, seen.fleeting_attack]
            == [stats.attack, minion.attack - minion.lasting_attack]
        && [seen.health, seen.max_health] == [stats.health, stats.health + minion.damage]
        && [seen.silenced, seen.borrowed] == [minion.silenced, minion.borrowed]
}

fn attackers_fit(state: &State<&Format>) -> bool {
    let (mover, enemy) = (state.mover(), state.mover().opponent());
    let may_lack_defender = state.hero(enemy).keywords.contains(Keywords::IMMUNE);
    if state.outcome().is_some() || state.phase() != Phase::Main || may_lack_defender {
        return true;
    }
    let mut listed: Vec<u8> = (state.legal_moves().iter())
        .filter_map(|mv| match mv {
            Move::Attack { attacker, .. } => Some(attacker.0),
            _ => None,
        })
        .collect();
    listed.dedup();
    let ready = |player: Player| {
        let characters = [state.hero(player)].into_iter().chain(state.minions(player));
        characters.zip(0..).filter(|(seen, _)| seen.can_attack).map(|(_, place)| place)
    };
    ready(mover).eq(listed) && ready(enemy).next().is_none()
}
