use std::fs;
use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;
use serde_json::Value;

use crate::desk::{Desk, Running, json, refusal, text, wait_until};

const QUICK: &str = "tune zoo-warlock --against face-hunter --agent greedy";
/// A card that can hardly be played, and one that wins by itself.
const PLANTED: &str = r#"pack = 1
[cards.dud]
name = "Dud"
type = "minion"
cost = 10
attack = 0
health = 1
when-drawn = [{ damage = { to = "own-hero", amount = 12 } }]
[cards.titan]
name = "Titan"
type = "minion"
cost = 2
attack = 9
health = 9
"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn card<'a>(report: &'a Value, slug: &str) -> &'a Value {
    report["cards"].as_array().unwrap().iter().find(|it| it["card"] == slug).unwrap()
}

#[test]
fn a_harmful_card_is_cut_and_the_tuned_deck_can_be_played() {
    let desk = Desk::new();
    desk.write("pack.toml", PLANTED);
    desk.write("mine.txt", desk.run("decks zoo-warlock").replace("2 flame-imp", "2 dud"));
    let field = "--against zoo-warlock --pack pack.toml --agent greedy";
    let words = format!("tune mine.txt {field} --games 3000 --swaps 2 --out tuned.txt");
    let tuning = desk.report(&words);

    assert_eq!(tuning["swaps"][0]["out"], "dud", "{tuning}");
    assert!(tuning["swaps"].as_array().unwrap().iter().any(|it| it["in"] == "titan"), "{tuning}");
    assert!(number(&tuning["tuned"]["gain"]) > number(&tuning["tuned"]["gain_error"]));
    let dud = card(&tuning, "dud");
    assert!(number(&dud["drawn"]["win_rate"]) < number(&tuning["score"]));
    assert!(number(&dud["played"]["games"]) < number(&dud["drawn"]["games"]) / 4.0);

    assert_eq!(tuning["tuned"]["list"], desk.read("tuned.txt"));
    let games = "--pack pack.toml --agents greedy --games 200";
    let played = desk.report(&format!("play --decks tuned.txt mine.txt {games}"));
    assert!(number(&played["score"]) > 0.5, "{played}");
}

#[test]
fn a_card_gains_nothing_over_its_clone() {
    let desk = Desk::new();
    let pack = desk.run("cards chillwind-yeti --as pack").replace("deck-codes", "# deck-codes");
    desk.write(
        "pack.toml",
        pack.replace("chillwind-yeti", "twin").replace("Chillwind Yeti", "Twin"),
    );
    let words = "tune starter-mage --against starter-mage --agent greedy --pack pack.toml \
                 --cut chillwind-yeti --add twin --games 800";
    let tuning = desk.report(words);
    let [swap] = &tuning["swaps"].as_array().unwrap()[..] else { panic!("{tuning}") };
    assert_eq!([&swap["out"], &swap["in"]], ["chillwind-yeti", "twin"]);
    assert!(number(&swap["gain"]).abs() <= number(&swap["gain_error"]), "{swap}");
    // Games that were not paired would be about this far apart.
    let unpaired = 1.96 * (0.5 / number(&swap["deals"])).sqrt();
    assert!(number(&swap["gain_error"]) < 0.6 * unpaired, "{swap}");
    assert!(desk.run(words).contains("points, not distinguishable from zero"));
}

