//! The second pass over a recording: it cuts the packets into actions.
//!
//! An action lasts until the next one begins, since deaths and auras can follow its block.

use std::collections::BTreeSet;

use stoker_engine::Player;
use stoker_engine::classic::{Class, Kind, Place};

use super::entities::Entities;
use super::foresight::Foresight;
use super::opening::Opening;
use super::{Action, Course, Deed, Reading, Scene, Timeline};
use crate::import::fault::{BadReplay, MAX_ACTIONS, MAX_EVENTS};
use crate::import::recording::tags::{
    BlockKind, GameStage, Notice, PlayState, SecretClass, Tag, Zone,
};
use crate::import::recording::{Block, Description, EntityId, Face, Packet, Recording, Use};

/// How many cards Tracking shows.
const TRACKED: usize = 3;
/// Numbers that only being in play changes.
const STATS: [Tag; 4] = [Tag::Attack, Tag::Health, Tag::Durability, Tag::Damage];

struct Cutter<'a> {
    entities: Entities<'a>,
    opening: Opening,
    start: Option<Scene>,
    actions: Vec<Action>,
    /// The sources of the open blocks, the innermost last.
    blocks: Vec<EntityId>,
    offered: &'a [EntityId],
    under_way: UnderWay,
    hidden_secrets: BTreeSet<EntityId>,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Orderly,
    /// A concession stops the game even while one turn passes into the next.
    BetweenTurns,
}

#[derive(Default)]
struct UnderWay {
    deed: Option<Deed>,
    course: Course,
    options: Option<Vec<Use>>,
    /// The character whose damage is about to change by a hit or by healing.
    noticed: Option<EntityId>,
    changed: BTreeSet<EntityId>,
}

impl Timeline {
    pub fn new(recording: &Recording) -> Result<Timeline, BadReplay> {
        let foresight = Foresight::new(recording)?;
        let mut cutter = Cutter {
            entities: Entities::new(&recording.format, &foresight, recording.game),
            opening: Opening::default(),
            start: None,
            actions: Vec::new(),
            blocks: Vec::new(),
            offered: &[],
            under_way: UnderWay::default(),
            hidden_secrets: BTreeSet::new(),
            ending: None,
        };
        for packet in &recording.packets {
            cutter.follow(packet)?;
            cutter.entities.now += 1;
        }
        let UnderWay { deed, options, .. } = &cutter.under_way;
        let is_cut = deed.is_some()
            && cutter.ending.map_or(options.is_none(), |it| it == Ending::BetweenTurns);
        cutter.cut(None)?;
        let unfinished = cutter.actions.pop_if(|_| is_cut).is_some();

        let class = |secret| {
            SecretClass::new(cutter.entities.tag(secret, Tag::Class)).map(|class| match class {
                SecretClass::Hunter => Class::Hunter,
                SecretClass::Mage => Class::Mage,
                SecretClass::Paladin => Class::Paladin,
            })
        };
        let has_lost = |player| {
            let state = PlayState::new(cutter.entities.player_tag(player, Tag::PlayState));
            matches!(state, Some(PlayState::Conceded | PlayState::Lost))
        };
        Ok(Timeline {
            loser: Player::BOTH.into_iter().find(|&it| has_lost(it) && !has_lost(it.opponent())),
            hidden_secrets: cutter.hidden_secrets.iter().map(|&it| (it, class(it))).collect(),
            start: cutter.start.ok_or(BadReplay::Lacks("a start"))?,
            actions: cutter.actions,
            unfinished,
            has_end: cutter.ending.is_some(),
            deck_lists: foresight.players.map(|player| player.deck_list.clone()),
        })
    }
}

