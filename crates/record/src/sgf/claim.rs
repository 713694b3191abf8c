//! The result that `RE` states.

use kinarow_core::{Outcome, Player};

pub(crate) fn parse(result: &[u8]) -> Option<Outcome> {
    match result.trim_ascii() {
        [b'B' | b'b'] | [b'B' | b'b', b'+', ..] => Some(Outcome::Win(Player::First)),
        [b'W' | b'w'] | [b'W' | b'w', b'+', ..] => Some(Outcome::Win(Player::Second)),
        draw if draw == b"0" || draw.eq_ignore_ascii_case(b"draw") => Some(Outcome::Draw),
        _ => None,
    }
}

pub(crate) fn text(claim: Outcome) -> &'static str {
    claim.winner().map_or("0", |winner| ["B+", "W+"][winner])
}
