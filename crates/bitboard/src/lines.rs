use crate::bits::{has_run_by_counting, is_in_run, nth_bit};
use crate::line_words::{LineWords, RunFilter};
use alloc::boxed::Box;
use kinarow_core::strategy::{BlockedCells, Position, Store};
use kinarow_core::{Cell, Direction, Player, Rules, Size, Stones, Unsupported, Window};

/// The medium tier, for sides up to 64: one word for each row, column and diagonal. A move updates
/// the four words through its stone, tests them together, and branches once.
///
/// ```
/// use kinarow_bitboard::{Board, Lines, Rules};
///
/// let mut board = Lines::try_new(Rules::CONNECT6)?;
/// board.play("j10".parse()?)?;
/// assert_eq!(board.turn().stones_left(), 2);
/// assert!(Lines::try_new("65x65,k=5".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Lines = Position<LineStore>;

pub(crate) const LONGEST_SIDE: u16 = 64;

/// The [`Store`] of [`Lines`].
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct LineStore {
    rules: Rules,
    filter: RunFilter,
    words: Words,
    blocked: BlockedCells,
}

/// The narrowest words that leave a spare bit, since more of them can be tested at once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Words {
    Narrow(Box<LineWords<u16, 16>>),
    Middle(Box<LineWords<u32, 32>>),
    Wide(Box<LineWords<u64, 64>>),
}

macro_rules! with_words {
    ($words:expr, $name:ident => $body:expr) => {
        match $words {
            Words::Narrow($name) => $body,
            Words::Middle($name) => $body,
            Words::Wide($name) => $body,
        }
    };
}

impl LineStore {
    /// Whether two diagonals meet in a word, with no empty row between them.
    #[inline]
    fn diagonals_touch(&self) -> bool {
        self.size().height() == LONGEST_SIDE
    }
}

impl Store for LineStore {
    const SERVES_BLOCKED_CELLS: bool = true;

    #[inline]
    fn new(rules: Rules) -> Result<Self, Unsupported> {
        let words = match rules.size().longer_side() {
            ..16 => Words::Narrow(Box::default()),
            16..32 => Words::Middle(Box::default()),
            32..=LONGEST_SIDE => Words::Wide(Box::default()),
            _ => return Err(Unsupported::new("lines", "boards with sides up to 64")),
        };
        Ok(Self {
            rules,
            filter: RunFilter::new(rules.k()),
            words,
            blocked: BlockedCells::default(),
        })
    }

    #[inline]
    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell, player: Player) -> Option<bool> {
        let k = self.rules.k();
        let passes =
            with_words!(&mut self.words, words => words.place(cell, player, &self.filter))?;
        Some(
            passes
                && (k <= RunFilter::LONGEST && !self.diagonals_touch() || is_in_run(self, cell, k)),
        )
    }

    #[inline]
    fn lift(&mut self, cell: Cell, player: Player) {
        with_words!(&mut self.words, words => words.lift(cell, player));
    }

    #[inline]
    fn clear(&mut self) {
        with_words!(&mut self.words, words => **words = LineWords::default());
        self.blocked.clear();
    }

    #[inline]
    fn floats(&self, cell: Cell) -> bool {
        cell.row > self.column_height(cell.col)
    }

    #[inline]
    fn column_height(&self, col: u16) -> u16 {
        with_words!(&self.words, words => words.column_height(col))
    }

    #[inline]
    fn open_columns(&self) -> usize {
        with_words!(&self.words, words => words.open_columns(self.size())).count_ones() as usize
    }

    #[inline]
    fn nth_open(&self, n: usize) -> Option<Cell> {
        if !self.rules.has_gravity() {
            return with_words!(&self.words, words => words.nth_empty(self.size(), n));
        }
        let col = nth_bit(with_words!(&self.words, words => words.open_columns(self.size())), n);
        (col < self.size().width()).then(|| Cell::new(col, self.column_height(col)))
    }

    fn block(&mut self, cell: Cell) {
        self.blocked.insert(self.size(), cell);
    }
}

impl Stones for LineStore {
    #[inline]
    fn size(&self) -> Size {
        self.rules.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        with_words!(&self.words, words => words.stone(self.size(), cell))
    }

    fn has_run(&self, player: Player, length: u16) -> bool {
        with_words!(&self.words, words => words.has_run(player, length))
            && (!self.diagonals_touch() || has_run_by_counting(self, player, length))
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        with_words!(&self.words, words => words.row_bits(self.size(), start))
    }

    #[inline(always)]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        with_words!(&self.words, words => words.window(self.size(), centre, direction))
    }

    #[inline(always)]
    fn own_windows(&self, centre: Cell, player: Player) -> [u32; 4] {
        with_words!(&self.words, words => words.own_windows(self.size(), centre, player))
    }

    #[inline]
    fn blocked_count(&self) -> usize {
        self.blocked.count()
    }

    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked.contains(cell)
    }

    #[inline]
    fn blocked_bits(&self, start: Cell) -> u64 {
        self.blocked.row_bits(start)
    }
}

impl Clone for LineStore {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), blocked: self.blocked.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        (self.rules, self.filter) = (source.rules, source.filter);
        self.blocked.clone_from(&source.blocked);
        match (&mut self.words, &source.words) {
            (Words::Narrow(words), Words::Narrow(source)) => words.clone_from(source),
            (Words::Middle(words), Words::Middle(source)) => words.clone_from(source),
            (Words::Wide(words), Words::Wide(source)) => words.clone_from(source),
            (words, source) => *words = source.clone(),
        }
    }
}