impl<'a> Cutter<'a> {
    fn follow(&mut self, packet: &'a Packet) -> Result<(), BadReplay> {
        match packet {
            Packet::Describe { how, entity, face, tags } => {
                self.describe(*how, *entity, face.as_ref(), tags)
            }
            Packet::Hide(id) => {
                self.entities.all.get_mut(id).into_iter().for_each(|it| it.is_shown = false)
            }
            &Packet::Set { entity, tag, value } => {
                self.note_progress(entity, tag, value)?;
                self.set(entity, tag, value);
                self.take_reading(entity, tag);
            }
            &Packet::Open(block) => self.open(block)?,
            Packet::Close => {
                self.note_place();
                self.blocks.pop();
            }
            &Packet::Notice(notice, id) => {
                self.under_way.noticed = Some(id);
                if let (Notice::Hit, Some(entity)) = (notice, self.entities.all.get(&id)) {
                    let place = Place(entity[Tag::ZonePosition].try_into().unwrap_or(0));
                    self.under_way.course.hits.push((self.entities.controller(entity), place));
                }
            }
            Packet::Offer(cards) => self.offered = &cards[..cards.len().min(TRACKED)],
            &Packet::Chosen(card) if !self.offered.is_empty() => {
                self.cut(Some(Deed::Pick(card)))?;
                self.offered = &[];
            }
            Packet::Chosen(_) => {}
            Packet::Options(allowed) => self.under_way.options = Some(allowed.clone()),
        }
        Ok(())
    }

    fn describe(
        &mut self,
        how: Description,
        id: EntityId,
        face: Option<&'a Face>,
        tags: &[(Tag, i32)],
    ) {
        let Entities { now, format, .. } = self.entities;
        let entity = self.entities.entry(id);
        let from = entity.zone();
        let was_hidden = !entity.is_shown && matches!(from, Some(Zone::Hand | Zone::Deck));
        match how {
            Description::Shown if was_hidden => entity.forget_stats(),
            Description::Transformed => (entity.since, entity.new_arrival) = (now, true),
            _ => {}
        }
        (entity.face, entity.is_shown) = (face.or(entity.face), face.is_some());
        tags.iter().for_each(|&(tag, value)| self.set(id, tag, value));
        if how == Description::New {
            self.note_arrival(id);
        }

        let (entity, UnderWay { deed, course, .. }) =
            (self.entities.entry(id), &mut self.under_way);
        if was_hidden && entity.is_shown {
            let numbers = STATS.into_iter().chain((from == Some(Zone::Deck)).then_some(Tag::Cost));
            course.misprints.extend(numbers.filter_map(|tag| entity.misprint(tag, format)));
            if matches!(deed, Some(Deed::Use(played, _)) if played.entity == id) {
                course.shown_cost = Some(entity[Tag::Cost]);
            }
        }
    }

    fn set(&mut self, id: EntityId, tag: Tag, value: i32) {
        let now = self.entities.now;
        let entity = self.entities.entry(id);
        let from = entity.zone();
        entity.set(tag, value, now);
        match (from, entity.zone()) {
            (Some(Zone::Deck), Some(Zone::Hand)) => self.note_arrival(id),
            (_, Some(Zone::Secret)) if entity.face.is_none() => {
                self.hidden_secrets.insert(id);
            }
            _ => {}
        }
        if tag == Tag::Cost || STATS.contains(&tag) {
            self.under_way.changed.insert(id);
        }
    }

    fn note_arrival(&mut self, id: EntityId) {
        let source = self.blocks.last().and_then(|source| self.entities.all.get(source)?.card_id());
        let card = self.entities.entry(id).card();
        self.under_way.course.arrivals.extend(source.map(|source| (source, card)));
    }

    fn take_reading(&mut self, id: EntityId, tag: Tag) {
        let entity = &self.entities.all[&id];
        let player = self.entities.controller(entity);
        let reading = match (tag, entity.card_id()) {
            (Tag::Armor, _) => Some(Reading::Armor(player, entity[tag])),
            (Tag::Damage, Some(card)) if self.under_way.noticed.take() == Some(id) => {
                Some(match card.card().kind {
                    Kind::Weapon => {
                        Reading::Durability(player, entity[Tag::Durability] - entity[tag])
                    }
                    _ => Reading::Health(card, entity[Tag::Health] - entity[tag]),
                })
            }
            _ => None,
        };
        self.under_way.course.readings.extend(reading);
    }

