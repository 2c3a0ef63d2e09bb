//! What a text can tell about a game, which limits the short cuts of a search.

use super::creation::Destination;
use super::usage::is_single;
use crate::classic::Kind;
use crate::classic::language::{
    Condition, Effect, Moment, Part, Passive, Players, Query, Sieve, Text, Zone,
};

bitflags::bitflags! {
    /// What a search must know of a card. They follow from its own text, and not from the cards
    /// that it [creates](crate::classic::Format::creates). The bits may change between releases.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        /// What it does may depend on the left-to-right order of a board. If in doubt, it is set.
        const POSITIONAL = 1 << 0;
        /// It goes on caring for its neighbours while it is in play.
        const NEIGHBOUR_AURA = 1 << 1;
        /// It may bring a card from the hand or deck of the mover's opponent into play, or to the
        /// mover, whichever side it is on. If in doubt, it is set.
        const PRYING = 1 << 2;
        /// A minion whose battlecry may bring an enemy minion, or a copy of one, to its side.
        const TAKES_ENEMY_MINION = 1 << 3;
        /// A spell that only makes the next card easier to pay for.
        const PREPARES = 1 << 4;
        /// It asks who has died, in this turn or in this game.
        const REMEMBERS = 1 << 5;
        /// What it does may depend on what the cards of the mover's deck are.
        const READS_DECK = 1 << 6;
        /// What it does may depend on the left-to-right order of a hand.
        const READS_HAND_ORDER = 1 << 7;
        /// It may put a card from a hand to use, though that card is not played.
        const USES_HAND = 1 << 8;
        /// It does something when it is drawn.
        const ACTS_WHEN_DRAWN = 1 << 9;
        /// It may shuffle a card into the mover's deck. If in doubt, it is set.
        const SHUFFLES_IN = 1 << 10;
    }
}

impl Traits {
    pub(super) fn of(text: &Text) -> Traits {
        let mut traits = Traits::PREPARES.when(prepares(text))
            | Traits::ACTS_WHEN_DRAWN.when(!text.when_drawn.is_empty());
        for root in text.roots() {
            if let Part::Play(_) = root {
                let takes = text.kind == Kind::Minion && root.walk().any(takes_minion);
                traits |= Traits::TAKES_ENEMY_MINION.when(takes);
            } else {
                traits |= Traits::NEIGHBOUR_AURA.when(root.walk().any(is_beside));
            }
            traits |= Traits::SHUFFLES_IN.when(shuffles_for_mover(root));
            let context = Context::of(root);
            traits |= root.walk().map(|part| context.traits(part)).collect();
        }
        traits
    }

    fn when(self, condition: bool) -> Traits {
        if condition { self } else { Traits::empty() }
    }
}

/// What is known throughout one play, trigger, passive or other outermost part.
#[derive(Clone, Copy)]
struct Context {
    /// The acting player is always the mover.
    for_mover: bool,
    /// The event's card has just been drawn.
    on_draw: bool,
    /// It asks what a drawn card is, and does not only change it blindly.
    reads_drawn: bool,
}

