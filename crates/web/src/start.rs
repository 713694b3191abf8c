//! How a `Game` or a `GameTree` begins: from rules and options, or from its stored form.

use crate::input::{Input, optional};
use crate::memory;
use crate::output::{Result, texts};
use kinarow_core::{Board, GameTree, Grid, Opening, Player, Setup, Stones};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// The stones before the first move, as TypeScript's `Start`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    first: Vec<String>,
    second: Vec<String>,
    to_move: Option<Player>,
}

impl Start {
    /// `None` if there is no stone and the first player begins. Blocked cells are no part of it.
    pub fn new(stones: &impl Stones, to_move: Option<Player>) -> Option<Self> {
        let [first, second] = Player::ALL.map(|player| texts(stones.stones(player)));
        let is_set_up = first.len() + second.len() > 0 || to_move == Some(Player::Second);
        is_set_up.then_some(Self { first, second, to_move })
    }
}

pub fn new_tree(rules: JsValue, [start, blocked, opening]: [Option<Input>; 3]) -> Result<GameTree> {
    memory::check_room()?;
    let mut board = Grid::new(memory::check_size(Input::new("the rules", rules).parse()?)?);
    let mut setup = Setup::new(board.size());
    // A stone may rest on a blocked cell, so both are loaded at once.
    optional(blocked, |cells| cells.list(|cell| Ok(setup.stones.block(cell.parse()?)?)))?;
    optional(start, |start| add_stones(&mut setup, start))?;
    board.load(&setup)?;
    with_opening(GameTree::from_start(board), optional(opening, Input::parse)?)
}

pub fn stored_tree(name: &'static str, stored: JsValue) -> Result<GameTree> {
    let tree: GameTree = Input::new(name, stored).stored()?;
    memory::check_size(tree.board().rules())?;
    Ok(tree)
}

pub fn with_opening(tree: GameTree, opening: Option<Opening>) -> Result<GameTree> {
    Ok(opening.into_iter().try_fold(tree, GameTree::with_opening)?)
}

fn add_stones(setup: &mut Setup, start: &Input) -> Result<()> {
    let [first, second, to_move] = start.fields(["first", "second", "toMove"])?;
    setup.to_move = optional(to_move, |side| side.one_of(&Player::ALL))?;
    for (player, cells) in Player::ALL.into_iter().zip([first, second]) {
        optional(cells, |cells| {
            cells.list(|cell| Ok(setup.stones.place(cell.parse()?, player)?))
        })?;
    }
    Ok(())
}
