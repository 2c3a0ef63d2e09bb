//! Action ids, masks and observations.

use std::fmt::Debug;

use stoker_engine::basic::{self, Op, Ranges};
use stoker_engine::classic::{
    CardId, Choice, Class, Format, HandCard, HandSlot, Keywords, Move, Phase, Place, Position,
    State, Target,
};
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};
use stoker_search::classic::generate::{Pool, Profile, Spec};
use stoker_search::classic::invent::make_up;
use stoker_search::learn::{ActionId, BOUND, Encode, Encoding, Section};

fn random_game<G: Game>(start: G, mut rng: Rng) -> impl Iterator<Item = G> {
    let next = move |game: &G| {
        let (mv, mut next) = (game.legal_moves().random(&mut rng)?, game.clone());
        next.play_unchecked(mv, &mut rng);
        Some(next)
    };
    std::iter::successors(Some(start), next).take(300)
}

/// Endless positions, last ones included: from random decks, and from dense set-ups.
fn positions(format: &Format) -> impl Iterator<Item = State> + use<> {
    let spec = |profile| Spec { ops: 0, profile, pool: Pool::of(format), decks: None };
    let specs = [Profile::Uniform, Profile::Dense].map(spec);
    (0..).flat_map(move |number| {
        let start = specs[number as usize % 2].playthrough(Rng::new(1, number));
        random_game(State::new(start.start()).unwrap(), Rng::new(2, number))
    })
}

/// Both built-in formats, with so many positions each, and made-up ones with a tenth in all.
fn all_formats(count: usize) -> impl Iterator<Item = State> {
    let made_up = (0..10).map(|seed| make_up(Format::gvg(), &mut Rng::new(seed, 0)).unwrap());
    let built_in = [Format::classic(), Format::gvg()].map(|it| positions(it).take(count));
    built_in
        .into_iter()
        .flatten()
        .chain(made_up.flat_map(move |it| positions(&it).take(count / 100)))
}

pub fn observe<G: Encode>(game: &G, viewer: Player) -> Vec<f32> {
    let mut observation = vec![f32::NAN; game.encoding().observation_len()];
    game.encoding().write_observation(game, viewer, &mut observation);
    observation
}

pub fn mask_of<G: Encode>(game: &G) -> Vec<bool> {
    let mut mask = vec![true; game.encoding().action_count()];
    game.encoding().write_mask(game, &mut mask);
    mask
}

/// Gives how many legal moves there are.
fn check_mask<G: Encode>(game: &G) -> usize {
    let (encoding, mut mask) = (game.encoding(), mask_of(game));
    for mv in game.legal_moves().iter() {
        let action = encoding.action_of(mv).unwrap();
        assert_eq!(encoding.move_of(action), Some(mv));
        assert!(std::mem::take(&mut mask[action.index()]), "{mv:?} in {:?}", game.snapshot());
    }
    assert!(mask == vec![false; mask.len()], "an illegal action in {:?}", game.snapshot());
    game.legal_moves().len()
}

#[test]
fn every_legal_move_has_exactly_one_id_and_the_mask_has_no_other() {
    let (mut picks, mut most) = (0, 0);
    for game in all_formats(100_000) {
        most = most.max(check_mask(&game));
        picks += u32::from(game.phase() == Phase::Tracking);
    }
    assert!(picks > 10 && most > 200, "{picks} picks, and at most {most} moves");

    let games = |ranges| {
        (0..).flat_map(move |seed| random_game(basic::State::new(ranges), Rng::new(seed, 0)))
    };
    let narrow = Ranges::new(0..=1, 3..=4).unwrap();
    for (ranges, count) in [(narrow, 100_000), (Ranges::ROLLOUTS, 5_000), (Ranges::FULL, 30)] {
        assert!(games(ranges).take(count).map(|game| check_mask(&game)).sum::<usize>() > count);
    }
}

fn check_ids<E: Encoding<Game: Game<Move: Debug>>>(encoding: E, count: u32) {
    assert_eq!(encoding.action_count(), count as usize);
    for action in (0..count).map(ActionId) {
        assert_eq!(encoding.action_of(encoding.move_of(action).unwrap()), Some(action));
    }
    assert_eq!([count, u32::MAX].map(|id| encoding.move_of(ActionId(id))), [None; 2]);
}

