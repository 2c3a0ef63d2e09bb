//! Generators, oracles, agents and searches in other formats than `classic`.

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Format, Keywords, Position, State};
use stoker_engine::{Game, Rng};
use stoker_search::agent::Agent;
use stoker_search::classic::generate::{Pool, Profile, Spec};
use stoker_search::classic::hunt::{Goal, hunt_in};
use stoker_search::classic::lethal::{self, Verdict};
use stoker_search::classic::oracle::Fuzzer;
use stoker_search::classic::play::{Deal, FastTable, ReferenceTable};
use stoker_search::classic::stress;
use stoker_search::fuzz;
use stoker_search::play::Match;

fn changed(change: &str) -> Format {
    Format::classic().with_change(change).unwrap()
}

fn with_ash_king() -> Format {
    Format::classic().with_pack(include_bytes!("ash-king.toml")).unwrap()
}

/// The mage's deck, with this card in place of its first.
fn deck_with(format: &Format, card: &str) -> Deck {
    let mage = Deck::built_in("mage-mirror").unwrap();
    let mut cards = *mage.cards();
    cards[0] = format.find(card).unwrap();
    Deck::new_in(format, mage.class(), &cards).unwrap()
}

#[test]
fn generated_logs_favour_amended_cards_and_replay_alone() {
    for (format, card) in [(changed("gruul:cost=3"), "gruul"), (with_ash_king(), "ash-king")] {
        for profile in Profile::ALL {
            let spec = Spec { ops: 60, profile, pool: Pool::of(&format), decks: None };
            let mut uses = 0;
            for seed in 0..20 {
                let game = spec.playthrough(Rng::new(seed, 0));
                let text = game.to_string();
                let end = Log::parse(text.as_bytes()).unwrap().replay(Reference::new).unwrap();
                assert_eq!(end.snapshot().current, game.end().current, "{text}");
                uses += u32::from(text.split_once("player 1").unwrap().1.contains(card));
            }
            assert!(uses >= 6, "{profile} has {card} in {uses} of 20 logs");
        }
    }
}

#[test]
fn every_other_stress_case_is_about_an_amended_card() {
    let pool = Pool::of(&changed("gruul:cost=3"));
    for index in (0..20).step_by(2) {
        let case = stress::case(&pool, 0, index);
        assert!(case.start().sides[0].hand.iter().any(|held| held.card == CardId::Gruul));
    }
}

#[test]
fn the_simulators_agree_and_a_packs_effects_are_counted() {
    let format = with_ash_king();
    let (pool, king) = (Pool::of(&format), format.find("ash-king").unwrap());
    let fast = |start: &_| State::within(&format, start);
    let mut fired = false;
    for number in 0..300 {
        let (trial, notes) = Fuzzer::default().case_in(&pool, fast, Rng::new(0, number));
        if let fuzz::Verdict::Diverged(found) = trial.verdict {
            panic!("{}", found.shrink(fast));
        }
        fired |= notes
            .coverage
            .is_some_and(|it| it.effects().any(|(effect, fired)| fired && effect.card() == king));
    }
    assert!(fired);
}

#[test]
fn agents_play_a_new_card_alike_on_both_simulators() {
    let format = with_ash_king();
    let (deck, king) = (deck_with(&format, "ash-king"), format.find("ash-king").unwrap());
    let (deal, mut games) = (Deal::new(&deck, &deck), 0);
    let contest = Match { agents: [Agent::Greedy; 2], ..Match::default() };
    let tally = contest.record_all(&FastTable(deal.clone()), 0..20, |_, record| {
        let has_king = |state: State| state.minions(state.mover()).any(|it| it.card == king);
        games += u32::from(record.positions().any(has_king));
    });
    assert!(games >= 6, "it was played in {games} of 20 games");
    assert_eq!(tally, contest.play(&ReferenceTable(deal), 0..20, |_| {}));
}

#[test]
fn a_nerf_takes_a_certain_win_away() {
    let log = b"rules classic; player 1 mage; mana 4; hand leeroy-jenkins; player 2 mage; health 6; begin";
    let solve = |format: &Format| {
        let state = Log::parse_in(format, log).unwrap().replay(State::new).unwrap();
        lethal::solve(&state, |moves| moves > 1_000_000)
    };
    assert!(matches!(solve(Format::classic()), Verdict::Win(_)));
    assert_eq!(solve(&changed("leeroy-jenkins:cost=5")), Verdict::NoWin);
}

#[test]
fn a_hunt_finds_what_a_change_makes_possible() {
    let hunt = hunt_in(&changed("stonetusk-boar:attack=30"), Goal::Otk, 0, 0..6, |_| true);
    let smallest = hunt.findings.distinct()[0];
    assert_eq!(smallest.cards, ["stonetusk-boar"]);
    assert!(smallest.log.contains("--seed 0 --change stonetusk-boar:attack=30`"));
    Log::parse(smallest.log.as_bytes()).unwrap().replay(Reference::new).unwrap();
}

#[test]
fn dense_set_ups_of_gvg_use_all_its_state_and_replay_alone() {
    let spec = Spec { ops: 5, profile: Profile::Dense, pool: Pool::of(Format::gvg()), decks: None };
    let games: Vec<_> = (0..150).map(|seed| spec.playthrough(Rng::new(seed, 0))).collect();
    for game in &games {
        let text = game.to_string();
        let end = Log::parse(text.as_bytes()).unwrap().replay(Reference::new).unwrap();
        assert_eq!(end.snapshot(), game.end(), "{text}");
    }
    let starts: Vec<&Position> = games.iter().map(|game| game.start()).collect();
    let sides = || starts.iter().flat_map(|start| &start.sides);
    let held = || sides().flat_map(|side| &side.hand);
    let minions = || sides().flat_map(|side| &side.board);
    assert!(starts.iter().any(|start| !start.died.is_empty()));
    assert!(sides().any(|it| !it.dead.is_empty()) && sides().any(|it| !it.other_boons.is_empty()));
    assert!(held().any(|it| it.attack_bonus > 0) && held().any(|it| it.cost_change < -3));
    assert!(minions().any(|it| it.grants.attached().any(|(by, _)| by == CardId::EchoingOoze)));
    assert!(minions().any(|it| it.attack < it.lasting_attack));
    assert!(
        minions().any(|it| it.keywords.contains(Keywords::MEGA_WINDFURY) && it.attacks_made > 2)
    );
}

#[test]
fn a_hunt_in_gvg_uses_its_cards_and_names_the_format() {
    let hunt = hunt_in(Format::gvg(), Goal::Otk, 0, 0..4, |_| true);
    let is_new = |slug: &String| !Format::classic().contains(Format::gvg().find(slug).unwrap());
    let findings = hunt.findings.distinct();
    assert!(findings.iter().any(|finding| finding.cards.iter().any(is_new)));
    for finding in findings {
        assert!(finding.log.contains("--seed 0 --format gvg`"));
        Log::parse(finding.log.as_bytes()).unwrap().replay(Reference::new).unwrap();
    }
}
