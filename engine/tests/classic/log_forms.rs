//! What the log parser forgives, what it refuses, and what the strict form adds.

use stoker_engine::classic::log::{Log, MAX_BYTES, is_classic};
use stoker_engine::classic::{CardId, Class, HandCard, Position};

const CLEAN: &str = "\
rules classic
seed 7

player 1 priest
health 20
hand power-word-shield si7-agent mana-wyrm wrath
board senjin-shieldmasta:damage=2 silver-hand-knight

player 2 warrior
weapon fiery-war-axe:durability=1

begin
play si7-agent:2 at 1 on e0
play wrath on e1 choose 2 rolls 0 3
power on f0
end
expect 1 board wisp:1/1
expect illegal attack 1 0
expect 2 mana 3
";

pub fn parse(text: &str) -> Log {
    Log::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

/// Each has the meaning of [`CLEAN`], and none is in the strict form.
fn loose_forms() -> Vec<Vec<u8>> {
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "; "),
        ("\n", " "),
        ("\n", " \n"),
        ("\n", " // why\n"),
        ("\nhand", "\n\thand"),
        (" ", "\u{3000}"),
        (" ", ", "),
        ("20", "２０"),
        ("20", "020"),
        ("20", "+20"),
        ("hand ", "hand: "),
        ("rules", "\u{feff}rules"),
        ("rules", "My log\nrules"),
        ("rules", "```text\nrules"),
        ("rules", "```rules"),
        ("rules", "~~~text rules"),
        ("power on f0", "```power on f0```"),
        ("power on f0", "```\n```power on f0"),
        ("mana 3", "mana 3```"),
        ("power-word-shield si7-agent mana-wyrm", "Power Word: Shield SI:7 Agent Mana Wyrm"),
        ("play si7-agent:2", "play SI:7 Agent:2"),
        ("senjin-shieldmasta", "Sen’jin Shieldmasta"),
        ("silver-hand-knight", "silver hand knight"),
        ("mana-wyrm", "mana_wyrm"),
        ("on e1 choose 2 rolls 0 3", "rolls 0 3 choose 2 on e1"),
    ];
    let mut forms: Vec<Vec<u8>> = changes.map(|(from, to)| CLEAN.replace(from, to).into()).into();
    forms.push(CLEAN.to_uppercase().into());
    forms.push(CLEAN.trim_end().into());
    forms.push(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    forms
}

#[test]
fn every_saved_form_is_the_same_log_but_not_strict() {
    assert_eq!(Log::parse_strict(CLEAN.as_bytes()).unwrap().to_string(), CLEAN);
    for bytes in loose_forms() {
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(is_classic(&bytes), Some(true), "{shown}");
        assert_eq!(Log::parse(&bytes), Ok(parse(CLEAN)), "{shown}");
        let error = Log::parse_strict(&bytes).expect_err(&shown);
        assert!(error.cause.contains("strict form"), "{error}");
    }
}

#[test]
fn what_is_skipped_but_may_be_a_statement_is_noted() {
    for (from, to, lines) in [
        ("rules", "pass\nrules", &[1][..]),
        ("rules", "Puzzle rules", &[1]),
        ("rules", "sed 7\nrules", &[1]),
        ("rules", "My log; seed 9\nrules", &[1]),
        ("\nend", "\n```edn\nend", &[16]),
        ("rules", "How to end a game\nrules", &[]),
        ("rules", "```text\nrules", &[]),
    ] {
        let log = parse(&CLEAN.replace(from, to));
        assert_eq!(log, parse(CLEAN));
        assert_eq!(log.notes().iter().map(|note| note.line).collect::<Vec<_>>(), lines, "{to}");
    }
    let flood = parse(&format!("{CLEAN}{}", "```python\n".repeat(1000)));
    assert!(flood.notes().len() == 11 && flood.notes()[10].cause.contains("further notes"));
}

