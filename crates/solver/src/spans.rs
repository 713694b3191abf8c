use kinarow_core::{Cell, Direction, Rules};

/// Every *span*: k cells in a row that fit the board.
pub(crate) fn spans(rules: Rules) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let (size, k) = (rules.size(), i32::from(rules.k()));
    size.cells()
        .flat_map(|start| Direction::ALL.map(|direction| (start, direction)))
        .filter(move |&(start, direction)| size.step(start, direction, k - 1).is_some())
        .map(move |(start, direction)| (0..k).filter_map(move |n| start.step(direction, n)))
}
