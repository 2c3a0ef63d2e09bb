//! The fields of an observation. Any change here needs a new [`VERSION`](crate::learn::VERSION).

use crate::learn::layout::{record, run};

record! {
    Turn {
        to_move: bool, "The game goes on, and the viewer is to move";
        first_player: bool, "The viewer is player 1";
        turn: i32 / 32, "The turn, counting both players' from 1";
        mulligan: bool, "A mulligan is due";
        tracking: bool, "A pick for Tracking is due";
        cards_played: i32 / 4, "The cards that the mover has played this turn";
        power_used: bool, "The mover has used its hero power this turn";
    }
}

run! {
    /// In the order of `Class`.
    Classes: bool / 1 {
        druid hunter mage paladin priest rogue shaman warlock warrior,
            "The player started as this class";
    }
}

record! {
    Side {
        hero: i32 / 1024, "The hero's card number";
        health: i32 / 32, "The hero's health";
        max_health: i32 / 32, "Its maximum health";
        armor: i32 / 32, "Its armor";
        attack: i32 / 8, "Its Attack, with the weapon's on its own turn";
        can_attack: bool, "It is the mover's, and ready";
        frozen: bool, "It is Frozen";
        immune: bool, "It is Immune";
        mana: i32 / 8, "Mana left to spend";
        crystals: i32 / 8, "Mana crystals";
        overload: i32 / 4, "Overload owed for the next turn";
        fatigue: i32 / 8, "Draws from an empty deck so far";
        total_spell_damage: i32 / 4, "Spell Damage in all";
        hand_size: i32 / 8, "The number of cards in the hand";
        deck_size: i32 / 32, "The number of cards in the deck";
        board_size: i32 / 8, "The number of minions";
        secrets: i32 / 4, "The number of secrets";
        hunter_secrets: i32 / 4, "Those of this class";
        mage_secrets: i32 / 4, "Those of this class";
        paladin_secrets: i32 / 4, "Those of this class";
        boons: i32 / 4, "The number of effects on the player, such as Preparation's";
        boon: i32 / 1024, "The card number of the first of them, by slug";
        power: i32 / 1024, "The hero power's card number";
        weapon: i32 / 1024, "The weapon's card number";
        weapon_attack: i32 / 8, "Its Attack";
        weapon_durability: i32 / 4, "Its durability";
    }
}

record! {
    Minion {
        present: bool, "The row is in use";
        card: i32 / 1024, "Its card number";
        attack: i32 / 8, "Its Attack now";
        health: i32 / 8, "Its health now";
        max_health: i32 / 8, "Its maximum health";
        turn_attack: i32 / 8, "The part of its Attack that ends with the turn";
        attachments: i32 / 4, "The triggers and deathrattles that cards have given it";
        can_attack: bool, "It is the mover's, and ready";
        silenced: bool, "Its text is gone";
        borrowed: bool, "It changes sides when the turn ends";
    }
}

run! {
    /// In the order of the bits of `Keywords`.
    KeywordFlags: bool / 1 {
        taunt charge windfury divine_shield stealth elusive poisonous freezes cant_attack immune
            frozen mega_windfury, "It has this keyword now";
    }
}

record! {
    /// What the game can change of a card that is yet to be played.
    Price {
        cost: i32 / 8, "What it costs: now in the hand, and as printed for a pick";
        attack: i32 / 8, "A minion's or weapon's Attack, with what it has gained in the hand";
    }
}

record! {
    /// The rest of what is printed on it.
    Face {
        present: bool, "The row is in use";
        card: i32 / 1024, "Its card number";
        health: i32 / 8, "A minion's health, or a weapon's durability";
        overload: i32 / 4, "Its Overload";
        minion: bool, "It is of this type";
        spell: bool, "It is of this type";
        weapon: bool, "It is of this type";
        secret: bool, "It is a secret";
        choose_one: bool, "It has Choose One";
        combo: bool, "It has Combo";
        taunt: bool, "It has this keyword, gives it or refers to it";
        charge: bool, "It has this keyword, gives it or refers to it";
        divine_shield: bool, "It has this keyword, gives it or refers to it";
        freeze: bool, "It has this keyword, gives it or refers to it";
    }
}

record! {
    /// What playing a card, or using a power, does.
    OnPlay {
        play_damage: f32 / 4, "The damage that playing it usually deals";
        play_life: f32 / 4, "The healing and armor that it usually gives";
        play_cards: f32 / 2, "The cards that it usually gains";
        play_minions: f32 / 2, "The other minions that it usually gains or removes";
        play_stats: f32 / 8, "The Attack and health that it usually gains or removes";
        area: bool, "Its text reaches several characters";
        removal: bool, "Its text destroys, transforms, takes, returns or silences";
        changes_mana: bool, "Its text deals with mana, Overload or costs";
    }
}

record! {
    /// What a card does while it is in play, and when it dies.
    InPlay {
        deathrattle: bool, "It has a deathrattle, gives one or refers to them";
        trigger: bool, "It has a trigger, or gives one";
        aura: bool, "It has an aura, or Enrage";
        spell_damage: i32 / 4, "Its printed Spell Damage";
        later_damage: f32 / 4, "The damage that it usually deals in two turns and by its death";
        later_life: f32 / 4, "The same for healing and armor";
        later_cards: f32 / 2, "The same for cards";
        later_stats: f32 / 8, "The same for Attack and health";
    }
}

record! {
    Secret {
        card: i32 / 1024, "Its card number";
    }
}

run! {
    /// In the order of the bytes of a card's `deck_counts`.
    DeckCounts: i32 / 8 {
        cost_0 cost_1 cost_2 cost_3 cost_4 cost_5 cost_6 cost_7_up, "The cards of this printed cost";
        minions spells weapons, "The cards of this type";
        damage area removal draw life, "The cards whose text does this";
    }
}
