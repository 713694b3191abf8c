//! Turns the manager's lines into commands.

use anyhow::{Context, Result, anyhow, bail};
use kinarow_core::Size;
use std::fmt;

/// On larger boards, reading the position alone could break a tight limit of time or memory.
const MAX_SIDE: u16 = 256;

/// A point as the protocol writes it: from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub(crate) x: u16,
    pub(crate) y: u16,
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// Whose a stone is. The protocol does not speak of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Us,
    Them,
}

impl Owner {
    pub(crate) fn other(self) -> Self {
        if self == Self::Us { Self::Them } else { Self::Us }
    }
}

#[derive(Debug)]
pub(crate) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Swap2(Vec<Point>),
    TakeBack(Point),
    Info {
        key: String,
        value: String,
    },
    About,
    End,
    Unknown(String),
    YxShowInfo,
    YxBoard(Vec<(Point, Owner)>),
    YxShowForbid,
    YxStop,
    YxBest(u16),
    /// So many stones that leave the position even.
    YxBalance(usize),
    YxHashClear,
    /// The step, from 1 to 3.
    YxSwap2(u8),
    YxSoosyrv(SoosyrvStep),
    YxBlock(Vec<Point>),
    YxBlockUndo(Vec<Point>),
    YxBlockReset,
    /// Any other of Yixin-Board's, which may be followed by stones and `DONE`. It waits for none of them.
    YxOther,
}

/// One of `yxsoosorvstep1` to `yxsoosorvstep6`.
#[derive(Debug)]
pub(crate) struct SoosyrvStep {
    pub(crate) number: u8,
    /// The number of offers, in steps 4 and 5.
    pub(crate) declared: u16,
    /// The stones so far, and in step 6 then the offers.
    pub(crate) points: Vec<Point>,
}

/// How many moves `yxsearchdefend` shows.
const DEFENCES: u16 = 24;

impl Command {
    pub(crate) fn is_move_now(&self) -> bool {
        match self {
            Self::Info { key, value } => key == "timeout_turn" && value.parse() == Ok(0),
            other => matches!(other, Self::YxStop),
        }
    }

    pub(crate) fn has_reply(&self) -> bool {
        use Command::{
            End, Info, YxBlock, YxBlockReset, YxBlockUndo, YxBoard, YxHashClear, YxOther, YxStop,
        };
        !matches!(
            self,
            Info { .. }
                | End
                | YxBoard(_)
                | YxStop
                | YxHashClear
                | YxOther
                | YxBlock(_)
                | YxBlockUndo(_)
                | YxBlockReset
        )
    }
}

/// Remembers an unfinished list of stones.
#[derive(Default)]
pub(crate) struct Reader {
    /// The command so far, or its first fault, which is held back until `DONE` asks for a reply.
    list: Option<Result<Command>>,
}

