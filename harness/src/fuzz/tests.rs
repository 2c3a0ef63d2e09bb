use std::fs;

use stoker_engine::Rng;
use stoker_search::fuzz::{Trial, Verdict};

use super::*;
use crate::Shard;
use crate::merge::Merger;

/// A campaign in which the cases 150 and 250 diverge.
fn diverging(campaign: &Campaign, runner: &Runner) -> Result<Report, Error> {
    let marks = [150, 250].map(|case| Rng::new(0, case).next_u64());
    let case = |mut rng: Rng| {
        let mark = rng.next_u64();
        let found = marks.iter().position(|&it| it == mark);
        (
            Trial { ops: 2, refused: 1, verdict: found.map_or(Verdict::Agreed, Verdict::Diverged) },
            None,
        )
    };
    campaign.run_with(runner, |_, cases| cases.run(case, |found| format!("finding {found}")))
}

fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).unwrap()
}

#[test]
fn a_campaign_stops_at_its_first_divergence_whole_or_in_shards() {
    let campaign = Campaign::new().rules(Rules::Basic).cases(300);
    let whole = diverging(&campaign, &Runner::new().threads(5)).unwrap();
    assert_eq!((whole.work.cases, whole.work.ops, whole.divergences), (151, 302, 1));
    assert_eq!(whole.rule_sets[0].divergence.as_deref(), Some("finding 0"));

    let mut merger = Merger::new();
    for index in [3, 1, 2] {
        let part = diverging(&campaign, &Runner::new().shard(Shard::new(index, 3).unwrap()));
        merger.read("part", json(&part.unwrap()).as_bytes()).unwrap();
    }
    assert_eq!(json(&merger.finish().unwrap()), json(&whole));
}

#[test]
fn a_divergence_outlasts_a_failed_write_and_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let (out, checkpoint) = (folder.path().join("out"), folder.path().join("checkpoint"));
    let campaign = Campaign::new().rules(Rules::Basic).cases(300).out(&out);
    let runner = Runner::new().checkpoint(checkpoint);
    let in_the_way = out.clone();
    let blocked = runner.clone().on_event(move |_| fs::write(&in_the_way, "").unwrap());
    let Err(Error::Unsaved { report, .. }) = diverging(&campaign, &blocked) else {
        panic!("saved")
    };

    fs::remove_file(&out).unwrap();
    for _ in 0..2 {
        assert_eq!(json(&diverging(&campaign, &runner).unwrap()), json(&report));
        assert_eq!(fs::read_to_string(out.join("basic-0.log")).unwrap(), "finding 0");
    }
}

#[test]
fn made_up_cards_are_the_same_whole_or_in_shards_that_cut_a_pack() {
    let campaign = Campaign::new().rules(Rules::Classic).random_cards(true).cases(450);
    let whole = campaign.run(&Runner::new().threads(2)).unwrap();
    let part = &whole.rule_sets[0];
    assert_eq!(part.divergence, None);
    let made_up = part.made_up.as_ref().unwrap();
    assert!((60..=63).contains(&made_up.cards));
    let Reach { exercised, total, .. } = made_up.reach().unwrap();
    assert!((total / 3..total).contains(&exercised));

    let shard = |index| Runner::new().shard(Shard::new(index, 3).unwrap());
    let mut merger = Merger::new();
    for index in [3, 1, 2] {
        merger.read("part", json(&campaign.run(&shard(index)).unwrap()).as_bytes()).unwrap();
    }
    assert_eq!(json(&merger.finish().unwrap()), json(&whole));
}

#[test]
fn shards_with_and_without_made_up_cards_are_not_merged() {
    let mut merger = Merger::new();
    let read = [(1, true), (2, false)].map(|(index, random_cards)| {
        let campaign = Campaign::new().rules(Rules::Classic).random_cards(random_cards).cases(2);
        let part = campaign.run(&Runner::new().shard(Shard::new(index, 2).unwrap())).unwrap();
        merger.read("part", json(&part).as_bytes()).map_err(|error| error.to_string())
    });
    assert!(matches!(&read, [Ok(_), Err(cause)] if cause.contains("random_cards")));
}
