//! The share of a limit that goes to a search ahead of the main one.

use kinarow_solver::Meter;

/// What such a search may take when neither time nor nodes are limited.
const OPEN_ENDED_NODES: u64 = 200_000;

/// Allows one in so many `parts` of what is left, until [`Meter::end_stage`].
pub(crate) fn begin(meter: &mut Meter, parts: u32) {
    let is_open_ended = meter.limit().time.is_none() && meter.limit().nodes.is_none();
    meter.begin_stage(parts, if is_open_ended { OPEN_ENDED_NODES } else { u64::MAX });
}
