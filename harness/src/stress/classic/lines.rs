//! Compares the lines of `classic` answers and states.

use std::collections::BTreeMap;

use stoker_engine::classic::log::Answer;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Keywords, Phase, Snapshot};
use stoker_engine::{Game, Player};
use stoker_search::classic::generate::Playthrough;

use crate::simulator::Extras;
use crate::stress::compare::{Discrepancy, FORM};

/// As in a set-up. A state tells the first six, unless the greeting says otherwise.
pub const KEYWORDS: [(&str, Keywords); 12] = [
    ("taunt", Keywords::TAUNT),
    ("charge", Keywords::CHARGE),
    ("windfury", Keywords::WINDFURY),
    ("divine-shield", Keywords::DIVINE_SHIELD),
    ("stealth", Keywords::STEALTH),
    ("frozen", Keywords::FROZEN),
    ("elusive", Keywords::ELUSIVE),
    ("poisonous", Keywords::POISONOUS),
    ("freezes", Keywords::FREEZES),
    ("cant-attack", Keywords::CANT_ATTACK),
    ("immune", Keywords::IMMUNE),
    ("mega-windfury", Keywords::MEGA_WINDFURY),
];
const USUAL_KEYWORDS: usize = 6;

/// Each line with single spaces, by what it is about, such as `1 health`.
fn by_topic(text: &str) -> BTreeMap<String, String> {
    let lines = text.lines().filter_map(|line| {
        let mut words: Vec<String> = line.split_whitespace().map(String::from).collect();
        let length = if words.first()?.starts_with(['1', '2']) { words.len().min(2) } else { 1 };
        let topic = words[..length].join(" ");
        if topic.ends_with("keywords") {
            for word in &mut words[length..] {
                let mut parts: Vec<_> = word.split('+').collect();
                parts.sort_unstable();
                *word = parts.join("+");
            }
        }
        Some((topic, words.join(" ")))
    });
    lines.collect()
}

fn fact(topic: &str) -> &str {
    topic.rsplit(' ').next().unwrap_or(topic)
}

/// Nothing, if the lines cannot be told apart, or if only their order or surplus ones are wrong.
pub fn answers(expected: &str, actual: &str, after: usize) -> Vec<Discrepancy> {
    let [ours, theirs] = [expected, actual].map(by_topic);
    if !ours.keys().any(|topic| theirs.contains_key(topic)) {
        return Vec::new();
    }
    let differing = ours.iter().filter(|&(topic, line)| theirs.get(topic) != Some(line));
    let discrepancy = |(topic, line): (&String, &String)| {
        Discrepancy::new(
            fact(topic),
            after,
            line,
            theirs.get(topic).map_or("no such line", |it| it),
        )
    };
    differing.map(discrepancy).collect()
}

/// Only the lines that a state has are compared.
pub fn states(game: &Playthrough, states: &[String], extras: &Extras) -> Vec<Discrepancy> {
    let is_told = |&(index, (name, _)): &(usize, (&str, Keywords))| match &extras.keywords {
        Some(names) => names.iter().any(|it| it == name),
        None => index < USUAL_KEYWORDS,
    };
    let told = KEYWORDS.into_iter().enumerate().filter(is_told).map(|(_, (_, it))| it).collect();
    let mut reference = Reference::new(game.start()).expect("a case's set-up is valid");
    let mut found = Vec::new();
    for (after, ((mv, mut chance), theirs)) in (1..).zip(game.moves().zip(states)) {
        reference.play_unchecked(mv, &mut chance);
        let state = reference.snapshot();
        if state.position.phase == Phase::Tracking {
            continue;
        }
        let [answer, further] = [Answer(&state).to_string(), further_lines(&state, told)];
        let [answer, further] = [answer, further].map(|lines| by_topic(&lines));
        let waiting = state.position.mover.opponent();
        let unsettled = [format!("{waiting} costs"), format!("{waiting} attack")];
        for (topic, theirs) in by_topic(theirs) {
            let is_moot = state.outcome.is_some() || unsettled.contains(&topic);
            found.extend(match (answer.get(&topic), further.get(&topic)) {
                (None, None) => Some(Discrepancy::new(FORM, after, "no such line", &theirs)),
                (None, Some(_)) if is_moot => None,
                (Some(ours), _) | (_, Some(ours)) => {
                    (*ours != theirs).then(|| Discrepancy::new(fact(&topic), after, ours, &theirs))
                }
            });
        }
    }
    found
}

fn further_lines(state: &Snapshot, told: Keywords) -> String {
    fn spaced(items: impl IntoIterator<Item = impl ToString>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
    }
    let word = |keywords: Keywords| {
        let held = KEYWORDS.iter().filter(|(_, it)| (keywords & told).contains(*it));
        let word = held.map(|(name, _)| *name).collect::<Vec<_>>().join("+");
        if word.is_empty() { "none".into() } else { word }
    };
    let mut text = String::new();
    for player in Player::BOTH {
        let (side, now) = (&state.position.sides[player], &state.current[player]);
        let minions = side.board.iter().zip(&now.board).map(|(minion, stats)| {
            let mut keywords = stats.keywords;
            keywords.set(Keywords::CHARGE, stats.charge);
            if minion.concealed_by.contains(&true) {
                keywords |= Keywords::STEALTH;
            }
            word(keywords)
        });
        let lines = [
            ("crystals", side.crystals.to_string()),
            ("overload", side.overload.to_string()),
            ("fatigue", side.fatigue.to_string()),
            ("attack", now.hero_attack.to_string()),
            ("spell-damage", now.spell_damage.to_string()),
            ("deck", spaced(&side.deck)),
            ("costs", spaced(&now.costs)),
            ("keywords", spaced(minions)),
            ("hero-keywords", word(now.hero_keywords & (Keywords::FROZEN | Keywords::IMMUNE))),
        ];
        text.extend(lines.map(|(name, value)| format!("{player} {name} {value}\n")));
    }
    text
}
