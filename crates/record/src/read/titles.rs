//! Text between games. What looks like a game is an error. The rest is [`leftover`] text.

use super::context::Context;
use super::piece::Piece;
use super::{head, leftover, moves, picture};
use crate::error::ReadError;
use crate::format::Format;
use crate::text::{self, quote, trim};
use crate::{psq, sgf};

/// The piece for some text that is outside the games of a file in this format.
pub(super) fn skip(text: &[u8], format: Format, context: &Context) -> Piece {
    if text.trim_ascii().is_empty() {
        return Piece::Filler(text.len());
    }
    let (mut at, mut warnings) = (0, Vec::new());
    for line in text::squeezed_lines(text.trim_ascii_end()) {
        let code = head::code(line).unwrap_or_default();
        if looks_like_a_game(trim(&code), context) {
            let cause = format_args!(
                "{} looks like a game, but the file is read as {format}; give each form its own file",
                quote(&code)
            );
            return Piece::Stray(text.len(), ReadError::ambiguous(cause).at(text, at));
        }
        leftover::add(&mut warnings, leftover::line(&code));
        at += line.len();
    }
    Piece::Leftover(text.len(), warnings)
}

pub(super) fn looks_like_a_game(line: &str, context: &Context) -> bool {
    moves::is_plainly_moves(line, context)
        || picture::is_plainly_stones(line)
        || psq::is_header(line)
        || sgf::find_game(line.as_bytes()).is_some()
        || ["{\"", "<move>", "{[C5]"].iter().any(|start| line.starts_with(start))
}
