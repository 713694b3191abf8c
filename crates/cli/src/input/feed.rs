//! Cuts the sources into games, and sends them on in batches.
//!
//! This has a thread of its own, so that a source that falls silent holds back no answer.

use super::flags::Reading;
use super::game::{Game, SourceName, explain};
use super::sources::Source;
use crate::style::counted;
use indicatif::ProgressBar;
use kinarow_record::Format;
use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{iter, mem, thread};

/// A batch is sent once it has this many games, or this much text has been read for it.
pub(super) const BATCH_GAMES: usize = 512;
const BATCH_BYTES: usize = 128 << 10;

/// The reading pauses while this many batches wait.
const WAITING_BATCHES: usize = 2;

/// Games in their order. It is not empty.
pub(super) type Batch = Vec<Game>;

/// Starts to read the games that are chosen. `progress` counts the bytes.
pub(super) fn start(
    sources: Vec<Source>,
    flags: Reading,
    mut is_chosen: impl FnMut(&Game) -> bool + Send + 'static,
    progress: ProgressBar,
) -> io::Result<Receiver<Batch>> {
    let (sender, batches) = mpsc::sync_channel(WAITING_BATCHES);
    thread::Builder::new().spawn(move || {
        let outbox = RefCell::new(Outbox { sender, batch: Vec::new(), bytes: 0 });
        for source in sources {
            read(source, &flags, &progress, &outbox, |game| {
                outbox.borrow_mut().add(is_chosen(&game), game);
            });
        }
        outbox.borrow_mut().send();
    })?;
    Ok(batches)
}

struct Outbox {
    sender: SyncSender<Batch>,
    batch: Batch,
    bytes: usize,
}

impl Outbox {
    fn add(&mut self, is_chosen: bool, game: Game) {
        self.bytes += game.text_len();
        self.batch.extend(is_chosen.then_some(game));
        if self.batch.len() == BATCH_GAMES || self.bytes >= BATCH_BYTES {
            self.send();
        }
    }

    fn send(&mut self) {
        self.bytes = 0;
        if !self.batch.is_empty() {
            let next = Vec::with_capacity(self.batch.len());
            // With nobody to receive it, the program is about to end.
            _ = self.sender.send(mem::replace(&mut self.batch, next));
        }
    }
}

/// Input that has something to do `before` each read.
struct Hooked<R, F> {
    input: R,
    before: F,
}

impl<R: Read, F: Fn()> Read for Hooked<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.before)();
        self.input.read(buffer)
    }
}

/// A source that cannot be opened gives one game, which has failed.
fn read(
    source: Source,
    flags: &Reading,
    progress: &ProgressBar,
    outbox: &RefCell<Outbox>,
    mut take: impl FnMut(Game),
) {
    let name = Arc::new(SourceName::new(source.name()));
    let game =
        |number, text| Game { source: name.clone(), number, is_alone: false, at: flags.at, text };
    let format = flags.format.or(matches!(source, Source::Moves(_)).then_some(Format::Moves));
    let may_stall = source.may_stall();
    let send_before_waiting = || _ = may_stall.then(|| outbox.borrow_mut().send());
    send_before_waiting();
    let input = match source.open() {
        Ok(input) => Hooked { input: progress.wrap_read(input), before: send_before_waiting },
        Err(cause) => return take(Game { is_alone: true, ..game(1, Err(cause)) }),
    };
    let mut reader = flags.reader(input).with_format(format);
    let texts = (1..).zip(iter::from_fn(|| Some(reader.next_unparsed()?.map_err(explain))));
    if let Some(wanted) = flags.game.map(usize::from) {
        let text = match texts.take(wanted).last() {
            Some((count, text)) if count == wanted || count == 1 && text.is_err() => text,
            last => {
                let games = counted(last.map_or(0, |(count, _)| count as u64), "game");
                Err(format!("there is no such game: the source has {games}"))
            }
        };
        return take(game(wanted, text));
    }
    // A program may be waiting for the answer to one line before it writes the next.
    let is_live = may_stall && format == Some(Format::Moves);
    let mut games = texts.map(|(number, text)| game(number, text)).peekable();
    let first =
        games.next().map(|first| Game { is_alone: !is_live && games.peek().is_none(), ..first });
    first.into_iter().chain(games).for_each(take);
}
