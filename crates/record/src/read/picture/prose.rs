//! What the words above and below a picture say about it.

use super::hand::Letters;
use super::line::is_bar;
use crate::text::{is_space, leading_cell, look_up, trim};
use kinarow_core::Move;
use kinarow_core::Player::{self, First, Second};

/// Words that, with a side and some [`FILLERS`], say who is to move: `Turn: O`, `X plays next`.
const CUES: [&str; 8] = ["turn", "next", "move", "moves", "play", "plays", "current", "mover"];
const FILLERS: [&str; 12] =
    ["to", "s", "it", "is", "player", "side", "now", "the", "of", "on", "for", "up"];

/// With a side, these may bear on who is to move, in a way that is not understood.
const HINTS: [&str; 7] = ["start", "starts", "started", "began", "begins", "first", "last"];

/// How the sentences start that kinarow prints under a board.
const OWN_SENTENCES: [&str; 7] = [
    "Winning cells",
    "X, the ",
    "O, the ",
    "A draw",
    "Forbidden to ",
    "Players: ",
    "The game is over",
];

/// How much of a line is searched for words.
const MAX_SENTENCE_BYTES: usize = 4096;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let start = &text[..text.floor_char_boundary(MAX_SENTENCE_BYTES)];
    start.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn side(word: &str, letters: Letters) -> Option<Player> {
    match letters {
        Letters::RedYellow => {
            look_up(&[("red", First), ("r", First), ("yellow", Second), ("y", Second)], word)
        }
        _ => look_up(
            &[
                ("x", First),
                ("black", First),
                ("b", First),
                ("o", Second),
                ("white", Second),
                ("w", Second),
            ],
            word,
        ),
    }
}

pub(super) fn is_own_sentence(text: &str) -> bool {
    OWN_SENTENCES.iter().any(|start| text.starts_with(start)) || is_remark_on_a_move(text)
}

/// Such as `a1  X wins`, which `kinarow solve` prints under a picture.
pub(super) fn is_remark_on_a_move(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_move = |word: &str| word.parse::<Move>().is_ok();
    words.next().is_some_and(is_move)
        && words.next().is_some_and(|word| word.chars().all(char::is_alphabetic) && !is_move(word))
}

/// The side in `Puzzle 3: X to move and win`, or in a line that says nothing else.
pub(super) fn side_to_move(text: &str, letters: Letters) -> Option<Player> {
    let words = words(text);
    let mut triples = words.clone().zip(words.clone().skip(1)).zip(words.clone().skip(2));
    let in_sentence = triples.find_map(|((word, to), verb)| {
        side(word, letters).filter(|_| is_among(to, &["to"]) && is_among(verb, &["move", "play"]))
    });
    let alone = || {
        let mut others =
            words.clone().filter(|word| !is_among(word, &CUES) && !is_among(word, &FILLERS));
        let player = side(others.next()?, letters)?;
        (others.next().is_none() && words.clone().any(|word| is_among(word, &CUES)))
            .then_some(player)
    };
    in_sentence.or_else(alone).filter(|_| !is_own_sentence(text))
}

/// A picture on one line, and the `X to move` that may end it.
pub(super) fn split_side(text: &str, letters: Letters) -> (&str, Option<Player>) {
    let sentence = text.trim_end_matches('.');
    if sentence.ends_with(['e', 'E'])
        && let Some(picture) = sentence.rsplitn(4, is_space).nth(3)
        && let Some(side) = side_to_move(trim(&sentence[picture.len()..]), letters)
    {
        return (trim(picture), Some(side));
    }
    (text, None)
}

/// Whether words that are not understood seem to give moves, or the side to move.
pub(super) fn may_matter(text: &str, letters: Letters) -> bool {
    let is_cell = |word| leading_cell(word).is_some_and(|(cell, _)| cell.col < 26 && cell.row < 26);
    let has = |list: &[&str]| words(text).any(|word| is_among(word, list));
    let names_side =
        || words(text).any(|word| side(word, letters).or(side(word, Letters::XO)).is_some());
    !is_own_sentence(trim(text))
        && (words(text).any(is_cell)
            || has(&["turn", "next"])
            || (has(&CUES) || has(&HINTS)) && names_side()
            || has(&["moves"]) && text.contains(':'))
}

/// Whether a line is words, and not a row with a slip in it.
pub(super) fn is_prose(text: &str, letters: Letters) -> bool {
    let is_mark = |c: char| letters.mark(c).is_some();
    let marks = || text.chars().filter(|&c| is_mark(c) || is_bar(c)).count();
    let has_word = || text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3);
    let others = text.chars().filter(|&c| c.is_alphabetic() && !is_mark(c)).count();
    others >= 3 && others > marks() && has_word()
}
