//! Who can play in a contest: a built-in agent, a program, or a policy of the caller's.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use stoker_engine::{basic, classic};
use stoker_search::agent::{Agent, Policy, UnknownAgent};

use crate::Rules;
use crate::judge::Program;

const COMMAND: &str = "cmd:";

/// An agent with a name. It parses from what `--agents` takes, and prints as its name.
///
/// ```
/// use stoker_engine::Rng;
/// use stoker_engine::classic::{Move, State, View, deck::Deck};
/// use stoker_harness::play::{Competitor, Contest};
/// use stoker_search::agent::Policy;
///
/// struct Mute;
/// impl Policy<State> for Mute {
///     fn choose(&self, _view: &View, _rng: &mut Rng) -> Option<Move> {
///         None
///     }
/// }
///
/// let agents = [Competitor::classic("mute", Mute), "random".parse()?, "greedy".parse()?];
/// let contest = Contest::classic(Deck::built_in("handlock").cloned()).among(agents).games(4);
/// let last = contest.run(&stoker_harness::Runner::new())?.ratings().remove(2);
/// assert_eq!((last.agent.as_str(), last.forfeits), ("mute", 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Competitor {
    name: String,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    BuiltIn(Agent),
    Program(Program),
    Basic(Arc<dyn Policy<basic::State> + Send>),
    Classic(Arc<dyn Policy<classic::State> + Send>),
}

/// Text that names no [`Competitor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum UnknownCompetitor {
    #[error("{}; a program is \"cmd:COMMAND LINE\", in quotes", UnknownAgent::Name)]
    Name,
    #[error(transparent)]
    BuiltIn(UnknownAgent),
    #[error("`cmd:` needs a command, as in \"cmd:python3 agent.py\"")]
    NoCommand,
    #[error("the command ends inside quotes, or after a backslash")]
    OpenQuote,
}

impl Competitor {
    /// An agent of your own for the `basic` rules. Reports, shards and checkpoints know it by name.
    pub fn basic(
        name: impl Into<String>,
        policy: impl Policy<basic::State> + Send + 'static,
    ) -> Competitor {
        Competitor { name: name.into(), kind: Kind::Basic(Arc::new(policy)) }
    }

    /// The same for the `classic` rules.
    pub fn classic(
        name: impl Into<String>,
        policy: impl Policy<classic::State> + Send + 'static,
    ) -> Competitor {
        Competitor { name: name.into(), kind: Kind::Classic(Arc::new(policy)) }
    }

    pub(super) fn built_in(&self) -> Option<Agent> {
        if let Kind::BuiltIn(agent) = self.kind { Some(agent) } else { None }
    }

    pub(super) fn program(&self) -> Option<&Program> {
        if let Kind::Program(program) = &self.kind { Some(program) } else { None }
    }

    pub(super) fn plays(&self, rules: Rules) -> bool {
        match self.kind {
            Kind::Basic(_) => rules == Rules::Basic,
            Kind::Classic(_) => rules == Rules::Classic,
            Kind::BuiltIn(_) | Kind::Program(_) => true,
        }
    }
}

impl From<Agent> for Competitor {
    fn from(agent: Agent) -> Competitor {
        Competitor { name: agent.to_string(), kind: Kind::BuiltIn(agent) }
    }
}

/// A command line is cut into words as a shell would cut it, but no shell runs it.
impl FromStr for Competitor {
    type Err = UnknownCompetitor;

    fn from_str(text: &str) -> Result<Competitor, UnknownCompetitor> {
        let split = text.trim_start().split_at_checked(COMMAND.len());
        let Some((_, line)) = split.filter(|(head, _)| head.eq_ignore_ascii_case(COMMAND)) else {
            return text.parse::<Agent>().map(Competitor::from).map_err(|error| match error {
                UnknownAgent::Name => UnknownCompetitor::Name,
                other => UnknownCompetitor::BuiltIn(other),
            });
        };
        let words = shlex::split(line).ok_or(UnknownCompetitor::OpenQuote)?;
        let (name, arguments) = words.split_first().ok_or(UnknownCompetitor::NoCommand)?;
        // An agent may well hold a large model.
        let program = Program::new(name).args(arguments).memory_limit(u64::MAX);
        Ok(Competitor { name: text.into(), kind: Kind::Program(program) })
    }
}

impl fmt::Display for Competitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Competitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Competitor").field(&self.name).finish()
    }
}
