//! The search against brute force on small positions, and against wins planted in large ones.

use stoker_engine::chance::Recorder;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{
    CardId, Class, HandCard, Kind, Minion, Move, Position, Secret, State, Weapon,
};
use stoker_engine::{Game, MoveSet, Player, Rng};
use stoker_search::classic::lethal::{Orders, Verdict};

use crate::brute_force::BruteForce;
use crate::solve;

/// Cards with neighbours, rolls and draws, which the short cuts must get right.
const AWKWARD: &str = "dire-wolf-alpha flametongue-totem void-terror defender-of-argus betrayal \
    ancient-mage knife-juggler arcane-missiles soulfire mad-bomber animal-companion doomguard shiv \
    tracking holy-wrath sense-demons gadgetzan-auctioneer novice-engineer far-sight thoughtsteal \
    mind-vision wild-pyromancer leper-gnome stonetusk-boar moonfire arcane-shot sinister-strike \
    ragnaros-the-firelord sylvanas-windrunner shadowstep power-word-shield flare lightning-bolt";

/// Multiplies the number of cases, for a longer run.
fn cases(usual: u64) -> u64 {
    usual * std::env::var("STOKER_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn card(rng: &mut Rng, wanted: impl Fn(CardId) -> bool) -> CardId {
    let awkward: Vec<_> = AWKWARD.split(' ').map(|slug| CardId::from_slug(slug).unwrap()).collect();
    loop {
        let pool = if rng.one_in(2) { &awkward } else { CardId::ALL };
        let card = *rng.choose(pool).unwrap();
        if card.card().kind.is_playable() && wanted(card) {
            return card;
        }
    }
}

/// A position with up to so many cards in each hand, board and deck.
fn random_position(rng: &mut Rng, [hand, board, deck]: [u32; 3]) -> Position {
    let mut position = Position::new([(); 2].map(|()| *rng.choose(&Class::PLAYABLE).unwrap()));
    position.mover = *rng.choose(&Player::BOTH).unwrap();
    for side in &mut position.sides {
        for _ in 0..rng.between(hand / 2, hand) {
            side.hand.push(HandCard::new(card(rng, |_| true)));
        }
        for _ in 0..rng.between(board / 3, board) {
            side.board.push(Minion::new(card(rng, |it| it.card().kind == Kind::Minion)));
        }
        side.deck = (0..rng.between(deck / 2, deck)).map(|_| card(rng, |_| true)).collect();
        if rng.one_in(4) {
            side.secrets.push(Secret::new(card(rng, |it| it.card().is_secret())));
        }
        if rng.one_in(4) {
            side.weapon = Some(Weapon::new(card(rng, |it| it.card().kind == Kind::Weapon)));
        }
    }
    position
}

/// The position with each order of the mover's deck.
fn shuffles(position: &Position, settled: usize) -> Vec<State> {
    let length = position.sides[position.mover].deck.len();
    if settled == length {
        return vec![State::new(position).unwrap()];
    }
    let with_next = |next| {
        let mut position = position.clone();
        position.sides[position.mover].deck.swap(settled, next);
        shuffles(&position, settled + 1)
    };
    (settled..length).flat_map(with_next).collect()
}

#[test]
fn it_agrees_with_brute_force_on_either_side_of_the_greatest_certain_damage() {
    const MOVES: u32 = 15_000;
    let (mut wins, mut as_dealt, mut with_rolls, mut losses) = (0, 0, 0, 0);
    for case in 0..cases(60) {
        let mut position = random_position(&mut Rng::new(1, case), [3, 2, 3]);
        let enemy = position.mover.opponent();
        let mut last_win = None;
        for health in 1..=30 {
            position.sides[enemy].hero.health = health;
            match solve(&position, 2_000_000) {
                Verdict::Win(win) => last_win = Some((position.clone(), win)),
                Verdict::Unknown => break,
                Verdict::NoWin => {
                    let found = BruteForce::wins(&[State::new(&position).unwrap()], MOVES);
                    assert_ne!(found, Some(true), "{}", Log::new(&position).unwrap());
                    losses += u64::from(found.is_some());
                    break;
                }
            }
        }
        let Some((position, win)) = last_win else { continue };
        let log = Log::new(&position).unwrap();
        assert_ne!(
            BruteForce::wins(&[State::new(&position).unwrap()], MOVES),
            Some(false),
            "{log}"
        );
        if win.orders != Orders::Unproven
            && let Some(certain) = BruteForce::wins(&shuffles(&position, 0), MOVES)
        {
            assert_eq!(win.is_certain(), certain, "{log}");
            wins += 1;
            as_dealt += u64::from(!certain);
            with_rolls += u64::from(!win.fixed);
        }
    }
    println!("{wins} wins ({as_dealt} as dealt, {with_rolls} with rolls), {losses} without one");
    assert!(wins.min(losses) > cases(30) && as_dealt > 0);
}

/// The most damage that any of some random turns deals without a roll.
fn random_damage(start: &State, rng: &mut Rng) -> i32 {
    let enemy = start.mover().opponent();
    let mut most = 0;
    for _ in 0..1000 {
        let mut state = *start;
        for _ in 0..40 {
            let mv = state.legal_moves().random(rng).unwrap();
            let (mut after, mut chance) = (state, Recorder::new(&mut *rng));
            after.play(mv, &mut chance).unwrap();
            if mv != Move::End && chance.into_rolls().is_empty() && after.outcome().is_none() {
                state = after;
                most = most.max(start.armor(enemy) - state.armor(enemy));
            }
        }
    }
    most
}

#[test]
fn it_finds_wins_planted_by_random_play() {
    let mut planted = 0;
    for case in 0..cases(12) {
        let rng = &mut Rng::new(2, case);
        let mut position = random_position(rng, [10, 7, 1]);
        let enemy = &mut position.sides[position.mover.opponent()];
        // Damage is measured on armor, which no card of the mover can tell from less of it.
        enemy.secrets.retain(|secret| secret.card != CardId::IceBlock);
        (enemy.hero.health, enemy.hero.armor) = (1, 500);
        let damage = random_damage(&State::new(&position).unwrap(), rng);
        let hand = &position.sides[position.mover].hand;
        if damage > 0 && hand.iter().all(|held| held.card != CardId::Alexstrasza) {
            position.sides[position.mover.opponent()].hero.armor = damage - 1;
            let found = matches!(solve(&position, 5_000_000), Verdict::Win(_));
            assert!(found, "{}", Log::new(&position).unwrap());
            planted += 1;
        }
    }
    assert!(planted > cases(6));
}
