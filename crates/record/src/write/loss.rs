//! What a format cannot hold.

use crate::format::Format;
use crate::record::{Extras, Record};
use crate::sgf::{Token, Tokens, has_branches};
use kinarow_core::{Board, Ending, GameTree, Node, Rules};
use std::fmt;

/// Something in a record that its new format cannot hold. Prints as a phrase: `the comments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loss {
    /// These rules must be given to the reader, or it will ask for them or assume others.
    Rules(Rules),
    /// A picture shows the stones, but not the order in which they came.
    MoveOrder,
    /// A picture does not show how this game ended or stands: a double three or double four, a
    /// pass, or how far a turn has got.
    State,
    /// A player's name is left out or altered, or is not given a colour that was only assumed.
    Names,
    /// The comments.
    Comments,
    /// The side variations.
    Variations,
    /// The opening rule, and the choices and offers made under it.
    Opening,
    /// The result that the file stated, and how the game ended.
    Claim,
    /// The time that each move took.
    Times,
    /// The rest: the event and the date, other SGF properties, or a psq file's status and league.
    Details,
    /// The [settings](Record::setting).
    Settings,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules(rules) => return write!(f, "the rules ({rules})"),
            Self::MoveOrder => "the order of the moves",
            Self::State => "a foul, a pass or a turn in progress",
            Self::Names => "the players' names",
            Self::Comments => "the comments",
            Self::Variations => "the side variations",
            Self::Opening => "the opening rule and its choices",
            Self::Claim => "the stated result",
            Self::Times => "the move times",
            Self::Details => "details such as the event, league, date or labels",
            Self::Settings => "settings such as the engine's level",
        })
    }
}

/// What is lost of all that a record says besides its rules and moves. `None` is SVG.
pub(super) fn of_extras(record: &Record, format: Option<Format>) -> Vec<Loss> {
    let is_sgf = format == Some(Format::Sgf);
    let is_table = matches!(format, Some(Format::Csv | Format::Jsonl));
    let tree = record.tree.as_deref().filter(|_| !is_sgf);
    let on_main_line = |test: &dyn Fn(&GameTree, Node<'_>) -> bool| {
        tree.is_some_and(|tree| tree.main_line().any(|node| test(tree, node)))
    };
    let loses_comments = match (&record.extras, format) {
        (_, None | Some(Format::Sgf)) => false,
        (Extras::Comment(_), Some(Format::Moves)) => record.comments().len() > 1,
        _ => !record.comments().is_empty(),
    };
    let (has_times, has_details) = match &record.extras {
        Extras::Psq(psq) if format != Some(Format::Psq) => {
            (psq.times.iter().any(|&time| time != 0), psq.has_tournament_data())
        }
        Extras::Sgf(sgf) if !is_sgf => (false, says_something(&sgf.properties)),
        _ => (false, false),
    };
    let has_details = has_details
        || on_main_line(&|_, node| {
            node.mark().is_some() || node.ending().is_some() || says_something(node.properties())
        })
        || (record.event.is_some() || record.date.is_some()) && !is_sgf && !is_table;
    let has_variations = on_main_line(&|tree, node| {
        node.children().len() > usize::from(node != tree.last()) || has_branches(node.properties())
    });
    let keeps_claim = is_sgf || is_table || format.is_none() && is_claim_drawn(record);
    let losses = [
        (Loss::Comments, loses_comments),
        (Loss::Variations, has_variations),
        (Loss::Opening, tree.is_some_and(|tree| tree.opening().is_some())),
        (Loss::Times, has_times),
        (Loss::Details, has_details),
        (Loss::Names, record.is_name_order_a_guess() && !is_table),
        (Loss::Claim, record.claim.is_some() && !keeps_claim),
        (Loss::Settings, !record.settings.is_empty() && !is_sgf),
    ];
    losses.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
}

/// A drawing's caption gives the stones' result if there is one, and otherwise the ending.
fn is_claim_drawn(record: &Record) -> bool {
    let shown = record.final_position().ok().and_then(|end| end.outcome());
    shown.is_none() || shown.map(Ending::from) == record.ending()
}

/// Whether some kept SGF properties are about the game, and not just about its file.
fn says_something(properties: &str) -> bool {
    let mut is_about_the_file = false;
    Tokens::new(properties.as_bytes()).take_while(|&token| token != Token::Open).any(|token| {
        if let Token::Name(name) = token {
            is_about_the_file = matches!(&name.key(), b"AP" | b"ST");
        }
        matches!(token, Token::Value(value) if !is_about_the_file && !value.trim_ascii().is_empty())
    })
}
