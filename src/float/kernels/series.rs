//! The power series that the kernels finish with. Each is `c0 z ± c1 z^2 + c2 z^3 ± ...`, with no constant term.

/// Coefficient `i` is `1 / n` or `1 / n!`, for `n = first + stride i`.
#[derive(Clone, Copy)]
pub struct Shape {
    pub factorial: bool,
    pub alternating: bool,
    first: u64,
    /// 2 if `z` is the square of the function's argument.
    pub stride: u64,
}

impl Shape {
    /// `1 / c(i)`, or `c(i - 1) / c(i)` for factorials.
    pub const fn divisor(self, i: usize) -> u64 {
        let n = self.first + self.stride * i as u64;
        if self.factorial && self.stride == 2 { n * (n - 1) } else { n }
    }

    /// How many terms leave out less than `0.51 * 2^-bits`, for `z` below `2^-zeros`, itself at most 2^-8.
    pub const fn terms(self, zeros: u64, bits: u64) -> usize {
        let (mut count, mut gained) = (0, 0);
        loop {
            gained += zeros;
            let divisor_bits = self.divisor(count).ilog2() as u64;
            if gained + divisor_bits > bits {
                return count;
            }
            gained += if self.factorial { divisor_bits } else { 0 };
            count += 1;
        }
    }
}

pub trait Series {
    const SHAPE: Shape;
}

macro_rules! series {
    ($($(#[$doc:meta])* $name:ident = $factorial:expr, $alternating:expr, $first:expr, $stride:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl Series for $name {
            const SHAPE: Shape =
                Shape { factorial: $factorial, alternating: $alternating, first: $first, stride: $stride };
        }
    )*};
}

// Factorial, alternating, first, stride.
series! {
    /// `(e^z - 1) / z - 1`.
    Exp = true, false, 2, 1;
    /// `1 - (1 - e^-z) / z`.
    ExpOfNegative = true, true, 2, 1;
    /// `1 - ln(1 + z) / z`.
    Log = false, true, 2, 1;
    /// `-ln(1 - z) / z - 1`.
    LogOfNegative = false, false, 2, 1;
    /// `1 - sin(x) / x`, for `z = x^2`.
    Sin = true, true, 3, 2;
    /// `1 - cos x`, for `z = x^2`.
    Cos = true, true, 2, 2;
    /// `1 - atan(x) / x`, for `z = x^2`.
    Atan = false, true, 3, 2;
}
