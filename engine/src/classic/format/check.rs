//! Refuses a card that the simulators would not both run, field by field.

use super::scope::Scope;
use super::survey::Survey;
use crate::classic::language::{Effect, Part, Passive, Play, Text, Trigger};
use crate::classic::{Class, Keywords, Kind, limits};

const LONGEST_NAME: usize = 60;
const MOST_WORDS: usize = 200;
/// A card's abilities are the bits of one word in the measures of coverage.
const MOST_ABILITIES: usize = 32;
const MOST_TRIGGERS: usize = 4;
const MOST_PASSIVES: usize = 4;
const MOST_STACKS: u8 = 15;
const MOST_DECK_CODES: usize = 20;

/// What is wrong with a card.
#[derive(Debug)]
pub(super) struct Flaw {
    /// The card's field in which it is.
    pub field: &'static str,
    /// The word at fault, and how often that has come before in the field.
    pub word: Option<(String, usize)>,
    pub cause: String,
}

pub(super) type Checked = Result<(), Flaw>;

pub(super) fn require(holds: bool, field: &'static str, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Flaw { field, word: None, cause: cause() }) }
}

/// `kind_of` tells the type of each card that a text may name.
pub(super) fn check(
    slug: &str,
    text: &Text,
    kind_of: &dyn Fn(&str) -> Result<Kind, String>,
) -> Checked {
    check_fields(text)?;
    check_facts(text)?;
    check_size(text)?;

    let survey = |field| Survey::new(field, text, kind_of);
    let this = Scope::THIS.when(text.kind == Kind::Minion);
    for (field, plays) in [("play", std::slice::from_ref(&text.play)), ("choose", &text.choose)] {
        let mut survey = survey(field);
        for play in plays {
            check_play(slug, text, field, play)?;
            survey.play(play, this)?;
        }
    }
    survey("deathrattle").effects(&text.deathrattle, this | Scope::EVENT_CARD)?;
    survey("when-drawn").effects(&text.when_drawn, Scope::DRAWN)?;
    let mut triggers = survey("triggers");
    text.triggers.iter().try_for_each(|trigger| triggers.trigger(trigger, this))?;
    check_passives(&text.passives, Some(text.kind), survey("passives"))?;

    if let Some(attachment) = &text.attachment {
        let mut survey = survey("attachment");
        attachment.trigger.iter().try_for_each(|it: &Trigger| survey.trigger(it, Scope::THIS))?;
        survey.effects(&attachment.deathrattle, Scope::THIS | Scope::EVENT_CARD)?;
    }
    if let Some(boon) = &text.boon {
        let stacks = (1..=MOST_STACKS).contains(&boon.stacks);
        require(stacks, "boon", || format!("`stacks` must be from 1 to {MOST_STACKS}"))?;
        let can_be_held = !boon.gives_back || text.kind.is_playable();
        require(can_be_held, "boon", || "`gives-back` needs a card that a hand can hold".into())?;
        check_passives(&boon.passives, None, survey("boon"))?;
        boon.ends_on
            .iter()
            .try_for_each(|it| survey("boon").part(Part::Filter(it), Scope::empty()))?;
    }
    Ok(())
}

/// Each field must suit the card's type.
fn check_fields(text: &Text) -> Checked {
    use Kind::*;
    const PLAYABLE: &[Kind] = &[Minion, Spell, Weapon];
    const ACTING: &[Kind] = &[Minion, Spell, Weapon, HeroPower];
    let fields: [(_, _, &[Kind]); 18] = [
        ("cost", text.cost > 0, ACTING),
        ("attack", text.attack > 0, &[Minion, Weapon]),
        ("health", text.health > 0, &[Minion, Weapon, Hero]),
        ("tribe", text.tribe.is_some(), &[Minion, Hero]),
        ("keywords", !text.keywords.is_empty(), &[Minion, Weapon]),
        ("spell-damage", text.spell_damage > 0, &[Minion]),
        ("overload", text.overload > 0, PLAYABLE),
        ("legendary", text.legendary, PLAYABLE),
        ("lent-to", text.lent_to.is_some(), PLAYABLE),
        ("deck-codes", !text.deck_codes.is_empty(), PLAYABLE),
        ("play", text.play != Play::default(), ACTING),
        ("choose", !text.choose.is_empty(), PLAYABLE),
        ("deathrattle", !text.deathrattle.is_empty(), &[Minion, Weapon]),
        ("when-drawn", !text.when_drawn.is_empty(), PLAYABLE),
        ("triggers", !text.triggers.is_empty(), PLAYABLE),
        ("passives", !text.passives.is_empty(), PLAYABLE),
        ("attachment", text.attachment.is_some(), ACTING),
        ("boon", text.boon.is_some(), ACTING),
    ];
    fields.into_iter().try_for_each(|(field, is_given, kinds)| {
        let suits = !is_given || kinds.contains(&text.kind);
        require(suits, field, || format!("a {} has no `{field}`", text.kind))
    })
}

