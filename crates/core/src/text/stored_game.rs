//! A stored game is its rules, its start and its moves. Reading it plays it again.

use crate::board::{Board, Grid, Position, Setup, Store};
use crate::game::Game;
use crate::geometry::Cell;
use crate::rules::Rules;
use crate::stones::{Move, Player};
use alloc::{format, string::String, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Every field is always written, so that formats without field names read it back too.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
struct StoredGame {
    rules: Rules,
    #[serde(default)]
    start: Option<StoredStart>,
    moves: Vec<Move>,
    #[serde(default)]
    undone: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Start", deny_unknown_fields)]
pub(super) struct StoredStart {
    first: Vec<Cell>,
    second: Vec<Cell>,
    to_move: Option<Player>,
}

impl StoredStart {
    /// `None` for the empty board. Fails, rather than store another position, if no [`Setup`] gives this one.
    pub(super) fn of(board: &impl Board) -> Result<Option<Self>, String> {
        let mut reloaded = Grid::new(board.rules());
        let start = (board.stone_count() > 0 || board.turn() != reloaded.turn()).then(|| {
            let [first, second] = Player::ALL.map(|player| board.stones(player).collect());
            Self { first, second, to_move: Some(board.to_move()) }
        });
        start.as_ref().map(|start| start.load_into(&mut reloaded)).transpose()?;
        if (reloaded.turn(), reloaded.reason()) != (board.turn(), board.reason()) {
            return Err(
                "the game starts from a position that its stones and side to move do not tell"
                    .into(),
            );
        }
        Ok(start)
    }

    pub(super) fn load_into(&self, board: &mut impl Board) -> Result<(), String> {
        let mut setup = Setup::new(board.size());
        setup.to_move = self.to_move;
        for (player, cells) in [(Player::First, &self.first), (Player::Second, &self.second)] {
            cells
                .iter()
                .try_for_each(|&cell| setup.stones.place(cell, player))
                .map_err(|cause| format!("start: {cause}"))?;
        }
        board.load(&setup).map_err(|cause| format!("start: {cause}"))
    }
}

/// Fails, rather than store another game, if the start is a position that no [`Setup`] gives: one
/// with a pass pending, say.
impl<B: Board> Serialize for Game<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGame {
            rules: self.board().rules(),
            start: StoredStart::of(&self.start()).map_err(ser::Error::custom)?,
            moves: self.moves().collect(),
            undone: self.undone().collect(),
        }
        .serialize(serializer)
    }
}

/// A stored game does not depend on the board that it was played on. To get it onto an `AnyBoard`,
/// read a `Game<Grid>` and give its [`moves`](Game::moves) to [`Game::from_moves`].
impl<'de, S: Store> Deserialize<'de> for Game<Position<S>> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredGame::deserialize(deserializer)?;
        let mut board = Position::try_new(stored.rules).map_err(de::Error::custom)?;
        stored
            .start
            .map(|start| start.load_into(&mut board))
            .transpose()
            .map_err(de::Error::custom)?;
        let all_moves = stored.moves.iter().chain(&stored.undone).copied();
        let mut game = Game::from_moves(board, all_moves).map_err(de::Error::custom)?;
        for _ in &stored.undone {
            game.undo();
        }
        Ok(game)
    }
}
