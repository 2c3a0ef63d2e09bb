//! Reads a view without allocating. Nothing here gives out a stand-in for a hidden card, apart from
//! [`View::log`], which says so.

use arrayvec::ArrayVec;

use super::{Character, View};
use crate::classic::log::{Log, Operation, Situation};
use crate::classic::{BadMove, CardId, Class, Format, HandCard, Illegal, Move, Phase, limits};
use crate::{Game, MoveSet, Outcome, Player};

impl<'f> View<&'f Format> {
    /// Whose view it is.
    #[inline]
    pub fn viewer(&self) -> Player {
        self.viewer
    }

    /// The player to move.
    #[inline]
    pub fn mover(&self) -> Player {
        self.masked.mover
    }

    /// How the game ended, or `None` while it goes on.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.masked.outcome
    }

    /// What the game's cards are.
    #[inline]
    pub fn format(&self) -> &'f Format {
        self.masked.format
    }

    /// The turn, counting both players' from 1.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.masked.turn
    }

    /// What kind of action is due.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.masked.phase
    }

    /// How many cards the mover has played this turn.
    #[inline]
    pub fn cards_played(&self) -> u16 {
        self.masked.this_turn.cards_played
    }

    /// Whether the mover has used its hero power this turn.
    #[inline]
    pub fn power_used(&self) -> bool {
        self.masked.this_turn.power_used
    }

    /// The class that a player started as.
    #[inline]
    pub fn class(&self, player: Player) -> Class {
        self.masked.classes[player]
    }

    /// A player's hero.
    #[inline]
    pub fn hero(&self, player: Player) -> Character {
        self.masked.hero(player)
    }

    /// A player's minions, from left to right.
    #[inline]
    pub fn minions(&self, player: Player) -> impl ExactSizeIterator<Item = Character> {
        self.masked.minions(player)
    }

    /// A player's armor.
    #[inline]
    pub fn armor(&self, player: Player) -> i32 {
        self.masked.armor(player)
    }

    /// The mana that a player has left.
    #[inline]
    pub fn mana(&self, player: Player) -> u8 {
        self.masked.mana(player)
    }

    /// A player's crystals.
    #[inline]
    pub fn crystals(&self, player: Player) -> u8 {
        self.masked.crystals(player)
    }

    /// The Overload that a player owes.
    #[inline]
    pub fn overload(&self, player: Player) -> u8 {
        self.masked.overload(player)
    }

    /// How often a player has drawn from an empty deck.
    #[inline]
    pub fn fatigue(&self, player: Player) -> i32 {
        self.masked.seats[player].fatigue.into()
    }

    /// A player's Spell Damage in all.
    #[inline]
    pub fn spell_damage(&self, player: Player) -> i32 {
        self.masked.row(player).map(|slot| self.masked.spell_damage_of(slot)).sum()
    }

    /// A player's hero power.
    #[inline]
    pub fn power(&self, player: Player) -> CardId {
        self.masked.power(player)
    }

    /// A player's weapon, with its current Attack and durability.
    #[inline]
    pub fn weapon(&self, player: Player) -> Option<(CardId, i32, i32)> {
        let (weapon, stats) = self.masked.seats[player].weapon.zip(self.masked.weapon(player))?;
        Some((weapon.card, stats.0, stats.1))
    }

    /// The effects on a player, as in [`Position::boons`](crate::classic::Position::boons).
    #[inline]
    pub fn boons(&self, player: Player) -> impl Iterator<Item = (CardId, u8)> {
        self.masked.seats[player].boons.iter()
    }

    /// The number of cards in a player's hand.
    #[inline]
    pub fn hand_len(&self, player: Player) -> usize {
        self.masked.seats[player].hand.len()
    }

    /// The number of cards in a player's deck.
    #[inline]
    pub fn deck_len(&self, player: Player) -> usize {
        self.masked.deck_len(player)
    }

    /// The class of each of a player's secrets, oldest first.
    #[inline]
    pub fn secret_classes(&self, player: Player) -> impl Iterator<Item = Class> {
        self.masked.secrets(player).map(|card| self.format().card(card).class)
    }

    /// The viewer's hand, from left to right.
    #[inline]
    pub fn hand(&self) -> impl ExactSizeIterator<Item = HandCard> {
        self.masked.held(self.viewer)
    }

    /// What each card of the viewer's hand costs now.
    #[inline]
    pub fn costs(&self) -> impl ExactSizeIterator<Item = i32> {
        self.masked.seats[self.viewer].hand.all().map(|slot| self.masked.cost(self.viewer, slot))
    }

    /// The viewer's secrets, oldest first.
    #[inline]
    pub fn secrets(&self) -> impl Iterator<Item = CardId> {
        self.masked.secrets(self.viewer)
    }

    /// The cards of the viewer's deck: any [picks](View::picks), and then the rest by slug.
    #[inline]
    pub fn deck(&self) -> impl Iterator<Item = CardId> {
        self.masked.seats[self.viewer].deck.cards().into_iter()
    }

    /// The cards that Tracking shows to the viewer, from `pick 1` on.
    #[inline]
    pub fn picks(&self) -> impl Iterator<Item = CardId> {
        self.deck().take(self.masked.known_top_cards(self.viewer))
    }

    /// The viewer's legal moves, in order. There are none on the opponent's turn.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let moves = self.masked.legal_moves();
        let count = if self.viewer == self.mover() { moves.len() } else { 0 };
        (0..count).filter_map(move |index| moves.get(index))
    }

    /// A move of the viewer in the words of a log, such as `play fireball on e0`.
    ///
    /// # Errors
    ///
    /// As for [`Operation::new`].
    pub fn operation(&self, mv: Move) -> Result<Operation, Illegal> {
        self.in_situation(|situation| Operation::within(situation, mv))
    }

    /// The viewer's move that the words of a log stand for.
    ///
    /// # Errors
    ///
    /// The text is not one operation, or that is illegal, or it is the opponent's turn.
    pub fn parse_move(&self, text: &str) -> Result<Move, BadMove> {
        if self.viewer != self.mover() {
            return Err(BadMove::NotTheMover);
        }
        let operation = Operation::parse_in(self.format(), text)?;
        let mv = self.in_situation(|situation| operation.resolve_within(situation))?;
        Ok(self.masked.check(mv).map(|()| mv)?)
    }

    /// A log whose set-up has exactly this view, unless the game is over. Stand-ins that depend only
    /// on the view take the place of the opponent's hand, deck and secrets.
    pub fn log(&self) -> Option<Log> {
        self.outcome().is_none().then(|| Log::new(&self.masked.snapshot().position).ok())?
    }

    fn in_situation<R>(&self, work: impl FnOnce(&Situation<'_>) -> R) -> R {
        let hand: ArrayVec<HandCard, { limits::HAND }> = self.hand().collect();
        work(&Situation {
            format: self.format(),
            hand: &hand,
            minions: self.minions(self.viewer).len(),
            phase: self.phase(),
            is_over: self.outcome().is_some(),
        })
    }
}
