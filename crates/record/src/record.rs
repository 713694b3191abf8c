use crate::error::{ReplayError, WriteError};
use crate::format::Format;
use crate::text::trim;
use crate::warning::Warning;
use crate::{psq, sgf};
use kinarow_core::{
    Board, Cell, EndedBy, Ending, GameTree, Grid, IllegalMove, Move, Node, Outcome, Player, Rules,
    Setup, Stones,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One game as a file tells it: rules, set-up stones, moves, and what is said about them.
///
/// It need not be legal; [`replay`](Self::replay) finds out. A record also carries what its file
/// held besides, such as a [`tree`](Self::tree) of variations or psq's times, and [`write`](Self::write) puts that back or
/// reports it lost. Equality compares that too, and serde stores it.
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
    pub(crate) ended_by: Option<EndedBy>,
    pub(crate) settings: BTreeMap<String, String>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) extras: Extras,
    /// The tree, less its ending, unless the fields above say all. Its main line is the legal part of `moves`.
    pub(crate) tree: Option<Box<GameTree>>,
}

/// What only the format that a record came from can say.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Extras {
    None,
    /// The one comment of a format that has no more, such as that at the end of a move list's line.
    Comment(String),
    Psq(psq::Details),
    Sgf(sgf::Details),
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
    /// A game of these [`Cell`]s or [`Move`]s from the empty board.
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
            ended_by: None,
            settings: BTreeMap::new(),
            warnings: Vec::new(),
            extras: Extras::None,
            tree: None,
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
            && setup.stones.blocked_count() == 0
            && Player::ALL.iter().all(|&player| setup.stones.stones(player).next().is_none());
        Self { setup: (!is_start).then_some(setup), ..Self::new(rules, moves) }
    }

    /// The same game with a name for one side. Spaces around it are dropped, and a blank name is none.
    #[must_use]
    pub fn with_name(mut self, player: Player, name: &str) -> Self {
        self.set_name(player, name);
        self
    }

    pub(crate) fn set_name(&mut self, player: Player, name: &str) {
        self.names[player] = tidy(name);
        self.warnings.retain(|warning| *warning != Warning::NameOrder);
    }

    /// The same game with an [`event`](Self::event) and a [`date`](Self::date). A blank one is none.
    #[must_use]
    pub fn with_occasion(self, event: &str, date: &str) -> Self {
        Self { event: tidy(event).map(Into::into), date: tidy(date).map(Into::into), ..self }
    }

    /// The same game with a stated result: an [`Outcome`], or an [`Ending`] such as a win by resignation.
    #[must_use]
    pub fn with_claim(mut self, claim: impl Into<Ending>) -> Self {
        self.set_ending(Some(claim.into()));
        self
    }

    pub(crate) fn set_ending(&mut self, ending: Option<Ending>) {
        self.claim = ending.map(|ending| ending.claim);
        self.ended_by = ending.and_then(|ending| ending.ended_by);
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

    /// The blocked cells, which are part of the [`setup`](Self::setup).
    pub fn blocked(&self) -> impl Iterator<Item = Cell> {
        self.setup.iter().flat_map(|setup| setup.stones.blocked())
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

    /// How the game ended away from the board, if the file says so.
    pub const fn ended_by(&self) -> Option<EndedBy> {
        self.ended_by
    }

    /// The [`claim`](Self::claim) and [`ended_by`](Self::ended_by) together.
    pub fn ending(&self) -> Option<Ending> {
        self.claim.map(|claim| Ending { claim, ended_by: self.ended_by })
    }

    /// The comments on the game and on its main line, in order.
    pub fn comments(&self) -> Vec<String> {
        let on_game = match &self.extras {
            Extras::Comment(comment) if self.tree.is_none() => Some(&**comment),
            Extras::Sgf(details) => details.game_comment.as_deref(),
            _ => None,
        };
        let on_moves = self.tree.iter().flat_map(|tree| tree.main_line()).filter_map(Node::comment);
        on_game.into_iter().chain(on_moves).map(Into::into).collect()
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

    /// Fails unless the game starts from the empty board, for a format that has no other start.
    pub(crate) fn check_bare_start(&self, format: Format) -> Result<(), WriteError> {
        match (self.blocked().next(), &self.setup) {
            (Some(_), _) => Err(WriteError::Blocked(format)),
            (None, Some(_)) => Err(WriteError::Setup(format)),
            (None, None) => Ok(()),
        }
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
