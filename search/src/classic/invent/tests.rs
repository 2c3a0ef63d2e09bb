use std::collections::BTreeSet;

use stoker_engine::Rng;
use stoker_engine::classic::Format;
use stoker_engine::classic::grammar::Word;

use super::pack::make_up_noting;
use super::*;

fn made_up(number: u64) -> Format {
    make_up(Format::classic(), &mut Rng::new(0, number)).unwrap_or_else(|found| panic!("{found}"))
}

fn printed(format: &Format) -> String {
    format.pack(format.amended())
}

/// The fields in the tables of docs/language.md, and the words that are in no list of the grammar.
const FIELDS: &str = "class cost attack health tribe keywords spell-damage overload legendary token \
    lent-to deck-codes play choose deathrattle when-drawn triggers passives attachment boon needs \
    aim combo only random top take type named is not by then current-health cost-change into times \
    around with else whose card subject other if weapon-attack while change printed free trigger \
    delayed stacks ends-on gives-back owner-of durability";
const VALUES: &str = "minion spell weapon hero hero-power event-player event-opponent spells powers \
    deathrattles mega-windfury frozen immune mech";

#[test]
fn made_up_cards_use_the_whole_language_and_are_mostly_valid() {
    let (mut unused, mut text): (BTreeSet<Word>, _) = (Word::all().collect(), String::new());
    let (mut cards, mut replaced, mut refusals) = (0, 0, Vec::new());
    for number in 0..150 {
        let refused = |cause: &str| refusals.push(cause.to_string());
        let format = make_up_noting(Format::classic(), &mut Rng::new(0, number), refused).unwrap();
        for card in format.amended().iter().map(|&card| format.card(card)) {
            let words = card.abilities().flat_map(|ability| card.words_at_work(ability));
            words.for_each(|word| _ = unused.remove(&word));
            cards += 1;
            replaced += usize::from(Format::classic().contains(card.id));
        }
        text += &printed(&format).replace('\n', " ");
    }
    assert_eq!(unused, BTreeSet::new());
    let fields = FIELDS.split(' ').map(|field| format!(" {field} = "));
    for written in fields.chain(VALUES.split(' ').map(|value| format!("\"{value}\""))) {
        assert!(text.contains(&written), "{written}");
    }
    assert_eq!(cards - replaced, 150 * 20);
    assert!(replaced > 20);
    assert!(refusals.len() < cards / 20, "{refusals:#?}");
    assert!(refusals.iter().any(|cause| cause.contains("has a meaning only")));
}

#[test]
fn every_corner_is_a_valid_pack_in_every_format() {
    for base in Format::built_in_names().filter_map(Format::built_in) {
        for (corner, number) in super::expand::corners().zip(0..) {
            let format = super::make_up_corner(base, number, &mut Rng::new(0, number));
            let format = format.unwrap_or_else(|found| panic!("{corner}: {found}"));
            assert_eq!(format.amended().len(), super::expand::cards_of(corner).count());
        }
    }
}

#[test]
fn a_pack_follows_from_its_seed_and_leaves_a_users_cards_alone() {
    assert_eq!(made_up(1), made_up(1));
    assert_ne!(made_up(1), made_up(2));

    let own = "pack = 1\ncards.made-up-1 = { name = \"Mine\", type = \"spell\" }";
    let base = Format::classic().with_pack(own.as_bytes()).unwrap();
    let format = make_up(&base, &mut Rng::new(0, 0)).unwrap();
    assert_eq!(format.pack(base.amended()), printed(&base));
    assert!(printed(&format).contains("[cards.made-up-21]"));
}

#[test]
fn a_pack_shrinks_to_what_matters() {
    let pack = r#"pack = 1
        [cards.made-up-1]
        name = "Made-up 1"
        type = "minion"
        cost = 3
        health = 200
        keywords = ["taunt"]
        deathrattle = [{ draw = 1 }, { repeat = { times = 2, do = [
            { summon = { card = "made-up-2", then = [{ armor = { sum = [900, "mana"] } }] } },
        ] } }]
        [cards.made-up-2]
        name = "Made-up 2"
        type = "minion"
        health = 1"#;
    let format = Format::classic().with_pack(pack.as_bytes()).unwrap();
    let small = shrink_cards(&format, |it| {
        let text = printed(it);
        text.contains("armor")
            && text.contains("\"mana\"")
            && it.card(format.amended()[0]).health > 6
    });
    assert_eq!(
        printed(&small),
        "pack = 1\n\n[cards.made-up-1]\nname = \"Made-up 1\"\ntype = \"minion\"\nhealth = 7\n\
         deathrattle = [{ armor = \"mana\" }]\n"
    );
}
