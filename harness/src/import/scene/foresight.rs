//! The first pass over a recording: what is told only after it has begun to matter.

use std::collections::BTreeMap;

use crate::import::fault::{BadReplay, MAX_ENTITIES};
use crate::import::recording::tags::{Tag, Zone};
use crate::import::recording::{EntityId, Face, Packet, Participant, Recording};

pub struct Foresight<'a> {
    /// Player 1, then player 2.
    pub players: [&'a Participant; 2],
    pub fates: BTreeMap<EntityId, Fate<'a>>,
}

#[derive(Default)]
pub struct Fate<'a> {
    /// As it is first revealed.
    pub face: Option<&'a Face>,
    /// What an enchantment turns out to be on.
    pub bearer: Option<i32>,
    /// The numbers of the packets in which it leaves a deck. A mulligan can put it back.
    pub draws: Vec<usize>,
    is_in_deck: bool,
    goes_first: bool,
}

impl<'a> Foresight<'a> {
    pub fn new(recording: &'a Recording) -> Result<Foresight<'a>, BadReplay> {
        let mut fates = BTreeMap::<EntityId, Fate<'a>>::new();
        for (now, packet) in recording.packets.iter().enumerate() {
            match packet {
                Packet::Describe { entity, face, tags, .. } => {
                    let fate = fates.entry(*entity).or_default();
                    fate.face = fate.face.or(face.as_ref());
                    tags.iter().for_each(|&(tag, value)| fate.note(tag, value, now));
                }
                &Packet::Set { entity, tag, value } => {
                    fates.entry(entity).or_default().note(tag, value, now)
                }
                _ => {}
            }
            if fates.len() > MAX_ENTITIES {
                return Err(BadReplay::TooMany(MAX_ENTITIES, "entities"));
            }
        }
        let [one, other] = &recording.players[..] else {
            return Err(BadReplay::Lacks("two players"));
        };
        let players = match [one, other].map(|player| fates[&player.entity].goes_first) {
            [true, false] => [one, other],
            [false, true] => [other, one],
            _ => return Err(BadReplay::Lacks("a first player")),
        };
        Ok(Foresight { players, fates })
    }

    /// When a card next leaves its deck. One that never does comes last.
    pub fn next_draw(&self, card: EntityId, now: usize) -> usize {
        let draws = &self.fates[&card].draws;
        draws.get(draws.partition_point(|&time| time < now)).copied().unwrap_or(usize::MAX)
    }
}

impl Fate<'_> {
    fn note(&mut self, tag: Tag, value: i32, now: usize) {
        match tag {
            Tag::FirstPlayer => self.goes_first |= value != 0,
            Tag::Attached => self.bearer = self.bearer.or(Some(value)),
            Tag::Zone => {
                let stays = Zone::new(value) == Some(Zone::Deck);
                self.draws.extend((self.is_in_deck && !stays).then_some(now));
                self.is_in_deck = stays;
            }
            _ => {}
        }
    }
}
