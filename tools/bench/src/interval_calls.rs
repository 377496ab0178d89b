//! The timed loop over intervals. inari's process includes this file, so both libraries run the same one.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The time of one pass, after another that warms the caches: the other process has just had the processor.
pub fn time_pairs<T>(pairs: &[[T; 2]], call: impl Fn(&T, &T) -> T) -> Duration {
    let pass = || {
        let start = Instant::now();
        for [x, y] in black_box(pairs) {
            black_box(call(x, y));
        }
        start.elapsed()
    };
    pass();
    pass()
}

/// Times the operation with this name. `$pass` is `*` for a library whose methods take a second operand by value.
macro_rules! time_operation {
    ($name:expr, $pairs:expr $(, $pass:tt)?) => {
        time_operation!(@ $name, $pairs, [$($pass)?],
            sqrt exp exp2 exp10 ln log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh)
    };
    (@ $name:expr, $pairs:expr, [$($pass:tt)?], $($unary:ident)*) => {{
        use crate::interval_calls::time_pairs;
        match $name {
            "add" => time_pairs($pairs, |x, y| *x + *y),
            "sub" => time_pairs($pairs, |x, y| *x - *y),
            "mul" => time_pairs($pairs, |x, y| *x * *y),
            "div" => time_pairs($pairs, |x, y| *x / *y),
            "pow" => time_pairs($pairs, |x, y| x.pow($($pass)? y)),
            "atan2" => time_pairs($pairs, |x, y| x.atan2($($pass)? y)),
            $(stringify!($unary) => time_pairs($pairs, |x, _| x.$unary()),)*
            name => unreachable!("{name} is not timed"),
        }
    }};
}
