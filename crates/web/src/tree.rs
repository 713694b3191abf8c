//! The class `GameTree`.

use crate::game::Game;
use crate::input::{Input, optional};
use crate::output::{Result, text_or_null, texts, to_js};
use crate::{memory, start};
use kinarow_core::{EndedBy, Ending, Mark, Node, Outcome, Player, Seat, Step};
use serde::Serialize;
use std::iter;
use wasm_bindgen::prelude::*;

/// In UTF-16 units. A file can hold no longer one.
const MAX_COMMENT: u32 = 4 << 20;

const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];

/// A game with its variations, comments, opening and ending, and a cursor. Every step in it is legal,
/// and a call that throws changes nothing.
#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct GameTree {
    pub(crate) tree: kinarow_core::GameTree,
}

#[wasm_bindgen]
impl GameTree {
    /// A tree with only its root, under rules such as `renju`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] rules: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "TreeOptions")] options: JsValue,
    ) -> Result<Self> {
        let options = Input::new("the options", options).fields(["start", "blocked", "opening"])?;
        Ok(Self { tree: start::new_tree(rules, options)? })
    }

    /// The tree that `toJSON` or `JSON.stringify` gave.
    #[wasm_bindgen(js_name = fromJSON)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "Stored | string")] stored: JsValue,
    ) -> Result<Self> {
        Ok(Self { tree: start::stored_tree("the tree", stored)? })
    }

    /// The whole tree as plain data, with its cursor.
    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "Stored")]
    pub fn to_json(&self) -> Result<JsValue> {
        memory::check_room().and_then(|()| to_js(&self.tree))
    }

    /// A tree of its own, with the same content.
    pub fn copy(&self) -> Result<Self> {
        memory::check_room().map(|()| self.clone())
    }

    /// The game at the cursor, to be played on apart from the tree.
    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self) -> Result<Game> {
        memory::check_room().and_then(|()| Game::at_cursor(&self.tree))
    }

    /// The steps that follow the cursor, the main line first.
    #[wasm_bindgen(getter)]
    pub fn children(&self) -> Vec<String> {
        texts(self.tree.children())
    }

    /// The steps of the game itself. Analysis may go on after its last one.
    #[wasm_bindgen(getter = mainLine)]
    pub fn main_line(&self) -> Vec<String> {
        texts(self.tree.last().path())
    }

    /// Whether the game is over at the cursor: by its stones, or by an ending that says how.
    #[wasm_bindgen(getter = isOver)]
    pub fn is_over(&self) -> bool {
        self.tree.is_over()
    }

    /// The node that `path` leads to, and from there each first child. The cursor stays where it is.
    #[wasm_bindgen(unchecked_return_type = "TreeNode[]")]
    pub fn line(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly string[]")] path: JsValue,
    ) -> Result<JsValue> {
        let path = to_steps(path)?;
        let mut top = self.tree.root();
        for &step in &path {
            let child = top.children().find(|child| child.step() == Some(step));
            top = child
                .ok_or_else(|| format!("step {}: {step} is not in the tree", top.depth() + 1))?;
        }
        let mut moves = path.iter().filter_map(|step| step.as_move()).count();
        let line = iter::successors(Some(top), |node| node.children().next()).map(|node| {
            let is_move = node.step().and_then(Step::as_move).is_some();
            moves += usize::from(is_move && node != top);
            TreeNode::new(node, is_move.then_some(moves))
        });
        to_js(&Vec::from_iter(line))
    }

    /// Enters the child with this step, and adds it if it is new. It takes what `Game.play` does.
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string")] step: JsValue,
    ) -> Result<()> {
        memory::check_room()?;
        Ok(self.tree.play(self.tree.parse_step(&Input::new("a step", step).text()?)?)?)
    }

    /// Plays these steps from the root. They are written as in `path`.
    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly string[]")] path: JsValue,
    ) -> Result<()> {
        Ok(self.tree.go_to(to_steps(path)?)?)
    }

    /// Adds a line after the cursor, written as in `path`. The cursor and the main line stay as they are.
    #[wasm_bindgen(js_name = addVariation)]
    pub fn add_variation(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "readonly string[]")] steps: JsValue,
    ) -> Result<()> {
        Ok(self.tree.add_variation(to_steps(steps)?)?)
    }

    /// Goes to the end of the main line.
    #[wasm_bindgen(js_name = goToLast)]
    pub fn go_to_last(&mut self) {
        self.tree.go_to_last();
    }

    /// Goes to the parent, and returns the step that it leaves; `null` at the root.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn back(&mut self) -> JsValue {
        text_or_null(self.tree.back())
    }

    /// Enters the first child, and returns its step; `null` if there is none.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn forward(&mut self) -> JsValue {
        text_or_null(self.tree.forward())
    }

    /// Goes back to where a seat last had to act, and returns what it did; `null` if it has not acted.
    #[wasm_bindgen(js_name = takeBack, unchecked_return_type = "string | null")]
    pub fn take_back(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Seat")] seat: JsValue,
    ) -> Result<JsValue> {
        Ok(text_or_null(self.tree.take_back(Input::new("the seat", seat).one_of(&Seat::ALL)?)))
    }

    /// Goes `forward`, and lengthens the main line if the cursor was at its end. So it takes back an
    /// `endHere`, a step at a time.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn redo(&mut self) -> JsValue {
        text_or_null(self.tree.redo())
    }

    /// Makes the line through the cursor the main one.
    pub fn promote(&mut self) {
        self.tree.promote();
    }

    /// Makes the line up to the cursor the whole main line. What follows stays, as analysis.
    #[wasm_bindgen(js_name = endHere)]
    pub fn end_here(&mut self) {
        self.tree.end_here();
    }

    /// Ends the main line at the cursor, with a seat's resignation.
    pub fn resign(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Seat")] seat: JsValue,
    ) -> Result<()> {
        Input::new("the seat", seat).one_of(&Seat::ALL).map(|seat| self.tree.resign(seat))
    }

    /// Deletes the node at the cursor and all below it, goes to its parent, and returns its step. At
    /// the root it returns `null`.
    #[wasm_bindgen(unchecked_return_type = "string | null")]
    pub fn delete(&mut self) -> JsValue {
        text_or_null(self.tree.delete())
    }

    /// The comment on the node at the cursor. Assigning `null` removes it.
    #[wasm_bindgen(getter, unchecked_return_type = "string | null")]
    pub fn comment(&self) -> JsValue {
        text_or_null(self.tree.comment())
    }

    #[wasm_bindgen(setter)]
    pub fn set_comment(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "string | null")] comment: JsValue,
    ) -> Result<()> {
        memory::check_room()?;
        let comment = Input::new("the comment", comment).given();
        self.tree.set_comment(optional(comment, |text| text.text_up_to(MAX_COMMENT))?.as_deref());
        Ok(())
    }

    /// The mark of the move at the cursor. Assigning `null` removes it.
    #[wasm_bindgen(getter, unchecked_return_type = "Mark | null")]
    pub fn mark(&self) -> JsValue {
        text_or_null(self.tree.cursor().mark())
    }

    #[wasm_bindgen(setter)]
    pub fn set_mark(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Mark | null")] mark: JsValue,
    ) -> Result<()> {
        let mark = optional(Input::new("the mark", mark).given(), |mark| mark.one_of(Mark::ALL))?;
        self.tree.set_mark(mark);
        Ok(())
    }

    /// The result that was given at the cursor. It is the game's where that is the end of the main line.
    #[wasm_bindgen(getter, unchecked_return_type = "Ending | null")]
    pub fn ending(&self) -> Result<JsValue> {
        to_js(&self.tree.cursor().ending().map(JsEnding::from))
    }

    #[wasm_bindgen(setter)]
    pub fn set_ending(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Ending | null")] ending: JsValue,
    ) -> Result<()> {
        let [claim, ended_by] = Input::new("the ending", ending).fields(["claim", "endedBy"])?;
        self.tree.set_ending(to_ending(claim, ended_by)?);
        Ok(())
    }
}

