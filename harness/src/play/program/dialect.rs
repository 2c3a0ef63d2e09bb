//! What the protocol says differently under each rule set.

use std::ops::RangeInclusive;

use serde::Serialize;
use stoker_engine::basic::{self, Op};
use stoker_engine::classic::{self, Format, History, Move, SeenEvent, View};
use stoker_engine::{Game, MoveSet, Narrate, Player};

use super::lines::Extras;
use crate::Rules;

/// With more pairs of attack and health than this, a line lists only the extreme summons. All of
/// them would make it a megabyte long.
const MOST_LISTED_STATS: usize = 64;

pub trait Dialect: Narrate<Event: Serialize> {
    const RULES: Rules;
    /// What the view tells of earlier moves.
    type Memory: Default;

    fn format(_view: &Self::View) -> Option<&Format> {
        None
    }

    /// Takes in a move's events, which will follow so many others in their line.
    fn remember(_memory: &mut Self::Memory, _events: &mut [Self::Event], _earlier: usize) {}

    fn describe<'a>(
        view: &'a Self::View,
        player: Player,
        memory: &'a Self::Memory,
        extras: Extras,
    ) -> impl Serialize;

    fn moves(view: &Self::View, extras: Extras) -> impl Serialize;

    /// A legal move, or why the words are none.
    fn read_move(view: &Self::View, words: &str) -> Result<Self::Move, String>;
}

#[derive(Serialize)]
struct WithLog<V> {
    #[serde(flatten)]
    view: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<String>,
}

impl<'f> Dialect for classic::State<&'f Format> {
    const RULES: Rules = Rules::Classic;
    type Memory = History;

    fn format(view: &Self::View) -> Option<&Format> {
        Some(view.format())
    }

    fn remember(history: &mut History, events: &mut [SeenEvent], earlier: usize) {
        history.record(events);
        events.iter_mut().filter_map(|it| it.cause.as_mut()).for_each(|cause| *cause += earlier);
    }

    fn describe<'a>(
        view: &'a Self::View,
        _: Player,
        history: &'a History,
        extras: Extras,
    ) -> impl Serialize {
        let log = extras.log.then(|| view.log()).flatten().map(|log| log.to_string());
        WithLog { view: view.with_history(extras.history.then_some(history)), log }
    }

    fn moves(view: &Self::View, _: Extras) -> impl Serialize {
        view.legal_moves().flat_map(|mv| view.operation(mv)).collect::<Vec<_>>()
    }

    fn read_move(view: &View<&'f Format>, words: &str) -> Result<Move, String> {
        view.parse_move(words).map_err(|why| why.to_string())
    }
}

impl Dialect for basic::State {
    const RULES: Rules = Rules::Basic;
    type Memory = ();

    fn describe<'a>(view: &'a Self::View, player: Player, (): &'a (), _: Extras) -> impl Serialize {
        view.seen_by(player)
    }

    fn moves(view: &Self::View, extras: Extras) -> impl Serialize {
        let (moves, [attacks, healths]) = (view.legal_moves(), stats(view));
        if extras.all_moves || attacks.len() * healths.len() <= MOST_LISTED_STATS {
            return moves.iter().collect::<Vec<_>>();
        }
        let ends = |range: &RangeInclusive<u8>| {
            [*range.start(), *range.end()].into_iter().take(range.len())
        };
        let mut listed = Vec::new();
        for position in 1..=moves.positions() as u8 {
            for attack in ends(&attacks) {
                listed.extend(ends(&healths).map(|health| Op::summon(position, attack, health)));
            }
        }
        listed.extend((0..moves.attacks()).filter_map(|index| moves.attack(index)));
        listed.push(Op::End);
        listed
    }

    fn read_move(view: &Self::View, words: &str) -> Result<Op, String> {
        let op = words.parse::<Op>().map_err(|why| why.to_string())?;
        view.check(op).map_err(|rule| rule.to_string())?;
        let [attacks, healths] = stats(view);
        match op {
            // The rules allow any summon, but the opponent keeps to the match's.
            Op::Summon { attack, health, .. }
                if !(attacks.contains(&attack.0) && healths.contains(&health.0)) =>
            {
                let ([a, b], [c, d]) = (attacks.into_inner().into(), healths.into_inner().into());
                Err(format!("this match's summons have attack {a}..{b} and health {c}..{d}"))
            }
            _ => Ok(op),
        }
    }
}

fn stats(game: &basic::State) -> [RangeInclusive<u8>; 2] {
    [game.ranges().attack(), game.ranges().health()]
}
