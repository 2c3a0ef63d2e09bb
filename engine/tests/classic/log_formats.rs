//! Logs and names in formats with packs and changes.

use stoker_engine::classic::log::{Log, is_classic};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Class, Format, HandCard};

use crate::log_forms::parse;

const PACK: &str = r#"
pack = 1

[cards]
ash-king = { name = "Ash, the King of the Cold Grey Hills", type = "minion", class = "mage", legendary = true, cost = 5, attack = 4, health = 6, deathrattle = [{ summon = { card = "cinder" } }] }
cinder = { name = "Winds of Change", type = "minion", token = true, health = 2, passives = [{ enrage = 3 }] }
imp-2 = { name = "Second Imp", type = "minion", health = 1 }
fireball-on = { name = "Divine Shield", type = "minion", health = 1 }
false-wisp = { name = "Wisp", type = "minion", health = 1 }
twin-a = { name = "Twin", type = "minion", health = 1 }
twin-b = { name = "Twin", type = "minion", health = 1 }
no-rest = { name = "No Rest", type = "spell", play = { aim = "minions", do = [{ attach = "target" }] }, attachment = { deathrattle = [{ draw = 1 }] } }
war-song = { name = "War Song", type = "spell", play = { do = ["boon"] }, boon = { stacks = 15, gives-back = true } }
preparation = { name = "Preparation", type = "spell", class = "rogue", play = { do = ["boon"] }, boon = { stacks = 3, gives-back = true } }
mourner = { name = "Mourner", type = "spell", play = { do = [{ if = { that = { died = "imp-2" }, then = [{ summon = { card = { from = "own-dead" } } }] } }] } }
"#;

const ZAP: &str = r#"card zap = { name = "Zap; #1 // Begin", type = "minion", health = 2 }"#;

/// Cards with awkward names, and with all that a position can hold.
pub fn amended() -> Format {
    let format = Format::classic().with_pack(PACK.as_bytes()).unwrap();
    let changes = ["leeroy-jenkins:cost=5:attack=3", "rexxar:health=40", "gorehowl:health=3"];
    changes.iter().fold(format, |format, change| format.with_change(change).unwrap())
}

