//! From a [`Position`], and back to a [`Snapshot`].

use arrayvec::ArrayVec;

use super::character::Attached;
use super::enchantments::{Enchanted, Enchantment};
use super::side::{Held, HeldId, Secret, Side, Weapon};
use super::{Character, Id, OldRulings, Reference, Underway};
use crate::Player;
use crate::classic::snapshot::refilled;
use crate::classic::{
    self as shared, Boons, Current, Format, Grants, HandCard, InvalidPosition, Keywords, Opening,
    Position, Snapshot, Stats, limits,
};

/// The most minions, weapons and secrets that can be in play.
const MAX_IN_PLAY: usize = 2 * (limits::BOARD + 1 + limits::SECRETS);

/// The heroes come first in the order of play.
fn id_of_rank(rank: u8) -> Id {
    Id(2 + u64::from(rank))
}

impl Reference {
    /// Starts from a position. If auras put a stat past its bound, the game has overflowed.
    ///
    /// # Errors
    ///
    /// The position is impossible, or a minion has no health left once auras apply.
    pub fn new(position: &Position) -> Result<Reference, InvalidPosition> {
        Reference::with_old_rulings(position, OldRulings::NONE)
    }

    /// Like [`new`](Reference::new), but these rulings take the place of today's.
    ///
    /// # Errors
    ///
    /// As for [`new`](Reference::new).
    pub fn with_old_rulings(
        position: &Position,
        old: OldRulings,
    ) -> Result<Reference, InvalidPosition> {
        let position = position.normalized()?;
        let mut game = Reference::undamaged(&position, old);
        // Damage counts from the maximum with auras, and Enrage depends on damage.
        game.settle_health();
        for (side, stored) in game.sides.iter_mut().zip(&position.sides) {
            side.hero.health = stored.hero.health;
            for (minion, stored) in side.board.iter_mut().zip(&stored.board) {
                minion.health -= stored.damage;
                if let Some(attack) = stored.enrage {
                    minion.enchant(Enchantment::Enrage(attack));
                }
                if minion.is_dying() {
                    return Err(InvalidPosition::DeadMinion(minion.card));
                }
            }
        }
        game.outcome = game.update().err();
        Ok(game)
    }

    fn undamaged(position: &Position, old: OldRulings) -> Reference {
        Reference {
            format: position.format.clone(),
            rulings: old.table(),
            sides: Player::BOTH.map(|player| read_side(position, player)),
            mover: position.mover,
            turn: position.turn,
            phase: position.phase,
            cards_played: position.cards_played,
            minion_played: position.minion_played,
            power_used: position.power_used,
            died: position.died.clone(),
            newest: id_of_rank(MAX_IN_PLAY as u8),
            underway: Underway::default(),
            outcome: None,
        }
    }

    pub(super) fn describe(&self, snapshot: &mut Snapshot) {
        let mut in_play = ArrayVec::<Id, MAX_IN_PLAY>::new();
        for side in &self.sides {
            in_play.extend(side.board.iter().map(|minion| minion.id));
            in_play.extend(side.weapon.map(|weapon| weapon.id));
            in_play.extend(side.secrets.iter().map(|secret| secret.id));
        }
        let rank = |id| in_play.iter().filter(|&&other| other < id).count() as u8;
        let Snapshot { position, outcome, current } = snapshot;
        *outcome = self.outcome;
        position.format.clone_from(&self.format);
        position.mover = self.mover;
        position.turn = self.turn;
        position.phase = self.phase;
        position.cards_played = self.cards_played;
        position.minion_played = self.minion_played;
        position.power_used = self.power_used;
        let watched = self.format.watched().iter().copied();
        position.died = refilled(&mut position.died, watched.filter(|it| self.died.contains(it)));
        for player in Player::BOTH {
            let (side, old) = (&self.sides[player], &mut position.sides[player]);
            *old = write_side(&self.format, side, rank, old);
            let alike = side.boons.chunk_by(|a, b| a == b);
            let boons: Vec<_> = alike.map(|copies| (copies[0], copies.len() as u8)).collect();
            position.set_boons(player, &boons);
            current[player] = self.current(player, &mut current[player]);
        }
    }

    fn current(&self, player: Player, old: &mut Current) -> Current {
        let (side, prices) = (&self.sides[player], self.prices(player));
        let stats = |minion: &Character| Stats {
            attack: minion.attack,
            health: minion.health,
            charge: minion.has(Keywords::CHARGE),
            windfury: minion.has(Keywords::WINDFURY),
            keywords: minion.keywords | minion.lent_keywords,
        };
        Current {
            hero_attack: side.hero.attack,
            hero_keywords: side.hero.keywords | side.hero.lent_keywords,
            weapon_attack: side.weapon_attack(),
            spell_damage: self.spell_damage(player),
            costs: refilled(&mut old.costs, side.hand.iter().map(|&held| prices.of(held))),
            board: refilled(&mut old.board, side.board.iter().map(stats)),
        }
    }
}

/// Deals the opening hands. Player 1's mulligan is due.
impl From<&Opening> for Reference {
    fn from(opening: &Opening) -> Reference {
        // Nothing is in play yet, so there is no aura to apply.
        Reference::undamaged(&opening.into(), OldRulings::NONE)
    }
}

