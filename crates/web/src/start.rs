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
    pub fn new(stones: &impl Stones, to_move: Option<Player>) -> Self {
        let [first, second] = Player::ALL.map(|player| texts(stones.stones(player)));
        Self { first, second, to_move }
    }
}

pub fn new_tree(rules: JsValue, start: Option<Input>, opening: Option<Input>) -> Result<GameTree> {
    memory::check_room()?;
    let mut board = Grid::new(memory::check_size(Input::new("the rules", rules).parse()?)?);
    optional(start, |start| load(&mut board, start))?;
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
