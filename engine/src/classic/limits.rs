//! The numbers in the rules.

/// Minions on one side of the board.
pub const BOARD: usize = 7;
/// Cards in a hand.
pub const HAND: usize = 10;
/// Secrets of one player.
pub const SECRETS: usize = 5;
/// Mana crystals, and mana.
pub const MANA: u8 = 10;
/// Cards in a legal deck.
pub const DECK: usize = 30;
/// Cards in a deck of a set-up.
pub const SET_UP_DECK: usize = 60;
/// The game is drawn when this turn would start.
pub const DRAWN_TURN: u8 = 90;
/// The size of any Attack, health, armor, durability or fatigue. Past it the game overflows.
pub const STAT: i32 = 30_000;
/// Triggers run by one action. Past it the game overflows.
pub const TRIGGERS: u32 = 2_000;
/// Granted triggers of one kind and caster on a minion. Past it the game overflows.
pub const GRANTS: u8 = 15;
/// Spell Damage granted to one minion. Past it the game overflows.
pub const GRANTED_SPELL_DAMAGE: u8 = 99;
/// Different cards whose attachments are on the minions in play. Past it the game overflows.
pub const ATTACHED_CARDS: usize = 8;
/// Different cards whose boons one player has. Past it the game overflows.
pub const BOONS: usize = 6;
/// Rounds of repeating effects in one action. Past it the game overflows.
pub const STEPS: u32 = 50_000;
/// Cards that enter play in one action. Past it the game overflows.
pub const ARRIVALS: u32 = 20_000;
/// The size of the value of an amount in a card's text. It stops there.
pub const AMOUNT: i32 = 100_000;
/// The size of the change of cost of a card in a hand. It stops there.
pub const COST_CHANGE: i8 = 20;
/// Attack added to a card in a hand. It stops there.
pub const HAND_ATTACK: u8 = 60;
/// Attacks by one character in a turn.
pub const ATTACKS: u8 = 4;
/// Deaths of one side that are remembered through a turn.
pub const DEAD: usize = 6;
