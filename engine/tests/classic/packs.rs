//! Packs and changes: what they make of a format, and what is refused.

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, Format, MAX_PACK_BYTES, State};
use stoker_engine::{Game, Rng};

fn with(pack: &str) -> Format {
    Format::classic().with_pack(pack.as_bytes()).unwrap()
}

/// A pack whose one card has these fields, from line 5 on.
fn card(kind: &str, fields: &str) -> String {
    format!("pack = 1\n[cards.zap]\nname = \"Zap\"\ntype = \"{kind}\"\n{fields}\n")
}

fn refusal(pack: &str) -> (u64, String) {
    let error = Format::classic().with_pack(pack.as_bytes()).expect_err(pack);
    (error.line, error.cause)
}

#[test]
fn const_facts_are_those_of_the_packs() {
    assert_eq!(Format::classic().cards(), CardId::ALL);
    for &id in Format::gvg().cards() {
        let first = if Format::classic().contains(id) { Format::classic() } else { Format::gvg() };
        assert_eq!(**first.card(id), *id.card());
    }
}

#[test]
fn the_built_in_packs_are_as_they_print() {
    let mut earlier = None::<&Format>;
    for format in Format::built_in_names().filter_map(Format::built_in) {
        let folder = format!("{}/cards/{}", env!("CARGO_MANIFEST_DIR"), format.name());
        let is_new = |id| earlier.is_none_or(|it| it.pack(&[id]) != format.pack(&[id]));
        for class in Class::PLAYABLE.into_iter().chain([Class::Neutral]) {
            let mut cards = format.cards().to_vec();
            cards.retain(|&id| format.card(id).class == class && is_new(id));
            let path = format!("{folder}/{class}.toml");
            let file = std::fs::read_to_string(&path).unwrap();
            assert!(file == format.pack(&cards), "{path} differs from its print");
        }
        earlier = Some(format);
    }
}

#[test]
fn all_cards_printed_and_read_back_are_the_built_in_format() {
    for format in [Format::classic(), Format::gvg()] {
        let read = format.with_pack(format.pack(format.cards()).as_bytes()).unwrap();
        assert_eq!((&read, read.amended()), (format, &[][..]));
    }
}

/// Each card is made to differ in a way that no game can show, so that the copies really run.
#[test]
fn printed_cards_play_the_built_in_games() {
    let printed = Format::classic().pack(CardId::ALL);
    let copy = with(&printed.replace("deck-codes = [", "deck-codes = [9000"));
    assert_eq!(copy.amended().len(), 383);
    for (deck, index) in Deck::built_ins().iter().cycle().zip(0..200) {
        let [original, copied] = [Format::classic(), &copy].map(|format| {
            let mut rng = Rng::new(1, index);
            let mut game = format.deal(&deck.against(deck).shuffled(&mut rng));
            let rollout = game.roll_out(&mut rng.clone(), &mut rng, u32::MAX);
            let end = game.snapshot();
            (rollout, end.outcome, end.position.sides)
        });
        assert_eq!(original, copied);
    }
}

#[test]
fn formats_live_side_by_side() {
    let costs = ["cost=5", "cost=9"].map(|cost| {
        let format = Format::classic().with_change(&format!("Leeroy Jenkins:{cost}")).unwrap();
        let mut position = format.position([Class::Mage; 2]);
        position.sides[0].hand.push(stoker_engine::classic::HandCard::new(CardId::LeeroyJenkins));
        State::new(&position).unwrap()
    });
    assert_eq!(costs.map(|game| game.snapshot().current[0].costs[0]), [5, 9]);
}

#[test]
fn amendments_read_back() {
    let pack = card("spell", "play = { do = [{ draw = 1 }] }").replace("\"Zap\"", "\"Zäp #1; 雷\"");
    let format = with(&pack).with_change("SI:7 Agent : Attack = 4:cost=3").unwrap();
    let lines = format.amendments();
    assert_eq!(lines[0], "change si7-agent:attack=4");
    assert!(lines[1].starts_with("card zap = {") && lines[1].is_ascii(), "{lines:?}");
    assert_eq!(Format::classic().with_amendments(lines.iter().map(|it| &**it)).unwrap(), format);
    assert_eq!(format.with_change("si7-agent:attack=3").unwrap().amended().len(), 1);
}

#[test]
fn bad_changes_are_named() {
    for (change, cause) in [
        ("leeroy-jenkins", "needs a card and a number"),
        ("leroy-jenkins:cost=5", "did you mean `leeroy-jenkins`?"),
        ("wisp:cots=5", "did you mean `cost`?"),
        ("wisp:cost=-1", "from 0 to 255"),
        ("wisp:health=0", "a minion needs `health` above 0"),
        ("fireball:attack=1", "a spell has no `attack`"),
    ] {
        let error = Format::classic().with_change(change).unwrap_err().to_string();
        assert!(error.contains(cause), "{change}: {error}");
    }
}

