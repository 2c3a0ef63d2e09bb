//! A log that the simulator does not support: finds the card to blame, so that it is sent no more.

use super::examine::Examiner;
use super::terrain::Terrain;
use crate::files::shown;
use crate::simulator::bench::Abort;
use crate::stress::compare::{Facts, Judged};
use crate::stress::trace::{Tag, Trace};

impl<R: Terrain> Examiner<'_, R> {
    /// Gives what is left to try of the case.
    pub(super) fn without_unsupported(
        &mut self,
        case: &R::Case,
        trace: &Trace,
        why: &str,
    ) -> Result<Option<R::Case>, Abort> {
        self.is_unsupported = true;
        let (manner, why) = (self.manner(&Facts::new()), reason(why));
        self.knowledge.support.first_reason.get_or_insert(why);
        let whole = self.asker.ask(case, manner)?;
        let is_turned_down = |judged: &Judged| judged.unsupported().is_some();
        let (step, judged, _) = self.first_step(case, trace, whole, manner, is_turned_down)?;
        if step == 0 {
            return self.without_lacking_cards(case);
        }
        // A card that has worked before is not to blame, and one refusal may be another's doing.
        let (agreed, support) = (&self.knowledge.agreed, &mut self.knowledge.support);
        if let Some(card) = trace.steps[step].played.filter(|&card| !agreed.contains_key(card))
            && !support.doubted.insert(card.into())
        {
            support.lacking.insert(card.into(), reason(judged.unsupported().unwrap_or_default()));
        }
        // What comes before a refusal is still worth comparing.
        let goes_on = trace.steps[step].played.is_some() || step == 1;
        Ok(match goes_on || trace.steps[step - 1].is_unfinished {
            true => self.rules.without_step(case, step),
            false => Some(self.rules.truncated(case, step - 1)),
        })
    }

    fn without_lacking_cards(&mut self, case: &R::Case) -> Result<Option<R::Case>, Abort> {
        let (rules, set_up) = (self.rules, self.rules.truncated(case, 0));
        for (hero, alone) in rules.heroes(case) {
            if self.lacks(hero, &alone)? {
                return Ok(None);
            }
        }
        let manner = self.manner(&Facts::new());
        let Some(bare) = rules.keeping(&set_up, |_| false) else { return Ok(None) };
        if self.asker.ask(&bare, manner)?.unsupported().is_some() {
            return Ok(None);
        }
        let mut lacking = Vec::new();
        for card in rules.named(&set_up) {
            if let Some(alone) = rules.keeping(&set_up, |other| other == card)
                && self.lacks(card, &alone)?
            {
                lacking.push(card);
            }
        }
        Ok(rules.keeping(case, |card| !lacking.contains(&card)).filter(|other| other != case))
    }

    /// Whether the simulator turns down a set-up that has only this card. It is asked once.
    fn lacks(&mut self, card: Tag, alone: &R::Case) -> Result<bool, Abort> {
        let manner = self.manner(&Facts::new());
        let (agreed, support) = (&self.knowledge.agreed, &mut self.knowledge.support);
        if !(agreed.contains_key(card)
            || support.taken.contains(card)
            || support.lacking.contains_key(card))
        {
            match self.asker.ask(alone, manner)?.unsupported() {
                Some(why) => _ = support.lacking.insert(card.into(), reason(why)),
                None => _ = support.taken.insert(card.into()),
            }
        }
        Ok(support.lacking.contains_key(card))
    }
}

fn reason(why: &str) -> String {
    shown(format!("{why:.200}"))
}
