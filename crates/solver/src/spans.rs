use kinarow_core::{Cell, Direction, Rules};

/// Every *span*: k cells in a row that fit the board.
pub(crate) fn spans(rules: Rules) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
    let starts =
        rules.size().cells().flat_map(|start| Direction::ALL.map(|direction| (start, direction)));
    starts.filter_map(move |(start, direction)| rules.span(start, direction))
}

/// Whether there is any. If there is, one starts in a left corner.
pub(crate) fn has_spans(rules: Rules) -> bool {
    let corners = [0, rules.size().height() - 1].map(|row| Cell::new(0, row));
    corners.iter().any(|&corner| {
        Direction::ALL.iter().any(|&direction| rules.span(corner, direction).is_some())
    })
}
