//! Text between games. A title or a signature is passed over, but never what looks like a game.

use super::context::Context;
use super::piece::Piece;
use super::{head, moves, picture};
use crate::error::ReadError;
use crate::format::Format;
use crate::text::{self, quote, trim};
use crate::{psq, sgf};

/// The piece for some text that is outside the games of a file in this format.
pub(super) fn skip(text: &[u8], format: Format, context: &Context) -> Piece {
    let mut at = 0;
    for line in text::squeezed_lines(text.trim_ascii_end()) {
        if let Some(code) = head::code(line).filter(|code| looks_like_a_game(trim(code), context)) {
            let cause = format_args!(
                "{} looks like a game, but the file is read as {format}; give each form its own file",
                quote(&code)
            );
            return Piece::Stray(text.len(), ReadError::ambiguous(cause).at(text, at));
        }
        at += line.len();
    }
    Piece::Filler(text.len())
}

pub(super) fn looks_like_a_game(line: &str, context: &Context) -> bool {
    moves::is_plainly_moves(line, context)
        || picture::is_plainly_stones(line)
        || psq::is_header(line)
        || sgf::find_game(line.as_bytes()).is_some()
        || ["{\"", "<move>"].iter().any(|start| line.starts_with(start))
}
