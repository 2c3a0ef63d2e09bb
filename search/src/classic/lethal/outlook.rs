//! Guesses how near a position is to a kill. Guesses order the search, and decide nothing.

use stoker_engine::classic::{Character, Definition, Grant, Keywords, Minion, Snapshot, State};
use stoker_engine::{Player, Rng};

use super::merge::{hash, unordered};
use super::volley::Volley;

/// The worth of one point of damage to the enemy hero.
const DAMAGE: i32 = 16;
const IMMUNITY: i32 = 100 * DAMAGE;
/// No kill needs a wall's health or a minion's stats to be told apart beyond this.
const LARGE: i32 = 64;
/// A deck with more cards than this is not worth emptying.
const SMALL_DECK: i32 = 15;

/// What has been achieved so far: damage dealt, and obstacles removed.
pub(super) fn progress(state: &State, player: Player) -> i32 {
    let enemy = player.opponent();
    let wall: i32 = wall(state, enemy).map(|toughness| 1 + toughness.min(12)).sum();
    let deck = (state.deck_len(enemy) as i32).min(SMALL_DECK);
    -life(state, enemy) - wall * DAMAGE * 3 / 4 - deck * DAMAGE
}

/// The worth of the attacks that could be made now.
pub(super) fn threat(state: &State, player: Player) -> i32 {
    let ready = state.minions(player).chain([state.hero(player)]).filter(|it| it.can_attack);
    ready.map(|it| it.attack.min(LARGE) * DAMAGE).sum()
}

fn life(state: &State, player: Player) -> i32 {
    let hero = state.hero(player);
    (hero.health + state.armor(player)) * DAMAGE
        + IMMUNITY * i32::from(hero.keywords.contains(Keywords::IMMUNE))
}

/// The damage that each active Taunt can take.
fn wall(state: &State, player: Player) -> impl Iterator<Item = i32> {
    let blocks = |it: &Character| {
        it.keywords.contains(Keywords::TAUNT)
            && !it.keywords.intersects(Keywords::STEALTH | Keywords::IMMUNE)
    };
    let shield = |it: Character| 2 * i32::from(it.keywords.contains(Keywords::DIVINE_SHIELD));
    state.minions(player).filter(blocks).map(move |it| it.health.min(LARGE) + shield(it))
}

/// What a pass of the search values. Each pass has another, so no blind spot lasts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taste {
    ready_attack: i32,
    ready_health: i32,
    /// For the stats of the largest ready minion, since doubling and Windfury favour one.
    focus: i32,
    swing: i32,
    idle_attack: i32,
    wall_health: i32,
    taunt: i32,
    secret: i32,
    spell_damage: i32,
    mana: i32,
    card: i32,
    discount: i32,
    /// For each card that the enemy draws on the way to fatigue, and in it.
    mill: i32,
    /// For the Attack that Ancestral Spirit would bring back ready.
    rebirth: i32,
    foresees: bool,
    /// How much a position loses each time that the number of its betters in its niche doubles.
    pub crowding: i32,
    niches: Niches,
}

/// What sets niches apart, besides the cards and mana that are left.
#[derive(Clone, Copy, Debug)]
enum Niches {
    /// Only how many minions and obstacles there are.
    Broad,
    /// Which minions have attacked.
    ByAttackers,
    /// Where the enchantments have gone.
    ByEnchantments,
}

impl Taste {
    pub fn new(number: u32) -> Taste {
        let mut rng = Rng::new(0, number.into());
        let mut between = |low, high| rng.between(low, high) as i32;
        Taste {
            ready_attack: between(17, 24),
            ready_health: between(1, 4) * between(1, 4),
            focus: between(0, 3) * between(0, 4),
            swing: between(8, 24),
            idle_attack: between(1, 5),
            wall_health: between(8, 22),
            taunt: between(4, 12) * between(3, 8),
            secret: between(16, 48),
            spell_damage: between(16, 40),
            mana: between(16, 30),
            card: between(8, 24),
            discount: between(4, 10),
            crowding: between(32, 80),
            niches: [Niches::Broad, Niches::ByAttackers, Niches::ByEnchantments]
                [number as usize % 3],
            mill: between(0, 2) * between(16, 48),
            rebirth: between(0, 2) * between(8, 14),
            foresees: false,
        }
    }

