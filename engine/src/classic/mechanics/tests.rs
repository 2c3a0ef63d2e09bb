use super::Traits;
use crate::classic::CardId::{self, *};
use crate::classic::{Ability, Format, Tribe};

/// The classic format with one more card, which has these fields.
fn with_card(fields: &str) -> (Format, CardId) {
    let pack = format!("pack = 1\n[cards.sample]\nname = \"Sample\"\n{fields}");
    let format = Format::classic().with_pack(pack.as_bytes()).unwrap();
    let card = format.amended()[0];
    (format, card)
}

fn spell(effects: &str) -> String {
    format!("type = 'spell'\nplay = {{ do = [{effects}] }}")
}

fn minion(fields: &str) -> String {
    format!("type = 'minion'\nhealth = 1\n{fields}")
}

#[test]
fn mechanics_follow_from_the_text() {
    let of = |card: CardId| card.card().mechanics().to_string();
    assert_eq!(of(Wisp), "");
    assert_eq!(of(Blizzard), "damage+area+freeze");
    assert_eq!(of(Eviscerate), "damage+combo");
    assert_eq!(of(FreezingTrap), "return+cost+secret+attack-trigger");
    assert_eq!(of(Misdirection), "secret+chance+attack-trigger");
    assert_eq!(of(KirinTorMage), "cost+battlecry");
    assert_eq!(of(RagingWorgen), "enrage+windfury");
    assert_eq!(of(SouthseaDeckhand), "weapon+charge");
    let abilities = Ability::all_of(SoulOfTheForest).map(|it| it.mechanics().to_string());
    assert_eq!(abilities.collect::<Vec<_>>(), ["area+grant", "grant+summon+deathrattle"]);
    assert_eq!(KillCommand.card().named_tribe(), Some(Tribe::Beast));
}

#[test]
fn words_that_no_classic_card_uses_have_mechanics() {
    for (fields, mechanics) in [
        (spell("{ one-of = [[{ armor = 1 }], [{ draw = 1 }]] }"), "draw+armor+chance"),
        (spell("{ replace = { minions = 'minions' } }"), "area+destroy+summon"),
        (spell("{ set-secret = 'snipe' }"), "secret"),
        (minion("passives = [{ doubles = 'deathrattles' }]"), "deathrattle"),
        (minion("keywords = ['mega-windfury']"), "windfury"),
        (minion("when-drawn = [{ armor = 2 }]"), "draw+armor"),
    ] {
        let (format, card) = with_card(&fields);
        assert_eq!(format.card(card).mechanics().to_string(), mechanics, "{fields}");
    }
}

#[test]
fn a_discount_names_its_tribe() {
    let cost = "{ whose = 'own', cards = { tribe = 'mech' }, change = -1 }";
    let (format, card) = with_card(&minion(&format!("passives = [{{ cost = {cost} }}]")));
    let definition = format.card(card);
    assert_eq!(definition.named_tribe(), Some(Tribe::Mech));
    let ability = definition.abilities().next().unwrap();
    assert_eq!(definition.mechanics_of(ability).to_string(), "cost+tribe");
    assert!(format.card(Fireball).mechanics_of(ability).is_empty());
    assert!(ability.mechanics().is_empty() && card.card().creates().is_empty());
}

#[test]
fn every_token_has_a_creator() {
    let created = |token| CardId::ALL.iter().any(|card| card.card().creates().contains(token));
    let starts_with = |card: CardId| {
        let cards = card.card().class.hero_and_power();
        cards.is_some_and(|(hero, power)| card == hero || card == power)
    };
    let tokens = CardId::ALL.iter().filter(|&&card| !card.is_collectible() && !starts_with(card));
    assert_eq!(tokens.filter(|token| !created(token)).collect::<Vec<_>>(), [&TheCoin]);
}

#[test]
fn a_card_that_is_only_mentioned_is_not_created() {
    assert_eq!(LordJaraxxus.card().creates(), [BloodFury, Inferno, LordJaraxxusHero]);
    assert_eq!(YseraAwakens.card().creates(), []);
}

#[test]
fn the_collection_offers_what_may_pass_the_filter() {
    let creates = |effect: &str, only: &str| {
        let query = format!("{{ from = 'collection', only = {only}, random = 1 }}");
        let (format, card) = with_card(&spell(&effect.replace("QUERY", &query)));
        format.creates(card)
    };
    let summon = "{ summon = { card = QUERY } }";
    assert_eq!(creates(summon, "{ cost = 0 }"), [Wisp]);
    assert_eq!(
        creates("{ equip = QUERY }", "{ class = 'hunter' }"),
        [EaglehornBow, GladiatorsLongbow]
    );
    let totems = [FlametongueTotem, ManaTideTotem];
    assert_eq!(creates(summon, "{ tribe = 'totem', cost = 'mana' }"), totems);
    assert_eq!(creates(summon, "{ tribe = 'totem', not = { is = ['missing'] } }"), totems);
    assert_eq!(creates(summon, "{ tribe = 'totem', not = { cost = 2 } }"), [ManaTideTotem]);
}