#[test]
fn other_encodings_are_harmless_outside_statements() {
    let saved = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let titled = format!("Café log\n{}", CLEAN.replace('\n', " # déjà vu\n"));
    assert_eq!(Log::parse(&saved(&titled)), Ok(parse(CLEAN)));
    for (from, to, line) in [("senjin", "Sen’jin", 7), (" ", "\u{a0}", 1)] {
        let bytes = saved(&CLEAN.replace(from, to));
        assert_eq!(is_classic(&bytes), Some(true));
        let error = Log::parse(&bytes).unwrap_err();
        assert!(error.line == line && error.cause.contains("save the file as UTF-8"), "{error}");
    }
}

#[test]
fn the_strict_form_allows_comments_defaults_and_any_order_of_set_up_lines() {
    for (from, to) in [
        ("rules", "# A title; with // marks\nrules"),
        ("health 20", "armor 0\ndeck\nhealth 20    # hurt"),
        ("durability=1", "3/1"),
    ] {
        assert_eq!(Log::parse_strict(CLEAN.replace(from, to).as_bytes()), Ok(parse(CLEAN)), "{to}");
    }
}

#[test]
fn every_card_is_found_by_name_and_beside_every_other() {
    for &card in CardId::ALL {
        match card.name().to_uppercase().parse::<CardId>() {
            Ok(found) => assert_eq!(found.name(), card.name()),
            Err(error) => assert!(error.to_string().contains(card.slug()), "{error}"),
        }
    }
    let playable = || CardId::ALL.iter().copied().filter(|card| card.card().kind.is_playable());
    for card in playable().filter(|card| card.name().parse() == Ok(*card)) {
        let log = parse(&CLEAN.replace("mana-wyrm", card.name()));
        assert_eq!(log.start().sides[0].hand[2].card, card);
    }
    let mut position = Position::new([Class::Mage; 2]);
    position.sides[0].hand = [CardId::Treant, CardId::Charge].map(HandCard::new).into();
    assert_eq!(parse(&Log::new(&position).unwrap().to_string()).start(), &position);
}

#[test]
fn impossible_set_ups_are_refused_at_their_line() {
    let wisps = |keyword: &str, count: usize| format!("{keyword}{}", " wisp".repeat(count));
    for (line, message) in [
        (&*wisps("board", 8), "minions is 8"),
        (&wisps("hand", 11), "hand is 11"),
        (&wisps("deck", 61), "deck is 61"),
        (&wisps("deck", 5000), "at most 1000 words"),
        ("health 0", "from 1 to 30"),
        ("health 31", "from 1 to 30"),
        ("health 16; hero lord-jaraxxus-hero", "from 1 to 15"),
        ("health 99999999999999999999", "from 1 to 30"),
        ("health", "health is missing"),
        ("health 3 4", "a word too many"),
        ("armor 1000", "from 0 to 999"),
        ("armor -1", "from 0 to 999"),
        ("mana 11", "from 0 to 10"),
        ("fatigue 2", "given twice, first on line 4"),
        ("board fireball", "fireball is no minion"),
        ("weapon wisp", "wisp is no weapon"),
        ("weapon gorehowl:7/0", "durability is `0`"),
        ("secrets fireball", "fireball is no secret"),
        ("secrets snipe snipe", "listed twice"),
        ("hand fireblast", "fireblast is no minion, spell or weapon"),
        ("power wisp", "wisp is no hero power"),
        ("hand firebal", "did you mean `fireball`"),
        ("hand whelp", "`whelp-leeroy` or `whelp-onyxia`"),
        ("board wisp:damge=1", "did you mean `damage`"),
        ("board wisp:damage", "needs a number"),
        ("board wisp:1/1", "needs a name"),
        ("board wisp:frozen:no-frozen", "given twice"),
        ("board wisp:borrowed", "only the mover"),
        ("deck wisp:2", "takes no `:2`"),
        ("helth 3", "did you mean `health`"),
        ("player 1 mage", "given twice"),
        ("player 3 mage", "from 1 to 2"),
        ("turn 90", "from 1 to 89"),
        ("phase tracking", "Tracking needs a card"),
        ("play wisp", "before `begin`"),
    ] {
        let text =
            format!("rules classic\nplayer 1 mage\nplayer 2 rogue\nfatigue 1\n{line}\nbegin");
        let error = Log::parse(text.as_bytes()).expect_err(line);
        assert!(error.line == 5 && error.cause.contains(message), "{error}");
    }
}

