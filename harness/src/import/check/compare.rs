//! Compares the rules' state with all that the recording shows.

use std::fmt::{self, Display};

use stoker_engine::classic::log::Answer;
use stoker_engine::classic::{CardId, EventKind, Keywords, Phase, Place, Snapshot, Story};
use stoker_engine::{Outcome, Player};

use super::auras;
use super::mismatch::{Mismatch, Topic};
use super::stand_ins::{BLANK, StandIns};
use crate::import::scene::{Card, Course, Fighter, Misprint, Reading, Scene};

const KEYWORDS: [(Keywords, &str); 9] = [
    (Keywords::FROZEN, "frozen"),
    (Keywords::IMMUNE, "immune"),
    (Keywords::TAUNT, "taunt"),
    (Keywords::CHARGE, "charge"),
    (Keywords::WINDFURY, "windfury"),
    (Keywords::DIVINE_SHIELD, "divine-shield"),
    (Keywords::STEALTH, "stealth"),
    (Keywords::ELUSIVE, "elusive"),
    (Keywords::CANT_ATTACK, "cant-attack"),
];
/// A hero has the first of those.
const HERO_KEYWORDS: usize = 2;

/// A minion or a weapon, with its Attack and its health or durability.
#[derive(PartialEq)]
struct Body(CardId, i32, i32);

