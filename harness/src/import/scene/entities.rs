//! The game's entities at one moment of a recording.

use std::collections::BTreeMap;
use std::ops::Index;

use stoker_engine::Player;
use stoker_engine::classic::{CardId, Format, Kind};

use super::foresight::Foresight;
use super::{Card, Misprint};
use crate::import::recording::tags::{PlayState, Tag, Zone};
use crate::import::recording::{EntityId, Face};

/// Tokens that have no Classic printing, and so may show what they cost in 2022.
const LATER_COSTS: [CardId; 3] = [CardId::Chicken, CardId::Treant, CardId::TreantTaunt];

pub struct Entities<'a> {
    pub format: &'a Format,
    pub foresight: &'a Foresight<'a>,
    pub all: BTreeMap<EntityId, Entity<'a>>,
    pub game: EntityId,
    /// The number of the next packet.
    pub now: usize,
    /// When the mulligans ended.
    pub opening_ends: usize,
    /// Each player's mana when its last turn ended. The game changes that number while the player
    /// waits, as with Arcane Golem's gift, but none of it can be spent.
    pub last_mana: [Option<i32>; 2],
}

pub struct Entity<'a> {
    pub id: EntityId,
    pub face: Option<&'a Face>,
    tags: [i32; Tag::COUNT],
    pub is_shown: bool,
    /// When it entered its zone, or was transformed.
    pub since: usize,
    pub new_arrival: bool,
    pub triggers_this_turn: i32,
    /// Whether this player's hero has died. Leaving the game is no result of the rules.
    pub is_beaten: bool,
}

impl Index<Tag> for Entity<'_> {
    type Output = i32;

    fn index(&self, tag: Tag) -> &i32 {
        &self.tags[tag as usize]
    }
}

impl<'a> Entities<'a> {
    pub fn new(format: &'a Format, foresight: &'a Foresight<'a>, game: EntityId) -> Entities<'a> {
        let all = BTreeMap::new();
        Entities { format, foresight, all, game, now: 0, opening_ends: 0, last_mana: [None; 2] }
    }

    /// The entity must be one that a packet describes or changes.
    pub fn entry(&mut self, id: EntityId) -> &mut Entity<'a> {
        self.all.entry(id).or_insert_with(|| {
            let (fate, mut tags) = (&self.foresight.fates[&id], [0; Tag::COUNT]);
            tags[Tag::Attached as usize] = fate.bearer.unwrap_or(0);
            Entity {
                id,
                face: fate.face,
                tags,
                is_shown: false,
                since: self.now,
                new_arrival: false,
                triggers_this_turn: 0,
                is_beaten: false,
            }
        })
    }

    pub fn tag(&self, id: EntityId, tag: Tag) -> i32 {
        self.all.get(&id).map_or(0, |entity| entity[tag])
    }

    pub fn player_tag(&self, player: Player, tag: Tag) -> i32 {
        self.tag(self.foresight.players[player].entity, tag)
    }

    pub fn controller(&self, entity: &Entity<'_>) -> Player {
        let is_second = entity[Tag::Controller] == self.foresight.players[Player::Second].number;
        if is_second { Player::Second } else { Player::First }
    }

    pub fn mana(&self, player: Player) -> i32 {
        let tag = |tag| self.player_tag(player, tag);
        // Overload counts as used, even where it is more than the crystals.
        let crystals = tag(Tag::Crystals).max(tag(Tag::LockedCrystals));
        let last = self.last_mana[player].filter(|_| player != self.mover());
        last.unwrap_or(crystals - tag(Tag::ManaUsed) + tag(Tag::TemporaryMana))
    }

    pub fn mover(&self) -> Player {
        let is_second = self.player_tag(Player::Second, Tag::CurrentPlayer) != 0;
        if is_second { Player::Second } else { Player::First }
    }
}

impl Entity<'_> {
    pub fn set(&mut self, tag: Tag, value: i32, now: usize) {
        let old = std::mem::replace(&mut self.tags[tag as usize], value);
        match tag {
            _ if old == value => {}
            Tag::Zone => (self.since, self.new_arrival) = (now, true),
            Tag::Controller => self.new_arrival = true,
            Tag::TurnsInPlay if value > 0 => {
                (self.new_arrival, self.triggers_this_turn) = (false, 0)
            }
            Tag::PlayState => {
                use PlayState::*;
                let has_left = matches!(PlayState::new(old), Some(Conceded | Disconnected));
                self.is_beaten |=
                    !has_left && matches!(PlayState::new(value), Some(Losing | Lost | Tied));
            }
            _ => {}
        }
    }

    /// A card is shown with all its tags but those that are 0, and may have changed while hidden.
    pub fn forget_stats(&mut self) {
        use Tag::*;
        let numbers = [Cost, Attack, Health, Durability, Damage, AttacksMade];
        let flags = [Silenced, Taunt, Charge, Windfury, DivineShield, Stealth, Frozen, CantAttack];
        numbers.into_iter().chain(flags).for_each(|tag| self.tags[tag as usize] = 0);
    }

    pub fn zone(&self) -> Option<Zone> {
        Zone::new(self[Tag::Zone])
    }

    pub fn card_id(&self) -> Option<CardId> {
        self.face?.card()
    }

    pub fn card(&self) -> Card {
        Card { entity: self.id, face: self.card_id(), since: self.since }
    }

    /// This number, if it is one that is printed on the card and now has another value.
    pub fn misprint(&self, tag: Tag, format: &Format) -> Option<Misprint> {
        let card = self.card_id().filter(|_| self.is_shown)?;
        let printed = format.card(card);
        let (number, printed) = match (tag, printed.kind) {
            (_, Kind::Hero) => return None,
            (Tag::Cost, _) if LATER_COSTS.contains(&card) => return None,
            (Tag::Cost, _) => ("cost", printed.cost),
            // Their Attack changes outside play too.
            (Tag::Attack, _) if card == CardId::Lightspawn => return None,
            (Tag::Attack, _) if card == CardId::BolvarFordragon => return None,
            (Tag::Attack, _) => ("attack", printed.attack),
            (Tag::Health, Kind::Minion) => ("health", printed.health),
            (Tag::Durability, Kind::Weapon) => ("durability", printed.health),
            (Tag::Damage, _) => ("damage", 0),
            _ => return None,
        };
        let (printed, real) = (printed.into(), self[tag]);
        (real != printed).then_some(Misprint { card, number, printed, real })
    }
}
