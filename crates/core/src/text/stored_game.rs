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
    first: Vec<StartCell>,
    second: Vec<Cell>,
    to_move: Option<Player>,
}

/// A cell of the list `first`: `h8` for a stone, and `#h8` for a blocked cell. A field of their own would
/// break the stored games of formats without field names.
struct StartCell {
    cell: Cell,
    is_blocked: bool,
}

impl Serialize for StartCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!(
            "{}{}",
            if self.is_blocked { "#" } else { "" },
            self.cell
        ))
    }
}

impl<'de> Deserialize<'de> for StartCell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let cell = text.strip_prefix('#').unwrap_or(&text).parse().map_err(de::Error::custom)?;
        Ok(Self { cell, is_blocked: text.starts_with('#') })
    }
}

impl StoredStart {
    /// `None` for the empty board. Fails, rather than store another position, if no [`Setup`] gives this one.
    pub(super) fn of(board: &impl Board) -> Result<Option<Self>, String> {
        let mut reloaded = Grid::new(board.rules());
        let is_empty = board.empty_count() == reloaded.empty_count();
        let start = (!is_empty || board.turn() != reloaded.turn()).then(|| {
            let stones =
                board.stones(Player::First).map(|cell| StartCell { cell, is_blocked: false });
            let blocked = board.blocked().map(|cell| StartCell { cell, is_blocked: true });
            let (first, second) =
                (stones.chain(blocked).collect(), board.stones(Player::Second).collect());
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
        let stones = &mut setup.stones;
        let place = |&StartCell { cell, is_blocked }: &_| {
            if is_blocked { stones.block(cell) } else { stones.place(cell, Player::First) }
        };
        (self.first.iter().try_for_each(place))
            .and_then(|()| {
                self.second.iter().try_for_each(|&cell| stones.place(cell, Player::Second))
            })
            .map_err(|cause| format!("start: {cause}"))?;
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
