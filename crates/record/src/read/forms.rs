//! Every form that is read, and the choice between them.

use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread, next_line};
use super::{
    actions, brackets, c5, csv, jsonl, matrix, moves, pgn, picture, psq, rec, renlib, rif, scored,
    sgf, sgf_split, uci, unknown,
};
use crate::error::ReadError;
use crate::format::Format;
use crate::record::Record;

pub(super) struct Form {
    pub(super) format: Format,
    sign: Sign,
    /// The piece that the text starts with; `None` if more must be read to tell.
    pub(super) split: fn(Unread<'_>, &mut Context) -> Option<Piece>,
    pub(super) parse: fn(&[u8], &Context) -> Result<Record, ReadError>,
    /// Where the next game may start, in text from the middle of one that is past the limit.
    pub(super) resume: fn(&[u8]) -> Option<usize>,
}

/// How a form is told from the others.
enum Sign {
    /// One line gives it away, whatever titles stand above. The first such line of a file decides.
    Line(fn(&str, &Head<'_>) -> bool),
    /// No line gives any form away, and the first lines have its shape. The first that fits wins.
    Shape(fn(&Head<'_>) -> bool),
    /// Nothing in a text shows it.
    None,
}

use Sign::{Line, Shape};

#[rustfmt::skip]
pub(super) static FORMS: [Form; 16] = [
    // \xffRenLib\xff
    form(Format::Lib,     Sign::None,             renlib::split,    renlib::parse,  |_| None),
    // {"moves": ["h8", "i9"]}
    form(Format::Jsonl,   Line(jsonl::shows),     jsonl::split,     jsonl::parse,   next_line),
    // {[C5][one][two][][][];B(H,8)}
    form(Format::C5,      Line(c5::shows),        c5::split,        c5::parse,      c5::next_game),
    // <game rule="1"><move>h8 i9</move></game>
    form(Format::Rif,     Line(rif::shows),       rif::split,       rif::parse,     rif::next_game),
    // [GameType "61,15"]
    form(Format::Pgn,     Line(pgn::shows),       pgn::split,       pgn::parse,     pgn::next_game),
    // Piskvorky 15x15, 11:11, 0
    form(Format::Psq,     Line(psq::shows),       psq::split,       psq::parse,     psq::next_header),
    // (;B[hh])
    form(Format::Sgf,     Line(sgf_split::shows), sgf_split::split, sgf::parse,     sgf_split::next_root),
    // id,moves,result
    form(Format::Csv,     Line(csv::shows),       csv::split,       csv::parse,     next_line),
    // x,o,b,x,o,b,x,b,b,positive
    form(Format::Board,   Line(uci::shows),       uci::split,       uci::parse,     next_line),
    // two names, and then 10,9,848
    form(Format::Rec,     Shape(rec::fits),       rec::split,       rec::parse,     |_| None),
    // [[0 0 0] [0 1 0] [0 0 -1]]
    form(Format::Board,   Shape(matrix::fits),    brackets::split,  matrix::parse,  brackets::next_list),
    // XO./.X./..O
    form(Format::Board,   Shape(picture::fits),   picture::split,   picture::parse, picture::next_blank_line),
    // Piskvorky, with no size after it
    form(Format::Psq,     Shape(psq::is_damaged), psq::split,       psq::parse,     psq::next_header),
    // 4453 -2
    form(Format::Scored,  Shape(scored::fits),    scored::split,    scored::parse,  next_line),
    // [3, 3, 4, 2]
    form(Format::Actions, Sign::None,             brackets::split,  actions::parse, next_line),
    // h8 i9 j10
    form(Format::Moves,   Shape(|_| true),        moves::split,     moves::parse,   next_line),
];

const fn form(
    format: Format,
    sign: Sign,
    split: fn(Unread<'_>, &mut Context) -> Option<Piece>,
    parse: fn(&[u8], &Context) -> Result<Record, ReadError>,
    resume: fn(&[u8]) -> Option<usize>,
) -> Form {
    Form { format, sign, split, parse, resume }
}

/// The place in [`FORMS`] of a file's form, among those of the format that the caller has `named`.
pub(super) fn choose(head: &Head<'_>, named: Option<Format>) -> Result<usize, ReadError> {
    let allowed = || {
        let forms = FORMS.iter().enumerate();
        forms.filter(move |(_, form)| named.is_none_or(|format| format == form.format))
    };
    let by_line = head.lines().find_map(|line| {
        allowed().find(|(_, form)| matches!(form.sign, Line(shows) if shows(line, head)))
    });
    let by_shape = || allowed().find(|(_, form)| matches!(form.sign, Shape(fits) if fits(head)));
    let (index, form) = by_line
        .or_else(by_shape)
        .or_else(|| allowed().next_back())
        .expect("each format has a form");
    match form.format {
        Format::Moves if named.is_none() => unknown::check(head)?,
        Format::Scored => _ = head.context.whole_rules("a list of columns")?,
        _ => {}
    }
    Ok(index)
}
