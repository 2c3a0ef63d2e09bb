use crate::classic::CardId::{self, *};
use crate::classic::{Ability, Choice, Format};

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
        (MistressOfPain, "When this minion hits for any amount: heals your hero by that amount."),
        (Preparation, "Makes your next spell cost 3 less during this turn."),
        (SoulOfTheForest, "Gives each friendly minion \"Deathrattle: summons Treant (2/2)\"."),
        (
            ForkedLightning,
            "Needs at least 2 enemy minions. Hits two random living enemy minions for 2. Overload 2.",
        ),
        (
            Starfall,
            "Choose One: (1) aimed at a minion: hits the target for 5; \
             (2) hits each enemy minion for 2.",
        ),
        (
            Vaporize,
            "Secret, revealed when an enemy minion is about to attack your hero, \
             if the attacker is still alive: destroys the attacker.",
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
fn an_option_reads_as_it_does_in_the_description() {
    let second = Starfall.card().describe_choice(Choice::Second);
    assert_eq!(second.as_deref(), Some("hits each enemy minion for 2"));
    assert_eq!(Fireball.card().describe_choice(Choice::First), None);
}

/// Describes a new card with these fields.
fn describe(fields: &str) -> String {
    let pack = format!("pack = 1\n[cards.sample]\nname = \"Sample\"\n{fields}");
    let format = Format::classic().with_pack(pack.as_bytes()).unwrap();
    format.describe(format.amended()[0])
}

fn spell(effects: &str) -> String {
    describe(&format!("type = 'spell'\nplay = {{ do = [{effects}] }}"))
}

fn minion(fields: &str) -> String {
    describe(&format!("type = 'minion'\nhealth = 1\n{fields}"))
}

#[test]
fn sides_are_told_from_the_controllers_view() {
    let hit = "{ damage = { to = ['friendly', 'minions'], amount = { armor = 'enemy' } } }";
    let acting = |player| spell(&format!("{{ for = {{ player = '{player}', do = [{hit}] }} }}"));
    assert_eq!(acting("own"), "Hits each friendly minion for the opponent's armor.");
    assert_eq!(acting("enemy"), "Hits each enemy minion for your armor.");
    assert_eq!(
        acting("both"),
        "For each player, hits each minion on their side for their opponent's armor."
    );
}

#[test]
fn brackets_show_how_far_a_word_reaches() {
    assert_eq!(
        spell("{ if = { that = 'weapon', then = [{ armor = 1 }, { draw = 1 }] } }, { mana = 1 }"),
        "If you hold a weapon, (adds 1 to your armor, then draws 1 card), \
         then adds 1 to your mana for this turn."
    );
    assert_eq!(
        spell("{ armor = { product = [2, { sum = ['mana', 1] }] } }"),
        "Adds 2 times (your unspent mana plus 1) to your armor."
    );
}

#[test]
fn two_random_gifts_are_not_told_as_one() {
    let to = "to = ['minions', 'random']";
    assert_eq!(
        spell(&format!("{{ buff = {{ {to}, attack = 1 }} }}, {{ buff = {{ {to}, health = 1 }} }}")),
        "Gives one random minion +1 Attack, then gives one random minion +1 health."
    );
}

#[test]
fn words_that_no_classic_card_uses_are_told() {
    for (effect, text) in [
        (
            "{ summon = { card = { from = 'collection', only = { cost = 2 }, random = 1 } } }",
            "Summons a random minion that costs 2 from the collection.",
        ),
        (
            "{ set-secret = { from = 'own-deck', random = 1, take = true } }",
            "Puts a random secret of your deck (taken from there) into play.",
        ),
        (
            "{ discard = { from = 'enemy-deck', top = 3 } }",
            "Throws away the top three cards of the opponent's deck.",
        ),
        (
            "{ for-each = { of = 'minions', do = [{ damage = { to = 'it', amount = 1 } }] } }",
            "For each minion in turn, hits that one for 1.",
        ),
        (
            "{ one-of = [[{ armor = 2 }], [{ draw = 1 }]] }",
            "At random either adds 2 to your armor or draws 1 card.",
        ),
        (
            "{ change-cards = { cards = { from = 'own-hand', only = { tribe = 'mech' } }, cost = -1 } }",
            "Makes each Mech of your hand cost 1 less.",
        ),
    ] {
        assert_eq!(spell(effect), text);
    }
    assert_eq!(
        minion("when-drawn = [{ damage = { to = 'own-hero', amount = 2 } }]"),
        "When you draw this card: hits your hero for 2."
    );
    assert_eq!(
        minion("passives = [{ grows = { deaths = 'own', attack = 1 } }]"),
        "In your hand, it gains +1 Attack when a friendly minion has died."
    );
}

#[test]
fn an_attachment_may_attach_itself() {
    assert_eq!(
        minion(
            "play = { do = [{ attach = 'this' }] }
             attachment = { deathrattle = [{ attach = ['minions', 'random'] }] }"
        ),
        "Battlecry: gains \"Deathrattle: gives one random minion this same text\"."
    );
}