impl Context {
    fn of(root: Part<'_>) -> Context {
        let changes_player = |part: Part<'_>| matches!(part, Part::Effect(Effect::For { player, .. }) if *player != Players::Own);
        let is_drawn = |part: &Part<'_>| matches!(part, Part::Query(it) if it.from == Zone::Drawn);
        let is_blind = |part: &Part<'_>| {
            matches!(
                part,
                Part::Effect(Effect::ChangeCards {
                    cards: Query { from: Zone::Drawn, only: None, .. },
                    ..
                })
            )
        };
        Context {
            for_mover: matches!(root, Part::Play(_)) && !root.walk().any(changes_player),
            on_draw: matches!(root, Part::Trigger(trigger) if trigger.on == Moment::Draw),
            reads_drawn: root.walk().filter(is_drawn).count()
                > root.walk().filter(is_blind).count(),
        }
    }

    fn traits(self, part: Part<'_>) -> Traits {
        match part {
            Part::Sieve(Sieve::Beside(_)) | Part::Passive(Passive::Cleaves) => Traits::POSITIONAL,
            Part::Effect(Effect::ForEach { of, .. } | Effect::Replace { minions: of, .. }) => {
                Traits::POSITIONAL.when(!is_single(of))
            }
            Part::Effect(Effect::SwapWithHand(_)) => Traits::PRYING,
            Part::Effect(effect) => {
                Destination::of(effect).map_or(Traits::empty(), |(query, destination)| {
                    let in_hand = matches!(query.from, Zone::OwnHand | Zone::EnemyHand);
                    Traits::PRYING.when(self.pries(&query.from, destination))
                        | Traits::USES_HAND.when(in_hand)
                        | Traits::READS_HAND_ORDER.when(in_hand && query.random.is_none())
                })
            }
            Part::Condition(Condition::Died(_)) => Traits::REMEMBERS,
            Part::Trigger(trigger) => {
                Traits::READS_DECK.when(self.on_draw && trigger.card.is_some())
            }
            Part::Query(query) => match query.from {
                Zone::OwnDead | Zone::EnemyDead => Traits::REMEMBERS,
                Zone::OwnDeck => Traits::READS_DECK,
                Zone::EnemyDeck => Traits::READS_DECK.when(!self.for_mover),
                Zone::Drawn => Traits::READS_DECK.when(self.reads_drawn),
                Zone::Event => Traits::READS_DECK.when(self.on_draw),
                _ => Traits::empty(),
            },
            _ => Traits::empty(),
        }
    }

    fn pries(self, from: &Zone, to: Destination) -> bool {
        match from {
            Zone::EnemyHand | Zone::EnemyDeck => true,
            // Between a player's own hand and deck, a card is no nearer to the other player.
            Zone::OwnHand | Zone::OwnDeck => !self.for_mover && to != Destination::HandOrDeck,
            Zone::Drawn => !self.for_mover,
            Zone::Event => self.on_draw,
            _ => false,
        }
    }
}

/// Only a play that shuffles `for` its player's enemy is known to spare the mover's deck.
fn shuffles_for_mover(root: Part<'_>) -> bool {
    let is_shuffle = |effect: &Effect| matches!(effect, Effect::ShuffleIn(_));
    let all = root.walk().filter(|part| matches!(part, Part::Effect(it) if is_shuffle(it)));
    let Part::Play(play) = root else { return all.count() > 0 };
    let for_enemy = play.effects.iter().flat_map(|effect| match effect {
        Effect::For { player: Players::Enemy, effects } => &effects[..],
        _ => &[],
    });
    all.count() > for_enemy.filter(|effect| is_shuffle(effect)).count()
}

fn is_beside(part: Part<'_>) -> bool {
    matches!(part, Part::Sieve(Sieve::Beside(_)))
}

fn takes_minion(part: Part<'_>) -> bool {
    use Effect::*;
    let Part::Effect(effect) = part else { return false };
    matches!(effect, TakeControl(_) | Borrow(_) | BecomeCopy(_) | SummonCopy(_))
        || matches!(
            Destination::of(effect),
            Some((Query { from: Zone::Of(_), .. }, Destination::Board))
        )
}

fn prepares(text: &Text) -> bool {
    let cheapens =
        |passive: &Passive| matches!(passive, Passive::Cost(cost) if cost.free || cost.change < 0);
    let only_pays = |effect: &Effect| match (effect, &text.boon) {
        (Effect::Mana(_), _) => true,
        (Effect::Boon, Some(boon)) => !boon.gives_back && boon.passives.iter().all(cheapens),
        _ => false,
    };
    let effects = &text.play.effects;
    text.kind == Kind::Spell && !effects.is_empty() && effects.iter().all(only_pays)
}
