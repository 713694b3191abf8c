//! The games of one source, in order.

use super::Reading;
use super::game::{Game, explain};
use super::sources::Source;
use crate::style::counted;
use indicatif::ProgressBar;
use kinarow_record::{Format, Reader};
use std::iter;
use std::sync::Arc;

type Games = Box<dyn Iterator<Item = Game> + Send>;

/// A source that cannot be opened gives one game, which has failed. `progress` counts the bytes.
pub(super) fn of(source: Source, flags: Reading, progress: &ProgressBar) -> Games {
    let name: Arc<str> = source.name().into();
    let game = move |number, text| Game {
        source: name.clone(),
        number,
        is_alone: false,
        at: flags.at,
        text,
    };
    let format = flags.format.or(matches!(source, Source::Moves(_)).then_some(Format::Moves));
    // A program may be waiting for the answer to one line before it writes the next.
    let is_live = format == Some(Format::Moves) && source.length().is_none();
    let mut reader = match source.open() {
        Ok(input) => Reader::new(progress.wrap_read(input))
            .with_rules(flags.rules)
            .with_format(format)
            .with_columns_from(flags.columns_from)
            .with_skip_i(flags.skip_i)
            .with_first(flags.first),
        Err(cause) => return Box::new(iter::once(Game { is_alone: true, ..game(1, Err(cause)) })),
    };
    let texts = iter::from_fn(move || Some(reader.next_unparsed()?.map_err(explain)));
    if let Some(wanted) = flags.game.map(usize::from) {
        let text = match (1..).zip(texts).take(wanted).last() {
            Some((count, text)) if count == wanted || count == 1 && text.is_err() => text,
            last => {
                let games = counted(last.map_or(0, |(count, _)| count as u64), "game");
                Err(format!("there is no such game: the source has {games}"))
            }
        };
        return Box::new(iter::once(game(wanted, text)));
    }
    let mut games = (1..).zip(texts).map(move |(number, text)| game(number, text)).peekable();
    let first =
        games.next().map(|first| Game { is_alone: !is_live && games.peek().is_none(), ..first });
    Box::new(first.into_iter().chain(games))
}