fn parse_in(format: &Format, text: &str) -> Log {
    Log::parse_in(format, text.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

/// The slugs of the `change` and `card` lines that a log prints.
fn carried(log: &Log) -> Vec<String> {
    let text = log.to_string();
    let lines =
        text.lines().filter_map(|it| it.strip_prefix("card ").or(it.strip_prefix("change ")));
    lines.map(|line| line.split([' ', ':']).next().unwrap().into()).collect()
}

#[test]
fn added_cards_go_by_slug_and_name_but_take_no_spelling() {
    let format = amended();
    let found = |typed| format.find(typed).map(CardId::slug).map_err(|error| error.to_string());
    assert_eq!(found("ASH KING"), Ok("ash-king"));
    assert_eq!(found("Ash, the King of the Cold Grey Hills"), Ok("ash-king"));
    assert_eq!(found("Wisp"), Ok("wisp"));
    assert_eq!(found("Twin"), Err("`Twin` names several cards: write `twin-a` or `twin-b`".into()));
    assert!(found("ash-kong").unwrap_err().ends_with("did you mean `ash-king`?"));
    assert!("ash-king".parse::<CardId>().is_err() && Format::classic().find("ash-king").is_err());
}

#[test]
fn slugs_that_files_could_not_tell_apart_are_refused() {
    let taken = "fire-ball whelp xavius hand e-nd change dead on none concealed e1 f-7 mage \
                 class-mage class name count total x x2 7-up";
    let with = |slug: &str| {
        let line = format!(r#"card {slug} = {{ name = "A", type = "minion", health = 1 }}"#);
        Format::classic().with_amendments([&*line])
    };
    taken.split(' ').for_each(|slug| assert!(with(slug).is_err(), "{slug}"));
    ["token", "e", "hand-of-ash"].iter().for_each(|slug| drop(with(slug).unwrap()));
}

#[test]
fn amendments_stand_anywhere_in_the_set_up() {
    let players = "player 1 mage; hand zap leeroy-jenkins; player 2 rogue";
    let change = "change leeroy-jenkins:cost=5:attack=3";
    let clean = parse(&format!("rules classic\n{change}\n{ZAP}\n{players}\nbegin"));
    let format = &clean.start().format;
    let (leeroy, zap) = (format.card(CardId::LeeroyJenkins), format.find("zap").unwrap());
    assert_eq!((leeroy.cost, leeroy.attack, zap.name()), (5, 3, "Zap; #1 // Begin"));
    assert_eq!(Log::parse_strict(clean.to_string().as_bytes()).as_ref(), Ok(&clean));

    let unhealthy = ZAP.replace("health = 2", "health = 9");
    for text in [
        format!("rules classic\n{players}\n{ZAP} # why\n{change}; format classic\nbegin"),
        format!("rules classic format classic {change} {ZAP}\n{players} begin"),
        format!("rules classic; {ZAP}\n{players} CHANGE Leeroy Jenkins: cost=5, attack=3; begin"),
        format!("```\nrules classic\n```{ZAP}```\n```{change}\n{players}\nbegin"),
        format!("rules classic\nchange Zap:health=2\n  {unhealthy}\n{change}\n{players}\nbegin"),
    ] {
        assert_eq!(parse(&text), clean, "{text}");
        assert_eq!(is_classic(text.as_bytes()), Some(true), "{text}");
        assert!(Log::parse_strict(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn the_strict_form_has_amendments_as_they_print() {
    let strict = |line: &str| {
        let text = format!("rules classic\n{line}\nplayer 1 mage\nplayer 2 mage\nbegin\n");
        Log::parse_strict(text.as_bytes()).map(drop).map_err(|error| (error.line, error.cause))
    };
    let printed = Format::classic().with_amendments([ZAP]).unwrap().amendments().remove(0);
    for line in ["format classic", "change wisp:cost=1 # why", &printed] {
        assert_eq!(strict(line), Ok(()));
    }
    let of_line = |line: &str| Err((2, format!("the strict form of this line is `{line}`")));
    assert_eq!(strict("change wisp:attack=2:cost=1"), of_line("change wisp:cost=1:attack=2"));
    assert_eq!(strict(&printed.replace(", ", ",")), of_line(&printed));
}

#[test]
fn the_new_keywords_are_still_free_for_titles() {
    let body = "rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\n";
    for title in
        ["Change of plan", "Card test", "Format test", "Dead end", "My zoo rules classic format"]
    {
        let log = parse(&format!("{title}\n{body}"));
        assert_eq!((&log, log.notes()), (&parse(body), &[][..]), "{title}");
    }
    for skipped in ["change wisp:cost=1", ZAP, "```card game"] {
        let log = parse(&format!("{skipped}\n{body}"));
        assert_eq!((&log, log.notes().len()), (&parse(body), 1), "{skipped}");
    }
}

#[test]
fn mistakes_are_named_on_the_user_s_line() {
    for (line, cause) in [
        ("format clasic", "did you mean `classic`?"),
        ("change wips:cost=1", "did you mean `wisp`?"),
        ("change wisp:cost=300", "from 0 to 255"),
        ("card zap", "`card SLUG = {"),
        (r#"card zap = { name = "Zap", type = "minon" }"#, "minon"),
        ("board wisp:fireball-by-1=1", "fireball gives no attachment"),
        ("status boon-wisp=1", "wisp gives no boon"),
        ("status boon-preparation=2", "must be from 0 to 1"),
        ("hand fireball:attack-bonus=1", "must be from 0 to 0"),
        ("hand wisp:cost-change=21", "must be from -20 to 20"),
        ("begin; change wisp:cost=1", "`change` belongs to the set-up"),
        (&format!("begin; {ZAP}"), "`card` belongs to the set-up"),
    ] {
        let text = format!("rules classic\nplayer 1 mage\nplayer 2 mage\n{line}\nbegin\n");
        let error = Log::parse(text.as_bytes()).unwrap_err();
        assert!(error.line == 4 && error.cause.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_given_format_applies_after_the_log_s_own() {
    let text = "rules classic; change leeroy-jenkins:cost=1:health=7
        player 1 mage; hand fireball Winds of Change Ash, the King of the Cold Grey Hills
        player 2 mage; begin; play fireball on e0; expect 2 health 24
        expect 1 hand cinder ash-king";
    let log = parse_in(&amended(), text);
    let leeroy = log.start().format.card(CardId::LeeroyJenkins);
    assert_eq!((leeroy.cost, leeroy.attack, leeroy.health), (5, 3, 7));
    log.replay(Reference::new).unwrap();

    let error = Log::parse_in(&amended(), b"rules classic\nchange cinder:cost=1").unwrap_err();
    assert!(error.line == 2 && error.cause.starts_with("cinder needs a `card` line"), "{error}");
}

#[test]
fn a_given_format_overrules_the_log_also_with_a_built_in_value() {
    let classic = Format::classic();
    let numbers = |given: &Format, line: &str| {
        let text = format!("rules classic\n{line}\nplayer 1 mage; player 2 mage; begin");
        let log = parse_in(given, &text);
        let leeroy = log.start().format.card(CardId::LeeroyJenkins);
        (leeroy.cost, leeroy.attack, leeroy.health)
    };
    let change = "change leeroy-jenkins:cost=5:health=7";
    let card = r#"card leeroy-jenkins = { name = "Leeroy Jenkins", type = "minion", cost = 9, health = 1 }"#;
    let restored = classic.with_change("Leeroy Jenkins:cost=4").unwrap();
    assert_eq!(restored, *classic);
    assert_eq!(numbers(&restored, change), (4, 6, 7));
    assert_eq!(numbers(&restored, card), (4, 0, 1));
    assert_eq!(
        numbers(&restored.with_change("leeroy-jenkins:attack=1").unwrap(), change),
        (4, 1, 7)
    );
    assert_eq!(numbers(restored.kept(), change), (5, 6, 7));

    let pack = classic.pack(&[CardId::LeeroyJenkins]);
    let repacked = classic.with_pack(pack.as_bytes()).unwrap();
    assert_eq!([change, card].map(|line| numbers(&repacked, line)), [(4, 6, 2); 2]);
    let dearer = classic.with_pack(pack.replace("cost = 4", "cost = 6").as_bytes()).unwrap();
    assert_eq!([change, card].map(|line| numbers(&dearer, line)), [(6, 6, 2); 2]);
}

#[test]
fn a_log_carries_only_what_it_needs() {
    let format = amended();
    for (set_up, entries, needed) in [
        ("hand wisp", "", ""),
        ("deck ash-king", "", "ash-king cinder"),
        ("hero rexxar; weapon gorehowl", "", "gorehowl rexxar"),
        ("board wisp:no-rest-by-2=1; status boon-war-song=2", "", "no-rest war-song"),
        ("died imp-2", "", "imp-2 mourner"),
        ("", "expect 1 dead", "imp-2 mourner"),
        ("", "play leeroy-jenkins; expect illegal play twin-a", "leeroy-jenkins twin-a"),
        ("", "expect 1 board twin-b:0/1; expect 1 status boon-war-song=0", "twin-b war-song"),
    ] {
        let text =
            format!("rules classic; player 2 mage; player 1 mage; {set_up}; begin; {entries}");
        let log = parse_in(&format, &text);
        assert_eq!(carried(&log).join(" "), needed, "{text}");
        assert_eq!(Log::parse_strict(log.to_string().as_bytes()), Ok(log));
    }
}

#[test]
fn logs_are_equal_unless_a_change_shows() {
    let nerfed = Format::classic().with_change("leeroy-jenkins:cost=5").unwrap();
    let log = |format: &Format, card| {
        let mut position = format.position([Class::Mage; 2]);
        position.sides[0].hand.push(HandCard::new(card));
        Log::new(&position).unwrap()
    };
    assert_eq!(log(&nerfed, CardId::Wisp), log(Format::classic(), CardId::Wisp));
    assert_ne!(log(&nerfed, CardId::LeeroyJenkins), log(Format::classic(), CardId::LeeroyJenkins));
}

#[test]
fn expectations_reach_the_facts_of_the_set_up() {
    let set_up = "rules classic; this-turn headcracks=2; player 2 mage; player 1 mage
        hand moonfire no-rest war-song wisp:attack-bonus=3:cost-change=-20
        board imp-2 cinder:damage=1:attack=-2:turn-attack=-1:mega-windfury:attacks-made=4
        status boon-preparation=2
        begin; play moonfire on f1; play no-rest on f1; play war-song";
    let replay = |expectation| {
        let log = parse_in(&amended(), &format!("{set_up}; expect {expectation}"));
        log.replay(Reference::new).map(drop).map_err(|error| error.cause.to_string())
    };
    for holds in [
        "died imp-2",
        "1 dead imp-2",
        "2 dead",
        "1 hand-card 1 attack-bonus=3 cost-change=-20",
        "1 minion 1 attack=-2 turn-attack=-1 enrage=3 mega-windfury attacks-made=4",
        "1 minion 1 no-rest-by-1=1 no-rest-by-2=0",
        "1 status prepared boon-preparation=2 boon-war-song=1 boon-headcrack=2",
    ] {
        assert_eq!(replay(holds), Ok(()));
    }
    let wrong = "expected `1 status boon-war-song=2`, actual `1 status boon-war-song=1`";
    assert_eq!(replay("1 status boon-war-song=2"), Err(wrong.into()));
}
