//! Two games that differ only in what a player cannot see send that player the same bytes.
//!
//! Before each move of a random game, a twin gets other hidden cards, and sometimes other dice. The
//! move is made in both. The twin is kept unless the rules bring the difference to light, which is
//! decided here from the full states and stories, and not by the code that hides cards.

use std::collections::BTreeSet;

use stoker_engine::classic::{
    CardId, Class, EventKind, Format, HandCard, Kind, Move, Phase, Position, State, Story,
};
use stoker_engine::{Game, MoveSet, Narrate, Observe, Outcome, Player, Rng};
use stoker_search::classic::generate::{Pool, Profile, Spec};
use stoker_search::classic::invent::make_up;

use super::lines::{Briefing, Extras};

type Board<'f> = State<&'f Format>;

const MOVES: usize = 60;
const TRACKED: usize = 3;
/// Cards that move, read or change hidden cards, and some for them to work on.
const PRYING: &str = "tracking mind-vision thoughtsteal mindgames counterspell mirror-entity \
    duplicate snipe freezing-trap flare mad-scientist kezan-mystic bolvar-fordragon call-pet \
    far-sight gnomish-experimenter iron-juggernaut malorne recycle ysera lorewalker-cho \
    alarm-o-bot voidcaller sense-demons soulfire fel-reaver flame-leviathan king-mukla sap \
    webspinner deathlord unstable-portal holy-wrath coldlight-oracle clockwork-gnome wisp";

/// One move, as it really went.
struct Step<'f> {
    before: Board<'f>,
    dice: Rng,
    story: Story,
    after: Board<'f>,
}

impl<'f> Step<'f> {
    fn make(before: Board<'f>, mv: Move, dice: &Rng) -> Option<Step<'f>> {
        let mut after = before;
        let story = after.play_traced(mv, &mut dice.clone()).ok()?;
        let step = Step { before, dice: dice.clone(), story, after };
        (after.outcome() != Some(Outcome::Overflow)).then_some(step)
    }

    fn kinds(&self) -> impl Iterator<Item = EventKind> {
        self.story.events.iter().map(|event| event.kind)
    }
}

/// Gives the lines that a player would get before and after a move.
type Teller = for<'f> fn(&mut Briefing<Board<'f>>, &Step<'f>, Move, Player) -> String;

fn protocol<'f>(
    briefing: &mut Briefing<Board<'f>>,
    step: &Step<'f>,
    mv: Move,
    viewer: Player,
) -> String {
    let before = serde_json::to_string(&briefing.question(&step.before.view(viewer))).unwrap();
    briefing.hear(step.before.witness(mv, &mut step.dice.clone(), viewer));
    before + &serde_json::to_string(&briefing.question(&step.after.view(viewer))).unwrap()
}

/// The same game with other cards in some of the places where `viewer` cannot look.
fn disguised(game: &Board<'_>, viewer: Player, mv: Move, pool: &Pool, rng: &mut Rng) -> Position {
    let (mut position, format) = (game.snapshot().position, game.format());
    let (rarely, is_tracking) = (rng.between(1, 4), position.phase == Phase::Tracking);
    let own_deck = &mut position.sides[viewer].deck;
    let kept = if is_tracking && game.mover() == viewer { TRACKED } else { rng.below(4) as usize };
    rng.shuffle(own_deck.get_mut(kept..).unwrap_or_default());

    let like_secret = |card: CardId, rng: &mut Rng| {
        let facts =
            |card| (format.card(card).is_secret(), format.card(card).class, format.card(card).cost);
        let alike = format.cards().iter().copied().filter(|&other| facts(other) == facts(card));
        *rng.choose(&alike.collect::<Vec<_>>()).unwrap()
    };
    let mut playable = pool.cards().to_vec();
    playable.retain(|&card| format.card(card).kind.is_playable());
    let enemy = &mut position.sides[viewer.opponent()];
    for (held, index) in enemy.hand.iter_mut().zip(0..) {
        if game.mover() != viewer && matches!(mv, Move::Play { slot, .. } if slot.0 == index) {
            if format.card(held.card).is_secret() {
                held.card = like_secret(held.card, rng);
            }
        } else if rng.one_in(rarely) {
            *held = HandCard::new(*rng.choose(&playable).unwrap());
            held.cost_change = rng.below(3) as i8 - 1;
            held.attack_bonus =
                u8::from(format.card(held.card).kind == Kind::Minion && rng.one_in(4));
        }
    }
    for card in &mut enemy.deck {
        *card = if rng.one_in(rarely) { *rng.choose(&playable).unwrap() } else { *card };
    }
    for secret in &mut enemy.secrets {
        secret.card = if rng.one_in(rarely) { like_secret(secret.card, rng) } else { secret.card };
    }
    position
}

/// What lies open on the table for `viewer`.
fn in_sight(game: &Board<'_>, viewer: Player) -> (Position, Vec<Class>, Option<Outcome>) {
    let mut position = game.snapshot().position;
    let is_picking = position.phase == Phase::Tracking && position.mover == viewer;
    let own_deck = &mut position.sides[viewer].deck;
    own_deck.get_mut(if is_picking { TRACKED } else { 0 }..).unwrap_or_default().sort_unstable();
    let enemy = &mut position.sides[viewer.opponent()];
    enemy.hand.fill(HandCard::new(CardId::Wisp));
    enemy.deck.fill(CardId::Wisp);
    let secrets = enemy.secrets.iter_mut().map(|it| std::mem::replace(&mut it.card, CardId::Wisp));
    let classes = secrets.map(|card| game.format().card(card).class).collect();
    (position, classes, game.outcome())
}