fn read_side(position: &Position, player: Player) -> Side {
    let (format, side) = (&position.format, &position.sides[player]);
    let mut hero = Character {
        keywords: side.hero.keywords,
        attacks_made: side.hero.attacks_made,
        ..Character::fresh(Id(player as u64), format.card(side.hero.card), player)
    };
    hero.enchant(Enchantment::SetHealth(side.hero.max_health));
    hero.enchant(Enchantment::AttackThisTurn(side.hero.attack));
    let read_held = |(&HandCard { card, cost_change, attack_bonus }, number)| Held {
        id: HeldId(number),
        card,
        cost_change,
        attack_bonus,
    };
    let read_secret =
        |secret: &shared::Secret| Secret { id: id_of_rank(secret.order), card: secret.card };
    let boons = position.boons(player).into_iter();
    Side {
        class: side.class,
        hero,
        armor: side.hero.armor,
        lost: false,
        power: side.power,
        crystals: side.crystals,
        mana: side.mana,
        overload: side.overload,
        fatigue: side.fatigue,
        boons: boons.flat_map(|(card, copies)| std::iter::repeat_n(card, copies.into())).collect(),
        dead: side.dead.clone(),
        hand: side.hand.iter().zip(1..).map(read_held).collect(),
        newest_held: HeldId(side.hand.len() as u64),
        deck: side.deck.clone(),
        board: side.board.iter().map(|minion| read_minion(format, minion, player)).collect(),
        weapon: side.weapon.map(|shared::Weapon { card, order, attack, durability }| Weapon {
            id: id_of_rank(order),
            card,
            attack,
            durability,
            bonus: 0,
        }),
        secrets: side.secrets.iter().map(read_secret).collect(),
    }
}

fn read_minion(format: &Format, minion: &shared::Minion, player: Player) -> Character {
    let read_attached = |(card, caster)| {
        let delayed = format.card(card).text.attachment.as_ref().is_some_and(|it| it.delayed);
        Attached { card, caster, delayed }
    };
    let mut read = Character {
        attachments: minion.grants.attached().map(read_attached).collect(),
        keywords: minion.keywords,
        concealed_by: minion.concealed_by,
        borrowed: minion.borrowed,
        silenced: minion.silenced,
        attacks_made: minion.attacks_made,
        new_arrival: minion.new_arrival,
        ..Character::fresh(id_of_rank(minion.order), format.card(minion.card), player)
    };
    read.enchantments.set_to(Enchanted {
        attack: minion.attack,
        lasting_attack: minion.lasting_attack,
        enrage: None,
        max_health: minion.max_health,
        spell_damage: minion.spell_damage.into(),
    });
    read
}

/// All but the boons.
fn write_side(
    format: &Format,
    side: &Side,
    rank: impl Fn(Id) -> u8,
    old: &mut shared::Side,
) -> shared::Side {
    let hero = shared::Hero {
        card: side.hero.card,
        health: side.hero.health,
        max_health: side.hero.max_health,
        armor: side.armor,
        attack: side.hero.enchanted.attack,
        keywords: side.hero.keywords,
        attacks_made: side.hero.attacks_made,
    };
    let write_held = |&Held { card, cost_change, attack_bonus, .. }| HandCard {
        card,
        cost_change,
        attack_bonus,
    };
    let write_secret =
        |secret: &Secret| shared::Secret { card: secret.card, order: rank(secret.id) };
    shared::Side {
        class: side.class,
        hero,
        power: side.power,
        crystals: side.crystals,
        mana: side.mana,
        overload: side.overload,
        fatigue: side.fatigue,
        boons: Boons::empty(),
        other_boons: Vec::new(),
        dead: refilled(&mut old.dead, side.dead.iter().copied()),
        hand: refilled(&mut old.hand, side.hand.iter().map(write_held)),
        deck: refilled(&mut old.deck, side.deck.iter().copied()),
        board: refilled(
            &mut old.board,
            side.board.iter().map(|it| write_minion(format, it, rank(it.id))),
        ),
        weapon: side.weapon.map(|Weapon { id, card, attack, durability, .. }| shared::Weapon {
            card,
            order: rank(id),
            attack,
            durability,
        }),
        secrets: refilled(&mut old.secrets, side.secrets.iter().map(write_secret)),
    }
}

fn write_minion(format: &Format, minion: &Character, order: u8) -> shared::Minion {
    let own = minion.enchanted;
    // An attachment fails to fit only after an overflow, when the position has no meaning.
    let add =
        |grants: Grants, it: &Attached| grants.with_attached(it.card, it.caster).unwrap_or(grants);
    let mut written = shared::Minion {
        card: minion.card,
        order,
        attack: own.attack,
        lasting_attack: own.lasting_attack,
        enrage: None,
        max_health: own.max_health,
        damage: minion.max_health - minion.health,
        keywords: minion.keywords,
        silenced: minion.silenced,
        concealed_by: minion.concealed_by,
        spell_damage: own.spell_damage as u8,
        grants: minion.attachments.iter().fold(Grants::NONE, add),
        attacks_made: minion.attacks_made,
        new_arrival: minion.new_arrival,
        borrowed: minion.borrowed,
    };
    if let Some(printed) = format.card(minion.card).printed_enrage(&written) {
        written.enrage = own.enrage.filter(|&attack| attack != printed);
    }
    written
}
