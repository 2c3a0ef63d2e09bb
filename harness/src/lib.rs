//! Runs things: matches, fuzz campaigns, hunts, generators and other people's programs.
//!
//! A job says what to run, and its settings fix the result. A [`Runner`] says how: on how many
//! threads, as which shard, and with which checkpoint. Every report serializes as the `--json` of
//! its command.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_harness::{Runner, play::Contest};
//! use stoker_search::agent::Agent;
//!
//! let decks = ["zoo-warlock", "handlock"].map(|name| Deck::built_in(name).unwrap().clone());
//! let contest = Contest::classic(decks).agents(Agent::Greedy, Agent::Random).games(20);
//! let report = contest.run(&Runner::new())?;
//! assert!(report.total().score() > 0.9);
//! # Ok::<(), stoker_harness::Error>(())
//! ```
//!
//! | Job | Command |
//! | --- | --- |
//! | [`play::Contest`] | `stoker play` |
//! | [`best::Adviser`] | `stoker best` |
//! | [`review::Reviewer`] | `stoker review` |
//! | [`tune::Tuner`] | `stoker tune` |
//! | [`train::Trainer`] | `stoker train` |
//! | [`fuzz::Campaign`] | `stoker fuzz` |
//! | [`hunt::Hunt`] | `stoker hunt` |
//! | [`generate::Tests`] | `stoker gen --out` |
//! | [`stress::Stress`] | `stoker stress` |
//! | [`survey::Survey`] | `stoker stress --keep-going` |
//! | [`import::Import`] | `stoker import` |
//! | [`merge::Merger`] | `stoker merge` |

pub mod best;
// Shared by the command line and the Python package, and free to change with them.
#[doc(hidden)]
pub mod board;
pub mod choice;
mod error;
pub mod files;
pub mod fuzz;
pub mod generate;
pub mod hunt;
pub mod import;
mod judge;
pub mod merge;
pub mod play;
mod report;
pub mod review;
mod rules;
mod run;
pub mod simulator;
pub mod stress;
pub mod survey;
#[cfg(unix)]
mod system;
pub mod train;
pub mod tune;

pub use error::Error;
pub use report::{Pace, Report};
pub use rules::{Engine, Rules};
pub use run::{BadShard, CheckpointFault, Difference, Event, Origin, Runner, Shard, Stop};
