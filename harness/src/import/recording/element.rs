//! Turns the elements inside a `Game` into packets.

use std::borrow::Cow;

use quick_xml::events::BytesStart;
use stoker_engine::classic::{Choice, Format, limits};

use super::face::home_of;
use super::tags::{BlockKind, ChoiceKind, GameFormat, Notice, Tag};
use super::{Block, Description, EntityId, Face, Packet, Participant, Printing, Recording, Use};
use crate::import::fault::{BadReplay, MAX_NUMBER};

pub struct Element<'a> {
    pub start: &'a BytesStart<'a>,
    /// Its offset in the file.
    pub at: u64,
}

impl Element<'_> {
    fn text(&self, attribute: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.start.attributes();
        // The test for repeated names takes quadratic time.
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        attributes.find(|found| found.key.0 == attribute).map(|found| found.value)
    }

    fn optional(&self, attribute: &'static str) -> Result<Option<i32>, BadReplay> {
        let Some(text) = self.text(attribute) else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|n| (-MAX_NUMBER..=MAX_NUMBER).contains(n));
        number.map(Some).ok_or_else(|| self.bad(attribute))
    }

    fn number(&self, attribute: &'static str) -> Result<i32, BadReplay> {
        self.optional(attribute)?.ok_or_else(|| self.bad(attribute))
    }

    fn bad(&self, attribute: &'static str) -> BadReplay {
        BadReplay::BadNumber { element: self.start.name().0.into(), attribute, at: self.at }
    }

    fn entity(&self, attribute: &'static str) -> Result<EntityId, BadReplay> {
        self.number(attribute).map(EntityId)
    }

    /// `None` for a tag that does not matter, whatever its value.
    fn setting(&self) -> Result<Option<(Tag, i32)>, BadReplay> {
        Tag::new(self.number("tag")?).map(|tag| Ok((tag, self.number("value")?))).transpose()
    }

    fn choice(&self, attribute: &'static str) -> Result<Option<Choice>, BadReplay> {
        Ok(match self.optional(attribute)? {
            Some(0) => Some(Choice::First),
            Some(1) => Some(Choice::Second),
            _ => None,
        })
    }

    /// Whether the server allows this option or target.
    fn is_allowed(&self) -> bool {
        self.text("error").is_none_or(|error| error == "-1")
    }
}

/// What an open element means for those inside it.
#[derive(Clone, Copy)]
enum Parent {
    Entity,
    Block,
    Notice(Notice),
    Offer,
    Chosen,
    Options,
    /// An allowed option, or one of its two choices.
    Option(Use),
    Other,
}

/// A recording so far.
pub struct Draft {
    recording: Recording,
    parents: Vec<Parent>,
    /// Whether the game may be of the wanted format, or `None` until that shows. Older files name
    /// no format, and only a Classic printing of a card tells a Classic game. The game has no name
    /// for Stoker's other formats, so those go by their cards alone.
    fits: Option<bool>,
}

impl Draft {
    pub fn new(game: &Element<'_>, format: &Format) -> Result<Draft, BadReplay> {
        let is_classic = game.optional("format")?.map(|it| GameFormat::new(it).is_some());
        let fits = if format.stated_name().is_some() { Some(true) } else { is_classic };
        let recording = Recording { format: format.clone(), ..Recording::default() };
        Ok(Draft { recording, parents: Vec::new(), fits })
    }

    pub fn finish(self) -> Result<Recording, BadReplay> {
        if self.fits == Some(true) { Ok(self.recording) } else { Err(self.misfit()) }
    }

    /// For a game that is not a Classic one.
    fn misfit(&self) -> BadReplay {
        let home = self.recording.packets.iter().find_map(|packet| match packet {
            Packet::Describe { face: Some(Face::Other(id)), .. } => home_of(id),
            _ => None,
        });
        home.map_or(BadReplay::OtherFormat, BadReplay::LaterFormat)
    }

    pub fn open(&mut self, element: &Element<'_>) -> Result<(), BadReplay> {
        let parent = self.read(element);
        let parent =
            parent.map_err(|it| if self.fits == Some(true) { it } else { self.misfit() })?;
        self.parents.push(parent);
        Ok(())
    }

    pub fn close(&mut self) {
        if let Some(Parent::Block) = self.parents.pop() {
            self.recording.packets.push(Packet::Close);
        }
    }