#[derive(PartialEq)]
enum Attribute {
    Flag(&'static str, bool),
    Count(&'static str, i32),
}

#[derive(Default)]
struct Comparison(Vec<Mismatch>);

pub fn states(ours: &Snapshot, real: &Scene, stand_ins: &StandIns) -> Vec<Mismatch> {
    let (mut all, position) = (Comparison::default(), &ours.position);
    if ours.outcome != real.outcome {
        all.one(Topic::Game("result"), result(ours, ours.outcome), result(ours, real.outcome));
    }
    all.one(Topic::Game("turn"), position.turn.into(), real.turn);
    all.one(Topic::Game("mover"), position.mover, real.mover);
    all.one(Topic::Game("phase"), phase(position.phase), phase(real.phase));
    let this_turn = Topic::Game("this-turn");
    all.count(this_turn, "cards-played", position.cards_played.into(), real.cards_played);
    all.flag(this_turn, "minion-played", position.minion_played, real.minion_played);
    all.flag(this_turn, "power-used", position.power_used, real.power_used);
    for player in Player::BOTH {
        all.resources(player, ours, real);
        all.cards(player, ours, real, stand_ins);
        all.board(player, ours, real);
    }
    all.0
}

/// Each value that the real game passed through must be one that ours did too.
pub fn courses(before: &Snapshot, story: &Story, real: &Course) -> Vec<Mismatch> {
    let mut armor = before.position.sides.each_ref().map(|side| side.hero.armor);
    let mut ours = Vec::new();
    for event in &story.events {
        match event.kind {
            EventKind::Damaged { target, health, armor: left, .. } => {
                ours.push(Reading::Health(target.card, health));
                if target.place == Some(Place::HERO) {
                    armor[target.player] = left;
                    ours.push(Reading::Armor(target.player, left));
                }
            }
            EventKind::Healed { target, health, .. } => {
                ours.push(Reading::Health(target.card, health))
            }
            EventKind::ArmorGained { player, amount } => {
                armor[player] += amount;
                ours.push(Reading::Armor(player, armor[player]));
            }
            EventKind::WeaponChanged { player, durability, .. } => {
                ours.push(Reading::Durability(player, durability))
            }
            _ => {}
        }
    }
    let mut unmatched = ours.clone();
    let is_matched = |reading| {
        let index = unmatched.iter().position(|own| own == reading);
        index.map(|index| unmatched.swap_remove(index)).is_some()
    };
    let mut all = Vec::new();
    if !real.readings.iter().all(is_matched) {
        all.push(Mismatch::new(Topic::Course("on the way"), &ours, &real.readings));
    }
    for &Misprint { card, number, printed, real } in &real.misprints {
        let [ours, real] = [printed, real].map(|value| [format!("{card}:{number}={value}")]);
        all.push(Mismatch::new(Topic::Course("as printed"), &ours, &real));
    }
    all
}

impl Comparison {
    fn list<T: PartialEq + Display>(&mut self, topic: Topic, ours: &[T], real: &[T]) {
        if ours != real {
            self.0.push(Mismatch::new(topic, ours, real));
        }
    }

    fn one<T: PartialEq + Display>(&mut self, topic: Topic, ours: T, real: T) {
        self.list(topic, &[ours], &[real]);
    }

    fn flag(&mut self, topic: Topic, name: &'static str, ours: bool, real: bool) {
        self.one(topic, Attribute::Flag(name, ours), Attribute::Flag(name, real));
    }

    fn count(&mut self, topic: Topic, name: &'static str, ours: i32, real: i32) {
        self.one(topic, Attribute::Count(name, ours), Attribute::Count(name, real));
    }

    fn resources(&mut self, player: Player, ours: &Snapshot, real: &Scene) {
        let (side, current) = (&ours.position.sides[player], &ours.current[player]);
        let seat = &real.seats[player];
        let numbers = [
            ("health", side.hero.health, seat.hero.health()),
            ("max-health", side.hero.max_health, seat.hero.max_health),
            ("armor", side.hero.armor, seat.armor),
            ("mana", side.mana.into(), seat.mana),
            ("crystals", side.crystals.into(), seat.crystals),
            ("overload", side.overload.into(), seat.overload),
            ("fatigue", side.fatigue, seat.fatigue),
            ("spell-damage", current.spell_damage, seat.spell_damage),
        ];
        for (name, ours, real) in numbers {
            self.one(Topic::Side(player, name), ours, real);
        }
        self.one(Topic::Side(player, "hero"), side.hero.card, seat.hero.card);
        self.list(Topic::Side(player, "power"), &[side.power], seat.power.face.as_slice());
        let weapon = side.weapon.map(|it| Body(it.card, current.weapon_attack, it.durability));
        let real_weapon = seat.weapon.as_ref().map(Body::of);
        self.list(Topic::Side(player, "weapon"), weapon.as_slice(), real_weapon.as_slice());

        // A dead hero has left play in the game, and lost all the rest with that.
        if real.outcome.is_some_and(|outcome| outcome != Outcome::Win(player)) {
            return;
        }
        self.one(Topic::Side(player, "attack"), current.hero_attack, seat.hero.attack);
        let status = Topic::Side(player, "status");
        for &(keyword, name) in &KEYWORDS[..HERO_KEYWORDS] {
            let [ours, real] =
                [side.hero.keywords, seat.hero.keywords].map(|it| it | auras::on_hero(seat));
            self.flag(status, name, ours.contains(keyword), real.contains(keyword));
        }
        if player == real.mover {
            let made = side.hero.attacks_made.into();
            self.count(status, "attacks-made", made, seat.hero.attacks_made);
        }
    }

    fn cards(&mut self, player: Player, ours: &Snapshot, real: &Scene, stand_ins: &StandIns) {
        let (side, seat) = (&ours.position.sides[player], &real.seats[player]);
        let faces =
            |cards: &[Card]| cards.iter().map(|&it| stand_ins.or_blank(it)).collect::<Vec<_>>();
        self.list(Topic::Side(player, "deck"), &side.deck, &faces(&seat.deck));
        let secrets: Vec<_> = side.secrets.iter().map(|secret| secret.card).collect();
        self.list(Topic::Side(player, "secrets"), &secrets, &faces(&seat.secrets));

        // What the recording never shows is taken to be as ours.
        let hand: Vec<_> = side.hand.iter().map(|held| held.card).collect();
        let slots = || seat.hand.iter().enumerate();
        let real_hand = slots().map(|(slot, held)| {
            stand_ins.get(held.card).or(hand.get(slot).copied()).unwrap_or(BLANK)
        });
        let real_hand: Vec<_> = real_hand.collect();
        self.list(Topic::Side(player, "hand"), &hand, &real_hand);
        // A discount for a turn that is yet to come need not show before that turn.
        let is_promised = !side.boons.is_empty()
            || !side.other_boons.is_empty()
            || side.board.iter().any(|minion| minion.card == CardId::PintSizedSummoner);
        if hand == real_hand && (player == real.mover || !is_promised) {
            let costs = &ours.current[player].costs;
            let real: Vec<_> = slots().map(|(slot, it)| it.cost.unwrap_or(costs[slot])).collect();
            self.list(Topic::Side(player, "costs"), costs, &real);
        }
    }

    fn board(&mut self, player: Player, ours: &Snapshot, real: &Scene) {
        let minions = || ours.position.sides[player].board.iter().zip(&ours.current[player].board);
        let board: Vec<_> =
            minions().map(|(it, now)| Body(it.card, now.attack, now.health)).collect();
        let seat = &real.seats[player];
        let (is_mover, real) = (player == real.mover, &seat.board);
        let real_board: Vec<_> = real.iter().map(Body::of).collect();
        self.list(Topic::Side(player, "board"), &board, &real_board);
        if !board.iter().map(|body| body.0).eq(real.iter().map(|minion| minion.card)) {
            return;
        }

        for (((minion, now), real), place) in minions().zip(real).zip(1..) {
            let (topic, mut keywords) = (Topic::Minion(player, place), minion.keywords);
            // The game lets a borrowed minion attack by giving it Charge.
            keywords.set(Keywords::CHARGE, now.charge || minion.borrowed);
            keywords.set(Keywords::WINDFURY, now.windfury);
            if minion.concealed_by.contains(&true) {
                keywords |= Keywords::STEALTH;
            }
            // Recordings need not tag these as they do a minion's own.
            let mut open = auras::on_minion(seat, place - 1);
            open.set(Keywords::WINDFURY, keywords.contains(Keywords::MEGA_WINDFURY));
            for (keyword, name) in KEYWORDS.into_iter().filter(|it| !open.contains(it.0)) {
                self.flag(topic, name, keywords.contains(keyword), real.keywords.contains(keyword));
            }
            self.flag(topic, "silenced", minion.silenced, real.silenced);
            self.count(topic, "damage", minion.damage, real.damage);
            if is_mover {
                self.count(topic, "attacks-made", minion.attacks_made.into(), real.attacks_made);
            }
        }
    }
}

/// The outcome as the first line of an answer has it.
fn result(state: &Snapshot, outcome: Option<Outcome>) -> String {
    let mut state = state.clone();
    state.outcome = outcome;
    Answer(&state).to_string().split_whitespace().nth(1).unwrap_or_default().into()
}

fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Mulligan => "mulligan",
        Phase::Main => "main",
        Phase::Tracking => "tracking",
    }
}

impl Body {
    fn of(fighter: &Fighter) -> Body {
        Body(fighter.card, fighter.attack, fighter.health())
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}/{}", self.0, self.1, self.2)
    }
}

impl Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Attribute::Flag(name, true) => f.write_str(name),
            Attribute::Flag(name, false) => write!(f, "no-{name}"),
            Attribute::Count(name, count) => write!(f, "{name}={count}"),
        }
    }
}

impl Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reading::Health(card, health) => write!(f, "{card}:health={health}"),
            Reading::Durability(player, left) => write!(f, "player-{player}:durability={left}"),
            Reading::Armor(player, armor) => write!(f, "player-{player}:armor={armor}"),
        }
    }
}
