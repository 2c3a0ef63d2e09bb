//! What a card id stands for, whatever its skin.

use stoker_engine::classic::{Boons, CardId, Format, Grant};

use super::ids;

/// The front of an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Face {
    Card(CardId, Printing),
    Enchantment(Enchantment),
    /// Such as an option of Choose One, or a card of another set.
    Other(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printing {
    /// Made for the Classic format, with the values of 2014.
    Classic,
    Other,
}

/// What an enchantment adds to a position beyond the totals that a replay gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enchantment {
    CostChange(i8),
    TurnAttack(i32),
    /// Mana Addict's: one enchantment holds all of this turn's triggers.
    TurnAttackPerTrigger(i32),
    SetAttack,
    DoubleAttack,
    Enrage,
    Conceal,
    SpellDamage,
    Grant(Grant),
    Borrowed,
    Boon(Boons),
}

impl Face {
    pub fn new(id: &str, format: &Format) -> Face {
        let (plain, printing) =
            id.strip_prefix("VAN_").map_or((id, Printing::Other), |it| (it, Printing::Classic));
        let card = ids::card(plain).or_else(|| under_skin(plain));
        let card = card.filter(|&card| format.contains(card)).map(|it| Face::Card(it, printing));
        card.or_else(|| enchantment(plain, format).map(Face::Enchantment))
            .unwrap_or_else(|| Face::Other(id.into()))
    }

    pub fn card(&self) -> Option<CardId> {
        match *self {
            Face::Card(card, _) => Some(card),
            _ => None,
        }
    }
}

/// The first built-in format that has the card of this id.
pub fn home_of(id: &str) -> Option<&'static str> {
    let card = ids::card(id)?;
    let mut formats = Format::built_in_names().filter_map(Format::built_in);
    formats.find(|format| format.contains(card)).map(Format::name)
}

fn under_skin(id: &str) -> Option<CardId> {
    if let Some((plain, _)) = id.split_once("_H") {
        return ids::card(plain);
    }
    if id.contains("COIN") {
        return Some(CardId::TheCoin);
    }
    if id.starts_with("CS2_101t") {
        return Some(CardId::SilverHandRecruit);
    }
    let (class, skin) = id.split_at_checked("HERO_01".len())?;
    let hero = ids::card(class).filter(|_| class.starts_with("HERO_"))?;
    let (hero, power) = hero.card().class.hero_and_power()?;
    Some(if skin.contains("bp") { power } else { hero })
}

/// An enchantment's id is that of its card with a suffix, as in `CS2_188o` or `NEW1_036e2`.
fn enchantment(id: &str, format: &Format) -> Option<Enchantment> {
    use {CardId::*, Enchantment as Adds};
    match id {
        "GBL_002e" => return Some(Adds::CostChange(-2)),
        "GBL_005e" => return Some(Adds::CostChange(2)),
        _ => {}
    }
    let is_later = id.starts_with("GVG_") || id.starts_with("PART_");
    let suffixes = if is_later { ['e', 'a', 'b'] } else { ['e', 'o', 't'] };
    let stem = id.trim_end_matches(char::is_numeric).strip_suffix(suffixes)?;
    Some(match ids::card(stem).filter(|&card| format.contains(card))? {
        CallPet => Adds::CostChange(-4),
        FarSight | UnstablePortal => Adds::CostChange(-3),
        Shadowstep => Adds::CostChange(-2),
        FreezingTrap => Adds::CostChange(2),
        AbusiveSergeant | BestialWrath | DarkIronDwarf | SavageRoar => Adds::TurnAttack(2),
        Bloodlust | RockbiterWeapon => Adds::TurnAttack(3),
        Shrinkmeister => Adds::TurnAttack(-2),
        ManaAddict => Adds::TurnAttackPerTrigger(2),
        AldorPeacekeeper | CrazedAlchemist | Humility | InnerFire | ReversingSwitch => {
            Adds::SetAttack
        }
        BlessedChampion | Gahzrilla => Adds::DoubleAttack,
        AmaniBerserker | AngryChicken | GrommashHellscream | RagingWorgen | TaurenWarrior
        | Warbot => Adds::Enrage,
        Conceal | FinickyCloakfield => Adds::Conceal,
        AncientMage | VelensChosen => Adds::SpellDamage,
        ShadowMadness => Adds::Borrowed,
        Preparation => Adds::Boon(Boons::PREPARED),
        KirinTorMage => Adds::Boon(Boons::FREE_SECRET),
        MillhouseManastorm => Adds::Boon(Boons::FREE_SPELLS),
        CommandingShout => Adds::Boon(Boons::COMMANDING_SHOUT),
        card => Adds::Grant(*Grant::ALL.iter().find(|grant| grant.card() == card)?),
    })
}