    fn read(&mut self, element: &Element<'_>) -> Result<Parent, BadReplay> {
        let Recording { format, game, players, packets } = &mut self.recording;
        let parent = self.parents.last().copied().unwrap_or(Parent::Other);
        match (element.start.name().0, parent, packets.last_mut()) {
            ("TagChange", ..) => {
                if let Some((tag, value)) = element.setting()? {
                    packets.push(Packet::Set { entity: element.entity("entity")?, tag, value });
                }
            }
            ("Tag", Parent::Entity, Some(Packet::Describe { tags, .. })) => {
                tags.extend(element.setting()?)
            }
            ("GameEntity", ..) => {
                *game = element.entity("id")?;
                return self.describe(element, Description::New, "id");
            }
            ("Player", ..) => {
                let (entity, number) = (element.entity("id")?, element.number("playerID")?);
                players.push(Participant { entity, number, deck_list: Vec::new() });
                return self.describe(element, Description::New, "id");
            }
            ("Card", ..) => {
                let card = element.text("id").and_then(|id| Face::new(&id, format).card());
                let list = players.last_mut().map(|player| &mut player.deck_list);
                if let Some(list) = list.filter(|list| list.len() < limits::SET_UP_DECK) {
                    list.extend(card);
                }
            }
            ("FullEntity", ..) => return self.describe(element, Description::New, "id"),
            ("ShowEntity", ..) => return self.describe(element, Description::Shown, "entity"),
            ("ChangeEntity", ..) => {
                return self.describe(element, Description::Transformed, "entity");
            }
            ("HideEntity", ..) => packets.push(Packet::Hide(element.entity("entity")?)),
            ("Block" | "Action", ..) => {
                let source = Use {
                    entity: EntityId(element.optional("entity")?.unwrap_or(0)),
                    choice: element.choice("subOption")?,
                    target: element.optional("target")?.filter(|&id| id != 0).map(EntityId),
                };
                let kind = BlockKind::new(element.number("type")?);
                packets.push(Packet::Open(Block { kind, source }));
                return Ok(Parent::Block);
            }
            ("MetaData", ..) => {
                let notice = element.optional("meta")?.and_then(Notice::new);
                return Ok(notice.map_or(Parent::Other, Parent::Notice));
            }
            ("Info", Parent::Notice(notice), _) => {
                packets.push(Packet::Notice(notice, element.entity("entity")?))
            }
            ("Choices", ..) if ChoiceKind::new(element.number("type")?).is_some() => {
                packets.push(Packet::Offer(Vec::new()));
                return Ok(Parent::Offer);
            }
            ("Choice", Parent::Offer, Some(Packet::Offer(cards))) => {
                cards.push(element.entity("entity")?)
            }
            ("ChosenEntities", ..) => return Ok(Parent::Chosen),
            ("Choice", Parent::Chosen, _) => {
                packets.push(Packet::Chosen(element.entity("entity")?))
            }
            ("Options", ..) => {
                packets.push(Packet::Options(Vec::new()));
                return Ok(Parent::Options);
            }
            (_, _, Some(Packet::Options(allowed))) => return option(element, parent, allowed),
            _ => {}
        }
        Ok(Parent::Other)
    }

    fn describe(
        &mut self,
        element: &Element<'_>,
        how: Description,
        id: &'static str,
    ) -> Result<Parent, BadReplay> {
        let card = element.text("cardID").filter(|card| !card.is_empty());
        let (entity, face) =
            (element.entity(id)?, card.map(|card| Face::new(&card, &self.recording.format)));
        if matches!(face, Some(Face::Card(_, Printing::Classic))) {
            self.fits.get_or_insert(true);
        }
        self.recording.packets.push(Packet::Describe { how, entity, face, tags: Vec::new() });
        Ok(Parent::Entity)
    }
}

/// Lists each allowed use once: an option gives way to its choices, and those to their targets.
fn option(
    element: &Element<'_>,
    parent: Parent,
    allowed: &mut Vec<Use>,
) -> Result<Parent, BadReplay> {
    let this = match (element.start.name().0, parent) {
        // Ending the turn has no entity, and is always allowed.
        ("Option", Parent::Options) => match element.optional("entity")? {
            None | Some(0) => return Ok(Parent::Other),
            Some(id) => Use { entity: EntityId(id), choice: None, target: None },
        },
        ("SubOption", Parent::Option(outer)) => {
            allowed.pop_if(|last| *last == outer);
            Use { choice: element.choice("index")?, ..outer }
        }
        ("Target", Parent::Option(outer)) if element.is_allowed() => {
            allowed.pop_if(|last| *last == outer);
            Use { target: Some(element.entity("entity")?), ..outer }
        }
        _ => return Ok(Parent::Other),
    };
    if !element.is_allowed() {
        return Ok(Parent::Other);
    }
    allowed.push(this);
    Ok(Parent::Option(this))
}