fn check_facts(text: &Text) -> Checked {
    let Text { name, kind, .. } = text;
    let is_plain =
        |c: char| !c.is_control() && !['"', '\\', char::REPLACEMENT_CHARACTER].contains(&c);
    let fits = !name.trim().is_empty() && name.chars().count() <= LONGEST_NAME;
    require(fits && name.chars().all(is_plain), "name", || {
        format!(
            "a name is one line of 1 to {LONGEST_NAME} characters in UTF-8, without `\"` or `\\`"
        )
    })?;
    let needs_health = matches!(kind, Kind::Minion | Kind::Weapon | Kind::Hero);
    require(!needs_health || text.health > 0, "health", || {
        format!("a {kind} needs `health` above 0")
    })?;
    let printable = match kind {
        Kind::Weapon => Keywords::WINDFURY | Keywords::MEGA_WINDFURY,
        _ => Keywords::all() - Keywords::FROZEN - Keywords::IMMUNE,
    };
    require(printable.contains(text.keywords), "keywords", || {
        format!("a {kind} cannot be printed with: {}", text.keywords - printable)
    })?;
    require(text.lent_to != Some(Class::Neutral), "lent-to", || "no player is neutral".into())?;
    at_most("spell-damage", text.spell_damage.into(), limits::GRANTED_SPELL_DAMAGE.into())?;
    at_most("overload", text.overload.into(), limits::MANA.into())
}

fn check_size(text: &Text) -> Checked {
    at_most("deck-codes", text.deck_codes.len(), MOST_DECK_CODES)?;
    at_most("triggers", text.triggers.len(), MOST_TRIGGERS)?;
    let options =
        text.choose.is_empty() || (text.choose.len() == 2 && text.play == Play::default());
    require(options, "choose", || "`choose` has two plays, and takes the place of `play`".into())?;
    let words = text.parts().filter(|part| !matches!(part, Part::Named(_) | Part::Selector(_)));
    require(words.count() <= MOST_WORDS, "", || format!("a card has at most {MOST_WORDS} words"))?;
    require(text.abilities().len() <= MOST_ABILITIES, "", || {
        format!("a card has at most {MOST_ABILITIES} different clauses and passives")
    })
}

fn at_most(field: &'static str, count: usize, most: usize) -> Checked {
    require(count <= most, field, || format!("`{field}` is limited to {most}"))
}

fn check_play(slug: &str, text: &Text, field: &'static str, play: &Play) -> Checked {
    let is_battlecry = matches!(text.kind, Kind::Minion | Kind::Weapon) && field == "play";
    require(!play.combo || is_battlecry, field, || {
        "`combo = true` is for a minion's or weapon's `play`: use `if` with the condition `combo`"
            .into()
    })?;
    let is_secret = text.kind == Kind::Spell && !text.triggers.is_empty();
    let acts = field == "choose" || play.aim.is_some() || !play.effects.is_empty();
    require(!(is_secret && acts), field, || {
        "a spell with `triggers` is a secret, which does nothing when it is played".into()
    })?;
    // A position that waits for a pick does not say which card waits, or what it has yet to do.
    let is_tracking = slug == "tracking" && text.play.effects == [Effect::Track];
    let tracks = text.parts().filter(|&part| part == Part::Effect(&Effect::Track)).count();
    require(tracks <= usize::from(is_tracking), field, || {
        "`track` is the only clause of `tracking`, and no other card may have it".into()
    })
}

/// `holder` is the card's type, or `None` for a boon.
fn check_passives<'a>(
    passives: &'a [Passive],
    holder: Option<Kind>,
    mut survey: Survey<'a>,
) -> Checked {
    use Kind::{Minion, Spell, Weapon};
    use Passive::*;
    require(passives.len() <= MOST_PASSIVES, survey.field(), || {
        format!("`passives` is limited to {MOST_PASSIVES}")
    })?;
    for (index, passive) in passives.iter().enumerate() {
        let word: &str = passive.into();
        let (kinds, in_boon): (&[Kind], _) = match passive {
            Aura(aura) if aura.health > 0 => (&[Minion], false),
            Enrage(_) | AttackIs(_) | Grows { .. } => (&[Minion], false),
            WearOnMinions { .. } => (&[Weapon], false),
            Discount { .. } => (&[Minion, Spell, Weapon], false),
            Cost(_) => (&[Minion, Weapon], true),
            HealthFloor(_) => (&[], true),
            _ => (&[Minion, Weapon], false),
        };
        let suits = holder.map_or(in_boon, |kind| kinds.contains(&kind));
        let holder_name = holder.map_or("boon".into(), |kind| kind.to_string());
        survey.expect(suits, word, || format!("a {holder_name} cannot have this `{word}`"))?;

        let is_like = |earlier: &Passive| match passive {
            Aura(_) | Cost(_) | Discount { .. } | Grows { .. } | PowerAs { .. } => false,
            Doubles(_) => earlier == passive,
            _ => std::mem::discriminant(earlier) == std::mem::discriminant(passive),
        };
        let is_new = !passives[..index].iter().any(is_like);
        survey.expect(is_new, word, || format!("`{word}` is given twice"))?;

        let in_play = holder == Some(Minion) && !matches!(passive, Discount { .. });
        survey.part(Part::Passive(passive), Scope::THIS.when(in_play))?;
    }
    Ok(())
}
