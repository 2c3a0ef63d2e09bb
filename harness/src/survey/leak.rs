//! A failure that a new process does not have: finds the earlier logs that bring it about.

use super::examine::Examiner;
use super::filing;
use super::group::Group;
use super::terrain::Terrain;
use crate::simulator::Question;
use crate::simulator::bench::{Abort, Process};
use crate::stress::compare::{Judged, LEAK};

/// Each log that is tried takes a new process.
const SHRINK_STEPS: u32 = 100;

impl<R: Terrain> Examiner<'_, R> {
    /// All such failures are one group. From now on, each failure is confirmed before it counts.
    pub(super) fn note_leak(&mut self, case: &R::Case, judged: &Judged) -> Result<(), Abort> {
        self.asker.bench.retire_idle();
        let index = match self.knowledge.groups.iter().position(Group::is_leak) {
            Some(index) => index,
            None => {
                let mut leak = self.witness(case, judged)?;
                leak.facts = [LEAK.into()].into();
                filing::file(&mut self.knowledge.groups, leak)
            }
        };
        self.knowledge.groups[index].hit(self.knowledge.cases);
        Ok(())
    }

    fn witness(&self, case: &R::Case, judged: &Judged) -> Result<Group, Abort> {
        let (rules, asker, masked) = (self.rules, self.asker, &self.masked);
        let after = |earlier: &[Question]| asker.ask_anew(case, Process::After(earlier));
        let fails =
            |earlier: &[Question]| Ok::<_, Abort>(!after(earlier)?.facts(masked).is_empty());
        let history = judged.heard.earlier.as_ref().map(|it| it.questions()).unwrap_or_default();
        let mut earlier = &history[..];
        if earlier.is_empty() || !fails(earlier)? {
            return Ok(Group::new(rules, case, judged, masked));
        }
        while earlier.len() > 1 {
            earlier = match earlier.split_at(earlier.len() / 2) {
                (_, later) if fails(later)? => later,
                (first, _) if fails(first)? => first,
                _ => break,
            };
        }
        let mut earlier = earlier.to_vec();
        if let [only] = &mut earlier[..]
            && let Ok(read) = rules.read(only.log.as_bytes(), |_| {})
        {
            let question = |case: &R::Case| rules.question(case, &asker.bench.extras);
            *only = question(&self.shrink(read.case, SHRINK_STEPS, |it| fails(&[question(it)]))?);
        }
        let again = Some(after(&earlier)?).filter(|again| !again.facts(masked).is_empty());
        let group = Group::new(rules, case, again.as_ref().unwrap_or(judged), masked);
        Ok(Group { earlier: earlier.into_iter().map(|it| it.log).collect(), ..group })
    }
}
