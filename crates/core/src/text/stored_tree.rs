//! A stored tree is flat lists, so that no depth can overflow a stack. Reading it plays it again.

use super::stored_game::StoredStart;
use crate::board::{Board, Grid};
use crate::game::{Annotation, GameTree, Opening, Step};
use crate::rules::Rules;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

const VERSION: u32 = 1;

/// Every field is always written, so that formats without field names read it back too.
#[derive(Serialize, Deserialize)]
#[serde(rename = "GameTree", deny_unknown_fields)]
struct StoredTree {
    version: u32,
    rules: Rules,
    start: Option<StoredStart>,
    opening: Option<Opening>,
    /// Each node but the root, in preorder: its depth, and its step.
    steps: Vec<(usize, Step)>,
    /// By rising place in that order, where the root is 0.
    annotations: Vec<(usize, Annotation)>,
    /// The steps of the main line.
    length: usize,
    /// The steps to the cursor.
    path: Vec<Step>,
}

impl StoredTree {
    fn into_tree(self) -> Result<GameTree, String> {
        if self.version != VERSION {
            return Err(format!(
                "the tree has version {}, which needs a newer kinarow",
                self.version
            ));
        }
        let mut start = Grid::new(self.rules);
        self.start.map(|stored| stored.load_into(&mut start)).transpose()?;
        let mut tree = GameTree::from_start(start);
        if let Some(opening) = self.opening {
            tree = tree.with_opening(opening).map_err(|cause| cause.to_string())?;
        }
        let mut annotations = self.annotations.into_iter().peekable();
        for place in 0..=self.steps.len() {
            if let Some(&(depth, step)) = self.steps.get(place.wrapping_sub(1)) {
                if !(1..=tree.cursor().depth() + 1).contains(&depth) {
                    return Err(format!("node {place} ({step}): no node is above depth {depth}"));
                }
                tree.play_at(depth, step)
                    .map_err(|cause| format!("node {place} ({step}): {cause}"))?;
            }
            if let Some((_, annotation)) = annotations.next_if(|&(of, _)| of == place) {
                *tree.annotation_mut() = annotation;
            }
        }
        if let Some((place, _)) = annotations.next() {
            return Err(format!("the annotation of node {place} has no node, or is out of order"));
        }
        tree.back_to(0);
        (0..self.length)
            .try_for_each(|_| tree.forward().map(drop))
            .ok_or("the main line is longer than the tree")?;
        tree.end_here();
        tree.go_to(self.path).map_err(|cause| format!("path: {cause}"))?;
        Ok(tree)
    }
}

/// Fails as a [`Game`](crate::Game) does, if the start is a position that no set-up gives.
impl Serialize for GameTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nodes = || self.root().preorder();
        let annotations = nodes()
            .enumerate()
            .filter_map(|(place, node)| Some((place, node.annotation()?.clone())));
        StoredTree {
            version: VERSION,
            rules: self.board().rules(),
            start: StoredStart::of(&self.start()).map_err(ser::Error::custom)?,
            opening: self.opening(),
            steps: nodes().filter_map(|node| Some((node.depth(), node.step()?))).collect(),
            annotations: annotations.collect(),
            length: self.last().depth(),
            path: self.path(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredTree::deserialize(deserializer)?.into_tree().map_err(de::Error::custom)
    }
}
