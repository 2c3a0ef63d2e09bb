//! The summon, attack and end game.
