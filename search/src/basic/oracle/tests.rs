use stoker_engine::basic::{Illegal, Op, Position, Ranges, Snapshot, State};
use stoker_engine::{Chance, Game, Outcome, Player, Rng};

use super::*;
use crate::basic::generate::Spec;
use crate::fuzz::{Budget, campaign};

fn random_bytes(rng: &mut Rng, length: u32) -> Vec<u8> {
    (0..length).map(|_| rng.next_u64() as u8).collect()
}

#[test]
fn the_engines_agree() {
    let done = campaign(0, Budget::Cases(300), |_| {}, |rng| self_play(State::new, rng));
    assert_eq!((done.cases, done.finding), (300, None));
    assert!(done.ops > 50_000 && done.refused > 10_000);
    for index in 0..300 {
        assert_eq!(engines(&random_bytes(&mut Rng::new(0, index), 800)), Ok(()));
    }
}

#[test]
fn lanes_play_the_scalar_games() {
    for index in 0..400 {
        let mut data = random_bytes(&mut Rng::new(0, index), 22);
        if index % 2 == 0 {
            // Attacks from 0 to at most 3: long games, full boards, and minions that cannot attack.
            (data[0], data[1]) = (0, data[1] % 4);
        }
        assert_eq!(lanes(&data), Ok(()));
    }
}

#[test]
fn the_readers_survive_damaged_logs() {
    for index in 0..5000 {
        let mut rng = Rng::new(0, index);
        let mut text =
            Spec { ops: index % 9, ..Spec::default() }.log(rng.clone()).unwrap().to_bytes();
        for _ in 0..rng.below(3) {
            let at = rng.below(text.len() as u32) as usize;
            let byte = *rng.choose(b"0019 \n\r#/;+-eE\0\xa0\xff").unwrap();
            text.splice(at..at + rng.below(2) as usize, [byte]);
        }
        assert_eq!(parser(&text), Ok(()), "{}", text.escape_ascii());
    }
}

/// The fast engine, but it reads each operation as another.
#[derive(Clone)]
struct Misreading(State, fn(Op) -> Op);

impl Game for Misreading {
    type Move = Op;
    type Moves<'a> = <State as Game>::Moves<'a>;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn legal_moves(&self) -> Self::Moves<'_> {
        self.0.legal_moves()
    }

    fn check(&self, op: Op) -> Result<(), Illegal> {
        self.0.check(self.1(op))
    }

    fn play_unchecked(&mut self, op: Op, chance: &mut impl Chance) {
        self.0.play_unchecked(self.1(op), chance);
    }

    fn snapshot(&self) -> Snapshot {
        self.0.snapshot()
    }
}

fn catch<G>(fast: impl Fn(Ranges) -> G + Sync) -> Finding
where
    G: Game<Move = Op, Snapshot = Snapshot>,
{
    let done = campaign(0, Budget::Cases(200), |_| {}, |rng| self_play(&fast, rng));
    let finding = done.finding.expect("the fault is found").shrink(fast);
    assert_eq!(Log::parse(finding.to_string().as_bytes()).unwrap(), finding.log);
    finding
}

#[test]
fn a_wrong_state_is_caught_and_shrunk() {
    let misses_slot_seven = |op| match op {
        Op::Attack { attacker, defender: Position(7) } => Op::attack(attacker.0, 6),
        op => op,
    };
    let finding = catch(|ranges| Misreading(State::new(ranges), misses_slot_seven));
    assert!(finding.reason.starts_with("the states differ"), "{finding}");
    assert_eq!(finding.log.ops.len(), 10, "{finding}");
}

#[test]
fn accepting_an_illegal_operation_is_caught() {
    let forgives_no_health = |op| match op {
        Op::Summon { position, attack, health } => {
            Op::summon(position.0, attack.0, health.0.max(1))
        }
        op => op,
    };
    let finding = catch(|ranges| Misreading(State::new(ranges), forgives_no_health));
    assert!(finding.reason.starts_with("only the reference refuses"), "{finding}");
}

#[test]
fn a_wrong_list_of_moves_is_caught() {
    let finding = catch(|_| State::new(Ranges::ROLLOUTS));
    assert!(finding.reason.starts_with("legal move"), "{finding}");
}
