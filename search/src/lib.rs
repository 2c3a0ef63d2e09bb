//! Everything that chooses moves: agents, rollouts, generators and shrinking.
//!
//! [`agent`], [`play`], [`best`], [`learn`], [`fuzz`] and [`shrink`] serve both rule sets.
//! [`basic`] and [`classic`] hold each one's generators, oracles and searches.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_search::agent::Agent;
//! use stoker_search::classic::play::{Deal, FastTable};
//! use stoker_search::play::Match;
//!
//! let [zoo, handlock] = ["zoo-warlock", "handlock"].map(|name| Deck::built_in(name).unwrap());
//! let contest = Match { agents: [Agent::Greedy; 2], ..Match::default() };
//! let tally = contest.play(&FastTable(Deal::new(zoo, handlock)), 0..20, |_| {});
//! let result = tally.estimate();
//! println!("Zoo scores {:.2}: Elo {:+.0} ± {:.0}", result.score, result.elo, result.elo_error);
//! assert_eq!(tally.games, 20);
//! ```

pub mod agent;
pub mod basic;
pub mod best;
pub mod classic;
pub mod fuzz;
pub mod learn;
pub mod play;
pub mod shrink;
