//! The board of a `classic` position.

use stoker_engine::Player;
use stoker_engine::classic::{
    self, Boons, CardId, Current, Format, Keywords, Phase, Position, Snapshot, Stats,
};

use super::{Board, Holdings, Piece, Side};

const TRACKED_CARDS: usize = 3;
const BOONS: [(Boons, &str); 4] = [
    (Boons::PREPARED, "Prepared"),
    (Boons::FREE_SECRET, "Free secret"),
    (Boons::FREE_SPELLS, "Free spells"),
    (Boons::COMMANDING_SHOUT, "Commanding Shout"),
];

impl From<&Snapshot> for Board {
    fn from(state: &Snapshot) -> Board {
        let position = &state.position;
        let sides = Player::BOTH.map(|player| {
            let (side, now) = (&position.sides[player], &state.current[player]);
            Side {
                hero: hero(side, now),
                minions: side
                    .board
                    .iter()
                    .zip(&now.board)
                    .map(|(it, now)| minion(it, now, &position.format))
                    .collect(),
                holdings: Some(holdings(position, player, now)),
            }
        });
        let pending = match position.phase {
            Phase::Mulligan => Some("mulligan"),
            Phase::Tracking => Some("pick a card"),
            Phase::Main => None,
        };
        let (turn, mover, outcome) = (Some(position.turn), position.mover, state.outcome);
        Board { turn, mover, pending, outcome, sides }
    }
}

fn plain(card: CardId) -> Piece {
    Piece { card: Some(card), ..Piece::default() }
}

fn names(keywords: Keywords) -> impl Iterator<Item = String> {
    keywords.iter().map(|keyword| keyword.to_string())
}

fn counter(name: &str, value: i32) -> Option<String> {
    (value > 0).then(|| format!("{name} {value}"))
}

fn counted(name: &str, copies: usize) -> String {
    if copies == 1 { name.into() } else { format!("{name} ×{copies}") }
}

fn hero(side: &classic::Side, now: &Current) -> Piece {
    let boons = BOONS.iter().filter(|(boon, _)| side.boons.contains(*boon));
    // A weapon's Windfury is shown on the weapon.
    let tags = names(now.hero_keywords - Keywords::WINDFURY - Keywords::MEGA_WINDFURY)
        .chain(boons.map(|&(_, name)| name.to_owned()))
        .chain(side.other_boons.iter().map(|&(giver, copies)| counted(giver.name(), copies.into())))
        .chain(counter("Spell Damage", now.spell_damage))
        .chain(counter("Overload", side.overload.into()))
        .chain(counter("Fatigue", side.fatigue));
    Piece {
        attack: Some(now.hero_attack).filter(|&attack| attack > 0),
        health: Some(side.hero.health),
        armor: Some(side.hero.armor).filter(|&armor| armor > 0),
        damaged: side.hero.health < side.hero.max_health,
        tags: tags.collect(),
        ..plain(side.hero.card)
    }
}

fn minion(minion: &classic::Minion, now: &Stats, format: &Format) -> Piece {
    let mut keywords = now.keywords;
    if minion.concealed_by.contains(&true) {
        keywords |= Keywords::STEALTH;
    }
    let printed = if minion.silenced { 0 } else { format.card(minion.card).spell_damage };
    let tags = names(keywords)
        .chain(counter("Spell Damage", i32::from(printed) + i32::from(minion.spell_damage)))
        .chain(minion.grants.attached().map(|(giver, _)| giver.name().to_owned()))
        .chain(minion.silenced.then(|| "Silenced".into()))
        .chain(minion.borrowed.then(|| "Borrowed".into()));
    let tags: Vec<String> = tags.collect();
    Piece {
        attack: Some(now.attack),
        health: Some(now.health),
        damaged: minion.damage > 0,
        tags: tags.chunk_by(|a, b| a == b).map(|same| counted(&same[0], same.len())).collect(),
        ..plain(minion.card)
    }
}

fn holdings(position: &Position, player: Player, now: &Current) -> Holdings {
    let (side, is_mover) = (&position.sides[player], player == position.mover);
    let power_used = is_mover && position.power_used;
    let shown = if is_mover && position.phase == Phase::Tracking { TRACKED_CARDS } else { 0 };
    let choices = side.deck.iter().take(shown);
    let printed = |card| position.format.card(card);
    let priced = |card, cost| Piece { cost: Some(cost), ..plain(card) };
    let hand = side.hand.iter().zip(&now.costs).map(|(held, &cost)| {
        let bonus = (held.attack_bonus > 0).then(|| format!("+{} Attack", held.attack_bonus));
        Piece { tags: bonus.into_iter().collect(), ..priced(held.card, cost) }
    });
    Holdings {
        class: side.class.name(),
        mana: side.mana,
        crystals: side.crystals,
        deck: side.deck.len(),
        power: Piece {
            tags: power_used.then(|| "Used".into()).into_iter().collect(),
            ..priced(side.power, printed(side.power).cost.into())
        },
        weapon: side.weapon.map(|weapon| Piece {
            attack: Some(now.weapon_attack),
            health: Some(weapon.durability),
            tags: names(printed(weapon.card).keywords).collect(),
            ..plain(weapon.card)
        }),
        secrets: side.secrets.iter().map(|secret| plain(secret.card)).collect(),
        hand: hand.collect(),
        choices: choices.map(|&card| priced(card, printed(card).cost.into())).collect(),
    }
}