/// Changing any of these needs a new version.
#[test]
fn ids_keep_their_meaning() {
    let classic = State::new(&Position::new([Class::Mage; 2])).unwrap().encoding();
    check_ids(classic, 4181);
    let play = |slot, choice, at, target| Move::Play { slot: HandSlot(slot), choice, at, target };
    let last = play(9, Some(Choice::Second), Some(Place(7)), Some(Target::Enemy(Place(7))));
    let pinned = [
        (Move::End, 0),
        (Move::Power { target: Some(Target::Enemy(Place::HERO)) }, 10),
        (Move::Attack { attacker: Place(2), defender: Place(1) }, 35),
        (Move::Pick(1), 82),
        (Move::Mulligan(0b101), 90),
        (play(1, None, Some(Place(2)), Some(Target::Friendly(Place(1)))), 545),
        (last, 4180),
    ];
    pinned.into_iter().for_each(|(mv, id)| assert_eq!(classic.action_of(mv), Some(ActionId(id))));
    let far = Some(Target::Friendly(Place(8)));
    let strays = [play(10, None, None, None), play(0, None, Some(Place(0)), None), Move::Pick(0)];
    for mv in strays.into_iter().chain([Move::Mulligan(16), Move::Power { target: far }]) {
        assert_eq!(classic.action_of(mv), None, "{mv:?}");
    }

    check_ids(basic::State::default().encoding(), 70_757);
    let basic = basic::State::new(Ranges::ROLLOUTS).encoding();
    check_ids(basic, 337);
    let ops = [Op::attack(2, 1), Op::summon(2, 3, 4), Op::summon(1, 6, 1), Op::attack(0, 0)];
    assert_eq!(ops.map(|op| basic.action_of(op).map(|id| id.0)), [Some(10), Some(116), None, None]);
}

/// The same game with other cards wherever `viewer` cannot look. It does not use `sample`.
fn disguised(game: &State, viewer: Player, rng: &mut Rng) -> State {
    let (format, mut position) = (game.format(), game.snapshot().position);
    let is_picking = position.phase == Phase::Tracking && position.mover == viewer;
    let shown = if is_picking { 3 } else { 0 };
    rng.shuffle(position.sides[viewer].deck.get_mut(shown..).unwrap_or_default());

    let mut cards = format.cards().to_vec();
    cards.retain(|&card| format.card(card).is_collectible());
    let enemy = &mut position.sides[viewer.opponent()];
    enemy.hand.fill_with(|| HandCard::new(*rng.choose(&cards).unwrap()));
    enemy.deck.fill_with(|| *rng.choose(&cards).unwrap());
    let mut secrets = format.cards().to_vec();
    secrets.retain(|&card| format.card(card).is_secret());
    rng.shuffle(&mut secrets);
    for secret in &mut enemy.secrets {
        let is_alike = |other: &CardId| format.card(*other).class == format.card(secret.card).class;
        secret.card = secrets.remove(secrets.iter().position(is_alike).unwrap());
    }
    State::new(&position).unwrap()
}

#[test]
fn games_that_differ_only_in_hidden_cards_give_equal_arrays() {
    let (rng, mut secrets, mut changed) = (&mut Rng::new(3, 0), 0, 0);
    for game in all_formats(12_000).step_by(4).filter(|game| game.outcome().is_none()) {
        for viewer in Player::BOTH {
            let observation = observe(&game, viewer);
            assert!(observation.iter().all(|number| number.abs() <= BOUND));
            let twin = disguised(&game, viewer, rng);
            for other in [twin, State::sample(&game.view(viewer), rng)] {
                assert!(observe(&other, viewer) == observation, "{:?}", game.snapshot());
                assert!(viewer != game.mover() || mask_of(&other) == mask_of(&game));
            }
            let enemy = viewer.opponent();
            changed += u32::from(observe(&twin, enemy) != observe(&game, enemy));
            secrets += game.secrets(enemy).count();
        }
    }
    assert!(secrets > 300 && changed > 8_000, "{secrets} secrets and {changed} other hands");
}

/// Reads the game's values back from an observation.
struct Reader(Vec<Section>, Vec<f32>);

impl Reader {
    fn new<G: Encode>(game: &G, viewer: Player) -> Reader {
        let (sections, observation) = (game.encoding().sections(), observe(game, viewer));
        assert_eq!(sections.last().unwrap().range().end, observation.len());
        Reader(sections, observation)
    }

    #[track_caller]
    fn expect(&self, section: &str, row: usize, values: &[(&str, i32)]) {
        let section = self.0.iter().find(|it| it.name == section).unwrap();
        for &(name, value) in values {
            let scale = section.fields.iter().find(|it| it.name == name).unwrap().scale;
            let expected = (value as f32 / scale).clamp(-BOUND, BOUND);
            assert_eq!(self.1[section.index(row, name).unwrap()], expected, "{name} of row {row}");
        }
    }
}

