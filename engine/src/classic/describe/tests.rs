use crate::classic::CardId::{self, *};
use crate::classic::{Ability, Boons};

#[test]
fn each_kind_of_text_reads_as_a_sentence() {
    for (card, text) in [
        (Wisp, ""),
        (AzureDrake, "1 Spell Damage. Battlecry: draws 1 card."),
        (Houndmaster, "Battlecry, aimed at a friendly Beast: gives the target +2/+2 and Taunt."),
        (Doomguard, "Charge. Battlecry: throws away a random card of your hand, twice."),
        (Si7Agent, "Combo, aimed at a character: hits the target for 2."),
        (Execute, "Aimed at a damaged enemy minion: destroys the target."),
        (RaidLeader, "Each other friendly minion has +1 Attack."),
        (HarvestGolem, "Deathrattle: summons Damaged Golem (2/1)."),
        (CultMaster, "When another friendly minion has died: draws 1 card."),
        (
            ForkedLightning,
            "Needs at least 2 enemy minions. Hits two random enemy minions for 2. Overload 2.",
        ),
        (
            Starfall,
            "Choose One: (1) aimed at a minion: hits the target for 5; \
             (2) hits each enemy minion for 2.",
        ),
        (
            Vaporize,
            "Secret, revealed when an enemy minion is about to attack your hero, \
             if it is still alive: destroys it.",
        ),
    ] {
        assert_eq!(card.card().description(), text);
    }
}

#[test]
fn no_ability_goes_untold() {
    for &id in CardId::ALL {
        let text = id.card().description();
        assert!(!text.is_empty() || Ability::all_of(id).next().is_none(), "{id}");
        assert!(!text.contains("  ") && !text.contains(" .") && !text.contains(":."), "{text}");
    }
}

#[test]
fn every_boon_has_its_words() {
    use crate::classic::language::{Effect, Whose};
    let text = super::clauses(&[Effect::Bless(Whose::Own, Boons::all())]);
    assert_eq!(text.matches("makes your").count(), Boons::all().iter().count());
}
