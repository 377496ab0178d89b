//! The plot of error against input.

use plotters::coord::Shift;
use plotters::coord::combinators::BindKeyPoints;
use plotters::prelude::*;

use super::axis::Axis;
use super::function::Slot;
use super::{COLUMNS, Summary};
use crate::float::{Float, Round};

const PANEL: (u32, u32) = (860, 230);
const FONT: (&str, u32) = ("sans-serif", 14);
const BARS: RGBColor = RGBColor(0, 114, 178);
const LIMIT: RGBColor = RGBColor(213, 94, 0);

/// Errors beyond this are drawn on a logarithmic scale, or they would flatten all the others.
const LINEAR_LIMIT: f64 = 64.0;

/// The labelled points on each side of zero, at most.
const TICKS: i128 = 4;

type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// An SVG with a panel for each sweep that kept its [`profile`](super::Sweep::profile): the greatest error against the
/// first float operand, on a scale where all floats are equally far apart.
pub fn plot(summaries: &[Summary]) -> std::io::Result<String> {
    let panels: Vec<_> = summaries.iter().filter_map(|summary| Some((summary, summary.referee.plotted?.1))).collect();
    let mut svg = String::new();
    let draw = |svg: &mut String| -> Drawn {
        let area = SVGBackend::with_string(svg, (PANEL.0, PANEL.1 * panels.len().max(1) as u32)).into_drawing_area();
        area.fill(&WHITE)?;
        let places = area.split_evenly((panels.len().max(1), 1));
        panels.iter().zip(&places).try_for_each(|(&(summary, axis), place)| panel(place, summary, axis))?;
        area.present()
    };
    draw(&mut svg).map_err(std::io::Error::other)?;
    Ok(svg)
}

fn panel(area: &DrawingArea<SVGBackend<'_>, Shift>, summary: &Summary, axis: Axis) -> Drawn {
    let logarithmic = summary.max_error > LINEAR_LIMIT;
    let height = |error: f64| if logarithmic { error.log2().max(-2.0) + 2.0 } else { error };
    let correct = if matches!(summary.rounding, Round::NearestEven | Round::NearestAway) { 0.5 } else { 1.0 };
    let ticks = ticks(&axis);
    let across = |ordinal: i128| axis.column(ordinal) as i32;
    let x_axis = (0..COLUMNS as i32).with_key_points(ticks.iter().map(|&tick| across(tick)).collect());

    let partial = if summary.partial { " (partial)" } else { "" };
    let Summary { function, rounding, max_error, .. } = summary;
    let greatest = if logarithmic { format!("{max_error:.3e}") } else { format!("{max_error:.4}") };
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{function}, rounding {rounding}: greatest error {greatest} ulp{partial}"), (FONT.0, 17))
        .margin(8)
        .margin_right(36)
        .x_label_area_size(24)
        .y_label_area_size(56)
        .build_cartesian_2d(x_axis, 0.0..height(max_error.max(correct)) * 1.1)?;
    let x_label =
        |x: &i32| ticks.iter().find(|&&tick| across(tick) == *x).map_or(String::new(), |&it| label(&axis, summary, it));
    let y_label = |y: &f64| if logarithmic { format!("2^{:.0}", y - 2.0) } else { format!("{y:.1}") };
    (chart.configure_mesh().max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style(FONT))
        .y_labels(6)
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .y_desc("error in ulps")
        .draw()?;
    let steps = (0..)
        .zip(&summary.columns)
        .flat_map(|(column, &error)| [column, column + 1].map(|x| (x, height(error.max(0.0)))));
    chart.draw_series(AreaSeries::new(steps, 0.0, BARS.mix(0.45)).border_style(BARS))?;
    let limit = [0, COLUMNS as i32].map(|x| (x, height(correct)));
    chart.draw_series(DashedLineSeries::new(limit, 6, 4, LIMIT.into())).map(drop)
}

/// Ordinals at round numbers: multiples of a power of two from that of 1, or from zero in a short range.
fn ticks(axis: &Axis) -> Vec<i128> {
    let one = axis.place(&Float::ONE).unwrap_or(0);
    let gap = ((axis.span() / (2 * TICKS) as u128).max(1).next_power_of_two()) as i128;
    let side = |low: i128, high: i128| {
        let first = low + (one - low).rem_euclid(gap);
        std::iter::successors(Some(first), move |tick| tick.checked_add(gap)).take_while(move |&tick| tick <= high)
    };
    let has_zero = axis.holds(0);
    let clear_of_zero = |&magnitude: &i128| !has_zero || magnitude > gap / 2;
    let negative = side((!axis.high).max(0), !axis.low).filter(clear_of_zero).map(|magnitude| !magnitude);
    negative.chain(has_zero.then_some(0)).chain(side(axis.low.max(0), axis.high).filter(clear_of_zero)).collect()
}

fn label(axis: &Axis, summary: &Summary, ordinal: i128) -> String {
    let x = summary.function.decode(Slot::Float, axis.bits(ordinal));
    let sign = if x.is_sign_negative() { "-" } else { "" };
    match x.exponent() {
        None if x.is_zero() => "0".to_owned(),
        Some(-6..20) if x.significant_bits() <= 8 => x.to_f64(Round::NearestEven).to_string(),
        Some(exponent) if x.significant_bits() == 1 => format!("{sign}2^{exponent}"),
        _ => x.to_string(),
    }
}