#[test]
fn the_counts_add_up_and_do_not_depend_on_the_threads() {
    let (desk, words) = (Desk::new(), "tune mech-mage --agent greedy --games 400 --seed 3");
    let tuning = desk.report(&format!("{words} --threads 1"));
    assert_eq!(tuning, desk.report(&format!("{words} --threads 3")));
    assert_eq!(tuning["origin"]["settings"]["format"], "gvg");
    assert!((300.0..=400.0).contains(&number(&tuning["games"])));

    let against = tuning["against"].as_array().unwrap();
    assert_eq!(against.len(), 9);
    let own_games = number(&tuning["score_games"]);
    assert_eq!(against.iter().map(|it| number(&it["games"])).sum::<f64>(), own_games);
    let cards = tuning["cards"].as_array().unwrap();
    assert_eq!(cards.iter().map(|it| number(&it["copies"])).sum::<f64>(), 30.0);
    for card in cards {
        let games = |when: &str| number(&card[when]["games"]);
        assert!(games("kept") <= games("offered") && games("kept") <= games("drawn"), "{card}");
        assert!(games("played") <= games("drawn") && games("drawn") < own_games, "{card}");
    }
    for swap in tuning["swaps"].as_array().unwrap() {
        assert!(swap["made"] == false || number(&swap["gain"]) > 0.0, "{swap}");
    }
}

#[test]
fn the_printed_deck_reads_back_as_the_tuned_one() {
    let desk = Desk::new();
    let words = "tune starter-mage --against starter-mage --agent greedy --games 300 \
                 --change wisp:attack=9:health=9 --cut fireball --add wisp --out tuned.txt";
    let printed = desk.run(words);
    desk.write("printed.txt", &printed[printed.find("### starter-mage-tuned").unwrap()..]);
    assert_eq!(desk.run("decks printed.txt"), desk.read("tuned.txt"));
    assert!(printed.contains("* fireball -> wisp") && printed.contains("points, a gain"));
}

#[test]
fn ctrl_c_reports_the_cards_and_writes_no_deck() {
    let desk = Desk::new();
    let words = format!("{QUICK} --games 1000000000 --json --checkpoint kept --out tuned.txt");
    let stoker = Running::start(&mut desk.stoker(&words));
    wait_until(|| {
        let saved = fs::read(desk.path("kept")).map(|it| serde_json::from_slice::<Value>(&it));
        saved.is_ok_and(|saved| saved.unwrap()["progress"]["games"].as_u64() > Some(0))
    });
    let output = stoker.end_with(Signal::INT);
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()), "{}", text(&output.stderr));
    let tuning = json(&output);
    assert!(tuning["interrupted"] == true && tuning["score"].is_number());
    assert!(tuning["swaps"] == serde_json::json!([]) && tuning["tuned"].is_null());
    assert_eq!(desk.list("."), ["kept"]);
}

#[test]
fn what_cannot_be_tuned_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.write("mine.txt", desk.run("decks zoo-warlock"));
    desk.run(&format!("{QUICK} --games 1 --checkpoint kept"));
    desk.write("damaged", desk.read("kept").replace(r#""place":"#, r#""place":9999"#));
    let endless = "tune mine.txt --games 1000000000";
    for (words, cause) in [
        (format!("{endless} --cut fireball"), "fireball cannot be cut"),
        (format!("{endless} --add fireball"), "no warlock deck"),
        (format!("{endless} --add the-coin"), "the-coin cannot be added"),
        (format!("{endless} --add flame-imp"), "as many copies"),
        (format!("{endless} --add firebal"), "did you mean"),
        (format!("{endless} --swaps 11"), "--swaps"),
        (format!("{endless} --against nobody"), "no built-in deck"),
        (format!("{endless} --against mech-mage --format classic"), "of the gvg format"),
        (format!("{endless} --out kept"), "kept exists"),
        (format!("{endless} --out mine.txt --force"), "is an input"),
        (format!("{endless} --out new --checkpoint ./new --force"), "is the checkpoint"),
        ("tune handlock --cut alexstrasza --add alexstrasza".into(), "alexstrasza cannot be"),
        (format!("{QUICK} --games 1 --swaps 2 --checkpoint kept"), "`swaps` is 3 there"),
        (format!("{QUICK} --games 1 --checkpoint damaged"), "damaged"),
    ] {
        let message = refusal(&mut desk.stoker(&words));
        assert!(message.contains(cause), "{words}: {message}");
    }
}
