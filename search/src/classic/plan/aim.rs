//! What a search is after: the best position, or a win in this turn.
//!
//! A line that wins looks poor to the network until its last move, so a win gets a search of its
//! own, which goes by the damage still needed.

use stoker_engine::Game;
use stoker_engine::Player;
use stoker_engine::classic::mechanics::Mechanics as M;
use stoker_engine::classic::{
    CardId, Character, Format, Keywords, Kind, Move, Phase, Place, State,
};

use crate::classic::network::{Judge, chance_of};

pub enum Aim<'a> {
    Position(Judge<'a>),
    /// With the log-odds of the position as it is.
    Win(&'a Bursts, f32),
}

/// What the mover has left to use in this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Resources {
    pub mana: u8,
    pub ready_attack: u16,
    cards: u8,
    power_used: bool,
}

impl Resources {
    #[inline]
    pub fn of(game: &State, player: Player) -> Resources {
        let glance = game.glance(player);
        let mut ready_attack = 0;
        let mut count = |it: Character| {
            ready_attack += u16::from(it.can_attack) * it.attack.clamp(0, 1000) as u16
        };
        count(glance.hero(player));
        glance.each_minion(player, count);
        let (mana, cards) = (game.mana(player), glance.hand_len() as u8);
        Resources { mana, ready_attack, cards, power_used: glance.power_used() }
    }
}

impl Aim<'_> {
    #[inline]
    pub fn log_odds(&self, game: &State, player: Player) -> f32 {
        match self {
            Aim::Position(judge) => judge.worth(game),
            Aim::Win(bursts, _) => {
                let held: f32 = game.hand(player).map(|card| bursts.0[card as usize]).sum();
                0.5 * held - obstacles(game, player.opponent()) as f32
            }
        }
    }

    #[inline]
    pub fn worth_of_ending(&self, game: &State, log_odds: f32) -> f32 {
        match self {
            Aim::Position(_) if game.phase() == Phase::Main => chance_of(log_odds),
            _ => -1.0,
        }
    }

    /// What the rest of the turn may add to the log-odds.
    #[inline]
    pub fn prospects(&self, left: Resources) -> f32 {
        let (mana, attack) = (f32::from(left.mana), f32::from(left.ready_attack));
        match self {
            Aim::Position(_) => 0.1 * mana + 0.08 * attack,
            Aim::Win(..) => 0.6 * mana + 0.95 * attack,
        }
    }

    /// The log-odds after a try for a win has failed.
    pub fn fallback(&self, at_root: f32) -> f32 {
        match *self {
            Aim::Position(_) => at_root,
            Aim::Win(_, log_odds) => log_odds,
        }
    }

    #[inline]
    pub fn considers(&self, game: &State, mv: Move) -> bool {
        match (self, mv) {
            (Aim::Win(..), Move::Attack { defender: defender @ Place(place), .. })
                if defender != Place::HERO =>
            {
                let minion = game.minions(game.mover().opponent()).nth(usize::from(place) - 1);
                minion.is_some_and(|minion| minion.keywords.contains(Keywords::TAUNT))
            }
            _ => true,
        }
    }
}

/// A player's life, and the health of its Taunt minions.
#[inline]
fn obstacles(game: &State, player: Player) -> i32 {
    let taunts = game.minions(player).filter(|minion| minion.keywords.contains(Keywords::TAUNT));
    game.hero(player).health + game.armor(player) + taunts.map(|it| it.health).sum::<i32>()
}

/// By card, a generous guess at the damage that it adds in the turn in which it is played.
pub struct Bursts(Vec<f32>);

impl Bursts {
    pub fn new(format: &Format) -> Bursts {
        let mut bursts = vec![0.0; CardId::COUNT];
        for &id in format.cards() {
            let (card, gains) = (format.card(id), format.forecast(id).on_play);
            let has = |mechanics| f32::from(card.mechanics().intersects(mechanics));
            let strikes = card.kind == Kind::Weapon || card.keywords.contains(Keywords::CHARGE);
            let own = f32::from(card.attack) * f32::from(strikes) * (1.0 + has(M::WINDFURY));
            let text = gains.damage.max(2.0) * has(M::DAMAGE)
                + gains.stats.clamp(2.0, 8.0) * has(M::BUFF | M::TURN_BUFF | M::AURA)
                + gains.stats.max(0.0) / 2.0 * has(M::SUMMON) * f32::from(card.kind == Kind::Spell)
                + 4.0 * has(M::RETURN | M::WINDFURY | M::SET_STATS | M::TRANSFORM)
                + 2.0 * has(M::SPELL_DAMAGE | M::WEAPON | M::CHARGE) * f32::from(!strikes);
            bursts[id as usize] = own + text;
        }
        Bursts(bursts)
    }

    /// Whether a win in this turn is worth looking for.
    pub fn may_win(&self, game: &State) -> bool {
        let (player, enemy) = (game.mover(), game.mover().opponent());
        let left = Resources::of(game, player);
        let held: f32 =
            game.hand(player).chain([game.power(player)]).map(|it| self.0[it as usize]).sum();
        let reach = f32::from(left.ready_attack) * 1.2 + held.min(6.0 + 3.0 * f32::from(left.mana));
        reach >= (game.hero(enemy).health + game.armor(enemy)) as f32
    }
}
