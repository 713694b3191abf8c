//! The result that `RE` states.

use kinarow_core::{Outcome, Player};

pub(crate) fn parse(result: &[u8]) -> Option<Outcome> {
    let is_draw = |word: &[u8]| {
        ["draw", "jigo"].iter().any(|draw| word.trim_ascii().eq_ignore_ascii_case(draw.as_bytes()))
    };
    match result.trim_ascii() {
        // One renju server writes `B+Draw`.
        [b'B' | b'b' | b'W' | b'w', b'+', how @ ..] if is_draw(how) => Some(Outcome::Draw),
        [b'B' | b'b'] | [b'B' | b'b', b'+', ..] => Some(Outcome::Win(Player::First)),
        [b'W' | b'w'] | [b'W' | b'w', b'+', ..] => Some(Outcome::Win(Player::Second)),
        draw if draw == b"0" || is_draw(draw) => Some(Outcome::Draw),
        _ => None,
    }
}

pub(crate) fn text(claim: Outcome) -> &'static str {
    claim.winner().map_or("0", |winner| ["B+", "W+"][winner])
}
