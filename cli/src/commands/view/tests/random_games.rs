//! The marks of generated games, against their events and the reference's snapshots.

use std::collections::BTreeMap;

use stoker_engine::classic::log::{Log, Step as Played};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{
    Actor, CardId, EventKind, Format, HandCard, Kind, Move, Phase, Place, Side, Snapshot, State,
};
use stoker_engine::{Player, Rng, basic as rules};
use stoker_search::basic::generate as basic_logs;
use stoker_search::classic::generate::{Pool, Profile, Spec};

use super::lines;
use crate::board::Piece;
use crate::board::retelling::Retelling;
use crate::commands::view::changes::{Called, Change, Exit, Fate};
use crate::commands::view::recording::Frame;
use crate::commands::view::{basic, classic};

const CLASSIC_GAMES: u64 = 400;
const BASIC_GAMES: u64 = 60;

/// The indexes before and after of each piece that stayed.
fn stayers(row: &[Change]) -> Vec<(usize, usize)> {
    let stayed = row.iter().filter(|change| matches!(change.fate, Fate::Stayed { .. }));
    let indexes = stayed.map(|change| match (change.called, change.place) {
        (Some(Called::Place(old)), Some(new)) => (usize::from(old) - 1, usize::from(new) - 1),
        _ => panic!("{change:?} lacks a place"),
    });
    indexes.collect()
}

fn count(row: &[Change], fate: Fate) -> usize {
    row.iter().filter(|change| change.fate == fate).count()
}

/// A row holds both boards, each in its order, and no piece turns into another card.
fn check_row(row: &[Change], before: &[Piece], after: &[Piece]) {
    let earlier = row.iter().filter_map(|change| match (&change.fate, change.called) {
        (Fate::Stayed { before }, _) => {
            assert_eq!(before.card, change.piece.card);
            Some(before)
        }
        (Fate::Left(_), Some(Called::Place(_))) => Some(&change.piece),
        _ => None,
    });
    assert!(earlier.eq(before), "{row:#?}");
    let later = row.iter().filter(|change| !matches!(change.fate, Fate::Left(_)));
    assert!(later.map(|change| &change.piece).eq(after), "{row:#?}");
}

/// Exactly the minions that are said to die are drawn dead.
fn check_deaths(step: &Frame, player: Player, name: impl Fn(&Piece, u8) -> String) {
    for change in &step.changes.0[player].minions {
        let Some(Called::Place(place)) = change.called else { continue };
        let death = format!("player {player}'s {} dies", name(&change.piece, place));
        let is_told = lines(step).iter().any(|line| line.text == death);
        let came_back = change.fate == Fate::Left(Exit::ChangedSides);
        assert!(came_back || is_told == (change.fate == Fate::Left(Exit::Died)), "{death}");
    }
}

struct Case<'a> {
    step: &'a Frame,
    player: Player,
    mv: Move,
    /// Who played which card.
    played: Option<(Player, CardId)>,
    events: &'a [EventKind],
    old: &'a Side,
    new: &'a Side,
}

