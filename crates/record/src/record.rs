use crate::error::ReplayError;
use crate::psq;
use crate::sgf::Tree;
use crate::text::trim;
use crate::warning::Warning;
use kinarow_core::{Board, Grid, IllegalMove, Move, Outcome, Player, Rules, Setup, Stones};
use std::collections::BTreeMap;

/// One game as a file tells it: rules, set-up stones, moves, and what is said about them.
///
/// It need not be legal; [`replay`](Self::replay) finds out. A record also carries what its file
/// held besides, such as SGF variations or psq times, and [`write`](Self::write) puts that back or
/// reports it lost. Equality compares that too.
///
/// ```
/// use kinarow_core::{Cell, Player, Rules};
/// use kinarow_record::{Format, Record};
///
/// let record = Record::new(Rules::RENJU, [Cell::new(7, 7)]).with_name(Player::First, "bot");
/// assert_eq!(
///     record.write(Format::Sgf)?.text,
///     "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[renju,15x15]PB[bot];B[hh])\n"
/// );
/// # Ok::<(), kinarow_record::WriteError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub(crate) rules: Rules,
    pub(crate) is_rule_assumed: bool,
    pub(crate) setup: Option<Setup>,
    pub(crate) moves: Vec<Move>,
    pub(crate) names: [Option<String>; 2],
    pub(crate) event: Option<Box<str>>,
    pub(crate) date: Option<Box<str>>,
    pub(crate) claim: Option<Outcome>,
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) extras: Extras,
}

/// What only the format that a record came from can say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Extras {
    None,
    /// The one comment of a format that has no more, such as that at the end of a move list's line.
    Comment(String),
    Psq(psq::Details),
    Sgf(Tree),
}

impl Extras {
    pub(crate) fn comment(text: &str) -> Self {
        tidy(text).map_or(Self::None, Self::Comment)
    }
}

/// Text without the spaces around it, unless that is all it has.
fn tidy(text: &str) -> Option<String> {
    match trim(text) {
        "" => None,
        // Readers give every line end as LF, so only that form survives a file.
        text if text.contains('\r') => Some(text.replace("\r\n", "\n").replace('\r', "\n")),
        text => Some(text.into()),
    }
}

impl Record {
    /// A game of these [`Cell`](kinarow_core::Cell)s or [`Move`]s from the empty board.
    pub fn new(rules: Rules, moves: impl IntoIterator<Item = impl Into<Move>>) -> Self {
        Self {
            rules,
            is_rule_assumed: false,
            setup: None,
            moves: moves.into_iter().map(Into::into).collect(),
            names: [None, None],
            event: None,
            date: None,
            claim: None,
            settings: BTreeMap::new(),
            warnings: Vec::new(),
            extras: Extras::None,
        }
    }

    pub(crate) fn empty(rules: Rules) -> Self {
        Self::new(rules, [Move::Pass; 0])
    }

    /// A game of these moves from a set-up position.
    pub fn from_setup(
        rules: Rules,
        setup: Setup,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Self {
        let is_start = setup.stones.size() == rules.size()
            && setup.to_move != Some(Player::Second)
            && Player::ALL.iter().all(|&player| setup.stones.stones(player).next().is_none());
        Self { setup: (!is_start).then_some(setup), ..Self::new(rules, moves) }
    }

    /// The same game with a name for one side. Spaces around it are dropped, and a blank name is none.
    #[must_use]
    pub fn with_name(mut self, player: Player, name: &str) -> Self {
        self.names[player] = tidy(name);
        self.warnings.retain(|warning| *warning != Warning::NameOrder);
        self
    }

    /// The same game with an [`event`](Self::event) and a [`date`](Self::date). A blank one is none.
    #[must_use]
    pub fn with_occasion(self, event: &str, date: &str) -> Self {
        Self { event: tidy(event).map(Into::into), date: tidy(date).map(Into::into), ..self }
    }

    /// The same game with a stated result, such as a win by resignation.
    #[must_use]
    pub fn with_claim(self, claim: Outcome) -> Self {
        Self { claim: Some(claim), ..self }
    }

    /// The same game with a [`setting`](Self::setting) changed, or with `None` removed. The key is
    /// a word of the program's own choice, without `=`.
    #[must_use]
    pub fn with_setting(mut self, key: &str, value: Option<&str>) -> Self {
        self.settings.remove(key);
        self.settings.extend(value.map(|value| (key.into(), value.into())));
        self
    }

    /// What a program noted in order to go on with the game, such as its level. Only SGF keeps it.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings.get(key).map(String::as_str)
    }

    /// The rules of the game.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the game is taken for gomoku only because neither its file nor the caller named a
    /// rule.
    pub const fn is_rule_assumed(&self) -> bool {
        self.is_rule_assumed
    }

    /// The position before the first move, unless that is the empty board with X to move.
    pub const fn setup(&self) -> Option<&Setup> {
        self.setup.as_ref()
    }

    /// The moves in order; of an SGF game, its main line. A picture has none.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The name of one side.
    pub fn name(&self, player: Player) -> Option<&str> {
        self.names[player].as_deref()
    }

    /// The tournament or other occasion.
    pub fn event(&self) -> Option<&str> {
        self.event.as_deref()
    }

    /// The date, as the file gives it.
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// The result that the file states. The stones may show another, or none.
    pub const fn claim(&self) -> Option<Outcome> {
        self.claim
    }

    /// The comments on the main line, in order.
    pub fn comments(&self) -> Vec<String> {
        match &self.extras {
            Extras::Comment(comment) => vec![comment.clone()],
            Extras::Sgf(tree) => tree.comments(),
            Extras::None | Extras::Psq(_) => Vec::new(),
        }
    }

    /// What the reader had to assume.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Empties a board, which must have the record's [`rules`](Self::rules), and plays the game on
    /// it. After an illegal move the board shows the position before it.
    pub fn replay(&self, board: &mut impl Board) -> Result<(), ReplayError> {
        self.set_up(board)?;
        for (index, &mv) in self.moves.iter().enumerate() {
            board.play_move(mv).map_err(|cause| IllegalMove::new(index + 1, mv, cause))?;
        }
        Ok(())
    }

    pub(crate) fn final_position(&self) -> Result<Grid, ReplayError> {
        let mut board = Grid::new(self.rules);
        self.replay(&mut board).map(|()| board)
    }

    /// Puts a board in the position before the first move.
    pub fn set_up(&self, board: &mut impl Board) -> Result<(), ReplayError> {
        if board.rules() != self.rules {
            return Err(ReplayError::WrongRules);
        }
        board.reset();
        Ok(self.setup.as_ref().map_or(Ok(()), |setup| board.load(setup))?)
    }
}
