//! The tournament games to learn from.

use anyhow::{Context, ensure};
use kinarow_core::{Board, Cell, Grid, Outcome, Rules};
use kinarow_engine::tuning::{Trial, Weights};
use kinarow_record::{Format, Reader};
use std::fs;
use std::path::Path;

const LEAGUES: [(&str, Rules); 3] =
    [("freestyle", Rules::GOMOKU), ("standard", Rules::STANDARD), ("renju", Rules::RENJU)];

/// Tournaments prescribe about this many stones, so they show nobody's choice.
pub(crate) const OPENING: usize = 6;

/// A finished game.
pub(crate) struct Game {
    pub(crate) rules: Rules,
    pub(crate) cells: Vec<Cell>,
    pub(crate) outcome: Outcome,
}

/// A [`Trial`] for each league's rule.
pub(crate) struct Trials([Trial; 3]);

impl Trials {
    pub(crate) fn new(weights: &Weights) -> Self {
        Self(LEAGUES.map(|(_, rules)| Trial::new(rules, weights)))
    }

    pub(crate) fn of(&self, rules: Rules) -> &Trial {
        let league = LEAGUES.iter().position(|(_, league)| league.with_size(rules.size()) == rules);
        &self.0[league.expect("every game is of some league")]
    }
}

/// The games that ended on the board, in the order of their names.
pub(crate) fn read(folder: &Path) -> anyhow::Result<Vec<Game>> {
    let mut games = Vec::new();
    for (league, rules) in LEAGUES {
        let folder = folder.join(league);
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
        paths.sort();
        for path in paths {
            let text =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            games.extend(finished(&text, rules));
        }
    }
    ensure!(!games.is_empty(), "{} holds no finished game", folder.display());
    Ok(games)
}

fn finished(text: &[u8], league: Rules) -> Option<Game> {
    let record = Reader::new(text).with_format(Some(Format::Psq)).next()?.ok()?;
    let rules = league.with_size(record.rules().size());
    let cells: Vec<_> = record.moves().iter().map(|mv| mv.cell()).collect::<Option<_>>()?;
    // The folder decides the rule: older files do not name their league.
    let mut board = Grid::new(rules);
    for &cell in &cells {
        board.play(cell).ok()?;
    }
    (rules.size().longer_side() <= 32).then_some(Game { rules, cells, outcome: board.outcome()? })
}
