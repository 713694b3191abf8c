//! What the words above and below a picture say about whose move it is.

use super::marks::{Letters, is_bar};
use crate::read::leftover;
use crate::text::{self, is_among, is_space, look_up, trim};
use kinarow_core::Player::{self, First, Second};

/// With a side and some [`FILLERS`], these say who is to move: `Turn: O`, `X plays next`.
const NEXT: [&str; 8] = ["turn", "next", "move", "moves", "play", "plays", "current", "mover"];

/// These say who has moved: `X just moved`, `Last move: X`.
const PAST: [&str; 4] = ["moved", "played", "last", "previous"];

const FILLERS: [&str; 17] = [
    "to", "s", "it", "is", "player", "side", "now", "the", "of", "on", "for", "up", "just", "has",
    "was", "by", "your",
];

/// What the side to move is `to` do, and the words that may finish such a task.
const TASKS: [&str; 5] = ["move", "play", "win", "draw", "defend"];
const TASK_WORDS: [&str; 7] = ["and", "in", "one", "two", "three", "stones", "plies"];

/// How much of a line is searched for a side.
const MAX_SENTENCE_BYTES: usize = 4096;

#[derive(Clone, Copy)]
enum Word<'a> {
    Side(Player),
    Other(&'a str),
}

impl Word<'_> {
    fn is_among(self, list: &[&str]) -> bool {
        matches!(self, Self::Other(word) if is_among(word, list))
    }

    fn side(self) -> Option<Player> {
        if let Self::Side(player) = self { Some(player) } else { None }
    }
}

/// The words of a line. `second player` and `player 2` come as one.
fn words(text: &str, letters: Letters) -> Vec<Word<'_>> {
    const STONES: [(&str, Player); 6] = [
        ("x", First),
        ("black", First),
        ("b", First),
        ("o", Second),
        ("white", Second),
        ("w", Second),
    ];
    const DISCS: [(&str, Player); 4] =
        [("red", First), ("r", First), ("yellow", Second), ("y", Second)];
    let all = text::words(&text[..text.floor_char_boundary(MAX_SENTENCE_BYTES)]);
    // Programs that print a "current player" may count from 0.
    let one_is_first =
        letters == Letters::Digits || !all.clone().any(|word| is_among(word, &["current"]));
    let seat = |word: &str, next: &str| match (is_among(word, &["player"]), next) {
        _ if letters == Letters::RedYellow => None,
        (true, "1") => one_is_first.then_some(First),
        (true, number) => look_up(&[("0", First), ("2", Second)], number),
        (false, _) => look_up(&[("first", First), ("second", Second)], word)
            .filter(|_| is_among(next, &["player"])),
    };
    let (mut all, mut words) = (all.peekable(), Vec::new());
    while let Some(word) = all.next() {
        let side = all.peek().and_then(|next| seat(word, next)).inspect(|_| _ = all.next());
        let colours = if letters == Letters::RedYellow { &DISCS[..] } else { &STONES };
        words.push(side.or(look_up(colours, word)).map_or(Word::Other(word), Word::Side));
    }
    words
}

/// The side in `Puzzle 3: X to win in 2`, or in a line that says nothing else.
pub(super) fn side_to_move(text: &str, letters: Letters) -> Option<Player> {
    if leftover::is_a_programs(text) {
        return None;
    }
    let words = words(text, letters);
    let with_task = words.windows(3).find_map(|words| {
        words[0].side().filter(|_| words[1].is_among(&["to"]) && words[2].is_among(&TASKS))
    });
    with_task.or_else(|| {
        let is_known =
            |word: &&Word<'_>| [&NEXT[..], &PAST, &FILLERS].iter().any(|list| word.is_among(list));
        let mut others = words.iter().filter(|word| !is_known(word));
        let side = others.next()?.side().filter(|_| others.next().is_none())?;
        let has = |list: &[&str]| words.iter().any(|word| word.is_among(list));
        match (has(&PAST), has(&["next", "current", "plays", "moves"])) {
            (true, false) => Some(side.opponent()),
            (true, true) => None,
            (false, _) => has(&NEXT).then_some(side),
        }
    })
}

/// Whether a line that gives the side to move has nothing more to say.
pub(super) fn gives_only_the_side(text: &str, letters: Letters) -> bool {
    let is_our_verdict = trim(text).get(1..).is_some_and(|rest| rest.starts_with(" to move: "))
        && text.contains(", rules ");
    let is_known = |word: &Word<'_>| match *word {
        Word::Side(_) => false,
        Word::Other(other) => {
            let lists = [&NEXT[..], &PAST, &FILLERS, &TASKS, &TASK_WORDS];
            lists.iter().any(|list| is_among(other, list)) || leftover::is_heading_word(other)
        }
    };
    is_our_verdict || words(text, letters).iter().filter(|word| !is_known(word)).count() == 1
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

/// Whether a line is words, and not a row with a slip in it.
pub(super) fn is_prose(text: &str, letters: Letters) -> bool {
    let is_mark = |c: char| letters.mark(c).is_some();
    let marks = || text.chars().filter(|&c| is_mark(c) || is_bar(c)).count();
    let has_word = || text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3);
    let others = text.chars().filter(|&c| c.is_alphabetic() && !is_mark(c)).count();
    others >= 3 && others > marks() && has_word()
}
