//! Writes small replays. Each test says by itself what the game did.

use std::fmt::Write;

use stoker_engine::classic::CardId;

pub const GAME: i32 = 1;
/// Each player's entity, and its hero's.
pub const FIRST: i32 = 2;
pub const SECOND: i32 = 3;
pub const FIRST_HERO: i32 = 4;
pub const SECOND_HERO: i32 = 6;

pub const PLAY: i32 = 1;
pub const DECK: i32 = 2;
pub const HAND: i32 = 3;
pub const GRAVEYARD: i32 = 4;
pub const SET_ASIDE: i32 = 6;
pub const SECRETS: i32 = 7;

#[derive(Clone, Copy)]
pub enum Tag {
    PlayState = 17,
    Step = 19,
    Turn = 20,
    CurrentPlayer = 23,
    FirstPlayer = 24,
    ManaUsed = 25,
    Crystals = 26,
    Hero = 27,
    Attached = 40,
    Exhausted = 43,
    Damage = 44,
    Health = 45,
    Attack = 47,
    Cost = 48,
    Zone = 49,
    Controller = 50,
    Charge = 197,
    Class = 199,
    CardType = 202,
    Position = 263,
    CardsPlayed = 269,
    TurnsInPlay = 271,
    SpellDamage = 291,
    Armor = 292,
    AttacksMade = 297,
    MulliganState = 305,
    MinionsPlayed = 317,
}

/// The game's id of a card, and ours.
pub type Printing = (&'static str, CardId);

pub const FIREBALL: Printing = ("VAN_CS2_029", CardId::Fireball);
pub const WISP: Printing = ("CS2_231", CardId::Wisp);
pub const YETI: Printing = ("VAN_CS2_182", CardId::ChillwindYeti);

#[derive(Clone)]
pub struct Replay {
    xml: String,
    entities: i32,
    played: i32,
    spent: i32,
}

impl Replay {
    /// A mage in a skin against a warrior, without cards.
    pub fn new() -> Replay {
        let xml = r#"<Game format="3"><GameEntity id="1"/>
<Player id="2" playerID="1" name="Ada#1815"/><Player id="3" playerID="2" name="Bob#1946"/>
"#;
        let mut replay = Replay { xml: xml.into(), entities: SECOND, played: 0, spent: 0 };
        let heroes = [("HERO_08a", "CS2_034_H1"), ("HERO_01", "VAN_HERO_01bp")];
        for (player, (hero, power)) in [FIRST, SECOND].into_iter().zip(heroes) {
            let hero = replay.entity(player, PLAY, hero, &[(Tag::Health, 30)]);
            replay.entity(player, PLAY, power, &[(Tag::Cost, 2)]);
            replay.set(player, Tag::Hero, hero);
        }
        replay.set(FIRST, Tag::FirstPlayer, 1).set(FIRST, Tag::CurrentPlayer, 1);
        replay.set(GAME, Tag::Turn, 1);
        replay
    }

    /// The same, joined in player 1's turn with ten crystals each.
    pub fn joined() -> Replay {
        let mut replay = Replay::new();
        replay.set(GAME, Tag::Turn, 21).set(GAME, Tag::Step, 10);
        replay.set(FIRST, Tag::Crystals, 10).set(SECOND, Tag::Crystals, 10);
        replay
    }

    pub fn raw(&mut self, xml: &str) -> &mut Replay {
        writeln!(self.xml, "{xml}").unwrap();
        self
    }

    pub fn set(&mut self, entity: i32, tag: Tag, value: i32) -> &mut Replay {
        self.raw(&format!(r#"<TagChange entity="{entity}" tag="{}" value="{value}"/>"#, tag as i32))
    }

    /// An empty id makes a hidden card.
    pub fn entity(&mut self, player: i32, zone: i32, id: &str, tags: &[(Tag, i32)]) -> i32 {
        self.entities += 1;
        let own = [(Tag::Controller, player - 1), (Tag::Zone, zone)];
        let (entity, tags) = (self.entities, elements(own.iter().chain(tags)));
        self.raw(&format!(r#"<FullEntity id="{entity}" cardID="{id}">{tags}</FullEntity>"#));
        entity
    }

    pub fn card(&mut self, player: i32, zone: i32, card: Printing) -> i32 {
        self.entity(player, zone, card.0, &printed(card))
    }

    pub fn show(&mut self, entity: i32, card: Printing) -> &mut Replay {
        let (id, tags) = (card.0, elements(printed(card).iter()));
        self.raw(&format!(r#"<ShowEntity entity="{entity}" cardID="{id}">{tags}</ShowEntity>"#))
    }

    /// Minions that are ready to attack, from left to right and oldest first.
    pub fn board<const N: usize>(&mut self, player: i32, cards: [Printing; N]) -> [i32; N] {
        std::array::from_fn(|index| {
            let minion = self.card(player, PLAY, cards[index]);
            self.set(minion, Tag::Position, index as i32 + 1).set(minion, Tag::TurnsInPlay, 2);
            minion
        })
    }

    /// Opens the block of a card that player 1 plays, and pays for it.
    pub fn play(&mut self, card: i32, cost: i32, target: i32) -> &mut Replay {
        (self.played, self.spent) = (self.played + 1, self.spent + cost);
        let (played, spent) = (self.played, self.spent);
        self.raw(&format!(r#"<Block entity="{card}" type="7" target="{target}">"#));
        self.set(FIRST, Tag::ManaUsed, spent).set(FIRST, Tag::CardsPlayed, played);
        self.set(card, Tag::Zone, PLAY)
    }

    /// Closes a spell's block.
    pub fn resolve(&mut self, spell: i32) -> &mut Replay {
        self.set(spell, Tag::Zone, GRAVEYARD).raw("</Block>")
    }

    /// A hit that leaves this much damage in all.
    pub fn hit(&mut self, target: i32, damage: i32) -> &mut Replay {
        self.raw(&format!(r#"<MetaData meta="1"><Info entity="{target}"/></MetaData>"#));
        self.set(target, Tag::Damage, damage)
    }

    pub fn bury(&mut self, minion: i32) -> &mut Replay {
        self.set(minion, Tag::Zone, GRAVEYARD).set(minion, Tag::Damage, 0)
    }

    /// The `Game` element, which player 2 ends by conceding.
    pub fn game(&self) -> String {
        let mut ended = self.clone();
        ended.set(SECOND, Tag::PlayState, 8).set(SECOND, Tag::PlayState, 5).raw("</Game>");
        ended.xml
    }

    pub fn file(&self) -> String {
        format!("<HSReplay>\n{}</HSReplay>\n", self.game())
    }
}

fn printed((_, card): Printing) -> [(Tag, i32); 3] {
    let card = card.card();
    [(Tag::Cost, card.cost), (Tag::Attack, card.attack), (Tag::Health, card.health)]
        .map(|(tag, value)| (tag, value.into()))
}

fn elements<'a>(tags: impl Iterator<Item = &'a (Tag, i32)>) -> String {
    tags.map(|&(tag, value)| format!(r#"<Tag tag="{}" value="{value}"/>"#, tag as i32)).collect()
}
