//! What is known about a game apart from its text.

use super::common::missing_rules;
use super::{csv, picture, rif};
use crate::error::ReadError;
use kinarow_core::{Cell, Rules, RulesSpec};
use std::sync::Arc;

/// The number of the leftmost column, in a list of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ColumnsFrom {
    /// As programs count.
    Zero = 0,
    /// As players count.
    One = 1,
}

/// A colour of Connect Four's discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// `R`
    Red,
    /// `Y`
    Yellow,
}

/// What the caller has said, and then what the file has said so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Context {
    pub(super) rules: Option<RulesSpec>,
    pub(super) columns_from: Option<ColumnsFrom>,
    pub(super) skips_i: bool,
    pub(super) first: Option<Colour>,
    pub(super) blocked: Option<Arc<[Cell]>>,
    pub(super) main_line_only: bool,
    /// Whether a program may be waiting for one line's game before it writes the next line.
    pub(super) is_awaited: bool,
    pub(super) preface: Preface,
}

/// What the start of a file says about all its games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Preface {
    #[default]
    None,
    Hand(picture::Hand),
    Header(Arc<csv::Header>),
    Directory(Arc<rif::Directory>),
}

impl Context {
    /// The rules, for a form that says nothing of them.
    pub(super) fn whole_rules(&self, form: &str) -> Result<Rules, ReadError> {
        let rules = self.rules.ok_or_else(|| missing_rules(form))?;
        rules.complete(None, None).map_err(ReadError::rules)
    }

    /// The rules as far as they are whole without a file.
    pub(super) fn own_rules(&self) -> Option<Rules> {
        self.rules?.complete(None, None).ok()
    }

    /// Whether the caller's rules replace a file's own.
    pub(super) fn is_game_named(&self) -> bool {
        self.rules.is_some_and(RulesSpec::names_game)
    }

    pub(super) fn with_rules(&self, rules: Option<RulesSpec>) -> Self {
        Self { rules, preface: Preface::None, blocked: self.blocked.clone(), ..*self }
    }
}
