//! Weights for the cards of a later built-in format: a minion's from what its text yields, and any
//! other's from the fitted cards that are most like it.
//!
//! The prices are read off the fitted weights of `classic` minions whose text does only one thing.

use stoker_engine::classic::mechanics::Gains;
use stoker_engine::classic::{CardId, Definition, Format, Keywords, Kind};

use super::cards::Cards;
use super::estimate;
use super::features::Zone;

/// The rounds that a minion with a lasting text is taken to live.
const ROUNDS: f32 = 2.0;
const SPELL_DAMAGE: i32 = 80;
const POISON: i32 = 300;
/// About the largest fitted weight of a minion in play.
const MOST: i32 = 700;
/// The fitted cards over which a spell's or weapon's weight is averaged.
const LIKE_CARDS: usize = 4;
/// The most that a held token spell weighs: it is too slight to be saved for long.
const TOKEN_SPELL: i32 = -200;

/// By [`Zone`].
pub(super) fn weights(format: &Format, id: CardId, fitted: &Cards) -> [i32; 2] {
    let card = format.card(id);
    match card.kind {
        Kind::Minion => {
            let forecast = format.forecast(id);
            let text = price(forecast.on_death) + ROUNDS * price(forecast.each_round);
            let keywords = SPELL_DAMAGE * i32::from(card.spell_damage)
                + POISON * i32::from(card.keywords.contains(Keywords::POISONOUS));
            let in_play = (text as i32 + keywords).clamp(-MOST, MOST);
            // The rest of a text's worth is the gain for which the card is played.
            let kept = (in_play + price(forecast.on_play) as i32).clamp(-MOST, MOST) / 3;
            [estimate::held(card) + kept, in_play]
        }
        Kind::Spell if !card.is_collectible() => [like(card, fitted).min(TOKEN_SPELL), 0],
        Kind::Spell | Kind::Weapon => [like(card, fitted), 0],
        _ => [0; 2],
    }
}

fn price(gains: Gains) -> f32 {
    200.0 * gains.cards
        + 25.0 * gains.deck
        + 50.0 * gains.mana
        + 25.0 * gains.life
        + 55.0 * gains.damage
        + 50.0 * gains.minions
        + 45.0 * gains.stats
}

/// The mean held weight of the fitted cards of its type that are nearest in mechanics and cost.
fn like(card: &Definition, fitted: &Cards) -> i32 {
    let all = fitted.format.cards().iter().map(|&id| fitted.format.card(id));
    let mut peers: Vec<_> = all.filter(|it| it.kind == card.kind && it.is_collectible()).collect();
    peers.sort_by_key(|peer| {
        let unlike = (peer.mechanics() ^ card.mechanics()).bits().count_ones();
        3 * unlike + u32::from(peer.cost.abs_diff(card.cost))
    });
    let held = |peer: &&Definition| fitted.weights[peer.id as usize][Zone::Held as usize];
    peers.iter().take(LIKE_CARDS).map(held).sum::<i32>() / LIKE_CARDS as i32
}
