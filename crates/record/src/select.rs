//! Chooses among games.

use crate::error::ReplayError;
use crate::record::Record;
use kinarow_core::{Board, Cell, Grid, Player, Stones, Symmetry, Verdict};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Conditions that a game must all meet. The default has none.
///
/// ```
/// use kinarow_core::Verdict;
/// use kinarow_record::{Filter, Reader};
///
/// let record = Reader::new("(;PB[Ann]RE[B+];B[hh])".as_bytes()).next().unwrap()?;
/// let mut filter = Filter::default();
/// (filter.player, filter.disputed) = (Some("ann".into()), true);
/// assert!(filter.admits(&record)?);
/// filter.results = vec![Verdict::First];
/// assert!(!filter.admits(&record)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Filter {
    /// The stones show one of these results, unless there are none here.
    pub results: Vec<Verdict>,
    /// One side has this name, in either letter case.
    pub player: Option<String>,
    /// There are at least this many moves.
    pub min_length: Option<usize>,
    /// There are at most this many moves.
    pub max_length: Option<usize>,
    /// There is a [claim](Record::claim), and the stones show another result or none.
    pub disputed: bool,
}

impl Filter {
    /// Whether the game meets the conditions. It fails if that depends on the result of an illegal
    /// game.
    pub fn admits(&self, record: &Record) -> Result<bool, ReplayError> {
        let has_player = |wanted: &str| {
            let wanted = wanted.trim().to_lowercase();
            record.names.iter().flatten().any(|name| name.to_lowercase() == wanted)
        };
        let lengths = self.min_length.unwrap_or(0)..=self.max_length.unwrap_or(usize::MAX);
        if !lengths.contains(&record.moves.len()) || !self.player.as_deref().is_none_or(has_player)
        {
            return Ok(false);
        } else if self.results.is_empty() && !self.disputed {
            return Ok(true);
        }
        let outcome = record.final_position()?.outcome();
        let is_disputed = record.claim.is_some() && record.claim != outcome;
        Ok((self.results.is_empty() || self.results.contains(&outcome.into()))
            && (is_disputed || !self.disputed))
    }
}

/// The games met so far, up to symmetry. It keeps a 128-bit hash of each.
///
/// Two games are the same if they have the same rules, and one of the rules' symmetries takes the
/// start and the moves of one to those of the other, in order. Names and claims do not count.
///
/// ```
/// use kinarow_core::{Cell, Rules};
/// use kinarow_record::{Record, Seen};
///
/// let game = |col| Record::new(Rules::CONNECT4, [Cell::new(col, 0)]);
/// let mut seen = Seen::default();
/// assert_eq!([0, 6, 1].map(|col| seen.insert(&game(col))), [true, false, true]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Seen(HashSet<[u64; 2]>);

impl Seen {
    /// Notes a game, and says whether it is new.
    pub fn insert(&mut self, record: &Record) -> bool {
        let least = record.rules.symmetries().map(|symmetry| image(record, symmetry)).min();
        let mut hasher = DefaultHasher::new();
        let first_turn = record.setup.as_ref().map(|setup| {
            let mut start = Grid::new(record.rules);
            start.load(setup).ok().map(|()| start.turn())
        });
        (record.rules, first_turn, least).hash(&mut hasher);
        self.0.insert([0, 1].map(|half| {
            hasher.write_u8(half);
            hasher.finish()
        }))
    }
}

/// Each side's set-up stones, the blocked cells, and the moves, with each cell as one number. A pass is the largest.
fn image(record: &Record, symmetry: Symmetry) -> ([Vec<u32>; 3], Vec<u32>) {
    let turned = |cell: Cell| {
        let Cell { col, row } = symmetry.apply(cell, record.rules.size()).unwrap_or(cell);
        u32::from(col) << 16 | u32::from(row)
    };
    let stones =
        |player| record.setup.iter().flat_map(move |setup| setup.stones.stones(player)).map(turned);
    let mut stones: [Vec<u32>; 3] = [
        stones(Player::First).collect(),
        stones(Player::Second).collect(),
        record.blocked().map(turned).collect(),
    ];
    stones.iter_mut().for_each(|cells| cells.sort_unstable());
    (stones, record.moves.iter().map(|mv| mv.cell().map_or(u32::MAX, turned)).collect())
}
