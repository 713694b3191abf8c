//! RenLib's libraries: one tree of renju lines on 15x15, with comments, marks and labels.

mod nodes;

use super::context::Context;
use super::piece::{Piece, Unread};
use super::rules;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use crate::sgf::{point, push_value};
use crate::text::{self, trim};
use crate::tree::main_moves;
use crate::warning::Warning;
use encoding_rs::Encoding;
use kinarow_core::{Cell, GameTree, Move, Rules, Size};
pub(super) use nodes::{CENTRE, SIGHT_BYTES, is_library};
use nodes::{Node, Nodes};

/// As many as the SGF of a game can have.
const MAX_NODES: usize = 10_000_000;

/// Past so many lines that cannot be played, the others are only counted.
const MAX_NAMED_LINES: usize = 1000;

const SIZE: Size = Rules::RENJU.size();

/// A file is one game.
pub(super) fn split(unread: Unread<'_>, _: &mut Context) -> Option<Piece> {
    unread.end().map(Piece::Game)
}

pub(super) fn parse(file: &[u8], context: &Context) -> Result<Record, ReadError> {
    let mut nodes = Nodes::of(file);
    if !is_library(file) {
        return Err(ReadError::syntax("this is not a RenLib library"));
    } else if nodes.clone().nth(MAX_NODES).is_some() {
        let cause = "the library is past the limit of 10,000,000 nodes";
        return Err(ReadError::new(ReadErrorKind::Limit, cause));
    } else if nodes.clone().next().is_none() {
        return Err(ReadError::cut_off("the library is cut off before its first node"));
    }
    let mut texts = Vec::new();
    for node in nodes.clone().filter(|node| node.comment().count() + node.label.len() > 0) {
        texts.extend(node.comment().chain([b' ']).chain(node.label.iter().copied()).chain([b' ']));
    }
    let rules = rules::choose(context.rules, Rules::RENJU, Some(SIZE))?;
    let mut record = Record::empty(rules);
    context.block_start(&mut record)?;
    let start = record.start().map_err(|cause| ReadError::new(ReadErrorKind::Illegal, cause))?;
    let mut builder = Builder {
        tree: GameTree::from_start(start),
        encoding: text::encoding_of(&texts, || None),
        warnings: Vec::new(),
        refused: 0,
    };
    let is_whole = builder.add_all(&mut nodes);
    let Builder { tree, mut warnings, refused, .. } = builder;
    let unnamed = refused - warnings.len();
    warnings.extend((unnamed > 0).then_some(Warning::MoreLines(unnamed)));
    // RenLib itself opens both of these. Editors add a line end.
    if !is_whole {
        warnings.push(Warning::CutOff);
    } else if !nodes.rest.iter().all(|byte| b"\0\r\n\x1a".contains(byte)) {
        warnings.push(Warning::Skipped(format!("{} bytes after the last line", nodes.rest.len())));
    }
    (record.warnings, record.moves) = (warnings, main_moves(&tree).collect());
    record.keep(tree);
    Ok(record)
}

struct Builder {
    tree: GameTree,
    encoding: &'static Encoding,
    warnings: Vec<Warning>,
    /// The number of lines that could not be played.
    refused: usize,
}

impl Builder {
    /// Says whether the nodes went on until the last line had ended.
    fn add_all(&mut self, nodes: &mut Nodes<'_>) -> bool {
        // Where each sibling that is still to come branches off; `None` within a line that is left out.
        let mut forks = Vec::new();
        let mut is_playable = true;
        for (index, node) in nodes.enumerate() {
            if node.has_sibling() {
                forks.push(is_playable.then(|| self.tree.cursor().depth()));
            }
            if index == 0 && node.point == 0 {
                self.add_comment(node, "");
            } else if is_playable {
                is_playable = self.add(node).map_err(|(mv, cause)| self.refuse(&mv, cause)).is_ok();
            }
            if !node.has_child() {
                let Some(fork) = forks.pop() else { return true };
                is_playable = fork.inspect(|&depth| self.tree.back_to(depth)).is_some();
            }
        }
        false
    }

    /// Plays a node's move, or gives its name and why it cannot be played.
    fn add(&mut self, node: Node<'_>) -> Result<(), (String, String)> {
        let cell = node.coordinates().and_then(|(col, row)| SIZE.cell_from_top(col, row));
        let mv = match cell {
            Some(cell) => Move::Place(cell),
            None if node.point == 0 => Move::Pass,
            None => {
                return Err(("?".into(), format!("the byte {:#04x} is no point", node.point)));
            }
        };
        // RenLib shows a label on the empty point, in the position before the move.
        if let Some(cell) = cell.filter(|_| !node.label.is_empty()) {
            self.add_label(cell, node.label);
        }
        if node.is_only_a_label() {
            self.add_comment(node, &format!("{mv}: "));
            return Ok(());
        }
        self.tree.play(mv).map_err(|cause| (mv.to_string(), cause.to_string()))?;
        self.add_comment(node, "");
        if let Some(cell) = cell.filter(|_| node.is_marked())
            && !self.tree.cursor().properties().starts_with("MA")
        {
            self.tree.properties_mut().insert_str(0, &format!("MA[{}]", letters(cell)));
        }
        Ok(())
    }

    /// The byte 08 parts a comment's title from its body.
    fn add_comment(&mut self, node: Node<'_>, prefix: &str) {
        let bytes: Vec<u8> = node.comment().collect();
        let text = self.encoding.decode_without_bom_handling(&bytes).0.replace('\u{8}', "\n");
        if !trim(&text).is_empty() {
            self.tree.add_comment(&format!("{prefix}{}", trim(&text)));
        }
    }

    /// A node's properties are its mark, and then its labels.
    fn add_label(&mut self, cell: Cell, label: &[u8]) {
        let label = self.encoding.decode_without_bom_handling(label).0.replace('\\', r"\\");
        let properties = self.tree.properties_mut();
        if !properties.contains("LB") {
            *properties += "LB";
        }
        push_value(properties, &format!("{}:{}", letters(cell), label.replace(['\r', '\n'], " ")));
    }

    fn refuse(&mut self, mv: &str, cause: String) {
        self.refused += 1;
        if self.warnings.len() < MAX_NAMED_LINES {
            let before = self.tree.game().moves().map(|mv| format!("{mv} "));
            self.warnings.push(Warning::Line { moves: before.collect::<String>() + mv, cause });
        }
    }
}

fn letters(cell: Cell) -> String {
    String::from_iter(point::letters(cell, SIZE))
}
