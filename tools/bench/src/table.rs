//! Markdown tables of times and ratios, printed a row at a time.

/// Prints a table's heading: a column of names, then one column of figures for each of `columns`.
pub fn heading(first: &str, columns: &[impl ToString]) {
    row(first, columns.iter().map(ToString::to_string));
    println!("|---|{}", "--:|".repeat(columns.len()));
}

/// Prints one row.
pub fn row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {name:8} |{}", cells.into_iter().map(|cell| format!(" {cell:>6} |")).collect::<String>());
}

/// A ratio, or a dash.
pub fn ratio(ratio: Option<f64>) -> String {
    ratio.map_or("-".into(), |ratio| format!("{ratio:.*}", if ratio < 3.0 { 2 } else { 1 }))
}

/// Nanoseconds in the unit that suits them, or a dash.
pub fn time(nanoseconds: Option<f64>) -> String {
    let Some(nanoseconds) = nanoseconds else { return "-".into() };
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| nanoseconds >= size).unwrap_or((1.0, "ns"));
    let amount = nanoseconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0) + usize::from(amount < 100.0))
}

/// How many times faster `time` is than `reference`.
pub fn speedup(time: Option<f64>, reference: Option<f64>) -> Option<f64> {
    Some(reference? / time?)
}

/// The geometric mean of the ratios that are present.
pub fn geometric_mean(ratios: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    let logarithms: Vec<_> = ratios.into_iter().flatten().map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