#[test]
fn observations_agree_with_the_view() {
    let games = all_formats(12_000).step_by(8).filter(|game| game.outcome().is_none());
    for (game, viewer) in games.zip(Player::BOTH.into_iter().cycle()) {
        let (read, view) = (Reader::new(&game, viewer), game.view(viewer));
        let cards = game.encoding().cards();
        let number = |card| 1 + cards.iter().position(|&it| it == card).unwrap() as i32;
        let turn = [("turn", view.turn().into()), ("to_move", (view.mover() == viewer).into())];
        read.expect("game", 0, &turn);
        for (row, (player, board)) in
            [(viewer, "own_board"), (viewer.opponent(), "enemy_board")].into_iter().enumerate()
        {
            let side = [
                (view.class(player).name(), 1),
                ("health", view.hero(player).health),
                ("armor", view.armor(player)),
                ("mana", view.mana(player).into()),
                ("total_spell_damage", view.spell_damage(player)),
                ("hand_size", view.hand_len(player) as i32),
                ("secrets", view.secret_classes(player).count() as i32),
                ("power", number(view.power(player))),
                ("weapon", view.weapon(player).map_or(0, |it| number(it.0))),
                ("weapon_durability", view.weapon(player).map_or(0, |it| it.2)),
            ];
            read.expect("sides", row, &side);
            for (row, it) in view.minions(player).enumerate() {
                let stats = [("attack", it.attack), ("health", it.health)];
                read.expect(board, row, &stats);
                let attached = it.grants.attached().count() as i32;
                read.expect(board, row, &[("card", number(it.card)), ("attachments", attached)]);
                for (name, keyword) in Keywords::all().iter_names() {
                    let has = it.keywords.contains(keyword).into();
                    read.expect(board, row, &[(&name.to_lowercase(), has)]);
                }
            }
            (view.minions(player).len()..7).for_each(|row| read.expect(board, row, &[("card", 0)]));
        }
        for (row, (held, cost)) in view.hand().zip(view.costs()).enumerate() {
            read.expect("hand", row, &[("card", number(held.card)), ("cost", cost)]);
        }
        for (section, cards) in
            [("picks", Vec::from_iter(view.picks())), ("secrets", view.secrets().collect())]
        {
            for row in 0..3 {
                read.expect(section, row, &[("card", cards.get(row).map_or(0, |&it| number(it)))]);
            }
        }
        let twos = view.deck().filter(|&card| game.format().card(card).cost == 2).count();
        read.expect("deck", 0, &[("cost_2", twos as i32)]);
    }
}

#[test]
fn a_basic_observation_is_the_board_from_the_viewers_side() {
    let mut game = basic::State::default();
    for op in [Op::summon(1, 3, 6), Op::attack(1, 0), Op::End, Op::summon(1, 100, 2)] {
        game.play(op, &mut Rng::new(0, 0)).unwrap();
    }
    let read = Reader::new(&game, Player::Second);
    read.expect("game", 0, &[("to_move", 1), ("first_player", 0)]);
    read.expect("sides", 0, &[("health", 27), ("minions", 1)]);
    read.expect("own_board", 0, &[("present", 1), ("attack", 100), ("health", 2)]);
    read.expect("enemy_board", 0, &[("attack", 3), ("health", 6)]);
    read.expect("enemy_board", 1, &[("present", 0)]);
}

fn holding(format: &Format, slugs: &[&str]) -> State {
    let mut position = Position::new([Class::Mage; 2]);
    position.format = format.clone();
    position.sides[0].hand =
        slugs.iter().map(|it| HandCard::new(format.find(it).unwrap())).collect();
    State::new(&position).unwrap()
}

#[test]
fn cards_are_described_by_what_they_do() {
    let format = Format::classic().with_change("fireball:cost=7").unwrap();
    let hand = ["fireball", "arcane-intellect", "loot-hoarder", "flamestrike", "polymorph"];
    let read = Reader::new(&holding(&format, &hand), Player::First);
    read.expect("hand", 0, &[("cost", 7), ("spell", 1), ("play_damage", 6), ("area", 0)]);
    read.expect("hand", 1, &[("play_cards", 2), ("play_damage", 0)]);
    read.expect("hand", 2, &[("minion", 1), ("attack", 2), ("deathrattle", 1), ("later_cards", 1)]);
    read.expect("hand", 3, &[("area", 1), ("removal", 0)]);
    read.expect("hand", 4, &[("removal", 1)]);
    read.expect("sides", 0, &[("play_damage", 1)]);
}

#[test]
fn card_numbers_depend_only_on_the_format() {
    let cards = |format| holding(format, &[]).encoding().cards();
    let (classic, gvg) = (cards(Format::classic()), cards(Format::gvg()));
    assert_eq!(classic, CardId::ALL);
    assert!(gvg.len() > classic.len() && gvg.starts_with(classic));

    // The card that comes last by its slug gets the lower id, by being loaded first.
    let pack = |slugs: &[&str]| {
        let card =
            |it| format!("[cards.{it}]\nname = '{it}'\ntype = 'minion'\ncost = 1\nhealth = 1\n");
        let text = format!("pack = 1\n{}", String::from_iter(slugs.iter().map(card)));
        Format::classic().with_pack(text.as_bytes()).unwrap()
    };
    let (_earlier, format) = (pack(&["zealous-newt"]), pack(&["able-newt", "zealous-newt"]));
    let game = holding(&format, &["able-newt", "zealous-newt"]);
    assert!(game.hand(Player::First).map(|card| card as usize).is_sorted_by(|a, b| a > b));
    let read = Reader::new(&game, Player::First);
    read.expect("hand", 0, &[("card", classic.len() as i32 + 1)]);
    read.expect("hand", 1, &[("card", classic.len() as i32 + 2)]);
}