/// A `GameTree`, or a `Game` as far as it has been played.
#[cfg(feature = "full")]
pub fn to_tree(game: JsValue) -> Result<kinarow_core::GameTree> {
    let game = Input::new("the game", game);
    let tree = game.copy_of::<GameTree>().map(|copy| copy.tree);
    let tree = tree.or_else(|| game.copy_of::<Game>().map(|copy| copy.as_played()));
    tree.ok_or_else(|| game.must_be("a Game or a GameTree of this module"))
}

pub fn to_ending(claim: Option<Input>, ended_by: Option<Input>) -> Result<Option<Ending>> {
    let ended_by = optional(ended_by, |way| way.one_of(EndedBy::ALL))?;
    match optional(claim, |claim| claim.one_of(&OUTCOMES))? {
        None if ended_by.is_some() => Err("endedBy needs a claim, which says who won".into()),
        claim => Ok(claim.map(|claim| Ending { claim, ended_by })),
    }
}

fn to_steps(steps: JsValue) -> Result<Vec<Step>> {
    memory::check_room()?;
    Input::new("the steps", steps).list(|step| step.parse())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsEnding {
    claim: Outcome,
    ended_by: Option<EndedBy>,
}

impl From<Ending> for JsEnding {
    fn from(Ending { claim, ended_by }: Ending) -> Self {
        Self { claim, ended_by }
    }
}

#[derive(Serialize)]
struct TreeNode<'a> {
    step: Option<Step>,
    number: Option<usize>,
    player: Option<Player>,
    seat: Option<String>,
    comment: Option<&'a str>,
    mark: Option<Mark>,
    ending: Option<JsEnding>,
    children: Vec<Step>,
}

impl<'a> TreeNode<'a> {
    fn new(node: Node<'a>, number: Option<usize>) -> Self {
        Self {
            step: node.step(),
            number,
            player: node.player(),
            seat: node.seat().map(|seat| seat.to_string()),
            comment: node.comment(),
            mark: node.mark(),
            ending: node.ending().map(JsEnding::from),
            children: node.children().filter_map(Node::step).collect(),
        }
    }
}
