//! Which short cuts are sound with the cards that can act in this turn.
//!
//! The `classic` texts are known to allow them all. Those of a later built-in format are judged by
//! their traits. A pack's text may do what no trait tells of, so it is taken to do the worst.

use rustc_hash::FxHashSet;
use stoker_engine::Player;
use stoker_engine::classic::mechanics::{Mechanics, Traits};
use stoker_engine::classic::{CardId, Format, Phase, Position};

use super::outcomes::TRACKED;
use super::problem::BLANK;

/// What the texts in a game, and in all that they create, may do beyond the `classic` ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach {
    /// A card that can tell where minions stand may come from anywhere.
    pub places: bool,
    /// A card may have an effect without being played, so no draw can be taken for a blank.
    pub drawn_cards: bool,
    /// A text may use a deck's order in other ways than by drawing.
    pub deck_order: bool,
    /// A card may be shuffled into the mover's deck.
    pub shuffles: bool,
    /// A text may tell the order of a hand.
    pub hand_order: bool,
    /// A text may ask who has died.
    pub deaths: bool,
    /// Places and deaths cannot matter unless `places` and `deaths` say so.
    pub is_complete: bool,
}

impl Reach {
    pub fn of(position: &Position) -> Reach {
        let format = &position.format;
        if format == Format::classic() {
            return Reach::default();
        }
        match Reach::of_new_texts(position) {
            Some(reach) => reach,
            None if format.name() == Format::classic().name() => Reach::default(),
            None => Reach::of_known_texts(position),
        }
    }

    /// What holds for either game.
    pub fn or(self, other: Reach) -> Reach {
        Reach {
            places: self.places || other.places,
            drawn_cards: self.drawn_cards || other.drawn_cards,
            deck_order: self.deck_order || other.deck_order,
            shuffles: self.shuffles || other.shuffles,
            hand_order: self.hand_order || other.hand_order,
            deaths: self.deaths || other.deaths,
            is_complete: self.is_complete && other.is_complete,
        }
    }

    /// `None` if no new text is anywhere in the game.
    fn of_new_texts(position: &Position) -> Option<Reach> {
        let format = &position.format;
        if format.amended().is_empty() {
            return None;
        }
        let mut family = Family::new(format);
        family.add(crate::classic::shrink::cards(position).chain(in_force(position)));
        family.add(position.died.iter().copied().chain(position.sides.iter().map(|it| it.power)));
        let mut new = family.cards.iter().filter(|&&card| has_new_text(format, card)).peekable();
        let has_new = new.peek().is_some();
        let new = new.map(|&card| format.card(card).traits()).collect::<Traits>();
        let is_classic = format.name() == Format::classic().name();
        (has_new || has_new_text(format, BLANK)).then(|| Reach {
            places: (has_new || !is_classic) && family.traits.contains(Traits::POSITIONAL),
            drawn_cards: true,
            deck_order: new.intersects(Traits::READS_DECK | Traits::PRYING),
            shuffles: family.traits.contains(Traits::SHUFFLES_IN),
            ..Reach::default()
        })
    }

    /// A card in a deck, or in the enemy's hand, counts only if something can bring it out.
    fn of_known_texts(position: &Position) -> Reach {
        let format = &position.format;
        let (own, enemy) =
            (&position.sides[position.mover], &position.sides[position.mover.opponent()]);
        let mut live = Family::new(format);
        live.add(in_force(position).chain([own.power]).chain(own.hand.iter().map(|it| it.card)));
        let acts = |&card: &CardId| format.card(card).traits().contains(Traits::ACTS_WHEN_DRAWN);
        live.add(enemy.deck.iter().copied().filter(acts));
        let shown = if position.phase == Phase::Tracking { TRACKED } else { 0 };
        live.add(own.deck.iter().copied().take(shown));
        let pry = |live: &mut Family| {
            if live.traits.contains(Traits::PRYING) {
                live.add(enemy.hand.iter().map(|it| it.card).chain(enemy.deck.iter().copied()));
            }
        };
        pry(&mut live);
        // A card that is taken for a blank is never played, so the deck's texts do not count here.
        // Nor do `classic` ones, which read the deck only when they are played.
        let later = live.cards.iter().filter(|&&card| !Format::classic().contains(card));
        let later: Traits = later.map(|&card| format.card(card).traits()).collect();
        let opens_deck = shown > 0
            || live.mechanics.contains(Mechanics::DRAW)
            || live.traits.contains(Traits::READS_DECK);
        if opens_deck {
            live.add(own.deck.iter().copied());
            pry(&mut live);
        }
        Reach {
            places: live.traits.contains(Traits::POSITIONAL),
            drawn_cards: opens_deck && own.deck.iter().any(acts)
                || later.intersects(Traits::READS_DECK | Traits::USES_HAND | Traits::SHUFFLES_IN),
            deck_order: false,
            shuffles: live.traits.contains(Traits::SHUFFLES_IN),
            hand_order: live.traits.contains(Traits::READS_HAND_ORDER),
            deaths: live.traits.contains(Traits::REMEMBERS),
            is_complete: true,
        }
    }
}

/// Whether a pack has given it a text that it lacks in the built-in format.
fn has_new_text(format: &Format, card: CardId) -> bool {
    let is_built_in = |base: &Format| {
        base.contains(card) && format.card(card).description() == base.card(card).description()
    };
    format.amended().contains(&card) && !Format::built_in(format.name()).is_some_and(is_built_in)
}

/// The cards in play, those whose boons and attachments are, and this turn's dead.
fn in_force(position: &Position) -> impl Iterator<Item = CardId> {
    Player::BOTH.into_iter().flat_map(|player| {
        let side = &position.sides[player];
        let attached = side.board.iter().flat_map(|it| it.grants.attached());
        (side.board.iter().map(|minion| minion.card))
            .chain([side.hero.card])
            .chain(side.weapon.map(|weapon| weapon.card))
            .chain(side.secrets.iter().map(|secret| secret.card))
            .chain(side.dead.iter().copied())
            .chain(position.boons(player).into_iter().map(|(giver, _)| giver))
            .chain(attached.map(|(giver, _)| giver))
    })
}

/// Some cards and all that they create, with what any of those does.
struct Family<'a> {
    format: &'a Format,
    cards: FxHashSet<CardId>,
    traits: Traits,
    mechanics: Mechanics,
}

impl Family<'_> {
    fn new(format: &Format) -> Family<'_> {
        let (cards, traits, mechanics) = Default::default();
        Family { format, cards, traits, mechanics }
    }

    fn add(&mut self, cards: impl Iterator<Item = CardId>) {
        let mut left: Vec<CardId> = cards.collect();
        while let Some(card) = left.pop() {
            if self.cards.insert(card) {
                self.traits |= self.format.card(card).traits();
                self.mechanics |= self.format.card(card).mechanics();
                left.extend(self.format.creates(card));
            }
        }
    }
}