/// The name of an event in which the opponent handles a card face down.
fn face_down(kind: EventKind, step: &Step<'_>, viewer: Player) -> Option<&'static str> {
    let is_secret = |card| step.before.format().card(card).is_secret();
    let (name, player) = match kind {
        EventKind::Played { player, card, .. } if is_secret(card) => ("played", player),
        EventKind::Countered(card) if is_secret(card) => ("countered", step.before.mover()),
        EventKind::Drew { player, .. } => ("drew", player),
        EventKind::Received { player, .. } => ("received", player),
        EventKind::Shuffled { player, .. } => ("shuffled", player),
        EventKind::Taken { player, .. } => ("taken", player),
        EventKind::SecretSet { player, .. } => ("secret-set", player),
        EventKind::CardChanged { player, .. } => ("card-changed", player),
        EventKind::Discarded { player, .. } if step.before.phase() == Phase::Tracking => {
            ("discarded", player)
        }
        _ => return None,
    };
    (player != viewer).then_some(name)
}

/// What `viewer` is meant to see happen. Of a card that moves face down, that is the movement.
fn in_plain_view(step: &Step<'_>, viewer: Player) -> Vec<Result<EventKind, &'static str>> {
    let seen = step.kinds().map(|kind| face_down(kind, step, viewer).map_or(Ok(kind), Err));
    seen.filter(|it| *it != Err("card-changed")).collect()
}

#[derive(Default)]
struct Trial {
    twins: u32,
    /// The kinds of event that have differed between twins.
    covered: BTreeSet<&'static str>,
    leaks: Vec<[String; 2]>,
}

impl Trial {
    fn play(&mut self, pool: &Pool, seed: u64, teller: Teller) {
        let profile = [Profile::Game, Profile::SetUp, Profile::Dense][seed as usize % 3];
        let spec = Spec { ops: 0, profile, pool: pool.clone(), decks: None };
        let start = spec.playthrough(Rng::new(seed, 0));
        let mut game = State::within(pool.format(), start.start()).unwrap();
        let (rng, viewer) = (&mut Rng::new(seed, 1), Player::BOTH[seed as usize / 3 % 2]);
        // Printing logs takes most of the time.
        let extras = Extras { history: true, log: seed.is_multiple_of(5), ..Extras::default() };
        let mut briefings = [(); 2].map(|()| Briefing::new(viewer, extras));
        for _ in 0..MOVES {
            let Some(mv) = game.legal_moves().random(rng) else { return };
            let Some(real) = Step::make(game, mv, &Rng::new(rng.next_u64(), 0)) else { return };
            let twin = (0..4).find_map(|_| {
                let other = State::within(pool.format(), &disguised(&game, viewer, mv, pool, rng));
                let dice =
                    if rng.one_in(3) { Rng::new(rng.next_u64(), 0) } else { real.dice.clone() };
                Step::make(other.ok()?, mv, &dice).filter(|twin| {
                    in_sight(&twin.after, viewer) == in_sight(&real.after, viewer)
                        && in_plain_view(twin, viewer) == in_plain_view(&real, viewer)
                })
            });
            self.twins += u32::from(twin.is_some());
            let twin = twin.as_ref().unwrap_or(&real);
            let differing = real.kinds().filter(|&kind| twin.kinds().all(|other| other != kind));
            self.covered.extend(differing.filter_map(|kind| face_down(kind, &real, viewer)));
            let [one, other] = &mut briefings;
            let lines = [teller(one, &real, mv, viewer), teller(other, twin, mv, viewer)];
            if lines[0] != lines[1] {
                return self.leaks.push(lines);
            }
            game = real.after;
        }
    }
}

fn prying_pool() -> Pool {
    let cards: Vec<_> =
        PRYING.split_whitespace().map(|it| CardId::from_slug(it).unwrap()).collect();
    Pool::new_in(Format::gvg(), &cards).unwrap()
}

#[test]
fn hidden_cards_never_change_a_line() {
    let mut trial = Trial::default();
    let built_in = [Pool::all().clone(), Pool::of(Format::gvg()), prying_pool()];
    for (pool, games) in built_in.iter().zip([42, 42, 240]) {
        (0..games).for_each(|seed| trial.play(pool, seed, protocol));
    }
    for pack in 0..20 {
        let base = [Format::classic(), Format::gvg()][pack as usize % 2];
        let pool = Pool::of(&make_up(base, &mut Rng::new(pack, 2)).unwrap());
        (0..6).for_each(|game| trial.play(&pool, 6 * pack + game, protocol));
    }
    assert_eq!(trial.leaks.first(), None);
    assert!(trial.twins > 10_000, "{} twins", trial.twins);
    let all = "card-changed countered discarded drew played received secret-set shuffled taken";
    assert_eq!(Vec::from_iter(trial.covered).join(" "), all);
}

#[test]
fn the_check_notices_leaks() {
    let leaky: [Teller; 4] = [
        // The opponent's events, as the opponent sees them.
        |_, step, mv, viewer| {
            format!("{:?}", step.before.witness(mv, &mut step.dice.clone(), viewer.opponent()))
        },
        // No card at all, but the number of events, of which Bolvar's growth is one.
        |_, step, _, _| step.story.events.len().to_string(),
        |_, step, _, viewer| format!("{:?}", step.after.secrets(viewer.opponent()).next()),
        |_, step, _, viewer| format!("{:?}", step.after.snapshot().position.sides[viewer].deck),
    ];
    let pool = prying_pool();
    for (index, teller) in leaky.into_iter().enumerate() {
        let mut trial = Trial::default();
        let is_noticed = |seed| {
            trial.play(&pool, seed, teller);
            !trial.leaks.is_empty()
        };
        assert!((0..240).any(is_noticed), "leak {index}");
    }
}
