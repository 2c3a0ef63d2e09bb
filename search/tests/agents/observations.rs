//! What observations say, and what they hide.

use stoker_engine::basic::{self, Op};
use stoker_engine::classic::{CardId, Class, Format, HandCard, Keywords, Phase, Position, State};
use stoker_engine::{Game, Observe, Player, Rng};
use stoker_search::learn::{BOUND, Encode, Encoding, Section};

use crate::arrays::{all_formats, mask_of, observe};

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
        for cost in 0..7 {
            let count = view.deck().filter(|&card| game.format().card(card).cost == cost).count();
            read.expect("deck", 0, &[(&format!("cost_{cost}"), count as i32)]);
        }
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
