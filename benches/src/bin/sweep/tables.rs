//! The sweep as Markdown.

use kinarow_bench::{Measurement, Strategy, Tiers};
use kinarow_benches::figure;

/// A table whose columns after the first hold numbers.
pub(crate) fn markdown(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule =
        (0..header.len()).map(|column| if column == 0 { "---" } else { "---:" }.into()).collect();
    [header, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |\n", cells.join(" | ")))
        .collect()
}

/// A first column, and then one for each strategy.
pub(crate) fn by_strategy(
    first: impl ToString,
    cell: impl FnMut(Strategy) -> String,
) -> Vec<String> {
    [first.to_string()].into_iter().chain(Strategy::ALL.iter().copied().map(cell)).collect()
}

/// The costs, with the fastest in bold. For play, also `counters` and how the pick fares.
pub(crate) fn costs(measurements: &[Measurement], is_play: bool) -> String {
    let mut header = by_strategy("Rules", |strategy| strategy.to_string());
    if is_play {
        header.extend(["counters", "Pick", "Pick ÷ fastest"].map(String::from));
    }
    let rows = measurements.iter().map(|measurement| {
        let mut row = by_strategy(measurement.rules(), |strategy| {
            let cost = measurement.cost(strategy).map(figure).unwrap_or_default();
            if strategy == measurement.fastest() { format!("**{cost}**") } else { cost }
        });
        if is_play {
            row.push(measurement.counters_cost().map(figure).unwrap_or_default());
            row.push(Tiers::DEFAULT.strategy(measurement.rules()).to_string());
            row.push(figure(measurement.regret(Tiers::DEFAULT)));
        }
        row
    });
    markdown(header, rows)
}

pub(crate) fn summary(play: &[Measurement]) -> String {
    let close = play.iter().filter(|measurement| measurement.regret(Tiers::DEFAULT) <= 1.1).count();
    let Tiers { small, medium } = Tiers::fitted_to(play);
    format!(
        "The pick is within 10% of the fastest board at {close} of {} points. The boundaries that fit best are {small} and {medium}.",
        play.len()
    )
}
