//! Reads a scene off the entities.

use stoker_engine::classic::{Boons, Class, Keywords, Kind, Phase};
use stoker_engine::{Outcome, Player};

use super::entities::{Entities, Entity};
use super::{Fighter, Held, Scene, Seat};
use crate::import::fault::{BadReplay, MAX_IN_VIEW};
use crate::import::recording::tags::{CardType, Tag, Zone};
use crate::import::recording::{Enchantment, EntityId, Face};

const KEYWORD_TAGS: [(Keywords, Tag); 9] = [
    (Keywords::TAUNT, Tag::Taunt),
    (Keywords::CHARGE, Tag::Charge),
    (Keywords::WINDFURY, Tag::Windfury),
    (Keywords::DIVINE_SHIELD, Tag::DivineShield),
    (Keywords::STEALTH, Tag::Stealth),
    (Keywords::ELUSIVE, Tag::Elusive),
    (Keywords::CANT_ATTACK, Tag::CantAttack),
    (Keywords::IMMUNE, Tag::Immune),
    (Keywords::FROZEN, Tag::Frozen),
];

/// The entities that a scene is made of, in the order in which they entered their zones.
struct View<'a> {
    entities: &'a Entities<'a>,
    cards: Vec<&'a Entity<'a>>,
    enchantments: Vec<(&'a Entity<'a>, Enchantment)>,
}

impl Entities<'_> {
    /// `offered` are the cards that Tracking shows, which the rules leave in the deck.
    pub fn scene(&self, offered: &[EntityId]) -> Result<Scene, BadReplay> {
        let (view, mover) = (View::new(self)?, self.mover());
        let mut seats = [view.seat(Player::First)?, view.seat(Player::Second)?];
        let deck = &mut seats[mover].deck;
        deck.retain(|card| !offered.contains(&card.entity));
        let mut shown: Vec<_> = offered.iter().filter_map(|id| self.all.get(id)).collect();
        shown.sort_by_key(|card| card.since);
        deck.splice(..0, shown.into_iter().map(Entity::card));

        let is_beaten = |id| self.all.get(&id).is_some_and(|player| player.is_beaten);
        let outcome = match self.foresight.players.map(|player| is_beaten(player.entity)) {
            [false, false] => None,
            [false, true] => Some(Outcome::Win(Player::First)),
            [true, false] => Some(Outcome::Win(Player::Second)),
            [true, true] => Some(Outcome::Draw),
        };
        Ok(Scene {
            format: self.format.clone(),
            turn: self.tag(self.game, Tag::Turn),
            mover,
            phase: if offered.is_empty() { Phase::Main } else { Phase::Tracking },
            outcome,
            cards_played: self.player_tag(mover, Tag::CardsPlayed),
            minion_played: self.player_tag(mover, Tag::MinionsPlayed) > 0,
            power_used: self.tag(seats[mover].power.entity, Tag::Exhausted) != 0,
            seats,
        })
    }
}

