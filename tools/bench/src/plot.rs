//! The plot of speed over MPFR against precision.

use std::path::Path;

use anyhow::Result;
use plotters::coord::combinators::BindKeyPoints;
use plotters::prelude::*;

/// One curve: a ratio for each precision.
pub struct Line {
    pub name: String,
    pub ratios: Vec<Option<f64>>,
}

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

pub fn draw(path: &Path, precisions: &[u32], lines: &[Line]) -> Result<()> {
    let bits: Vec<f64> = precisions.iter().map(|&bits| bits.into()).collect();
    let (left, right) = bits.iter().fold((f64::MAX, 0.0_f64), |(left, right), &x| (left.min(x), right.max(x)));
    let top = lines.iter().flat_map(|line| line.ratios.iter().flatten()).fold(2.0_f64, |top, &y| top.max(y));
    let area = SVGBackend::new(path, (760, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let across = (left / 1.2..right * 1.2).log_scale().with_key_points(bits.clone());
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d(across, 0.0..top * 1.15)?;
    let font = ("sans-serif", 16);
    (chart.configure_mesh().max_light_lines(0).label_style(font))
        .x_label_formatter(&|bits| format!("{bits:.0}"))
        .x_desc("precision in bits")
        .y_desc("speed over MPFR (geometric mean)")
        .draw()?;
    let mpfr = Line { name: "MPFR".into(), ratios: vec![Some(1.0); bits.len()] };
    for (line, colour) in lines.iter().zip(COLOURS.into_iter().cycle()).chain([(&mpfr, BLACK)]) {
        let points = bits.iter().zip(&line.ratios).filter_map(|(&x, &y)| Some((x, y?)));
        let style = colour.filled().stroke_width(2);
        (chart.draw_series(LineSeries::new(points, style).point_size(3))?.label(&line.name))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(font).background_style(WHITE.mix(0.8)).draw()?;
    Ok(area.present()?)
}
