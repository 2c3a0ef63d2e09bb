//! The methods of `stoker.Game` that deal in arrays and action ids.

use numpy::PyArray1;
use pyo3::prelude::*;
use stoker_engine::{MoveSet, Player};
use stoker_search::learn::{Encode, Encoding as _};

use super::encoding::{Encoding, move_of};
use crate::errors::illegal;
use crate::game::course::either;
use crate::game::rule_set::RuleSet;
use crate::game::{AnyCourse, Game};

#[pymethods]
impl Game {
    /// What the action ids and the numbers of an observation mean.
    #[getter]
    fn encoding(&self) -> Encoding {
        either!(&self.0, course => course.state.encoding().into())
    }

    /// What a player sees, the mover by default, as a new `float32` array.
    #[pyo3(signature = (player=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let viewer = self.player(player)?;
        Ok(PyArray1::from_vec(py, either!(&self.0, course => observation(&course.state, viewer))))
    }

    /// Whether each action id is legal for a player, the mover by default, as a new `bool` array.
    #[pyo3(signature = (player=None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let player = self.player(player)?;
        Ok(PyArray1::from_vec(py, either!(&self.0, course => mask(&course.state, player))))
    }

    /// The id of each of `legal_moves()`, in the same order.
    fn legal_actions(&self) -> Vec<u32> {
        either!(&self.0, course => legal_actions(&course.state))
    }

    /// The id of a legal move. Raises `IllegalMove` for any other.
    fn action_id(&self, r#move: &str) -> PyResult<u32> {
        either!(&self.0, course => action_id(&course.state, r#move))
    }

    /// The legal move that an id stands for. Raises `IllegalMove` if it is not legal.
    fn action_move(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        either!(&self.0, course => line(&course.state, action))
    }

    /// Makes the move that an id stands for.
    ///
    /// Raises `IllegalMove`, and leaves the game as it was, if it cannot be made.
    fn play_action(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        either!(&mut self.0, course => {
            course.play(legal_move(&course.state, action)?, &[]).map_err(illegal)
        })
    }
}

fn observation(game: &impl Encode, viewer: Player) -> Vec<f32> {
    let encoding = game.encoding();
    let mut observation = vec![0.0; encoding.observation_len()];
    encoding.write_observation(game, viewer, &mut observation);
    observation
}

fn mask(game: &impl Encode, player: Player) -> Vec<bool> {
    let encoding = game.encoding();
    let mut mask = vec![false; encoding.action_count()];
    if player == game.mover() {
        encoding.write_mask(game, &mut mask);
    }
    mask
}

fn legal_actions(game: &impl Encode) -> Vec<u32> {
    let encoding = game.encoding();
    game.legal_moves().iter().filter_map(|mv| encoding.action_of(mv)).map(|id| id.0).collect()
}

fn action_id<G: RuleSet + Encode>(game: &G, line: &str) -> PyResult<u32> {
    let refuse = |why: &str| illegal(format!("{:?}: {why}", format!("{line:.200}")));
    let mv = G::read_move(&game.view(game.mover()), line).map_err(|why| refuse(&why))?;
    game.encoding().action_of(mv).map(|id| id.0).ok_or_else(|| refuse("it has no id"))
}

fn line<G: RuleSet + Encode>(game: &G, action: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(G::line(&game.view(game.mover()), legal_move(game, action)?))
}

fn legal_move<G: Encode>(game: &G, action: &Bound<'_, PyAny>) -> PyResult<G::Move> {
    let mv = move_of(game.encoding(), action)?;
    let refuse = |rule| illegal(format!("action {action} (`{mv}`) is illegal: {rule}"));
    game.check(mv).map(|()| mv).map_err(refuse)
}
