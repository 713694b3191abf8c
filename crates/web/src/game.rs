//! The class `Game`. Its part in swap2 is in `opening.rs`.

use crate::input::{Input, optional};
use crate::memory;
use crate::output::{Result, text_or_null, texts, to_js};
use kinarow_core::swap2::Swap2;
use kinarow_core::{Board, Cell, Grid, Player, Setup, Stones, Summary};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("game.d.ts");

/// A game with its history. Cells are named as in `h8`: the column's letters, and the row from 1 at
/// the bottom. A call that throws changes nothing.
#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) game: kinarow_core::Game,
    pub(crate) swap2: Option<Swap2>,
}

#[wasm_bindgen]
impl Game {
    /// A game under rules such as `renju`, `connect4,9x7` or `7x5,k=4,wrap`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] rules: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Self> {
        memory::check_room()?;
        let mut board = Grid::new(memory::check_size(Input::new("the rules", rules).parse()?)?);
        let [start, moves, opening, choices] =
            Input::new("the options", options).fields(["start", "moves", "opening", "choices"])?;
        optional(start, |start| load(&mut board, start))?;
        let game = kinarow_core::Game::new(board);
        let opening = optional(opening, |name| name.one_of(&["swap2"]))?;
        let mut game = Self { swap2: opening.map(|_| Swap2::new(&game)).transpose()?, game };