impl Case<'_> {
    fn told(&self, is_it: impl Fn(EventKind) -> bool) -> usize {
        self.events.iter().filter(|&&kind| is_it(kind)).count()
    }

    fn check_minions(&self) {
        use EventKind::*;
        let (player, row) = (self.player, &self.step.changes.0[self.player].minions);
        let own = |it: Actor| it.player == player && it.place != Some(Place::HERO);
        let exits = [
            (Exit::Died, self.told(|kind| matches!(kind, Died(it) if own(it)))),
            (Exit::ToHand, self.told(|kind| matches!(kind, ReturnedToHand(it) if own(it)))),
            (Exit::ChangedSides, self.told(|kind| matches!(kind, ChangedSides(it) if own(it)))),
            (
                Exit::Transformed,
                self.told(|it| matches!(it, Transformed { target, .. } if own(target))),
            ),
            (Exit::Other, self.told(|kind| matches!(kind, Removed(it) if own(it)))),
        ];
        if self.told(|kind| matches!(kind, ChangedSides(_))) < 2 {
            assert_eq!(exits.map(|(exit, _)| (exit, count(row, Fate::Left(exit)))), exits);
        }
        check_deaths(self.step, player, |piece, place| format!("{} (place {place})", piece.name()));

        // The reference knows nothing of ids, but its order of play must bear them out.
        let pairs: Vec<_> = stayers(row)
            .into_iter()
            .map(|(i, j)| (i, self.old.board[i], self.new.board[j]))
            .collect();
        for (index, was, is) in &pairs {
            assert!(pairs.iter().all(|(_, a, b)| (a.order < was.order) == (b.order < is.order)));
            let name = format!("player {player}'s {} (place {})", was.card.name(), index + 1);
            let is_named = lines(self.step).iter().any(|line| line.text.contains(&name));
            assert!(is_named || (is.damage <= was.damage && is.silenced == was.silenced), "{name}");
        }
        if self.told(|kind| matches!(kind, ChangedSides(_))) == 0 {
            for newcomer in row.iter().filter(|change| change.fate == Fate::Came) {
                let order = self.new.board[usize::from(newcomer.place.unwrap()) - 1].order;
                assert!(pairs.iter().all(|(_, _, is)| is.order < order));
            }
        }
        for change in row.iter().filter(|change| matches!(change.called, Some(Called::At(_)))) {
            let Move::Play { slot, .. } = self.mv else { panic!("nothing was played") };
            assert_eq!(change.piece.card, Some(self.old.hand[usize::from(slot.0)].card));
        }
    }

    fn check_hand(&self) {
        use EventKind::*;
        let row = &self.step.changes.0[self.player].hand;
        for (i, j) in stayers(row) {
            // A card can grow in the hand, as Bolvar Fordragon does.
            let (mut grown, now): (HandCard, _) = (self.old.hand[i], self.new.hand[j]);
            if grown.card == CardId::BolvarFordragon {
                grown.attack_bonus = grown.attack_bonus.max(now.attack_bonus);
            }
            assert_eq!(grown, now);
        }
        let arrivals = self.told(|kind| match kind {
            Drew { player, .. } | Received { player, .. } => player == self.player,
            ReturnedToHand(actor) => actor.player == self.player,
            _ => false,
        });
        // Only a discard or Alarm-o-Bot can take a card in the move that brought it.
        let may_leave = self.told(|kind| matches!(kind, Discarded { .. } | ReturnedToHand(_)));
        assert!((arrivals.saturating_sub(may_leave)..=arrivals).contains(&count(row, Fate::Came)));
    }

    fn check_gear(&self) {
        use EventKind::*;
        let rows = &self.step.changes.0[self.player];
        let equips = self.told(|it| matches!(it, Equipped { player, .. } if player == self.player));
        assert_eq!(count(&rows.weapon, Fate::Came) == 1, equips > 0 && self.new.weapon.is_some());
        let ended = self.told(|kind| {
            matches!(kind, Destroyed(it) | SecretRevealed(it)
                if it.player == self.player && it.card.card().kind == Kind::Spell)
        });
        // A secret that a text sets may end in the same move, and no event tells of a stolen one.
        let set = self.told(|it| matches!(it, SecretSet { player, .. } if player == self.player));
        let is_robbed = self.played == Some((self.player.opponent(), CardId::KezanMystic));
        let most = ended + usize::from(is_robbed);
        let left = count(&rows.secrets, Fate::Left(Exit::Other));
        assert!((ended.saturating_sub(set)..=most).contains(&left), "{left} left, {ended} ended");
    }
}

