//! The game's numbers for the tags that matter here, and for their values.

macro_rules! numbered {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident = $number:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            pub fn new(number: i32) -> Option<$name> {
                match number {
                    $($number => Some($name::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

numbered! {
    Tag {
        PlayState = 17, Step = 19, Turn = 20, Fatigue = 22, CurrentPlayer = 23, FirstPlayer = 24,
        ManaUsed = 25, Crystals = 26, Hero = 27, Attached = 40, Exhausted = 43, Damage = 44,
        Health = 45, Attack = 47, Cost = 48, Zone = 49, Controller = 50, Durability = 187,
        Silenced = 188, Windfury = 189, Taunt = 190, Stealth = 191, SpellDamage = 192,
        DivineShield = 194, Charge = 197, Class = 199, CardType = 202, CantAttack = 227,
        Immune = 240, Frozen = 260, ZonePosition = 263, CardsPlayed = 269, TurnsInPlay = 271,
        TotalSpellDamage = 291, Armor = 292, TemporaryMana = 295, Overload = 296,
        AttacksMade = 297, MulliganState = 305, Elusive = 311, MinionsPlayed = 317,
        AdjacentAura = 350, Aura = 362, LockedCrystals = 393,
    }
    Zone { Play = 1, Deck = 2, Hand = 3, Graveyard = 4, Secret = 7 }
    CardType { Hero = 3, Minion = 4, Enchantment = 6, Weapon = 7, HeroPower = 10 }
    /// The classes that have secrets.
    SecretClass { Hunter = 3, Mage = 4, Paladin = 5 }
    PlayState { Losing = 3, Lost = 5, Tied = 6, Disconnected = 7, Conceded = 8 }
    GameStage { Mulligan = 4, Action = 10, EndOfTurn = 12 }
    MulliganState { Done = 4 }
    BlockKind { Attack = 1, Trigger = 5, Play = 7 }
    ChoiceKind { Tracking = 2 }
    /// The kinds of `MetaData`.
    Notice { Hit = 1, Healing = 2 }
    GameFormat { Classic = 3 }
}

impl Tag {
    pub const COUNT: usize = Tag::LockedCrystals as usize + 1;
}