    /// Follows the mulligans, the turns and the end, before the tag changes.
    fn note_progress(&mut self, id: EntityId, tag: Tag, value: i32) -> Result<(), BadReplay> {
        match (tag, GameStage::new(value)) {
            (Tag::Step, Some(GameStage::EndOfTurn)) => {
                self.cut(Some(Deed::End))?;
                let mover = self.entities.mover();
                self.entities.last_mana[mover] = Some(self.entities.mana(mover));
            }
            (Tag::PlayState, _) if self.ending.is_none() => {
                let step = GameStage::new(self.entities.tag(self.entities.game, Tag::Step));
                self.ending = match PlayState::new(value) {
                    Some(PlayState::Losing | PlayState::Tied) => Some(Ending::Orderly),
                    Some(PlayState::Conceded | PlayState::Lost)
                        if step == Some(GameStage::Action) =>
                    {
                        Some(Ending::Orderly)
                    }
                    Some(PlayState::Conceded | PlayState::Lost) => Some(Ending::BetweenTurns),
                    _ => None,
                };
            }
            _ if self.start.is_none() => self.opening.follow(&mut self.entities, id, tag, value)?,
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, Block { kind, source }: Block) -> Result<(), BadReplay> {
        self.note_place();
        match (kind, self.entities.all.get_mut(&source.entity)) {
            (Some(BlockKind::Attack | BlockKind::Play), _) => {
                self.cut(Some(Deed::Use(source, None)))?
            }
            (Some(BlockKind::Trigger), Some(entity)) => entity.triggers_this_turn += 1,
            _ => {}
        }
        self.blocks.push(source.entity);
        self.under_way.course.sources.push(source.entity);
        Ok(())
    }

    /// A played minion has taken its place by the time that any text runs.
    fn note_place(&mut self) {
        if let Some(Deed::Use(played, place @ None)) = &mut self.under_way.deed
            && let Some(entity) = self.entities.all.get(&played.entity)
            && entity.zone() == Some(Zone::Play)
        {
            *place = entity[Tag::ZonePosition].try_into().ok().map(Place);
        }
    }

    /// Ends the action that is under way, and begins the next.
    fn cut(&mut self, next: Option<Deed>) -> Result<(), BadReplay> {
        let next = UnderWay { deed: next, ..UnderWay::default() };
        let UnderWay { deed, mut course, options, changed, .. } =
            std::mem::replace(&mut self.under_way, next);
        let format = self.entities.format;
        for entity in changed.iter().map(|id| &self.entities.all[id]) {
            let stats = STATS.into_iter().filter(|_| entity.zone() != Some(Zone::Play));
            let cost = (entity.zone() != Some(Zone::Hand)).then_some(Tag::Cost);
            course
                .misprints
                .extend(stats.chain(cost).filter_map(|tag| entity.misprint(tag, format)));
        }
        if course.size().max(options.as_ref().map_or(0, Vec::len)) > MAX_EVENTS {
            return Err(BadReplay::TooMany(MAX_EVENTS, "events or options in one action"));
        }
        let after = self.entities.scene(self.offered)?;
        let last = |deed| Action { deed, course, after: after.clone(), options };
        match deed {
            Some(deed) => self.actions.push(last(deed)),
            None => {
                let opening = std::mem::take(&mut self.opening);
                let (start, mulligans) = opening.finish(last(Deed::Mulligan));
                (self.start, self.actions) = (Some(start), mulligans);
            }
        }
        if self.actions.len() > MAX_ACTIONS {
            return Err(BadReplay::TooMany(MAX_ACTIONS, "actions"));
        }
        Ok(())
    }
}
