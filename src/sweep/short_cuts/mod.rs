//! Proved ways to judge most results without the engine, which takes 100 ns or more where a libm takes 2.
//!
//! A function of one narrow operand is swept in `runs` of consecutive inputs. `analysis` says what is proved of the
//! function over a run, `model` picks a cheap enclosure of its values there (`polynomial`, `rotation`), and `screen`
//! judges results against the enclosure in a vector loop. A search of a wider format has `stretch`. Whatever these
//! leave in doubt goes to the engine.

/// Compiles a loop for each width of vector, and picks one when it first runs.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx512f+avx512dq+avx512vl+avx512bw",
            "x86_64+avx2",
            "x86_64+sse4.2"
        ))]
        $function
    };
}

mod analysis;
mod model;
mod polynomial;
mod rotation;
mod runs;
mod screen;
mod stretch;
#[cfg(test)]
mod tests;

pub(super) use runs::Runs;
pub(super) use stretch::Stretch;
