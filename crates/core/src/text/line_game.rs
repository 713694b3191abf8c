//! A game of lines as a drawing, and in its stored form.

use crate::game::LineGame;
use crate::stones::Player;
use core::fmt;

/// Draws each cell as its stone or, while it is empty, its number. The last axis goes across and the one
/// before it down; the layers of a third lie side by side. The winning lines are in brackets.
impl fmt::Display for LineGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.shape().iter().rev().copied();
        let [columns, rows, layers] = core::array::from_fn(|_| sides.next().unwrap_or(1));
        let width = self.cell_count().ilog10() as usize + 1;
        for place in 0..self.cell_count() {
            let [column, layer, row] =
                [place % columns, place / columns % layers, place / columns / layers];
            let cell =
                ((((row / rows * layers) + layer) * rows + row % rows) * columns + column) as u32;
            f.write_str(match (column, layer) {
                (0, 0) if row == 0 => "",
                (0, 0) if row % rows == 0 => "\n\n",
                (0, 0) => "\n",
                (0, _) => "   ",
                _ => "",
            })?;
            match self.stone(cell).map(Player::symbol) {
                Some(stone) if self.winning_lines().any(|line| line.contains(&cell)) => {
                    write!(f, "[{stone:>width$}]")
                }
                Some(stone) => write!(f, " {stone:>width$} "),
                None => write!(f, " {cell:>width$} "),
            }?;
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::LineGame;
    use alloc::{format, vec::Vec};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    const VERSION: u32 = 1;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "LineGame", deny_unknown_fields)]
    struct StoredLineGame {
        version: u32,
        shape: Vec<usize>,
        gravity: bool,
        lines: Vec<Vec<u32>>,
        moves: Vec<u32>,
        undone: Vec<u32>,
    }

    impl Serialize for LineGame {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            StoredLineGame {
                version: VERSION,
                shape: self.shape().into(),
                gravity: self.has_gravity(),
                lines: self.lines().map(Into::into).collect(),
                moves: self.moves().into(),
                undone: self.undone().into(),
            }
            .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for LineGame {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let StoredLineGame { version, shape, gravity, lines, moves, undone } =
                StoredLineGame::deserialize(deserializer)?;
            if version != VERSION {
                return Err(de::Error::custom(format!(
                    "the game has version {version}, which needs a newer kinarow"
                )));
            }
            let game = Self::with_shape(&shape, lines).map_err(de::Error::custom)?;
            let mut game = if gravity { game.with_gravity() } else { game };
            moves
                .iter()
                .chain(&undone)
                .try_for_each(|&cell| game.play(cell).map(drop))
                .map_err(de::Error::custom)?;
            undone.iter().for_each(|_| _ = game.undo());
            Ok(game)
        }
    }
}