    /// The same, but counting the [`Volley`]. That takes time and often misleads, but it is the
    /// only way to see that a minion is worth more than the spells that its mana could buy.
    pub fn foreseeing(self) -> Taste {
        Taste { foresees: true, ..self }
    }

    /// The position's score and its niche. Scores compare well only within a niche, where the
    /// same cards and mana are left, since a card's worth in hand is unknown.
    pub fn judge(&self, state: &State, snapshot: &Snapshot) -> (i32, u64) {
        let (position, player) = (&snapshot.position, snapshot.position.mover);
        let (own, current) = (&position.sides[player], &snapshot.current[player]);
        let secrets = position.sides[player.opponent()].secrets.len() as i32;
        let mut score = -life(state, player.opponent()) - secrets * self.secret;
        let enemy = &position.sides[player.opponent()];
        score += (enemy.fatigue.min(LARGE) - (enemy.deck.len() as i32).min(SMALL_DECK)) * self.mill;
        let mut taunts = 0;
        for toughness in wall(state, player.opponent()) {
            taunts += 1;
            score -= self.taunt + toughness * self.wall_health;
        }

        let mut largest = 0;
        for (minion, now) in own.board.iter().zip(&current.board) {
            let held = minion.keywords.intersects(Keywords::FROZEN | Keywords::CANT_ATTACK)
                || (minion.new_arrival && !now.charge);
            let swings = swings(now.windfury, minion.keywords, minion.attacks_made);
            score += if held || swings == 0 {
                now.attack.min(LARGE) * self.idle_attack
            } else {
                largest = largest.max((now.attack + now.health).min(LARGE));
                swings * (self.swing + now.attack.min(LARGE) * self.ready_attack)
                    + now.health.min(LARGE) * self.ready_health
            };
            score +=
                reborn_damage(minion, position.format.card(minion.card), player) * self.rebirth;
        }
        let hero = state.hero(player);
        if hero.can_attack {
            let swings = swings(false, hero.keywords, own.hero.attacks_made);
            score += swings * hero.attack.min(LARGE) * self.ready_attack;
        }
        score += largest * self.focus
            + current.weapon_attack.min(LARGE) * self.idle_attack
            + current.spell_damage * self.spell_damage
            + i32::from(own.mana) * self.mana;
        for (held, &cost) in own.hand.iter().zip(&current.costs) {
            let saved = (i32::from(position.format.card(held.card).cost) - cost).min(3);
            score += i32::from(cost <= own.mana.into()) * (self.card + saved * self.discount);
        }
        if self.foresees {
            // Spells that are worth less than their mana and cards need not be cast.
            let Volley { damage, mana, cards } = Volley::of(state);
            score += (damage * DAMAGE - mana * self.mana - cards * self.card).max(0);
        }

        let resources = (unordered(&own.hand), own.mana, position.power_used);
        let board = own.board.iter();
        let detail = match self.niches {
            Niches::Broad => board.len() as u64,
            Niches::ByAttackers => unordered(board.map(|it| (it.card, it.attacks_made))),
            Niches::ByEnchantments => unordered(
                board.map(|it| (it.card, it.attack, it.max_health, it.keywords, it.grants)),
            ),
        };
        (score, hash((resources, detail, taunts, secrets)))
    }
}

/// What the copies could deal this turn that a minion's death would summon.
fn reborn_damage(minion: &Minion, card: &Definition, player: Player) -> i32 {
    let copies = minion.grants.count(Grant::AncestralSpirit, player);
    let charges = i32::from(card.keywords.contains(Keywords::CHARGE));
    let swings = charges * swings(false, card.keywords, 0);
    i32::from(copies) * swings * (i32::from(card.attack) + 2)
}

fn swings(lent_windfury: bool, keywords: Keywords, attacks_made: u8) -> i32 {
    let windfury = lent_windfury || keywords.contains(Keywords::WINDFURY);
    let allowed =
        if keywords.contains(Keywords::MEGA_WINDFURY) { 4 } else { 1 + i32::from(windfury) };
    (allowed - i32::from(attacks_made)).max(0)
}