        let moves = optional(moves, |moves| moves.list(|mv| mv.text()))?;
        let choices = optional(choices, |choices| choices.list(|choice| choice.parse()))?;
        game.replay(&moves.unwrap_or_default(), choices.unwrap_or_default())?;
        Ok(game)
    }

    /// Plays a cell, `pass`, or under gravity a column as `"d"` or `"4"`. A forbidden point can be
    /// played, and loses.
    pub fn play(
        &mut self,
        #[wasm_bindgen(js_name = "move", unchecked_param_type = "string")] mv: JsValue,
    ) -> Result<()> {
        memory::check_room()?;
        Ok(self.play_text(&Input::new("a move", mv).text()?)?)
    }

    /// A game of its own, with the same history.
    pub fn copy(&self) -> Result<Self> {
        memory::check_room().map(|()| self.clone())
    }

    /// The rules, spelled out: `15x15,k=5`.
    #[wasm_bindgen(getter)]
    pub fn rules(&self) -> String {
        self.board().rules().to_string()
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u16 {
        self.board().size().width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u16 {
        self.board().size().height()
    }

    /// The length of a winning line.
    #[wasm_bindgen(getter)]
    pub fn k(&self) -> u16 {
        self.board().rules().k()
    }

    /// The stones of each turn but the first, which has one.
    #[wasm_bindgen(getter = stonesPerTurn)]
    pub fn stones_per_turn(&self) -> u16 {
        self.board().rules().stones_per_turn()
    }

    /// Whether stones drop down their column.
    #[wasm_bindgen(getter = hasGravity)]
    pub fn has_gravity(&self) -> bool {
        self.board().rules().has_gravity()
    }

    /// Whether the left and right edges are joined, and without gravity the top and bottom too.
    #[wasm_bindgen(getter)]
    pub fn wraps(&self) -> bool {
        self.board().rules().wraps()
    }

    /// Whether `pass` is a move.
    #[wasm_bindgen(getter = allowsPass)]
    pub fn allows_pass(&self) -> bool {
        self.board().rules().allows_pass()
    }

    /// The names of all cells as they are drawn: row by row, the top row first.
    #[wasm_bindgen(getter, unchecked_return_type = "string[][]")]
    pub fn cells(&self) -> Result<JsValue> {
        let row = |row| Vec::from_iter((0..self.width()).map(|col| Cell::new(col, row)));
        to_js(&Vec::from_iter((0..self.height()).rev().map(row)))
    }

    /// The cells of each side's stones.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<Player, string[]>")]
    pub fn stones(&self) -> Result<JsValue> {
        to_js(&BTreeMap::from(Player::ALL.map(|side| (side, texts(self.board().stones(side))))))
    }

    /// The side to move.
    #[wasm_bindgen(getter = toMove, unchecked_return_type = "Player")]
    pub fn to_move(&self) -> String {
        self.board().to_move().to_string()
    }

    /// The stones that the side to move still places in this turn.
    #[wasm_bindgen(getter = stonesLeft)]
    pub fn stones_left(&self) -> u16 {
        self.board().turn().stones_left()
    }

    /// The moves so far.
    #[wasm_bindgen(getter)]
    pub fn moves(&self) -> Vec<String> {
        texts(self.game.moves())
    }

    /// The moves of the side that moved last, since the other side's last.
    #[wasm_bindgen(getter = lastTurn)]
    pub fn last_turn(&self) -> Vec<String> {
        texts(self.game.last_turn())
    }

    /// The cells that can be played. Forbidden points are among them, and `pass` is not.
    #[wasm_bindgen(getter = legalCells)]
    pub fn legal_cells(&self) -> Vec<String> {
        texts(self.board().legal_cells())
    }

    /// Who has won.
    #[wasm_bindgen(getter, unchecked_return_type = "Verdict")]
    pub fn result(&self) -> String {
        self.game.verdict().to_string()
    }

    /// Whether the game is over.
    #[wasm_bindgen(getter)]
    pub fn done(&self) -> bool {
        self.board().outcome().is_some()
    }

    /// Why the game ended.
    #[wasm_bindgen(getter, unchecked_return_type = "Reason | null")]
    pub fn reason(&self) -> JsValue {
        text_or_null(self.board().reason())
    }

    /// The cells of each line that ended the game.
    #[wasm_bindgen(getter, unchecked_return_type = "string[][]")]
    pub fn lines(&self) -> Result<JsValue> {
        to_js(&Vec::from_iter(self.board().winning_lines().map(|line| texts(line.cells()))))
    }

    /// The points where the side to move would lose by a foul; `null` if it has no fouls.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<string, Foul> | null")]
    pub fn forbidden(&self) -> Result<JsValue> {
        let points: Option<BTreeMap<_, _>> =
            self.board().forbidden().map(Iterator::collect).transpose()?;
        to_js(&points)
    }

    /// The cells where a stone of each side would win at once.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<Player, string[]>")]
    pub fn winning(&self) -> Result<JsValue> {
        to_js(&kinarow_core::Winning::of(self.board()))
    }

    /// How the game stands, in words. The wording may change.
    #[wasm_bindgen(getter)]
    pub fn sentence(&self) -> String {
        self.game.sentence().to_string()
    }

    /// A shorter `sentence`, with these names for the two sides: `Red wins`.
    pub fn brief(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly [string, string]")] sides: JsValue,
    ) -> Result<String> {
        let [first, second] = Input::new("the sides", sides).pair()?;
        Ok(self.game.sentence().brief([first.text()?, second.text()?]).to_string())
    }

    /// What `kinarow judge --json` prints.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue> {
        to_js(&Summary::of(self.board())?)
    }

    /// A picture of the board, as text.
    #[wasm_bindgen(js_name = toString)]
    pub fn picture(&self) -> String {
        self.game.to_string()
    }
}

impl Game {
    pub(crate) fn board(&self) -> &Grid {
        self.game.board()
    }
}

fn load(board: &mut Grid, start: &Input) -> Result<()> {
    let [first, second, to_move] = start.fields(["first", "second", "toMove"])?;
    let mut setup = Setup::new(board.size());
    setup.to_move = optional(to_move, |side| side.one_of(&Player::ALL))?;
    for (player, cells) in Player::ALL.into_iter().zip([first, second]) {
        optional(cells, |cells| {
            cells.list(|cell| Ok(setup.stones.place(cell.parse()?, player)?))
        })?;
    }
    Ok(board.load(&setup)?)
}