fn check_step([previous, step]: [&Frame; 2], before: &Snapshot, played: &Played, after: &Snapshot) {
    let story = Retelling::new(before, played, after).expect("the simulators agree").story;
    let events: Vec<_> = story.events.iter().map(|event| event.kind).collect();
    let mover = before.position.mover;
    let card = match played.mv {
        Move::Play { slot, .. } => {
            Some((mover, before.position.sides[mover].hand[usize::from(slot.0)].card))
        }
        _ => None,
    };
    for player in Player::BOTH {
        let (old, new) = (&previous.board.sides[player], &step.board.sides[player]);
        let rows = &step.changes.0[player];
        check_row(&rows.minions, &old.minions, &new.minions);
        check_row(&rows.hand, old.hand(), new.hand());
        check_row(&rows.weapon, old.weapon(), new.weapon());
        check_row(&rows.secrets, old.secrets(), new.secrets());
        check_row(&rows.power, old.power(), new.power());
        let is_choosing = after.position.phase == Phase::Tracking && after.position.mover == player;
        assert_eq!(count(&rows.choices, Fate::Came) > 0, is_choosing);

        let [old, new] = [before, after].map(|state| &state.position.sides[player]);
        let case = Case { step, player, mv: played.mv, played: card, events: &events, old, new };
        case.check_minions();
        case.check_hand();
        case.check_gear();
    }
}

#[test]
fn classic_marks_agree_with_the_events() {
    let exits = check_games(Format::classic());
    assert!(exits.len() == 4 && exits.values().all(|&seen| seen >= 10), "{exits:?}");
}

#[test]
fn gvg_marks_agree_with_the_events() {
    assert_eq!(check_games(Format::gvg()).len(), 5);
}

/// How often minions left in each way.
fn check_games(format: &Format) -> BTreeMap<String, usize> {
    let pool = Pool::of(format);
    let mut exits = BTreeMap::<String, usize>::new();
    for game in 0..CLASSIC_GAMES {
        let profile =
            [Profile::Game, Profile::SetUp, Profile::Dense, Profile::Dense][game as usize % 4];
        let spec = Spec { ops: 40, profile, pool: pool.clone(), decks: None };
        let text = spec.playthrough(Rng::new(13, game)).log().to_string();
        let recording = classic::record(text.as_bytes(), State::new).unwrap();
        let log = Log::parse(text.as_bytes()).unwrap();
        let mut replay = log.steps(Reference::new).unwrap();
        for steps in recording.steps.windows(2) {
            let before = replay.snapshot().clone();
            let played = replay.step().unwrap().unwrap();
            println!("game {game}: {}", steps[1].operation);
            check_step([&steps[0], &steps[1]], &before, &played, replay.snapshot());
            for change in steps[1].changes.0.iter().flat_map(|rows| &rows.minions) {
                let Fate::Left(exit) = change.fate else { continue };
                *exits.entry(format!("{exit:?}")).or_default() += 1;
            }
        }
    }
    exits
}

#[test]
fn basic_marks_agree_with_the_events() {
    let mut deaths = 0;
    for game in 0..BASIC_GAMES {
        let ranges = rules::Ranges::ROLLOUTS;
        let spec = basic_logs::Spec { ops: 60, ranges, ..basic_logs::Spec::default() };
        let text = spec.log(Rng::new(13, game)).unwrap().to_string();
        let recording = basic::record(text.as_bytes(), rules::State::new).unwrap();
        for (steps, player) in
            recording.steps.windows(2).flat_map(|it| Player::BOTH.map(|p| (it, p)))
        {
            let [old, new] = [0, 1].map(|index| &steps[index].board.sides[player].minions);
            let row = &steps[1].changes.0[player].minions;
            check_row(row, old, new);
            check_deaths(&steps[1], player, |_, place| format!("minion {place}"));
            for (i, j) in stayers(row) {
                let hit = format!("player {player}'s minion {} takes", i + 1);
                let is_hit = lines(&steps[1]).iter().any(|line| line.text.starts_with(&hit));
                assert_eq!(old[i] != new[j], is_hit, "{text}");
            }
            deaths += count(row, Fate::Left(Exit::Died));
        }
    }
    assert!(deaths > 100, "{deaths}");
}