impl<'a> View<'a> {
    fn new(entities: &'a Entities<'a>) -> Result<View<'a>, BadReplay> {
        let mut view = View { entities, cards: Vec::new(), enchantments: Vec::new() };
        for entity in entities.all.values() {
            let card_type = CardType::new(entity[Tag::CardType]);
            match (entity.zone(), entity.face) {
                (None | Some(Zone::Graveyard), _) => {}
                (Some(Zone::Play), Some(&Face::Enchantment(enchantment))) => {
                    view.enchantments.push((entity, enchantment))
                }
                (Some(Zone::Play), _) if card_type == Some(CardType::Enchantment) => {}
                (Some(Zone::Play), Some(Face::Other(_)) | None) if card_type.is_none() => {}
                (_, Some(Face::Other(id))) => {
                    let format = entities.format.stated_name();
                    return Err(BadReplay::UnknownCard { id: id.clone(), format });
                }
                _ => view.cards.push(entity),
            }
        }
        if view.cards.len() + view.enchantments.len() > MAX_IN_VIEW {
            return Err(BadReplay::TooMany(MAX_IN_VIEW, "cards in decks, hands and play"));
        }
        view.cards.sort_by_key(|card| card.since);
        view.enchantments.sort_by_key(|(enchantment, _)| enchantment.since);
        Ok(view)
    }

    fn zone(&self, player: Player, zone: Zone) -> impl Iterator<Item = &'a Entity<'a>> {
        let cards = self.cards.iter().copied().filter(move |card| card.zone() == Some(zone));
        cards.filter(move |card| self.entities.controller(card) == player)
    }

    fn in_play(&self, player: Player, kind: Kind) -> impl Iterator<Item = &'a Entity<'a>> {
        let is_wanted =
            move |card: &&Entity<'_>| card.card_id().is_some_and(|it| it.card().kind == kind);
        self.zone(player, Zone::Play).filter(is_wanted)
    }

    fn seat(&self, player: Player) -> Result<Seat, BadReplay> {
        let entities = self.entities;
        let tag = |tag| entities.player_tag(player, tag);
        let hero = entities.all.get(&EntityId(tag(Tag::Hero)));
        let armor = hero.map_or(0, |hero| hero[Tag::Armor]);
        let hero = hero.and_then(|hero| self.fighter(hero)).ok_or(BadReplay::Lacks("a hero"))?;
        let power = self.in_play(player, Kind::HeroPower).last();

        let mut board: Vec<_> = self.in_play(player, Kind::Minion).collect();
        board.sort_by_key(|minion| minion[Tag::ZonePosition]);
        let mut deck: Vec<_> = self.zone(player, Zone::Deck).map(Entity::card).collect();
        deck.sort_by_cached_key(|card| {
            (entities.foresight.next_draw(card.entity, entities.now), card.entity)
        });
        let boons = self.enchantments_on(entities.foresight.players[player].entity);
        let boons = boons.fold(Boons::empty(), |boons, (enchantment, _)| match enchantment {
            Enchantment::Boon(boon) => boons | boon,
            _ => boons,
        });
        Ok(Seat {
            class: self.class(player).unwrap_or(hero.card.card().class),
            hero,
            power: power.ok_or(BadReplay::Lacks("a hero power"))?.card(),
            armor,
            crystals: tag(Tag::Crystals),
            mana: entities.mana(player),
            overload: tag(Tag::Overload),
            fatigue: tag(Tag::Fatigue),
            spell_damage: tag(Tag::TotalSpellDamage),
            boons,
            hand: self.hand(player),
            deck,
            board: board.into_iter().filter_map(|minion| self.fighter(minion)).collect(),
            weapon: self.in_play(player, Kind::Weapon).last().and_then(|it| self.fighter(it)),
            secrets: self.zone(player, Zone::Secret).map(Entity::card).collect(),
        })
    }

    /// That of the player's first hero.
    fn class(&self, player: Player) -> Option<Class> {
        let own = self.entities.all.values().filter(|it| self.entities.controller(it) == player);
        let mut cards = own.filter_map(|entity| Some(entity.card_id()?.card()));
        cards.find(|card| card.kind == Kind::Hero).map(|hero| hero.class)
    }

    /// The game puts a mulligan's replacement where the old card was, and the rules rightmost. So
    /// the opening hand goes by time, and later cards by their real places.
    fn hand(&self, player: Player) -> Vec<Held> {
        let mut hand: Vec<_> = self.zone(player, Zone::Hand).collect();
        hand.sort_by_key(|card| {
            (card.since >= self.entities.opening_ends).then_some(card[Tag::ZonePosition])
        });
        let held = |card: &Entity<'_>| Held {
            card: card.card(),
            cost: card.is_shown.then_some(card[Tag::Cost]),
            cost_change: self.enchantments_on(card.id).fold(0, |sum: i8, (it, _)| match it {
                Enchantment::CostChange(change) => sum.saturating_add(change),
                _ => sum,
            }),
        };
        hand.into_iter().map(held).collect()
    }

    fn enchantments_on(&self, bearer: EntityId) -> impl Iterator<Item = (Enchantment, Player)> {
        let on_it = self.enchantments.iter().filter(move |(it, _)| it[Tag::Attached] == bearer.0);
        on_it.map(|&(entity, enchantment)| (enchantment, self.entities.controller(entity)))
    }

    fn fighter(&self, entity: &Entity<'_>) -> Option<Fighter> {
        let card = entity.card_id()?;
        let is_weapon = card.card().kind == Kind::Weapon;
        let keywords = KEYWORD_TAGS.into_iter().filter(|&(_, tag)| entity[tag] != 0);
        let enchantments = self.enchantments_on(entity.id).map(|(it, caster)| match it {
            Enchantment::TurnAttackPerTrigger(each) => {
                let triggers = entity.triggers_this_turn.max(1);
                (Enchantment::TurnAttack(each.saturating_mul(triggers)), caster)
            }
            _ => (it, caster),
        });
        Some(Fighter {
            entity: entity.id,
            card,
            since: entity.since,
            attack: entity[Tag::Attack],
            max_health: entity[if is_weapon { Tag::Durability } else { Tag::Health }],
            damage: entity[Tag::Damage],
            keywords: keywords.map(|(keyword, _)| keyword).collect(),
            silenced: entity[Tag::Silenced] != 0,
            attacks_made: entity[Tag::AttacksMade],
            new_arrival: entity.new_arrival,
            affects_others: [Tag::Aura, Tag::AdjacentAura, Tag::SpellDamage]
                .into_iter()
                .any(|tag| entity[tag] != 0),
            enchantments: enchantments.collect(),
        })
    }
}