impl Reader {
    /// The command that this line completes, if any.
    pub(crate) fn read(&mut self, line: &str) -> Option<Result<Command>> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = first_word(line);
        let command = match word.to_ascii_uppercase().as_str() {
            "" => return None,
            "END" => Ok(Command::End),
            "INFO" => {
                let (key, value) = first_word(rest);
                return Some(Ok(Command::Info {
                    key: key.to_ascii_lowercase(),
                    value: value.into(),
                }));
            }
            "DONE" => self
                .list
                .take()
                .unwrap_or_else(|| Err(anyhow!("DONE must follow BOARD or SWAP2BOARD"))),
            "BOARD" => return self.open(Command::Board(Vec::new())),
            "SWAP2BOARD" => return self.open(Command::Swap2(Vec::new())),
            "START" => {
                let (first, second) = first_word(rest);
                let side = |text| numbers(text, "a size").map(|[side]| side);
                let second = if second.is_empty() { first } else { second };
                // Two sides are Yixin-Board's width and height, and its points are row,column.
                side(first).and_then(|width| start(side(second)?, width))
            }
            "RECTSTART" => {
                numbers(rest, "width,height").and_then(|[width, height]| start(width, height))
            }
            "RESTART" => Ok(Command::Restart),
            "BEGIN" => Ok(Command::Begin),
            "TURN" => point(rest).map(Command::Turn),
            "TAKEBACK" => point(rest).map(Command::TakeBack),
            "ABOUT" => Ok(Command::About),
            "YXSHOWINFO" => Ok(Command::YxShowInfo),
            "YXBOARD" => return self.open(Command::YxBoard(Vec::new())),
            "YXSHOWFORBID" => Ok(Command::YxShowForbid),
            "YXSTOP" => Ok(Command::YxStop),
            "YXNBEST" => numbers(rest, "a number of moves").map(|[count]| Command::YxBest(count)),
            "YXHASHCLEAR" => Ok(Command::YxHashClear),
            "YXSEARCHDEFEND" => Ok(Command::YxBest(DEFENCES)),
            "YXBALANCEONE" | "YXBALANCE" => Ok(Command::YxBalance(1)),
            "YXBALANCETWO" => Ok(Command::YxBalance(2)),
            "YXBLOCK" => return self.open(Command::YxBlock(Vec::new())),
            "YXBLOCKUNDO" => return self.open(Command::YxBlockUndo(Vec::new())),
            "YXBLOCKRESET" => Ok(Command::YxBlockReset),
            other if let Some(step) = step_of(other, "YXSWAP2STEP", 3) => {
                Ok(Command::YxSwap2(step))
            }
            other if let Some(number) = step_of(other, "YXSOOSORVSTEP", 6) => {
                let declared = rest.parse().unwrap_or_default();
                let command =
                    Command::YxSoosyrv(SoosyrvStep { number, declared, points: Vec::new() });
                if number > 1 {
                    return self.open(command);
                }
                Ok(command)
            }
            other if other.starts_with("YX") => return self.open(Command::YxOther),
            _ if self.is_for_list(line) => {
                self.list = self.list.take().map(|list| extended(list?, line));
                return None;
            }
            _ => Ok(Command::Unknown(quoted(word))),
        };
        // A manager that sends another command has given up on its unfinished list.
        self.list = None;
        Some(command)
    }

    fn is_for_list(&self, line: &str) -> bool {
        match self.list {
            Some(Ok(Command::YxOther)) => !line.starts_with(char::is_alphabetic),
            _ => self.list.is_some(),
        }
    }

    fn open(&mut self, list: Command) -> Option<Result<Command>> {
        self.list = Some(Ok(list));
        None
    }
}

/// The start of some input, made safe to repeat in a reply.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}

fn extended(mut list: Command, line: &str) -> Result<Command> {
    match &mut list {
        Command::Board(stones) | Command::YxBoard(stones) => {
            stones.push(match numbers(line, "X,Y,F or DONE")? {
                [x, y, 1] => (Point { x, y }, Owner::Us),
                [x, y, 2] => (Point { x, y }, Owner::Them),
                _ => bail!("in {}, F must be 1 for our stone or 2 for theirs", quoted(line)),
            })
        }
        Command::Swap2(points)
        | Command::YxBlock(points)
        | Command::YxBlockUndo(points)
        | Command::YxSoosyrv(SoosyrvStep { points, .. }) => points.push(point(line)?),
        _ => {}
    }
    Ok(list)
}

fn step_of(word: &str, prefix: &str, last: u8) -> Option<u8> {
    word.strip_prefix(prefix)?.parse().ok().filter(|step| (1..=last).contains(step))
}

fn start(width: u16, height: u16) -> Result<Command> {
    if width.max(height) < 5 {
        bail!("five in a row does not fit on {width}x{height}");
    }
    if width.max(height) > MAX_SIDE {
        bail!("a side can be {MAX_SIDE} at most");
    }
    Ok(Command::Start(Size::new(width, height)?))
}

fn point(text: &str) -> Result<Point> {
    numbers(text, "X,Y").map(|[x, y]| Point { x, y })
}

fn numbers<const N: usize>(text: &str, expected: &str) -> Result<[u16; N]> {
    let numbers: Option<Vec<_>> = text.split(',').map(|field| field.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .with_context(|| format!("expected {expected}, but found {}", quoted(text)))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}