#[test]
fn chance_is_followed_through_created_cards() {
    let adds = |slug: &str| {
        let (format, card) =
            with_card(&spell(&format!("{{ add-to-hand = {{ card = '{slug}' }} }}")));
        format.involves_chance(card)
    };
    assert!(adds("arcane-missiles"));
    assert!(!adds("fireball"));
    assert!(!adds("sample"));
}

#[test]
fn the_classic_cards_have_these_traits() {
    let with = |traits| -> Vec<CardId> {
        let has = |card: &CardId| Format::classic().card(*card).traits().contains(traits);
        CardId::ALL.iter().copied().filter(has).collect()
    };
    let positional = [
        AncientMage,
        Betrayal,
        ConeOfCold,
        DefenderOfArgus,
        DireWolfAlpha,
        ExplosiveShot,
        FlametongueTotem,
        SunfuryProtector,
        VoidTerror,
    ];
    assert_eq!(with(Traits::POSITIONAL), positional);
    assert_eq!(with(Traits::NEIGHBOUR_AURA), [DireWolfAlpha, FlametongueTotem]);
    assert_eq!(with(Traits::PRYING), [AlarmOBot, MindVision, Mindgames, Thoughtsteal]);
    let takers = [CabalShadowPriest, FacelessManipulator, MindControlTech];
    assert_eq!(with(Traits::TAKES_ENEMY_MINION), takers);
    assert_eq!(with(Traits::PREPARES), [Innervate, Preparation, TheCoin]);
    assert_eq!(with(Traits::READS_DECK), [CaptainsParrot, HolyWrath, SenseDemons]);
    assert_eq!(with(Traits::REMEMBERS), []);
    assert_eq!(with(Traits::READS_HAND_ORDER), []);
}

#[test]
fn new_cards_get_traits_from_their_words() {
    let recruit = "{ summon = { card = { from = 'own-hand', random = 1, take = true } } }";
    let pries = Traits::PRYING | Traits::USES_HAND;
    for (fields, traits) in [
        (minion("passives = ['cleaves']"), Traits::POSITIONAL),
        (spell("{ replace = { minions = 'minions' } }"), Traits::POSITIONAL),
        (spell("{ for-each = { of = 'minions', do = [{ destroy = 'it' }] } }"), Traits::POSITIONAL),
        (spell("{ for-each = { of = 'own-hero', do = [{ armor = 1 }] } }"), Traits::empty()),
        (spell(recruit), Traits::USES_HAND),
        (spell(&format!("{{ for = {{ player = 'both', do = [{recruit}] }} }}")), pries),
        (minion(&format!("deathrattle = [{recruit}]")), pries),
        (spell("{ discard = { from = 'enemy-hand', random = 1 } }"), Traits::empty()),
        (
            spell("{ summon = { card = { from = 'own-hand' } } }"),
            Traits::USES_HAND | Traits::READS_HAND_ORDER,
        ),
        (spell("{ shuffle-in = 'wisp' }"), Traits::SHUFFLES_IN),
        (spell("{ for = { player = 'enemy', do = [{ shuffle-in = 'wisp' }] } }"), Traits::empty()),
        (minion("when-drawn = [{ armor = 2 }]"), Traits::ACTS_WHEN_DRAWN),
        (spell("{ summon = { card = { from = 'own-dead' } } }"), Traits::REMEMBERS),
        (spell("{ if = { that = { died = 'wisp' }, then = [{ draw = 1 }] } }"), Traits::REMEMBERS),
    ] {
        let (format, card) = with_card(&fields);
        assert_eq!(format.card(card).traits(), traits, "{fields}");
    }
}

#[test]
fn a_forecast_counts_for_the_cards_owner() {
    let of = |card| Format::gvg().forecast(card);
    assert_eq!(
        (of(HauntedCreeper).on_death.minions, of(HauntedCreeper).on_death.stats),
        (2.0, 4.0)
    );
    assert_eq!(of(DancingSwords).on_death.cards, -1.0);
    assert!(of(ZombieChow).on_death.life < 0.0 && of(FelReaver).each_round.deck < 0.0);
    assert!(of(Deathlord).on_death.stats < 0.0 && of(BoomBot).on_death.damage == 2.5);
    assert!((3.0..5.0).contains(&of(PilotedShredder).on_death.stats));
    assert_eq!(of(SpiderTank), Default::default());
}
