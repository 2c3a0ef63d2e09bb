//! The search against brute force on small positions, and against wins planted in large ones.

use stoker_engine::chance::Recorder;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{
    Card, CardId, Class, Format, HandCard, Kind, Move, Position, Secret, State,
};
use stoker_engine::{Game, MoveSet, Player, Rng};
use stoker_search::classic::lethal::{Orders, Verdict};

use crate::brute_force::BruteForce;
use crate::solve;

/// Cards with neighbours, rolls and draws, which the short cuts must get right.
pub const AWKWARD: &str = "dire-wolf-alpha flametongue-totem void-terror defender-of-argus betrayal \
    ancient-mage knife-juggler arcane-missiles soulfire mad-bomber animal-companion doomguard shiv \
    tracking holy-wrath sense-demons gadgetzan-auctioneer novice-engineer far-sight thoughtsteal \
    mind-vision wild-pyromancer leper-gnome stonetusk-boar moonfire arcane-shot sinister-strike \
    ragnaros-the-firelord sylvanas-windrunner shadowstep power-word-shield flare lightning-bolt";

/// The same for `gvg`, with cards that act from a deck or hand, shuffle, or recall deaths.
pub const AWKWARD_GVG: &str = "malorne flame-leviathan burrowing-mine iron-juggernaut mad-scientist \
    deathlord voidcaller ancestors-call fel-reaver call-pet gnomish-experimenter feign-death \
    reincarnate poison-seeds foe-reaper-4000 wee-spellstopper ogre-brute ogre-warmaul crackle \
    piloted-shredder unstable-portal webspinner boom-bot kelthuzad feugen stalagg recycle jeeves \
    baron-rivendare bolvar-fordragon zombie-chow clockwork-gnome dancing-swords darkbomb doomguard \
    dire-wolf-alpha knife-juggler cult-master loot-hoarder shiv tracking moonfire stonetusk-boar";

/// A format, and the cards that make up half of a position.
pub type Cards<'a> = (&'a Format, &'a str);

/// Multiplies the number of cases, for a longer run.
pub fn cases(usual: u64) -> u64 {
    usual * std::env::var("STOKER_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn card((format, awkward): Cards, rng: &mut Rng, wanted: impl Fn(&Card) -> bool) -> CardId {
    let awkward: Vec<_> = awkward.split(' ').map(|slug| format.find(slug).unwrap()).collect();
    loop {
        let pool = if rng.one_in(2) { &awkward } else { format.cards() };
        let card = *rng.choose(pool).unwrap();
        if format.card(card).kind.is_playable() && wanted(format.card(card)) {
            return card;
        }
    }
}

/// A position with up to so many cards in each hand, board and deck.
pub fn random_position(cards: Cards, rng: &mut Rng, [hand, board, deck]: [u32; 3]) -> Position {
    let format = cards.0;
    let mut position = format.position([(); 2].map(|()| *rng.choose(&Class::PLAYABLE).unwrap()));
    position.mover = *rng.choose(&Player::BOTH).unwrap();
    for side in &mut position.sides {
        for _ in 0..rng.between(hand / 2, hand) {
            side.hand.push(HandCard::new(card(cards, rng, |_| true)));
        }
        for _ in 0..rng.between(board / 3, board) {
            side.board.push(format.card(card(cards, rng, |it| it.kind == Kind::Minion)).minion());
        }
        side.deck = (0..rng.between(deck / 2, deck)).map(|_| card(cards, rng, |_| true)).collect();
        if rng.one_in(4) {
            side.secrets.push(Secret::new(card(cards, rng, |it| it.is_secret())));
        }
        if rng.one_in(4) {
            side.weapon =
                Some(format.card(card(cards, rng, |it| it.kind == Kind::Weapon)).weapon());
        }
    }
    position
}

/// The position with each order of the mover's deck.
pub fn shuffles(position: &Position, settled: usize) -> Vec<State> {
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
    compare_with_brute_force((Format::classic(), AWKWARD), 2_000_000);
}

#[test]
fn it_agrees_with_brute_force_in_gvg() {
    // Brute force cannot follow a proof over several pools, so no time goes into finding one.
    compare_with_brute_force((Format::gvg(), AWKWARD_GVG), 50_000);
}

fn compare_with_brute_force(cards: Cards, effort: u64) {
    const MOVES: u32 = 15_000;
    let (mut wins, mut as_dealt, mut with_rolls, mut losses, mut unproven) = (0, 0, 0, 0, 0);
    for case in 0..cases(60) {
        let mut position = random_position(cards, &mut Rng::new(1, case), [3, 2, 3]);
        let enemy = position.mover.opponent();
        let mut last_win = None;
        for health in 1..=30 {
            position.sides[enemy].hero.health = health;
            match solve(&position, effort) {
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
        unproven += u64::from(win.orders == Orders::Unproven);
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
    println!("{unproven} more wins are unproven for other orders");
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
    find_planted_wins((Format::classic(), AWKWARD));
}

#[test]
fn it_finds_wins_planted_in_gvg() {
    find_planted_wins((Format::gvg(), AWKWARD_GVG));
}

fn find_planted_wins(cards: Cards) {
    let mut planted = 0;
    for case in 0..cases(12) {
        let rng = &mut Rng::new(2, case);
        let mut position = random_position(cards, rng, [10, 7, 1]);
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
