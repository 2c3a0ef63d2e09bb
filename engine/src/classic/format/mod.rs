//! A format as a value: its cards, what each is, and the tables that follow from them.

mod admit;
mod amendments;
mod arguments;
mod check;
mod definition;
mod pack;
mod print;
mod scope;
mod survey;

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use admit::Source;
pub use amendments::InvalidChange;
use amendments::Stated;
pub use definition::Definition;
pub use pack::MAX_PACK_BYTES;
use rustc_hash::FxBuildHasher;

use super::card_id::PACKS;
use super::deck::AddedNames;
use super::fast::Tables;
use super::language::Text;
use super::{CardId, Class};

/// The cards of a game and their definitions: a built-in format, perhaps amended by packs and
/// changes. Cloning is cheap, and formats are equal if their cards are.
///
/// ```
/// use stoker_engine::classic::{CardId, Format};
///
/// let nerfed = Format::classic().with_change("leeroy-jenkins:cost=5")?;
/// assert_eq!(nerfed.card(CardId::LeeroyJenkins).cost, 5);
/// assert_eq!(Format::classic().card(CardId::LeeroyJenkins).cost, 4);
/// # Ok::<(), stoker_engine::classic::InvalidChange>(())
/// ```
pub struct Format(Arc<Contents>, Stated);

/// Indexed by id. Formats share the definitions that they have in common.
type Definitions = [Arc<Definition>; CardId::COUNT];

struct Contents {
    name: &'static str,
    /// The built-in format that it amends.
    base: Option<&'static Format>,
    definitions: Definitions,
    tables: Tables,
    cards: Vec<CardId>,
    collection: Vec<CardId>,
    amended: Vec<CardId>,
    watched: Vec<CardId>,
    records_dead: bool,
    digest: u64,
    kept: OnceLock<&'static Format>,
    added_names: OnceLock<AddedNames>,
}

static BLANK: LazyLock<Arc<Definition>> = LazyLock::new(|| Arc::new(Definition::blank()));
/// Each is read when it is first needed.
static BUILT_INS: [OnceLock<Format>; PACKS.len()] = [const { OnceLock::new() }; PACKS.len()];

