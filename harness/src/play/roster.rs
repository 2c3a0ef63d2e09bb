//! The competitors of a run, as the policies that a match takes.

use stoker_engine::{Observe, Rng, basic, classic};
use stoker_search::agent::{Agent, Ending, News, Participant, Policy, Start};
use stoker_search::classic::strategy::Strategist;
use stoker_search::learn::Encode;
use stoker_search::play::{Forfeit, ForfeitReason};

use super::Contest;
use super::competitor::Kind;
use super::program::{Dialect, Processes};
use crate::choice::Equipment;
use crate::judge::conversation::Host;
use crate::run::Halt;
use crate::{Error, Runner};

/// One entry for each of the contest's competitors.
pub struct Roster<'a>(Vec<Entry<'a>>);

enum Entry<'a> {
    BuiltIn(Box<Strategist>),
    Program(Processes),
    Own(&'a Kind),
}

impl<'a> Roster<'a> {
    /// Starts each program once, so that one which cannot play at all is an error and no result.
    pub fn new(contest: &'a Contest, runner: &Runner) -> Result<Roster<'a>, Error> {
        let mut host = None;
        let equipped = contest.agents.iter().zip(contest.equipment()?);
        let entries = equipped.map(|(competitor, equipment)| match &competitor.kind {
            &Kind::BuiltIn(agent) => Ok(Entry::BuiltIn(equipment.strategist(agent)?.into())),
            Kind::Program(program) => {
                let host = match &host {
                    Some(host) => host,
                    None => &*host.insert(Host::new(false)?.into()),
                };
                let program = program.clone().time_limit(contest.time_limit);
                Processes::start(&competitor.to_string(), program, host, runner).map(Entry::Program)
            }
            own => Ok(Entry::Own(own)),
        });
        entries.collect::<Result<_, _>>().map(Roster)
    }

    /// Of one built-in agent.
    pub fn of(agent: Agent, equipment: &Equipment) -> Result<Roster<'a>, Error> {
        Ok(Roster(vec![Entry::BuiltIn(equipment.strategist(agent)?.into())]))
    }

    pub fn seat<'b>(&'b self, competitor: usize, halt: &'b Halt<'b>) -> Seated<'b> {
        Seated { entry: &self.0[competitor], halt }
    }
}

/// A simulator on which every kind of competitor can think.
pub trait Model: Encode + Dialect {
    fn own(kind: &Kind) -> Option<&dyn Policy<Self>>;

    /// A built-in agent for one game, if it is one that follows games under these rules.
    fn listener<'a>(_: &Strategist, _: &'a Halt<'a>) -> Option<Box<dyn Participant<Self> + 'a>> {
        None
    }
}

impl Model for basic::State {
    fn own(kind: &Kind) -> Option<&dyn Policy<Self>> {
        if let Kind::Basic(policy) = kind { Some(policy.as_ref()) } else { None }
    }
}

impl Model for classic::State {
    fn own(kind: &Kind) -> Option<&dyn Policy<Self>> {
        if let Kind::Classic(policy) = kind { Some(policy.as_ref()) } else { None }
    }

    fn listener<'a>(
        strategist: &Strategist,
        halt: &'a Halt<'a>,
    ) -> Option<Box<dyn Participant<Self> + 'a>> {
        strategist.agent().has_network().then(|| Box::new(Hurried(strategist.clone(), halt)) as _)
    }
}

/// Ends its search at the halt.
struct Hurried<'a>(Strategist, &'a Halt<'a>);

impl Participant<classic::State> for Hurried<'_> {
    fn start(&mut self, start: &Start<classic::State>) {
        Participant::start(&mut self.0, start);
    }

    fn hear(&mut self, news: &News<'_, classic::State>) {
        Participant::hear(&mut self.0, news);
    }

    fn choose(&mut self, view: &classic::View, rng: &mut Rng) -> Result<classic::Move, Forfeit> {
        let no_move = || Forfeit::new(ForfeitReason::NoMove, "it chose no move");
        self.0.decide(view, rng, &|| self.1.is_due()).ok_or_else(no_move)
    }
}

/// Gives up at the halt, so that nobody waits for the end of a slow game.
#[derive(Clone, Copy)]
pub struct Seated<'a> {
    entry: &'a Entry<'a>,
    halt: &'a Halt<'a>,
}

impl<G: Model + 'static> Policy<G> for Seated<'_> {
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        let halted = || self.halt.is_due();
        match self.entry {
            _ if halted() => None,
            Entry::BuiltIn(it) => it.agent().choose_until::<G>(view, rng, &halted),
            Entry::Own(kind) => G::own(kind)?.choose(view, rng),
            // A match asks its participant.
            Entry::Program(_) => None,
        }
    }

    fn is_random(&self) -> bool {
        matches!(self.entry, Entry::BuiltIn(it) if it.agent() == Agent::Random)
    }

    fn participant(&self) -> Option<Box<dyn Participant<G> + '_>> {
        let participant = match self.entry {
            _ if self.halt.is_due() => return None,
            Entry::BuiltIn(strategist) => G::listener(strategist, self.halt)?,
            Entry::Own(kind) => G::own(kind)?.participant()?,
            Entry::Program(processes) => Box::new(processes.participant(self.halt)),
        };
        Some(Box::new(Haltable(participant, self.halt)))
    }
}

struct Haltable<'a, G>(Box<dyn Participant<G> + 'a>, &'a Halt<'a>);

impl<G: Observe> Participant<G> for Haltable<'_, G> {
    fn start(&mut self, start: &Start<G>) {
        self.0.start(start);
    }

    fn hear(&mut self, news: &News<'_, G>) {
        self.0.hear(news);
    }

    fn choose(&mut self, view: &G::View, rng: &mut Rng) -> Result<G::Move, Forfeit> {
        match self.1.is_due() {
            true => Err(Forfeit::new(ForfeitReason::NoMove, "the run was stopped")),
            false => self.0.choose(view, rng),
        }
    }

    /// A game that meets the halt is not counted, so nobody is told of a result.
    fn finish(&mut self, ending: &Ending<'_, G>) {
        if !self.1.is_due() {
            self.0.finish(ending);
        }
    }
}
