//! The search when `yxblock` has barred some points. Unlike blocked cells, they still count in lines, and
//! either side may take them later.

use anyhow::{Result, ensure};
use kinarow_core::{Board, Cell, Grid, Move, Outcome, Player, Stones, Symmetry};
use kinarow_engine::{Analysis, Engine, Limit, Score};
use std::collections::BTreeSet;

/// The most moves that are ranked only to be left out, and the most that are then tried one by one.
const MOST_EXTRA: usize = 16;

/// As [`Engine::analyse`], without the barred cells.
pub(crate) fn analyse(
    engine: &mut Engine,
    (board, barred): (&Grid, &BTreeSet<Cell>),
    count: usize,
    limit: Limit<'_>,
    mut show: impl FnMut(&[Analysis]),
) -> Result<Vec<Analysis>> {
    let extra = barred.iter().filter(|&&cell| board.is_vacant(cell)).count();
    if extra == 0 {
        return Ok(engine.analyse(board, count, limit, show)?);
    }
    let mut open: Vec<_> = board.legal_cells().filter(|cell| !barred.contains(cell)).collect();
    ensure!(!open.is_empty(), "every empty point is barred");
    // The engine ranks one move of each set of symmetric twins, and another may be allowed.
    let symmetries: Vec<_> =
        board.symmetries().filter(|&it| board.transformed(it).as_ref() == Some(board)).collect();
    let allowed_twin = |analysis: &Analysis| {
        let image = |symmetry: &Symmetry, mv: Move| symmetry.apply(mv.cell()?, board.size());
        let is_allowed = |symmetry: &&Symmetry| {
            image(symmetry, analysis.best).is_some_and(|cell| !barred.contains(&cell))
        };
        let (symmetry, mut twin) = (symmetries.iter().find(is_allowed)?, analysis.clone());
        for mv in twin.line.iter_mut().chain([&mut twin.best]) {
            *mv = image(symmetry, *mv).map_or(*mv, Move::from);
        }
        Some(twin)
    };
    let allowed =
        |lines: &[Analysis]| Vec::from_iter(lines.iter().filter_map(allowed_twin).take(count));
    let few_are_open = open.len() <= MOST_EXTRA;
    let ranking = if few_are_open { limit.capped(1, None) } else { limit.divided(2) };
    let ranked = engine.analyse(board, count + extra.min(MOST_EXTRA), ranking, |lines| {
        Some(allowed(lines)).filter(|lines| !lines.is_empty()).inspect(|lines| show(lines));
    })?;
    if !few_are_open && !allowed(&ranked).is_empty() {
        return Ok(allowed(&ranked));
    }
    let stones: Vec<_> = Player::ALL.into_iter().flat_map(|side| board.stones(side)).collect();
    let distance = |a: Cell, b: &Cell| a.col.abs_diff(b.col).max(a.row.abs_diff(b.row));
    open.sort_by_cached_key(|&cell| stones.iter().map(|stone| distance(cell, stone)).min());
    open.truncate(MOST_EXTRA);
    let share = limit.divided(open.len() as u32 * if few_are_open { 1 } else { 2 });
    let mut lines: Vec<_> =
        open.into_iter().filter_map(|cell| after(engine, board, cell, share, &ranked[0])).collect();
    lines.sort_by(|a, b| b.score.expected().total_cmp(&a.score.expected()));
    lines.truncate(count);
    ensure!(!lines.is_empty(), "no point that is not barred can be played");
    Ok(lines)
}

/// The analysis of one move, by a search of the position after it.
fn after(
    engine: &mut Engine,
    board: &Grid,
    cell: Cell,
    limit: Limit<'_>,
    blank: &Analysis,
) -> Option<Analysis> {
    let (mut next, mut analysis) = (board.clone(), blank.clone());
    (analysis.line, analysis.score) = match next.play(cell).ok()? {
        Some(Outcome::Draw) => (Vec::new(), Score::Draw),
        Some(Outcome::Win(side)) if side == board.to_move() => {
            (Vec::new(), Score::Win { plies: 1 })
        }
        Some(Outcome::Win(_)) => (Vec::new(), Score::Loss { plies: 1 }),
        None => {
            let Analysis { line, score, depth, .. } = engine.search(&next, limit).ok()?;
            analysis.depth = depth + 1;
            let score = match score {
                Score::Estimate(value) => Score::Estimate(-value),
                Score::Win { plies } => Score::Loss { plies: plies + 1 },
                Score::Loss { plies } => Score::Win { plies: plies + 1 },
                draw => draw,
            };
            (line, score)
        }
    };
    analysis.line.insert(0, cell.into());
    (analysis.best, analysis.is_proved) = (cell.into(), false);
    Some(analysis)
}
