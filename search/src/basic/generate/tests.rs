use std::collections::HashSet;

use stoker_engine::Player;

use super::*;

fn random_spec(rng: &mut Rng) -> Spec {
    let mut range = |least: u32| {
        let low = if rng.one_in(2) { least } else { rng.between(least, 35) };
        let width = *rng.choose(&[0, 1, 5, 65]).unwrap();
        low as u8..=(low + width) as u8
    };
    Spec {
        ranges: Ranges::new(range(0), range(1)).unwrap(),
        ops: *rng.choose(&[0, 1, 2, 3, 4, 7, 15, 31, 32, 41, 200]).unwrap(),
        profile: *rng.choose(&Profile::ALL).unwrap(),
        subtask: *rng.choose(&Subtask::ALL).unwrap(),
    }
}

/// Every state of a log, checked against the rules and the spec on the way.
fn states(spec: &Spec, log: &Log) -> Vec<State> {
    let mut states = vec![State::default()];
    for &op in &log.ops {
        let mut state = *states.last().unwrap();
        assert_eq!(state.check_promise(op, spec.subtask), Ok(()), "{spec:?}");
        assert_eq!(state.play(op, &mut NoChance), Ok(()), "{spec:?}");
        if let Op::Summon { attack, health, .. } = op {
            assert!(spec.ranges.attack().contains(&attack.0), "{spec:?}");
            assert!(spec.ranges.health().contains(&health.0), "{spec:?}");
        }
        states.push(state);
    }
    states
}

#[test]
fn logs_keep_to_any_spec() {
    for index in 0..30_000 {
        let spec = random_spec(&mut Rng::new(1, index));
        let made = spec.log(Rng::new(2, index));
        assert_eq!(made.as_ref().err(), spec.generator(Rng::new(3, index)).err().as_ref());
        let Ok(log) = made else {
            assert!(matches!(spec.profile, Profile::Deaths | Profile::Lethal));
            continue;
        };
        let last = states(&spec, &log).pop().unwrap();
        let may_stop = spec.profile == Profile::Uniform && last.outcome().is_some();
        assert!(log.ops.len() as u64 == spec.ops || may_stop, "{spec:?}");
        if spec.profile == Profile::Lethal {
            assert_eq!(last.hero(last.mover().opponent()), 0, "{spec:?}");
        }
    }
}

#[test]
fn mixed_logs_have_every_result_often() {
    let results: Vec<i8> = (0..300)
        .map(|index| Spec::default().log(Rng::new(0, index)).unwrap())
        .map(|log| log.replay().unwrap().snapshot().result())
        .collect();
    for result in [-1, 0, 1] {
        assert!(results.iter().filter(|&&r| r == result).count() > 60, "result {result}");
    }
}

#[test]
fn profiles_do_what_their_names_say() {
    let population = |state: &State| Player::BOTH.map(|p| state.minions(p).len()).iter().sum();
    let populations = |profile, index| -> Vec<usize> {
        let spec = Spec { profile, ..Spec::default() };
        states(&spec, &spec.log(Rng::new(0, index)).unwrap()).iter().map(population).collect()
    };
    for index in 0..20 {
        assert_eq!(populations(Profile::FullBoards, index)[15], 14);
        let counts = populations(Profile::Deaths, index);
        assert!(counts.windows(2).map(|w| w[0].saturating_sub(w[1])).sum::<usize>() > 300);
    }
    let log = Spec { profile: Profile::Boundary, ..Spec::default() }.log(Rng::new(0, 0)).unwrap();
    let ops: HashSet<Op> = log.ops.into_iter().collect();
    for (attack, health) in [(0, 1), (0, 100), (100, 1), (100, 100)] {
        assert!((1..=7).any(|position| ops.contains(&Op::summon(position, attack, health))));
    }
}

#[test]
fn lethal_is_refused_only_when_it_cannot_be_done() {
    let lethal = |ops, attack| {
        let ranges = Ranges::new(attack, 1..=100).unwrap();
        Spec { ops, profile: Profile::Lethal, ranges, ..Spec::default() }.log(Rng::new(0, 0)).err()
    };
    assert_eq!(lethal(1, 0..=100), Some(Impossible::TooShort(2)));
    assert_eq!(lethal(30, 1..=1), Some(Impossible::TooShort(31)));
    assert_eq!(lethal(99, 16..=29), Some(Impossible::NoExactSum));
    assert_eq!(lethal(6, 7..=8), None);
}

#[test]
fn the_streamed_log_is_the_one_in_memory() {
    for profile in Profile::ALL {
        let spec = Spec { ops: 9000, profile, ..Spec::default() };
        let mut text = Vec::new();
        spec.generator(Rng::new(5, 0)).unwrap().write(&mut text).unwrap();
        assert_eq!(text, spec.log(Rng::new(5, 0)).unwrap().to_bytes());
    }
}
