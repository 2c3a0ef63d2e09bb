//! From a [`Position`], and back to a [`Snapshot`].

use arrayvec::ArrayVec;

use super::character::Enchantment;
use super::side::{Secret, Side, Weapon};
use super::{Character, Id, OldRulings, Reference};
use crate::Player;
use crate::classic::{
    self as shared, Current, Grants, InvalidPosition, Opening, Position, Snapshot, Stats, limits,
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
        let first_update = game.update();
        for (side, stored) in game.sides.iter_mut().zip(&position.sides) {
            side.hero.health = stored.hero.health;
            for (minion, stored) in side.board.iter_mut().zip(&stored.board) {
                minion.health -= stored.damage;
                minion.enchantments.extend(stored.enrage.map(Enchantment::Enrage));
                if minion.is_dying() {
                    return Err(InvalidPosition::DeadMinion(minion.card));
                }
            }
        }
        game.outcome = first_update.and(game.update()).err();
        Ok(game)
    }

    fn undamaged(position: &Position, old: OldRulings) -> Reference {
        Reference {
            rulings: old.table(),
            sides: Player::BOTH.map(|player| read_side(&position.sides[player], player)),
            mover: position.mover,
            turn: position.turn,
            phase: position.phase,
            cards_played: position.cards_played,
            minion_played: position.minion_played,
            power_used: position.power_used,
            headcracks: position.headcracks,
            newest: id_of_rank(MAX_IN_PLAY as u8),
            corpses: Vec::new(),
            outcome: None,
        }
    }

    pub(super) fn describe(&self) -> Snapshot {
        let mut in_play = ArrayVec::<Id, MAX_IN_PLAY>::new();
        for side in &self.sides {
            in_play.extend(side.board.iter().map(|minion| minion.id));
            in_play.extend(side.weapon.map(|weapon| weapon.id));
            in_play.extend(side.secrets.iter().map(|secret| secret.id));
        }
        let rank = |id| in_play.iter().filter(|&&other| other < id).count() as u8;
        let position = Position {
            sides: self.sides.each_ref().map(|side| write_side(side, rank)),
            mover: self.mover,
            turn: self.turn,
            phase: self.phase,
            cards_played: self.cards_played,
            minion_played: self.minion_played,
            power_used: self.power_used,
            headcracks: self.headcracks,
        };
        let current = Player::BOTH.map(|player| self.current(player));
        Snapshot { position, outcome: self.outcome, current }
    }

    fn current(&self, player: Player) -> Current {
        let side = &self.sides[player];
        let stats = |&Character { attack, health, charge, windfury, .. }: &Character| Stats {
            attack,
            health,
            charge,
            windfury,
        };
        Current {
            hero_attack: side.hero.attack,
            weapon_attack: side.weapon_attack(),
            spell_damage: side.spell_damage(),
            costs: side.hand.iter().map(|&held| self.cost(player, held)).collect(),
            board: side.board.iter().map(stats).collect(),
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

fn read_side(side: &shared::Side, player: Player) -> Side {
    let hero = Character {
        enchantments: vec![
            Enchantment::SetHealth(side.hero.max_health),
            Enchantment::AttackThisTurn(side.hero.attack),
        ],
        keywords: side.hero.keywords,
        attacks_made: side.hero.attacks_made,
        ..Character::fresh(Id(player as u64), side.hero.card, player)
    };
    let read_secret =
        |secret: &shared::Secret| Secret { id: id_of_rank(secret.order), card: secret.card };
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
        boons: side.boons,
        hand: side.hand.clone(),
        deck: side.deck.clone(),
        board: side.board.iter().map(|minion| read_minion(minion, player)).collect(),
        weapon: side.weapon.map(|shared::Weapon { card, order, attack, durability }| Weapon {
            id: id_of_rank(order),
            card,
            attack,
            durability,
        }),
        secrets: side.secrets.iter().map(read_secret).collect(),
    }
}

fn read_minion(minion: &shared::Minion, player: Player) -> Character {
    let mut enchantments = vec![
        Enchantment::SetAttack(minion.lasting_attack),
        Enchantment::AttackThisTurn(minion.attack - minion.lasting_attack),
        Enchantment::SetHealth(minion.max_health),
        Enchantment::SpellDamage(minion.spell_damage.into()),
    ];
    let concealers = Player::BOTH.into_iter().filter(|&caster| minion.concealed_by[caster]);
    enchantments.extend(concealers.map(Enchantment::ConcealedBy));
    enchantments
        .extend(minion.grants.iter().map(|(grant, caster)| Enchantment::Granted(grant, caster)));
    enchantments.extend(minion.borrowed.then_some(Enchantment::Borrowed));
    Character {
        enchantments,
        keywords: minion.keywords,
        silenced: minion.silenced,
        attacks_made: minion.attacks_made,
        new_arrival: minion.new_arrival,
        ..Character::fresh(id_of_rank(minion.order), minion.card, player)
    }
}

fn write_side(side: &Side, rank: impl Fn(Id) -> u8) -> shared::Side {
    let hero = shared::Hero {
        card: side.hero.card,
        health: side.hero.health,
        max_health: side.hero.max_health,
        armor: side.armor,
        attack: side.hero.enchanted().attack,
        keywords: side.hero.keywords,
        attacks_made: side.hero.attacks_made,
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
        boons: side.boons,
        hand: side.hand.clone(),
        deck: side.deck.clone(),
        board: side.board.iter().map(|minion| write_minion(minion, rank(minion.id))).collect(),
        weapon: side.weapon.map(|Weapon { id, card, attack, durability }| shared::Weapon {
            card,
            order: rank(id),
            attack,
            durability,
        }),
        secrets: side.secrets.iter().map(write_secret).collect(),
    }
}

fn write_minion(minion: &Character, order: u8) -> shared::Minion {
    let calm = minion.replay(|enchantment| !enchantment.is_enrage());
    let lasting = minion.replay(|enchantment| !enchantment.is_enrage() && enchantment.lasts());
    let is_concealed_by = |caster| minion.enchantments.contains(&Enchantment::ConcealedBy(caster));
    // A grant fails to fit only after an overflow, when the position has no meaning.
    let add = |grants: Grants, (grant, caster)| grants.with(grant, caster).unwrap_or(grants);
    let mut written = shared::Minion {
        card: minion.card,
        order,
        attack: calm.attack,
        lasting_attack: lasting.attack,
        enrage: None,
        max_health: calm.max_health,
        damage: minion.max_health - minion.health,
        keywords: minion.keywords,
        silenced: minion.silenced,
        concealed_by: Player::BOTH.map(is_concealed_by),
        spell_damage: calm.spell_damage as u8,
        grants: minion.grants().fold(Grants::NONE, add),
        attacks_made: minion.attacks_made,
        new_arrival: minion.new_arrival,
        borrowed: minion.is_borrowed(),
    };
    if let Some(printed) = written.printed_enrage() {
        written.enrage = Some(minion.enchanted().attack - calm.attack).filter(|&it| it != printed);
    }
    written
}
