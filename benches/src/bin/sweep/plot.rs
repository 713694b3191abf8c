//! The sweep as an SVG picture: one log-log chart for each job.

use kinarow_bench::{Measurement, Strategy};
use plotters::prelude::*;
use std::path::Path;

/// The Okabe-Ito colours, which stay apart under colour blindness, in the order of `Strategy::ALL`.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 0, 0),
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(150, 150, 150),
];

pub(crate) fn draw(path: &Path, charts: &[(&str, &[Measurement])]) -> anyhow::Result<()> {
    let mut svg = String::new();
    let page =
        SVGBackend::with_string(&mut svg, (400 * charts.len() as u32, 440)).into_drawing_area();
    page.fill(&WHITE)?;
    for (index, (area, &(title, measurements))) in
        page.split_evenly((1, charts.len())).iter().zip(charts).enumerate()
    {
        let costs = measurements.iter().flat_map(Measurement::costs).map(|(_, cost)| cost);
        let mut chart = ChartBuilder::on(area)
            .caption(title, ("sans-serif", 20))
            .margin(12)
            .x_label_area_size(40)
            .y_label_area_size(56)
            .build_cartesian_2d(
                (2.5..6000.0).log_scale().base(4.0),
                (1.0..2.0 * costs.fold(1.0, f64::max)).log_scale(),
            )?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(("sans-serif", 14))
            .x_desc("side of the board (k = 5, or the side if less)")
            .x_label_formatter(&|side| format!("{side:.0}"))
            .y_label_formatter(&|&cost| duration(cost))
            .draw()?;
        for (&strategy, colour) in Strategy::ALL.iter().zip(COLOURS) {
            let points = measurements
                .iter()
                .filter_map(|at| Some((f64::from(at.rules().size().width()), at.cost(strategy)?)));
            // The fixed boards exist at two sizes, and at none between.
            if strategy != Strategy::Fixed {
                chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
            }
            chart
                .draw_series(points.map(|point| Circle::new(point, 3, colour.filled())))?
                .label(strategy.name())
                .legend(move |(x, y)| Circle::new((x + 10, y), 4, colour.filled()));
        }
        if index == 0 {
            chart
                .configure_series_labels()
                .position(SeriesLabelPosition::UpperRight)
                .label_font(("sans-serif", 14))
                .draw()?;
        }
    }
    page.present()?;
    drop(page);
    Ok(kinarow_record::replace_file(path, svg)?)
}

fn duration(nanoseconds: f64) -> String {
    let (scale, unit) = [(1e6, "ms"), (1e3, "µs")]
        .into_iter()
        .find(|&(scale, _)| nanoseconds > 0.99 * scale)
        .unwrap_or((1.0, "ns"));
    format!("{:.0} {unit}", nanoseconds / scale)
}