impl Format {
    /// The cards of June 2014.
    #[inline]
    pub fn classic() -> &'static Format {
        Format::numbered(0)
    }

    /// The cards of March 2015, with Curse of Naxxramas and Goblins vs Gnomes.
    pub fn gvg() -> &'static Format {
        Format::numbered(1)
    }

    /// The names of the formats that come with Stoker, the oldest first.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
        PACKS.iter().map(|&(name, _)| name)
    }

    /// The built-in format of exactly this name.
    pub fn built_in(name: &str) -> Option<&'static Format> {
        Format::built_in_names().position(|known| known == name).map(Format::numbered)
    }

    /// The built-in formats before the one that it is or amends, the oldest first.
    pub fn predecessors(&self) -> impl ExactSizeIterator<Item = &'static Format> + use<> {
        (0..Format::built_in_names().take_while(|&name| name != self.name()).count())
            .map(Format::numbered)
    }

    /// The first built-in format that has this card, or else `classic`.
    pub(crate) fn home_of(card: CardId) -> &'static Format {
        let mut formats = (0..PACKS.len()).map(Format::numbered);
        formats.find(|format| format.contains(card)).unwrap_or(Format::classic())
    }

    /// The name of the built-in format that it is, or amends.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its [name](Format::name) where logs and reports state it: they are silent about `classic`.
    pub fn stated_name(&self) -> Option<&'static str> {
        Some(self.name()).filter(|&name| name != PACKS[0].0)
    }

    /// All its cards, tokens, heroes and hero powers, in order.
    pub fn cards(&self) -> &[CardId] {
        &self.0.cards
    }

    /// The cards that it adds to the built-in format, or has changed, in order.
    pub fn amended(&self) -> &[CardId] {
        &self.0.amended
    }

    /// Whether this is one of its cards.
    pub fn contains(&self, card: CardId) -> bool {
        !self.card(card).text.name.is_empty()
    }

    /// What a card is here. One that is not in the format is a spell that does nothing.
    #[inline]
    pub fn card(&self, card: CardId) -> &Definition {
        &self.0.definitions[card as usize]
    }

    /// Whether a deck of this class may hold this card.
    pub fn allows(&self, class: Class, card: CardId) -> bool {
        let card = self.card(card);
        let lent = card.text.lent_to == Some(class);
        card.is_collectible() && (lent || [class, Class::Neutral].contains(&card.class))
    }

    /// The cards that a deck may hold, in order.
    pub(crate) fn collection(&self) -> &[CardId] {
        &self.0.collection
    }

    /// The cards of which some text asks whether they have died, in order.
    pub(crate) fn watched(&self) -> &[CardId] {
        &self.0.watched
    }

    /// Whether some text asks who has died this turn. If none does, no game keeps that record.
    #[inline]
    pub(crate) fn records_dead(&self) -> bool {
        self.0.records_dead
    }

    /// Whether a card's text asks about deaths, here or as it is built in.
    pub(crate) fn alters_records(&self, card: CardId) -> bool {
        let asks = |card: &Definition| card.reads_dead || !card.watches.is_empty();
        asks(self.card(card)) || asks(self.base().card(card))
    }

    pub(crate) fn added_names(&self) -> &AddedNames {
        self.0.added_names.get_or_init(|| AddedNames::of(self))
    }

    #[inline]
    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// The built-in format that it is, or amends.
    pub(crate) fn base(&self) -> &Format {
        self.0.base.unwrap_or(self)
    }

    /// An equal format that is never freed. Each different one is kept once, in about 40 KB.
    #[inline]
    pub fn kept(&self) -> &'static Format {
        static KEPT: LazyLock<Mutex<HashSet<&'static Format>>> = LazyLock::new(Mutex::default);
        self.0.kept.get_or_init(|| {
            let plain = || Format(self.0.clone(), Stated::default());
            let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
            let format = kept.get(self).copied().unwrap_or_else(|| Box::leak(plain().into()));
            kept.insert(format);
            format
        })
    }

    #[inline]
    fn numbered(number: usize) -> &'static Format {
        BUILT_INS[number].get_or_init(|| {
            let (name, packs) = PACKS[number];
            let empty = || Format::new(name, None, std::array::from_fn(|_| BLANK.clone()));
            let earlier =
                number.checked_sub(1).map_or_else(empty, |it| Format::numbered(it).clone());
            let cards =
                packs.iter().flat_map(|text| pack::read(text).expect("built-in packs parse"));
            let definitions = earlier.admit(cards.collect(), Source::BuiltIn);
            Format::new(name, None, definitions.expect("built-in cards are valid"))
        })
    }

    /// The format with these definitions, which is the built-in one if none differs.
    fn amended_to(&self, definitions: Definitions, stated: Stated) -> Format {
        let format = Format::new(self.name(), Some(self.base().kept()), definitions);
        Format(if format.amended().is_empty() { self.base().0.clone() } else { format.0 }, stated)
    }

    fn new(name: &'static str, base: Option<&'static Format>, definitions: Definitions) -> Format {
        let defined = definitions.iter().filter(|definition| !Arc::ptr_eq(definition, &BLANK));
        let mut cards: Vec<_> = defined.map(|definition| definition.id).collect();
        cards.sort();
        let card = |id: CardId| &*definitions[id as usize];
        let such = |test: &dyn Fn(CardId) -> bool| -> Vec<CardId> {
            cards.iter().copied().filter(|&id| test(id)).collect()
        };
        let amended = such(&|id| base.is_some_and(|base| !std::ptr::eq(base.card(id), card(id))));
        let texts: Vec<_> = amended.iter().map(|&id| (id.slug(), &card(id).text)).collect();
        let records_dead = cards.iter().any(|&id| card(id).reads_dead);
        let watched = admit::watched(cards.iter().map(|&id| card(id)));
        let contents = Contents {
            name,
            base,
            tables: Tables::new(&definitions, &watched, records_dead),
            collection: such(&|id| card(id).is_collectible()),
            digest: FxBuildHasher.hash_one((name, texts)),
            kept: OnceLock::new(),
            added_names: OnceLock::new(),
            amended,
            watched,
            records_dead,
            cards,
            definitions,
        };
        Format(Arc::new(contents), Stated::default())
    }

    fn amended_texts(&self) -> impl Iterator<Item = (CardId, &Text)> {
        self.amended().iter().map(|&card| (card, &self.card(card).text))
    }
}

impl Clone for Format {
    fn clone(&self) -> Format {
        Format(self.0.clone(), self.1.clone())
    }

    /// Leaves alone the count of references, for which threads would contend.
    fn clone_from(&mut self, source: &Format) {
        if !Arc::ptr_eq(&self.0, &source.0) || self.1 != source.1 {
            *self = source.clone();
        }
    }
}

impl Default for Format {
    fn default() -> Format {
        Format::classic().clone()
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Format) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.name() == other.name() && self.amended_texts().eq(other.amended_texts()))
    }
}

impl Eq for Format {}

impl Hash for Format {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.digest.hash(state);
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Format").field(&self.name()).field(&self.amendments()).finish()
    }
}
