//! `fuzz --random-cards`.

use serde_json::Value;

use crate::desk::{Desk, refusal};

#[test]
fn the_report_counts_cards_and_words_on_any_number_of_threads() {
    let (desk, command) = (Desk::new(), "fuzz --random-cards --cases 210");
    let json = desk.run(&format!("{command} --json --threads 1"));
    assert_eq!(json, desk.run(&format!("{command} --json --threads 3")));
    let report: Value = serde_json::from_str(&json).unwrap();
    let made_up = &report["rule_sets"][0]["made_up"];
    assert!(made_up["cards"].as_u64() >= Some(40));
    assert!(made_up["words"]["selector:minions"].as_u64() > Some(0));

    let text = desk.run(command);
    assert!(text.contains(&format!("{} cards made up", made_up["cards"])), "{text}");
    assert!(text.contains("words of the card language") && text.contains("not yet:"), "{text}");
    assert!(!desk.run(&format!("{command} --lockstep-only")).contains("words"));
}

#[test]
fn games_without_made_up_cards_are_refused() {
    for (options, cause) in
        [("--rules basic", "is for the classic rules"), ("--strategy built-in", "no made-up cards")]
    {
        let message = refusal(&mut Desk::new().stoker(&format!("fuzz --random-cards {options}")));
        assert!(message.contains(cause), "{message}");
    }
}
