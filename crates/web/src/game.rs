//! The class `Game`: a tree that has only one line.

use crate::input::{Input, optional};
use crate::keys::rename;
use crate::output::{Result, text_or_null, texts, to_js};
use crate::{memory, start};
use kinarow_core::{Board, Cell, Choice, GameTree, Grid, Player, Stones, Summary};
use std::collections::BTreeMap;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("game.d.ts");

/// A game with its history. Cells are named as in `h8`: the column's letters, and the row from 1 at
/// the bottom. A call that throws changes nothing.
#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) tree: GameTree,
}

#[wasm_bindgen]
impl Game {
    /// A game under rules such as `renju`, `connect4,9x7` or `7x5,k=4,wrap`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] rules: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Self> {
        let [start, blocked, opening, moves, choices] = Input::new("the options", options)
            .fields(["start", "blocked", "opening", "moves", "choices"])?;
        let mut game = Self { tree: start::new_tree(rules, [start, blocked, opening])? };
        let moves = optional(moves, |moves| moves.list(|mv| mv.text()))?;
        let choices = optional(choices, |choices| choices.list(|choice| choice.parse()))?;
        game.replay(&moves.unwrap_or_default(), choices.unwrap_or_default())?;
        Ok(game)
    }

    /// The game that `toJSON` or `JSON.stringify` gave.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "Stored | string")] stored: JsValue,
    ) -> Result<Self> {
        Ok(Self { tree: start::stored_tree("the game", stored)? })
    }

    /// The whole game as plain data, with its start and the moves that were taken back.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Stored")]
    pub fn to_json(&self) -> Result<JsValue> {
        to_js(&self.tree)
    }

    /// Plays a cell, `pass`, under gravity a column as `"d"` or `"4"`, or a step of the opening. A
    /// forbidden point can be played, and loses.
    pub fn play(
        &mut self,
        #[wasm_bindgen(js_name = "move", unchecked_param_type = "string")] mv: JsValue,
    ) -> Result<()> {
        memory::check_room()?;
        Ok(self.play_text(&Input::new("a move", mv).text()?)?)
    }

    /// Makes one of the `choices`.
    pub fn choose(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Choice")] choice: JsValue,
    ) -> Result<()> {
        Ok(self.tree.overwrite(Input::new("a choice", choice).parse::<Choice>()?)?)
    }

    /// Takes back the last step, and returns it; `null` at the start.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn undo(&mut self) -> JsValue {
        text_or_null(self.tree.back())
    }

    /// Makes again the step last taken back, and returns it; `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn redo(&mut self) -> JsValue {
        text_or_null(self.tree.forward())
    }

    /// A game of its own, with the same history.
    pub fn copy(&self) -> Result<Self> {
        memory::check_room().map(|()| self.clone())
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

    /// Whether the board has room for a side to make a line. If not, every game is a draw.
    #[wasm_bindgen(getter = hasRoomForALine)]
    pub fn has_room_for_a_line(&self) -> bool {
        self.board().rules().has_room_for_a_line()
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
        texts(self.tree.game().moves())
    }

    /// The moves of the side that moved last, since the other side's last.
    #[wasm_bindgen(getter = lastTurn)]
    pub fn last_turn(&self) -> Vec<String> {
        texts(self.tree.game().last_turn())
    }

    /// The cells that can be played or offered now. Forbidden points are among them, and `pass` is not.
    #[wasm_bindgen(getter = legalCells)]
    pub fn legal_cells(&self) -> Vec<String> {
        texts(self.tree.legal_cells())
    }

    /// Who has won.
    #[wasm_bindgen(getter, unchecked_return_type = "Verdict")]
    pub fn result(&self) -> String {
        self.tree.game().verdict().to_string()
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

    /// What a move would do. It is not played.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(
        &self,
        #[wasm_bindgen(js_name = "move", unchecked_param_type = "string")] mv: JsValue,
    ) -> Result<JsValue> {
        memory::check_room()?;
        let mv = self.board().parse_move(&Input::new("a move", mv).text()?)?;
        let explanation = to_js(&kinarow_core::Explanation::of(self.board(), mv)?)?;
        rename(&explanation, "blocks_fork", "blocksFork")?;
        Ok(explanation)
    }

    /// The cells where a stone of each side would win at once.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<Player, string[]>")]
    pub fn winning(&self) -> Result<JsValue> {
        to_js(&kinarow_core::Winning::of(self.board()))
    }

    /// What `kinarow judge --json` prints.
    #[wasm_bindgen(getter, unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue> {
        to_js(&Summary::of(self.board())?)
    }

    /// A picture of the board, as text.
    #[wasm_bindgen(js_name = toString)]
    pub fn picture(&self) -> String {
        self.tree.game().to_string()
    }
}

impl Game {
    /// The line from the root of a tree to its cursor.
    pub(crate) fn at_cursor(tree: &GameTree) -> Result<Self> {
        let mut line = start::with_opening(GameTree::from_start(tree.start()), tree.opening())?;
        line.go_to(tree.path())?;
        Ok(Self { tree: line })
    }

    /// The tree without the moves that were taken back.
    #[cfg(feature = "full")]
    pub(crate) fn as_played(&self) -> GameTree {
        let mut tree = self.tree.clone();
        while tree.forward().is_some() && tree.delete().is_some() {}
        tree
    }

    pub(crate) fn board(&self) -> &Grid {
        self.tree.board()
    }

    fn play_text(&mut self, text: &str) -> std::result::Result<(), Box<dyn std::error::Error>> {
        Ok(self.tree.overwrite(self.tree.parse_step(text)?)?)
    }

    /// Plays the moves, and makes each of the choices when one is due.
    fn replay(&mut self, moves: &[String], choices: Vec<Choice>) -> Result<()> {
        let mut choices = choices.into_iter();
        for (number, mv) in (1..).zip(moves) {
            while let Some(choice) = self.tree.choices().first().and_then(|_| choices.next()) {
                self.tree.play(choice)?;
            }
            self.play_text(mv).map_err(|cause| format!("move {number}: {cause}"))?;
        }
        Ok(choices.try_for_each(|choice| self.tree.play(choice))?)
    }
}
