//! Decks and lists of cards, as spreadsheets, forums and chats keep them.

use stoker_engine::Rng;
use stoker_engine::classic::CardId::{self, *};
use stoker_engine::classic::deck::{Deck, MAX_CARD_LIST_BYTES, parse_card_list};
use stoker_engine::classic::log::Log;
use stoker_engine::text::LineError;

/// What stands above the cards, the form of a card's row, and what stands below.
const FORMS: &[(&str, &str, &str)] = &[
    ("Face Hunter,,\nMana,Name,Count\n", "{cost},{name},{count}", ""),
    ("sep=;\nQty;Card\n", "{count};{name}", "30;Total\n"),
    ("sep=:\n", "{cost}:{slug}:{count}.0", ""),
    (",,,\n,My deck,,\n,,,\n,CARD NAME ,Copies,\n", ",{name},{count},", ",,,\n,Total,30,\n"),
    ("Count\tCost\tName\tRarity\n", "{count}\t{cost}\t{name}\tRare", "30\t\t\t\n"),
    ("\"name\",\"count\",\"notes\"\n", "\"{name}\",\"{count}\",\"a, \"\"b\"\"\nc\"", ""),
    ("name, notes, count\n", "{name}, pick #1 at https://example.org, {count}", ""),
    ("Name;Count\n", "{name};{count},0", ""),
    ("name,count\n-,-\n", "{name},{count}E+00", ""),
    ("Details,Values\nname,count\n", "{name},{count} # sure", "Average cost,2.5\n"),
    ("Name,Face Hunter\nAuthor,Ann\nSlug,Name,Count\n", "{slug},{name},{count}", ""),
    ("#,Card,Mana,Qty\n", "{place},{name},{cost},{count}", ""),
    ("#,Card\n", "{place},{count}x {name}", ""),
    ("Card,Keyword,Swap for,Count\n", "{name},Charge,Wisp,{count}", ""),
    ("Name,Taunt,Charge,Count\n", "{name},no,no,{count}", ""),
    ("Karte;Kosten;Anzahl\n", "{name};{cost};{count}", ""),
    ("", "{cost},{name},{count}", ""),
    ("Win rate,Card,Count\n", "#DIV/0!,{name},{count}", ""),
    ("Leeroy Jenkins,\nCard,Qty\n", "{name},{count} copies", ""),
    ("#,Card\n", ",{count},{name}", ""),
    ("", "{count};{cost};{name};Common", ""),
    ("", "{place}\t{name}\t{count}.0", ""),
    ("My deck,,\n", "{name},{count},keep it", "Total,30,\n"),
    ("", "{name},{count}.0", ""),
    ("", "\"{count}x {name}\",,", ""),
    ("```csv\nname,count\n", "{name},{count}", "```\n"),
    ("| # | Card |\n|---|---|\n", "| {count} | {name} |", ""),
    ("## Deck\n\nMana | Card | Qty\n:-:|:--|--:\n", "{cost} | **{name}** | x{count}", ""),
    ("| Card | Copies |\n", "| [{name}](https://example.org/{slug}#top) | {count} |", ""),
    ("Hunter cards\n", "{place}) {count}x {name}", "\nThanks for reading!\n"),
    ("Face Hunter 2014\n====\n", "{place}. {name} x{count}", "Total: 30 cards\n"),
    ("**Class cards (30)**\n", "* {count} × [{name}](https://example.org/a)", ""),
    ("[Minions]\nEarly game:\n", "  + {name} ({count})", ""),
    ("", "• {count}x {name} (Basic)", ""),
    ("", "{count} {name} - a fine card", ""),
    ("", "{cost} {name} x{count}", ""),
    ("", "{count} {name} ({cost})", ""),
    ("", "{count}. {name}", ""),
    ("", "Minions: {count} {name}", ""),
    ("", "```{count} {name}```", ""),
];

fn rows(deck: &Deck, form: &str) -> String {
    let row = |(place, (card, count)): (usize, (CardId, usize))| {
        let row = form.replace("{name}", card.name()).replace("{slug}", card.slug());
        let row = row.replace("{cost}", &card.card().cost.to_string());
        row.replace("{count}", &count.to_string()).replace("{place}", &place.to_string()) + "\n"
    };
    (1..).zip(deck.counts()).map(row).collect()
}