#[test]
fn bad_entries_are_refused_at_their_line() {
    for (line, message) in [
        ("atack 1 0", "did you mean `attack`"),
        ("attack 1", "defender is missing"),
        ("attack 1 0 2", "surplus"),
        ("attack 1 e0", "must be a number"),
        ("play", "card is missing"),
        ("play chillwind-yetti", "did you mean `chillwind-yeti`"),
        ("play wisp:0", "from 1 to"),
        ("play fireball e0", "write `on e0`"),
        ("play fireball on x1", "no target"),
        ("play fireball on é", "no target"),
        ("play wrath chose 1", "did you mean `choose`"),
        ("play wisp at 1 at 2", "given twice"),
        ("power at 1", "surplus"),
        ("end rolls", "a roll is missing"),
        ("end rolls -1", "must be a number"),
        ("mulligan wisp wisp:1", "twice"),
        ("hand wisp", "belongs to the set-up"),
        ("result 0", "needs `expect`"),
        ("expect health 30", "player is missing"),
        ("expect 1 helth 30", "did you mean `health`"),
        ("expect 1 board wisp", "`wisp:1/1`"),
        ("expect 1 minion 1", "attributes to expect are missing"),
        ("expect result drawn", "did you mean `draw`"),
        ("expect illegal play firebal", "did you mean `fireball`"),
        ("```atack 1 0```", "did you mean `attack`"),
        ("rules classic", "one log"),
    ] {
        let text = format!("rules classic\nplayer 1 mage\nplayer 2 rogue\nbegin\n{line}\nend");
        let error = Log::parse(text.as_bytes()).expect_err(line);
        assert!(error.line == 5 && error.cause.contains(message), "{error}");
    }
}

#[test]
fn a_broken_frame_is_named() {
    for (text, line, message) in [
        ("", 1, "starts with `rules classic`"),
        ("\nplayer 1 mage", 2, "starts with `rules classic`"),
        ("rules clasic", 1, "did you mean `classic`"),
        ("rules classic\nhand wisp", 2, "below a line such as"),
        ("rules classic\nplayer 1 mague", 2, "did you mean `mage`"),
        ("rules classic\nplayer 1 mage\nbegin", 3, "`player 2 CLASS`"),
        ("rules classic\nplayer 1 mage\nplayer 2 mage\n\n", 3, "without `begin`"),
        ("rules classic\ndeal\nplayer 1 mage\ndeck wisp\nplayer 2 mage\nbegin", 4, "decks of 30"),
        ("rules classic\ndeal\nplayer 1 mage\nmana 1\nplayer 2 mage\nbegin", 4, "no `mana` line"),
        ("rules classic\n\0", 2, "binary"),
    ] {
        let error = Log::parse(text.as_bytes()).expect_err(text);
        assert!(error.line == line && error.cause.contains(message), "{error}");
    }
    assert!(Log::parse(&vec![0; MAX_BYTES + 1]).unwrap_err().cause.contains("at most 64 MiB"));
}

#[test]
fn the_first_bytes_tell_the_rule_sets_apart() {
    let comments = "# rules classic\n".repeat(1000);
    assert_eq!(is_classic(comments.as_bytes()), None);
    assert_eq!(is_classic((comments + CLEAN).as_bytes()), Some(true));
    assert_eq!(is_classic(b"rules clasic"), Some(true));
    assert_eq!(is_classic(b"player 1 mage"), Some(true));
    assert_eq!(is_classic(b"rules basic\n1\nend\n"), None);
    assert_eq!(is_classic("summon 1 2 3\nend\n".repeat(100).as_bytes()), Some(false));
}