#[test]
fn misplaced_words_are_refused_on_their_line() {
    let in_spell = [
        (
            r#"{ destroy = "target" }"#,
            "`target` has a meaning only in the effects of a play that has",
        ),
        (r#"{ destroy = "this" }"#, "`this` has a meaning only"),
        (r#"{ destroy = "it" }"#, "`it` has a meaning only"),
        (r#"{ draw = "dealt" }"#, "`dealt` has a meaning only"),
        (r#""cancel""#, "`cancel` has a meaning only"),
        (r#"{ summon = { card = "wips" } }"#, "no card has the slug `wips`; did you mean `wisp`?"),
        (
            r#"{ summon = { card = "fireball" } }"#,
            "`summon` cannot use `fireball`, which is a spell",
        ),
        (r#"{ attach = "minions" }"#, "the card has no `attachment`"),
        (r#"{ destory = "minions" }"#, "unknown word `destory`; did you mean `destroy`?"),
        (r#"{ heal = { to = "heroes", amonut = 1 } }"#, "did you mean `amount`?"),
        (r#"{ draw = { sum = [1, 2, 3] } }"#, "`sum` takes two values"),
        (r#"{ draw = { sum = [1, { between = [1, 2] }] } }"#, "`between` has a meaning only"),
        (r#"{ draw = { between = [2, 1] } }"#, "its lower end first"),
        (r#"{ draw = 1, armor = 1 }"#, "each word needs a table of its own"),
        (r#"{ draw = 40000 }"#, "within ±30000"),
        (r#""draw""#, "needs arguments"),
        (r#"{ destroy = ["random", "minions"] }"#, "a random pick is the last step"),
        (r#"{ discard = { from = "collection" } }"#, "`discard` needs cards of a hand"),
    ];
    for (effect, cause) in in_spell {
        let (line, actual) =
            refusal(&card("spell", &format!("play.do = [\n{{ mana = 1 }},\n{effect},\n]")));
        assert!(line == 7 && actual.contains(cause), "{effect}: line {line}: {actual}");
    }
}

#[test]
fn fields_that_no_simulator_would_run_are_refused() {
    for (kind, field, cause) in [
        ("spell", "deathrattle = [{ draw = 1 }]", "a spell has no `deathrattle`"),
        ("spell", r#"play.do = ["track"]"#, "no other card may have it"),
        (
            "spell",
            "play.do = [{ draw = 1 }]\ntriggers = [{ on = \"hit\", do = [] }]",
            "is a secret",
        ),
        (
            "spell",
            r#"play.needs = [{ any-card = { from = "enemy-hand", only = { type = "spell" } } }]"#,
            "hidden from a player",
        ),
        ("spell", "choose = [{}]", "`choose` has two plays"),
        ("spell", "passives = [{ enrage = 1 }]", "a spell cannot have this `enrage`"),
        ("spell", r#"triggers = [{ on = "hit", whose = "own", do = [] }]"#, "nothing for `whose`"),
        ("weapon", "keywords = [\"taunt\"]\nhealth = 1", "a weapon cannot be printed with: Taunt"),
        (
            "minion",
            "passives = [{ aura = { to = { attack-at-most = 1 }, attack = 1 } }]\nhealth = 1",
            "this aura cannot read `attack-at-most`",
        ),
    ] {
        let (line, actual) = refusal(&card(kind, field));
        assert!(line == 5 && actual.contains(cause), "{field}: line {line}: {actual}");
    }
}

#[test]
fn limits_are_kept() {
    let nested = |depth: usize| {
        let condition = format!("{}\"combo\"{}", "{ not = ".repeat(depth), " }".repeat(depth));
        card("spell", &format!("play.do = [{{ if = {{ that = {condition} }} }}]"))
    };
    with(&nested(10));
    assert!(refusal(&nested(11)).1.contains("nest at most 12 deep"));
    let dotted = format!("{{ {}not = ", "not.".repeat(70)).repeat(70) + "1" + &"}".repeat(70);
    assert!(refusal(&card("spell", &format!("play.needs = [{dotted}]"))).1.contains("too deep"));
    let long = format!("play.do = [{}]", "{ draw = 1 }, ".repeat(101));
    assert!(refusal(&card("spell", &long)).1.contains("at most 200 words"));
    assert!(refusal(&" ".repeat(MAX_PACK_BYTES + 1)).1.contains("2 MiB"));
    let many = (0..1001).map(|n| format!("cards.zap{n} = {{ name = \"Z\", type = \"spell\" }}\n"));
    assert!(refusal(&format!("pack = 1\n{}", many.collect::<String>())).1.contains("1000 cards"));
}

#[test]
fn a_pack_reads_alike_however_it_was_saved() {
    let pack = card("spell", "cost = 2");
    let saved = format!("\u{feff}```toml\n{pack}```").replace('\n', "\r\n");
    assert_eq!(with(&saved), with(&pack));
}

#[test]
fn a_pack_needs_its_version() {
    assert!(refusal("[cards.zap]\n").1.contains("starts with the line `pack = 1`"));
    assert!(refusal("pack = 2\n").1.contains("reads packs of version 1"));
}

#[test]
fn the_ids_of_dropped_formats_are_used_again() {
    for number in 0..2500 {
        let slug = format!("zap-{number}");
        let format = with(&card("spell", "").replace("zap", &slug));
        assert_eq!(format.amended()[0].slug(), slug);
    }
}
