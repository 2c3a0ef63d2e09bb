//! Action ids and observations under the `basic` rules.

use stoker_engine::basic::{MAX_MINIONS, Op, Ranges, State};
use stoker_engine::{Game, Player};

use super::layout::{Writer, record};
use super::private::{Footprint, Redraw};
use super::{ActionId, Encode, Encoding, Section};

const DEFENDERS: usize = 1 + MAX_MINIONS;
const FIRST_ATTACK: usize = 1;
const FIRST_SUMMON: usize = FIRST_ATTACK + MAX_MINIONS * DEFENDERS;

record! {
    Turn {
        to_move: bool, "The game goes on, and the viewer is to move";
        first_player: bool, "The viewer is player 1";
    }
}

record! {
    Side {
        health: i32 / 32, "The hero's health";
        minions: i32 / 8, "The number of minions";
    }
}

record! {
    Minion {
        present: bool, "The row is in use";
        attack: i32 / 8, "Its attack";
        health: i32 / 8, "The health that it has left";
    }
}

/// The `basic` rules as arrays. There is an id for each summon within the game's ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasicEncoding(Ranges);

impl Encode for State {
    type Encoding = BasicEncoding;

    #[inline]
    fn encoding(&self) -> BasicEncoding {
        BasicEncoding(self.ranges())
    }
}

impl BasicEncoding {
    /// The different minions that can be summoned.
    #[inline]
    fn kinds(self) -> usize {
        self.0.attack().len() * self.0.health().len()
    }
}

impl Encoding for BasicEncoding {
    type Game = State;

    #[inline]
    fn action_count(&self) -> usize {
        FIRST_SUMMON + MAX_MINIONS * self.kinds()
    }

    #[inline]
    fn observation_len(&self) -> usize {
        Turn::LEN + 2 * (Side::LEN + MAX_MINIONS * Minion::LEN)
    }

    fn sections(&self) -> Vec<Section> {
        Section::series(&[
            ("game", 1, &[Turn::FIELDS]),
            ("sides", 2, &[Side::FIELDS]),
            ("own_board", MAX_MINIONS, &[Minion::FIELDS]),
            ("enemy_board", MAX_MINIONS, &[Minion::FIELDS]),
        ])
    }

    #[inline]
    fn action_of(&self, op: Op) -> Option<ActionId> {
        let (attacks, healths) = (self.0.attack(), self.0.health());
        let rank = |value: u8, lowest: u8, count: usize| {
            value.checked_sub(lowest).map(usize::from).filter(|&rank| rank < count)
        };
        let index = match op {
            Op::End => 0,
            Op::Attack { attacker, defender } => {
                let attacker = rank(attacker.0, 1, MAX_MINIONS)?;
                FIRST_ATTACK + attacker * DEFENDERS + rank(defender.0, 0, DEFENDERS)?
            }
            Op::Summon { position, attack, health } => {
                FIRST_SUMMON
                    + rank(position.0, 1, MAX_MINIONS)? * self.kinds()
                    + rank(attack.0, *attacks.start(), attacks.len())? * healths.len()
                    + rank(health.0, *healths.start(), healths.len())?
            }
        };
        Some(ActionId(index as u32))
    }

    #[inline]
    fn move_of(&self, action: ActionId) -> Option<Op> {
        let (attacks, healths) = (self.0.attack(), self.0.health());
        (action.index() < self.action_count()).then(|| match action.index() {
            ..FIRST_ATTACK => Op::End,
            index @ FIRST_ATTACK..FIRST_SUMMON => {
                let rank = index - FIRST_ATTACK;
                Op::attack((rank / DEFENDERS + 1) as u8, (rank % DEFENDERS) as u8)
            }
            index => {
                let rank = index - FIRST_SUMMON;
                let (position, kind) = (rank / self.kinds(), rank % self.kinds());
                let attack = attacks.start() + (kind / healths.len()) as u8;
                Op::summon(
                    position as u8 + 1,
                    attack,
                    healths.start() + (kind % healths.len()) as u8,
                )
            }
        })
    }
}

impl Redraw<State> for BasicEncoding {
    /// It is so short that it keeps no footprint.
    fn redraw_observation(
        &self,
        game: &State,
        viewer: Player,
        observation: &mut [f32],
        _old: Footprint,
    ) -> Footprint {
        let mut out = Writer::new(observation, self.observation_len());
        let to_move = game.outcome().is_none() && game.mover() == viewer;
        out.put(Turn { to_move, first_player: viewer == Player::First }.numbers());
        for player in [viewer, viewer.opponent()] {
            let minions = game.minions(player).len() as i32;
            out.put(Side { health: game.hero(player), minions }.numbers());
        }
        for minions in [viewer, viewer.opponent()].map(|player| game.minions(player)) {
            let mut rows = out.rows::<{ Minion::LEN }>(MAX_MINIONS);
            for minion in minions {
                let (attack, health) = (minion.attack.0.into(), minion.health.0.into());
                rows.next_row().put(Minion { present: true, attack, health }.numbers());
            }
            rows.finish(u8::MAX);
        }
        Footprint::ALL
    }

    /// The footprint is the number of positions that a summon could take.
    fn redraw_mask(&self, game: &State, mask: &mut [bool], old: Footprint) -> Footprint {
        assert_eq!(mask.len(), self.action_count(), "a mask has the wrong length");
        let moves = game.legal_moves();
        let (head, summons) = mask.split_at_mut(FIRST_SUMMON);
        head.fill(false);
        head[ActionId::END.index()] = game.outcome().is_none();
        for action in (0..moves.attacks()).filter_map(|it| self.action_of(moves.attack(it)?)) {
            head[action.index()] = true;
        }
        let (old, new) = (old.0 as usize, moves.positions());
        let (known, reach) = if old > MAX_MINIONS { (0, MAX_MINIONS) } else { (old, old) };
        summons[known.min(new) * self.kinds()..new * self.kinds()].fill(true);
        summons[new * self.kinds()..reach.max(new) * self.kinds()].fill(false);
        Footprint(new as u32)
    }
}