fn hunter() -> Deck {
    Deck::built_in("face-hunter").unwrap().clone().named("")
}

fn deck(text: &str) -> Deck {
    Deck::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

fn refusal(text: &str) -> String {
    Deck::parse(text.as_bytes()).expect_err(text).to_string()
}

fn lines(notes: &[LineError]) -> Vec<u64> {
    notes.iter().map(|note| note.line).collect()
}

#[test]
fn every_form_gives_the_deck_and_its_cards() {
    for built_in in Deck::built_ins() {
        let mut cards = built_in.cards().to_vec();
        cards.dedup();
        for (above, form, below) in FORMS {
            let text = format!("{above}{}{below}", rows(built_in, form));
            let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(deck(&text).cards(), built_in.cards(), "{text}");
            assert_eq!(Deck::parse(&utf16), Ok(deck(&text)));
            let listed = parse_card_list(text.as_bytes()).map(|list| list.value);
            assert_eq!(listed.as_ref(), Ok(&cards), "{text}");
        }
    }
}

#[test]
fn tables_may_follow_each_other_or_stand_side_by_side() {
    let all = rows(&hunter(), "{cost},{name},{count}");
    let all: Vec<&str> = all.lines().collect();
    let (first, second) = all.split_at(9);
    let reversed = second.iter().map(|row| row.rsplit(',').collect::<Vec<_>>().join(","));
    let beside = (0..9).map(|at| format!("{},,{}", first[at], second.get(at).unwrap_or(&",,")));
    let (first, second) = (first.join("\n"), second.join("\n"));
    let [reversed, beside] =
        [reversed.collect::<Vec<_>>(), beside.collect()].map(|it| it.join("\n"));
    for text in [
        format!("Cost,Card,Qty\n{first}\n\nNeutral cards,,\nQty,Card,Cost\n{reversed}"),
        format!("Class,Hunter\nCost,Card,Qty\nEarly game,,\n{first}\n,The rest,\n{second}"),
        format!("Cost,Card,Qty,,Cost,Card,Qty\n{beside}"),
    ] {
        assert_eq!(deck(&text), hunter(), "{text}");
    }
}

#[test]
fn typed_cards_may_share_a_line() {
    for form in ["{count}\t{name}", "{count} - {name}", "{name},{count}", "{count} {slug}"] {
        for gap in [", ", "; "] {
            assert_eq!(deck(&rows(&hunter(), form).replace('\n', gap)), hunter());
        }
    }
}

#[test]
fn a_row_for_each_copy_needs_no_counts() {
    for form in ["{place}. {name}", "{place}) {name}", "{place},{name}", "{cost},{name}"] {
        let row = |(place, card): (usize, &CardId)| {
            let row = form.replace("{place}", &place.to_string()).replace("{name}", card.name());
            row.replace("{cost}", &card.card().cost.to_string()) + "\n"
        };
        assert_eq!(deck(&(1..).zip(hunter().cards()).map(row).collect::<String>()), hunter());
    }
}

#[test]
fn a_spreadsheet_keeps_the_name_and_class_of_a_deck_file() {
    let priest = Deck::built_in("auchenai-priest").unwrap();
    for form in ["{},,", "\"{}\";\"\"", "\"{}\"", "{}\t"] {
        let file = priest.to_string();
        let saved: Vec<_> = file.lines().map(|line| form.replace("{}", line)).collect();
        assert_eq!(deck(&saved.join("\n")).cards(), priest.cards());
        assert_eq!(deck(&saved.join("\n")).name(), priest.name(), "{form}");
    }
}

#[test]
fn a_code_is_found_in_links_and_sentences() {
    for built_in in Deck::built_ins() {
        let code = built_in.code();
        let escaped = code.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
        let url_safe = code.replace('+', "-").replace('/', "_").replace('=', "");
        for text in [
            format!("https://example.org/builder?deckcode={escaped}&lang=en"),
            format!("https://example.org/deck/{escaped}/view"),
            format!("https://example.org/deck/{}/view/", code.replace('=', "")),
            format!("example.org/d/{url_safe}-my-deck#top"),
            format!("https://example.org/builder#{code}"),
            format!("https://example.org/go?to=%3Fcode%3D{}", escaped.replace('%', "%25")),
            format!("See [my deck]({escaped}), or <https://example.org/{escaped}>."),
            format!("my list:{code}!"),
            format!("Try it ({code}), it beats Wisp, Hex and all."),
            format!("卡组{code}。"),
            format!("name,code\nMine,{code}\n"),
            format!("**{code}**\n# {}", hunter().code()),
        ] {
            assert_eq!(deck(&text).cards(), built_in.cards(), "{text}");
        }
    }
}

#[test]
fn nothing_beside_a_code_is_lost_unseen() {
    let (code, zoo) = (hunter().code(), Deck::built_in("zoo-warlock").unwrap());
    assert!(refusal(&format!("{code} or {}", zoo.code())).contains("second deck code"));
    let table = |deck| format!("{code}\nmana,card,qty\n{}", rows(deck, "{cost},{name},{count}"));
    assert!(refusal(&table(zoo)).contains("different decks"));
    for (text, noted) in [
        (table(&hunter()), &[][..]),
        (format!("{code}\n2 wisp, 2 hex"), &[2]),
        (format!("{code}\n1x Dr. Boom"), &[2]),
        (format!("https://example.org/{}\n{code}", zoo.code()), &[1]),
    ] {
        let read = Deck::parse_noted(text.as_bytes()).unwrap();
        assert_eq!((read.value, &*lines(&read.notes)), (hunter(), noted), "{text}");
    }
}

#[test]
fn renamed_cards_go_by_either_name() {
    let list = b"1 Xavius\n2xFelstalker\nQueen of Pain\npip-quickwit, Xavian Satyr";
    let cards = [FinkleEinhorn, FlameOfAzzinoth, IllidanStormrage, MistressOfPain, Succubus];
    assert_eq!(parse_card_list(list).unwrap().value, cards);
    for count in ["1 ", "1x ", "1", ""] {
        let with = |name| deck(&hunter().to_string().replace("1 flare", &format!("{count}{name}")));
        assert_eq!(with("Xavius"), with("Illidan Stormrage"));
    }
    let log = |card| {
        Log::parse(
            format!("rules classic player 1 mage hand {card} player 2 mage begin").as_bytes(),
        )
        .unwrap()
    };
    assert_eq!(log("Queen of Pain"), log("mistress-of-pain"));
}

#[test]
fn an_unclear_deck_is_refused_with_the_cause() {
    let table = format!("name,count\n{}", rows(&hunter(), "{name},{count}"));
    let flipped = |row: &str| row.replace("Flare,1,1", "Flare,1,2").replace("g,2,2", "g,2,1");
    for (text, message) in [
        (flipped(&rows(&hunter(), "{name},{count},{count}")), "several columns could hold"),
        (table.replace("Flare,1", "Flare,1.5"), "line 5: the count must be a whole number"),
        (table.replace("Flare,1", "Flare,#N/A"), "line 5: the count must be a whole number"),
        (table.replace("Flare,1", "Flare,-1"), "line 5: the count must be a whole number"),
        (table.replace("Flare,1", "Flare,3"), "line 5: the deck has 3 copies of flare"),
        (table.replace("Tracking,2", "Tracking,"), "the count is empty"),
        (table.replace("Flare,1", "Flare,1,\"good"), "line 5: a quote in this row is never"),
        (table.replace("Flare,1", "\nDr. Boom,1"), "line 6: `Dr. Boom` is no card"),
        (hunter().to_string().replace("1 flare", "5 7 flare"), "which number is a count"),
        (hunter().to_string().replace("1 flare", "Loatheb"), "`Loatheb` is no card"),
        (
            format!("Loatheb\n{}", rows(&hunter(), "{count} {name}").replace("1 Flare", "")),
            "(line 1: skipped",
        ),
    ] {
        assert!(refusal(&text).contains(message), "{}", refusal(&text));
    }
}

#[test]
fn all_unknown_cards_are_listed_and_only_close_names_suggested() {
    use crate::gvg::NEEDS_GVG;
    for text in [
        "Loatheb\nChilwind Yeti\nWisp\nDr. Boom\nLoatheb",
        "2x Loatheb\n2x Chilwind Yeti\n2x Wisp\n1x Dr. Boom",
        "5,Loatheb,1\n4,Chilwind Yeti,2\n0,Wisp,2\n7,Dr. Boom,1\n3,Hex,2",
        "[\"Loatheb\",\n{\"name\": \"Chilwind Yeti\"},\n\"Wisp\",\n\"Dr. Boom\"]",
    ] {
        let mut messages = vec![parse_card_list(text.as_bytes()).unwrap_err().to_string()];
        messages.extend((!text.starts_with('[')).then(|| refusal(text)));
        for message in messages {
            let expected = [
                &format!("line 1: `Loatheb` is no card of the Classic pool: {NEEDS_GVG}"),
                "  line 2: `Chilwind Yeti` is no card of the Classic pool; did you mean `chillwind-yeti`?",
                &format!("  line 4: `Dr. Boom` is no card of the Classic pool: {NEEDS_GVG}"),
            ];
            assert_eq!(message.lines().take(3).collect::<Vec<_>>(), expected, "{text}");
        }
    }
}

#[test]
fn card_lists_are_read_however_they_are_typed() {
    for text in [
        "wisp\nsenjin-shieldmasta\nsi7-agent\n",
        "wisp senjin-shieldmasta si7-agent",
        "\u{feff}# mine\r\nWISP, Sen'jin Shieldmasta; SI:7 Agent // all\r\n",
        "slug\n- \"Wisp\"\n2x Sen'jin Shieldmasta SI:7 Agent",
        "My cards\nMinions\nWisp\nSen'jin Shieldmasta\nRogue cards:\nSI:7 Agent\nWisp",
        "Done so far\n1. Wisp\nLater ones\n2. Sen'jin Shieldmasta\n3. SI:7 Agent",
        "Simulator progress\nWisp\nSen'jin Shieldmasta\nSI:7 Agent",
        "[Wisp](https://example.org)\nsenjin-shieldmasta si7-agent",
        r#"[{"slug": "wisp", "cost": 0}, {"name": "Sen'jin Shieldmasta"}, "si7-agent"]"#,
        "```json\n// mine\n[\n\t\"wisp\", \"senjin-shieldmasta\", \"si7-agent\"]\n```",
    ] {
        let cards = parse_card_list(text.as_bytes()).map(|list| list.value);
        assert_eq!(cards, Ok(vec![SenjinShieldmasta, Si7Agent, Wisp]), "{text}");
    }
    let remark = parse_card_list(b"name,notes\nWisp,\nLoatheb,needs two copies\nHex,");
    assert!(remark.is_err_and(|error| error.line == 3));
    assert!(parse_card_list("name\n火球术\nWisp".as_bytes()).is_err_and(|error| error.line == 2));
    for text in ["class Mage\ntreant charge", "Mage, Treant, Charge"] {
        assert_eq!(
            parse_card_list(text.as_bytes()).unwrap().value,
            [Charge, JainaProudmoore, Treant]
        );
    }
}

#[test]
fn a_second_column_is_never_read_or_skipped_in_silence() {
    for (text, cards, noted) in [
        ("name,keyword\nWolfrider,Charge\nWisp,", &[Wisp, Wolfrider][..], &[][..]),
        ("name,counter\nWolfrider,Hex\nWisp,", &[Wisp, Wolfrider], &[2]),
        ("Wolfrider,Charge\nWisp,Taunt", &[Wisp, Wolfrider], &[1]),
        ("Wolfrider,Rare\nWisp,Common", &[Wisp, Wolfrider], &[]),
        ("Wolfrider,to do\nWisp,done", &[Wisp, Wolfrider], &[1]),
        ("Wolfrider,Charge\nWisp", &[Charge, Wisp, Wolfrider], &[1]),
        ("Wolfrider,Hex\nWisp,Sap", &[Hex, Sap, Wisp, Wolfrider], &[1]),
        ("Wolfrider, Hex, Sap\nWisp", &[Hex, Sap, Wisp, Wolfrider], &[]),
        ("name,qty\nLoatheb,1\nname,qty\nWisp,2", &[Wisp], &[2]),
        ("Wisp (or Hex)\n1234", &[Wisp], &[1, 2]),
    ] {
        let list = parse_card_list(text.as_bytes()).unwrap();
        assert_eq!((&*list.value, &*lines(&list.notes)), (cards, noted), "{text}");
    }
    for text in
        ["wisp, firebal", "wisp, firebal\nhex, frostbol", "wisp, sap\nhex, firebal", "wisp firebal"]
    {
        let error = parse_card_list(text.as_bytes()).expect_err(text);
        assert!(error.cause.contains("did you mean `fireball`"), "{error}");
    }
}

#[test]
fn other_encodings_are_harmless_outside_names() {
    let saved = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    for (above, form) in
        [("Café\n# déjà vu\n", "{count} {name}"), ("Café\nname,count,é\n", "{name},{count},é")]
    {
        let text = format!("{above}{}", rows(&hunter(), form));
        assert_eq!(Deck::parse(&saved(&text)), Ok(hunter()));
        assert_eq!(parse_card_list(&saved(&text)).unwrap().value.len(), 17);
        let error = Deck::parse(&saved(&text.replace('\'', "’"))).unwrap_err();
        assert!(error.line == 3 && error.to_string().contains("save the file as UTF-8"), "{error}");
    }
    for text in ["Sen’jin Shieldmasta\nWisp", "Wisp\néé", "[\"Sen’jin Shieldmasta\"]"] {
        assert!(parse_card_list(&saved(text)).unwrap_err().cause.contains("as UTF-8"), "{text}");
    }
}

#[test]
fn the_longest_list_of_unknown_names_gets_a_short_answer() {
    let names = (0..).map(|number| format!("- unknown{number}card\n"));
    let text: String = names.take(MAX_CARD_LIST_BYTES / 20).collect();
    let error = parse_card_list(text.as_bytes()).unwrap_err();
    assert_eq!(error.cause.lines().count(), 301);
    assert!(error.cause.ends_with("and at least 32469 more unknown names"));
    let error = parse_card_list(&vec![b' '; MAX_CARD_LIST_BYTES + 1]).unwrap_err();
    assert!(error.cause.contains("4 MiB"));
}

#[test]
fn damaged_files_give_a_deck_or_a_line() {
    const PIECES: [&str; 16] = [
        "", ",", ";", "\"", "\n", "|", "#", "(", "](", "é", "```", "name,", "AAE", "%", " - ", "9",
    ];
    let rng = &mut Rng::new(3, 0);
    for _ in 0..1500 {
        let (above, form, below) = rng.choose(FORMS).unwrap();
        let mut text = format!("{above}{}{below}", rows(&hunter(), form));
        for _ in 0..rng.between(1, 4) {
            let start = text.floor_char_boundary(rng.below(text.len() as u32) as usize);
            let end = text.ceil_char_boundary(start + rng.below(3) as usize);
            text.replace_range(start..end, rng.choose(&PIECES).unwrap());
        }
        let last = text.lines().count() as u64;
        match Deck::parse(text.as_bytes()) {
            Ok(read) => assert_eq!(read, hunter(), "{text}"),
            Err(error) => assert!((1..=last).contains(&error.line), "{error}"),
        }
        if let Err(error) = parse_card_list(text.as_bytes()) {
            assert!((1..=last).contains(&error.line), "{error}");
        }
    }
}

#[test]
fn a_list_knows_the_cards_of_its_format() {
    let format = crate::log_formats::amended();
    let wanted = ["ash-king", "imp-2", "wisp"].map(|slug| format.find(slug).unwrap());
    for text in [
        "ash-king imp-2 wisp",
        "Ash, the King of the Cold Grey Hills\nSecond Imp\nWisp",
        "Cost;Card\n5;Ash King\n0;imp-2\n0;Wisp",
        r#"["Ash, the King of the Cold Grey Hills", {"slug": "imp-2"}, "wisp"]"#,
    ] {
        let list = stoker_engine::classic::deck::parse_card_list_in(&format, text.as_bytes());
        assert_eq!(list.unwrap().value, wanted, "{text}");
    }
}
