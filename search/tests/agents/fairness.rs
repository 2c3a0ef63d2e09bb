//! Hidden cards change no view and no choice.

use std::collections::HashSet;

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, HandCard, Phase, State};
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};
use stoker_search::agent::Evaluate;

use crate::{agent, positions};

/// The same game with other cards wherever the mover cannot look. It does not use `sample`.
fn disguised(state: &State, rng: &mut Rng) -> State {
    let mut position = state.snapshot().position;
    let cards: Vec<_> = CardId::ALL.iter().copied().filter(|card| card.is_collectible()).collect();
    let shown = if position.phase == Phase::Tracking { 3 } else { 0 };
    let own_deck = &mut position.sides[state.mover()].deck;
    rng.shuffle(own_deck.get_mut(shown..).unwrap_or_default());

    let enemy = &mut position.sides[state.mover().opponent()];
    enemy.hand.fill_with(|| HandCard::new(*rng.choose(&cards).unwrap()));
    enemy.deck.fill_with(|| *rng.choose(&cards).unwrap());
    let mut secrets: Vec<_> = cards.into_iter().filter(|card| card.card().is_secret()).collect();
    rng.shuffle(&mut secrets);
    for secret in &mut enemy.secrets {
        let class = secret.card.card().class;
        secret.card = secrets.remove(secrets.iter().position(|s| s.card().class == class).unwrap());
    }
    State::new(&position).unwrap()
}

fn faces_a_secret(state: &State) -> bool {
    state.secrets(state.mover().opponent()).next().is_some()
}

#[test]
fn hidden_cards_never_change_a_choice() {
    let agents = ["random", "greedy", "rollout:20", "mcts:20", "planner", "champion:20"].map(agent);
    let (mut secrets, mut picks) = (0, 0);
    for (state, number) in positions().iter().zip(0..) {
        let (secret, pick) = (faces_a_secret(state), state.phase() == Phase::Tracking);
        if number % 8 != 0 && !secret && !pick {
            continue;
        }
        (secrets, picks) = (secrets + u32::from(secret), picks + u32::from(pick));
        let other = disguised(state, &mut Rng::new(1, number));
        assert_ne!(other.snapshot(), state.snapshot());
        let views = [state, &other].map(|state| state.view(state.mover()));
        assert_eq!(views[0], views[1]);
        for agent in agents {
            let [a, b] = views.map(|view| agent.analyse::<State>(&view, &mut Rng::new(2, number)));
            assert_eq!(a, b, "{agent}");
            let choice = agent.choose::<State>(&views[1], &mut Rng::new(2, number));
            assert_eq!(choice, Some(a[0].mv), "{agent}");
            assert_eq!(state.check(a[0].mv), Ok(()), "{agent}");
        }
    }
    assert!(secrets > 20 && picks > 0, "{secrets} secrets and {picks} picks");
}

#[test]
fn a_sample_has_its_view_and_other_hidden_cards() {
    let rng = &mut Rng::new(3, 0);
    for (state, viewer) in positions().iter().flat_map(|state| Player::BOTH.map(|p| (state, p))) {
        let view = state.view(viewer);
        let [one, other] = [(); 2].map(|()| State::sample(&view, rng));
        assert_eq!(one.view(viewer), view);
        assert!(one.hand(viewer).eq(state.hand(viewer)));
        if state.deck_len(viewer.opponent()) > 5 {
            assert_ne!(one.snapshot(), other.snapshot());
        }
        if viewer == state.mover() {
            assert!(one.legal_moves().iter().eq(state.legal_moves().iter()));
            assert_eq!(one.key(), state.key());
            assert_eq!(candidates(&one), candidates(state));
        }
    }
}

pub fn candidates<G: Evaluate>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    game.candidates(|mv| moves.push(mv));
    moves
}

#[test]
fn guesses_favour_the_usual_cards_of_the_class_and_leave_out_none() {
    let deck = Deck::built_in("miracle-rogue").unwrap();
    let rogues = Deck::built_ins().iter().filter(|it| it.class() == deck.class());
    let usual: HashSet<CardId> = rogues.flat_map(|it| *it.cards()).collect();
    let (view, rng) = (State::from(&deck.against(deck)).view(Player::First), &mut Rng::new(0, 0));
    let guess = |_| State::sample(&view, rng).snapshot().position.sides[1].deck.clone();
    let guessed: Vec<CardId> = (0..2000).flat_map(guess).collect();

    let share = guessed.iter().filter(|card| usual.contains(card)).count() * 100 / guessed.len();
    assert!((75..90).contains(&share), "{share}%");
    let allowed =
        CardId::ALL.iter().filter(|&&it| it.is_collectible() && Deck::allows(deck.class(), it));
    assert_eq!(guessed.into_iter().collect::<HashSet<_>>(), allowed.copied().collect());
}
