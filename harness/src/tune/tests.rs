use stoker_engine::classic::log::Log;
use stoker_engine::classic::{Format, Move};
use stoker_engine::{Player, Rng};
use stoker_search::play::Tally;

use super::games::Luck;
use super::screen::Screen;
use super::usage::{Fate, fates};
use super::*;

fn built_in(name: &str) -> Deck {
    Deck::built_in(name).unwrap().clone()
}

#[test]
fn every_variant_and_every_proposal_is_a_legal_deck() {
    let rng = &mut Rng::new(0, 0);
    for deck in [Format::classic(), Format::gvg()].into_iter().flat_map(Format::decks) {
        let options = Options::new(&Tuner::new(deck.clone(), [])).unwrap();
        let mut screen = Screen::new(&options);
        for _ in 0..8 {
            for _ in 0..20 {
                let (slots, probes) = screen.variant(deck, &options, rng);
                Deck::new_in(deck.format(), deck.class(), &slots).unwrap();
                screen.credit(&probes, rng.below(3) as usize, 8);
            }
            screen.narrow(deck.format(), &options, MAX_SWAPS);
        }
        assert!(screen.is_possible(&options));
        let swaps = screen.best(deck, &options, MAX_SWAPS);
        assert_eq!(
            swaps.iter().filter_map(|it| it.made_in(*deck.cards(), deck)).count(),
            MAX_SWAPS
        );
    }
}

#[test]
fn a_card_that_comes_in_takes_the_place_of_the_one_that_goes() {
    let (deck, opponent) = (built_in("zoo-warlock"), built_in("face-hunter"));
    let swap = Swap { out: CardId::Soulfire, into: CardId::Wisp };
    let swapped = swap.made_in(*deck.cards(), &deck).unwrap();
    for (number, seat) in (0..).zip(Player::BOTH) {
        let luck = Luck::new(&deck, &opponent, seat, &mut Rng::new(0, number));
        let [before, after] = [deck.cards(), &swapped].map(|slots| {
            let sides = stoker_engine::Game::snapshot(&luck.play(slots, &Agent::Random).start)
                .position
                .sides;
            let hands = sides.iter().flat_map(|side| &side.hand).map(|held| held.card);
            hands.chain(sides.iter().flat_map(|side| side.deck.clone())).collect::<Vec<_>>()
        });
        let differences: Vec<_> = before.into_iter().zip(after).filter(|(a, b)| a != b).collect();
        assert_eq!(differences, [(swap.out, swap.into)]);
    }
}

#[test]
fn the_fates_of_cards_are_those_that_the_log_tells() {
    let (deck, opponent) = (built_in("starter-mage"), built_in("face-hunter"));
    let cards: Vec<_> = deck.counts().into_iter().map(|(card, _)| card).collect();
    let mut all = Vec::<Fate>::new();
    for (number, seat) in (0..20).zip(Player::BOTH.into_iter().cycle()) {
        let luck = Luck::new(&deck, &opponent, seat, &mut Rng::new(0, number));
        let game = luck.play(deck.cards(), &Agent::Greedy);
        let moves = game.moves.iter().map(|(mv, rolls)| (*mv, rolls));
        let log = Log::record(game.start, moves).unwrap().to_string();
        let Move::Mulligan(replaced) = game.moves[seat as usize].0 else { panic!("{log}") };
        let dealt: Vec<_> = game.start.hand(seat).zip(0..).collect();
        for (&card, fate) in cards.iter().zip(fates(&game, seat, &cards)) {
            let mut slots = dealt.iter().filter(|it| it.0 == card).map(|it| it.1).peekable();
            assert_eq!(fate.offered, slots.peek().is_some());
            assert_eq!(fate.kept, slots.any(|slot: u8| replaced & 1 << slot == 0));
            assert!(fate.drawn || !(fate.kept || fate.played));
            if !opponent.cards().contains(&card) {
                assert_eq!(fate.played, log.contains(&format!("play {card}")), "{card}: {log}");
            }
            all.push(fate);
        }
    }
    assert!(all.iter().any(|it| it.offered && !it.drawn));
    assert!(all.iter().any(|it| it.drawn && !it.played && !it.offered));
}

#[test]
fn a_gain_is_the_mean_difference_of_paired_games() {
    // Of 100 deals, the swap turns 20 losses into wins and 10 wins into losses.
    let mut pairs = Tally::default();
    (pairs.games, pairs.a_wins, pairs.b_wins, pairs.pairs) = (200, 110, 90, [10, 0, 70, 0, 20]);
    let gain = Gain::of(&pairs).unwrap();
    let error = 1.96 * ((0.3 - 0.1 * 0.1) / 100.0_f64).sqrt();
    assert!((gain.gain - 0.1).abs() < 1e-12 && (gain.gain_error - error).abs() < 1e-4, "{gain:?}");
    assert_eq!((gain.significant, gain.deals), (false, 100));
    assert_eq!(Gain::of(&Tally::default()), None);
}
