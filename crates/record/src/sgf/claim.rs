//! The result that `RE` states.

use crate::text::look_up;
use kinarow_core::{EndedBy, Ending, Outcome, Player};

/// What may follow `B+`. The first word for each is the one that is written.
const WAYS: [(&str, EndedBy); 8] = [
    ("R", EndedBy::Resignation),
    ("Resign", EndedBy::Resignation),
    ("Resignation", EndedBy::Resignation),
    ("T", EndedBy::Time),
    ("Time", EndedBy::Time),
    ("Timeout", EndedBy::Time),
    ("F", EndedBy::Forfeit),
    ("Forfeit", EndedBy::Forfeit),
];

pub(crate) fn parse(result: &[u8]) -> Option<Ending> {
    let is_draw = |word: &[u8]| {
        ["draw", "jigo", "tie"]
            .iter()
            .any(|draw| word.trim_ascii().eq_ignore_ascii_case(draw.as_bytes()))
    };
    let (winner, how): (_, &[u8]) = match result.trim_ascii() {
        [side @ (b'B' | b'b' | b'W' | b'w'), how @ ..] if matches!(how, [] | [b'+', ..]) => (
            Player::ALL[usize::from(side.eq_ignore_ascii_case(&b'W'))],
            how.get(1..).unwrap_or_default(),
        ),
        draw => return (draw == b"0" || is_draw(draw)).then_some(Outcome::Draw.into()),
    };
    // One renju server writes `B+Draw`.
    let claim = if is_draw(how) { Outcome::Draw } else { Outcome::Win(winner) };
    Some(Ending {
        claim,
        ended_by: str::from_utf8(how).ok().and_then(|how| look_up(&WAYS, how.trim())),
    })
}

/// As much of an ending as `RE` can say.
pub(crate) fn text(ending: Ending) -> String {
    let way =
        WAYS.iter().find(|(_, way)| Some(*way) == ending.ended_by).map_or("", |(word, _)| word);
    ending.claim.winner().map_or("0".into(), |winner| format!("{}+{way}", ["B", "W"][winner]))
}

/// The value of our own property, such as `0 agreement`.
pub(crate) fn own_text(ending: Ending) -> String {
    let claim = text(ending.claim.into());
    ending.ended_by.map_or(claim.clone(), |way| format!("{claim} {way}"))
}

pub(crate) fn parse_own(text: &str) -> Option<Ending> {
    let (claim, way) = text.split_once(' ').unwrap_or((text, ""));
    Some(Ending { ended_by: way_named(way), ..parse(claim.as_bytes())? })
}

pub(crate) fn way_named(name: &str) -> Option<EndedBy> {
    EndedBy::ALL.iter().copied().find(|way| way.name().eq_ignore_ascii_case(name))
}
