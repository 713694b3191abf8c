//! What a format cannot hold.

use crate::format::Format;
use crate::record::{Extras, Record};
use crate::sgf::SETTINGS;
use kinarow_core::Rules;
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
    /// The result that the file stated.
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
            Self::Claim => "the stated result",
            Self::Times => "the move times",
            Self::Details => "details such as the event, league, date or labels",
            Self::Settings => "settings such as the engine's level",
        })
    }
}

/// What is lost of all that the record's own format said about the game. `None` is SVG.
pub(super) fn of_extras(record: &Record, format: Option<Format>) -> Vec<Loss> {
    let keeps_facts = matches!(format, Some(Format::Sgf | Format::Csv | Format::Jsonl));
    let mut present = match (&record.extras, format) {
        (Extras::None, _)
        | (Extras::Comment(_), None | Some(Format::Moves | Format::Sgf))
        | (Extras::Psq(_), Some(Format::Psq))
        | (Extras::Sgf(_), Some(Format::Sgf)) => vec![],
        (Extras::Comment(_), _) => vec![(Loss::Comments, true)],
        (Extras::Psq(details), _) => vec![
            (Loss::Times, details.times.iter().any(|&time| time != 0)),
            (Loss::Details, details.has_tournament_data()),
        ],
        (Extras::Sgf(tree), _) => {
            let has_details = tree.main_line().any(|(name, value)| {
                let is_about_the_file =
                    matches!(&name.key(), b"FF" | b"GM" | b"CA" | b"AP" | b"ST");
                let is_in_the_record = matches!(
                    &name.key(),
                    b"B "
                        | b"W "
                        | b"AB"
                        | b"AW"
                        | b"AE"
                        | b"PL"
                        | b"SZ"
                        | b"RU"
                        | b"PB"
                        | b"PW"
                        | b"C "
                        | b"GC"
                        | b"RE"
                        | b"EV"
                        | b"DT"
                );
                !is_about_the_file
                    && !is_in_the_record
                    && !name.is(SETTINGS)
                    && !value.trim_ascii().is_empty()
            });
            vec![
                (Loss::Comments, format.is_some() && !tree.comments().is_empty()),
                (Loss::Variations, tree.has_variations()),
                (Loss::Details, has_details),
            ]
        }
    };
    if !present.contains(&(Loss::Details, true)) {
        present.push((
            Loss::Details,
            (record.event.is_some() || record.date.is_some()) && !keeps_facts,
        ));
    }
    let keeps_guesses = matches!(format, Some(Format::Csv | Format::Jsonl));
    present.push((Loss::Names, record.is_name_order_a_guess() && !keeps_guesses));
    present.push((Loss::Claim, record.claim.is_some() && !keeps_facts));
    present.push((Loss::Settings, !record.settings.is_empty() && format != Some(Format::Sgf)));
    present.into_iter().filter_map(|(loss, is_present)| is_present.then_some(loss)).collect()
}
