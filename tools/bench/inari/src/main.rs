//! Reads lines of an operation's name and four bounds for each call; answers each with the nanoseconds they took.

#[macro_use]
#[path = "../../src/interval_calls.rs"]
mod interval_calls;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let (name, bounds) = line.split_once(' ').ok_or("no bounds")?;
        let bounds = bounds.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        let intervals = bounds.chunks(2).map(|ends| inari::Interval::try_from((ends[0], ends[1])));
        let intervals = intervals.collect::<Result<Vec<_>, _>>()?;
        println!("{}", time_operation!(name, intervals.as_chunks().0, *).as_nanos());
    }
    Ok(())
}
