//! Random choices. They use integers alone, so a seed gives the same inputs on every machine.

use rand_core::Rng;
use rand_pcg::Pcg64;

use super::numbers::{from_parts, nearest};
use crate::float::Float;
use crate::float::integer::Integer;

/// A seeded source of choices.
#[derive(Debug)]
pub struct Draw(Pcg64);

impl Draw {
    /// The stream of this seed that has this name. Streams with different names are unrelated.
    pub fn new(seed: u64, name: &str) -> Self {
        let mut state = u128::from(seed);
        for byte in name.bytes().chain([0]) {
            let mut mixer = Pcg64::new(state, byte.into());
            state = u128::from(mixer.next_u64()) << 64 | u128::from(mixer.next_u64());
        }
        Self(Pcg64::new(state, 0))
    }

    /// An integer from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add(((u128::from(self.0.next_u64()) * count) >> 64) as i64)
    }

    /// A number of bits from `low` to `high`, both included.
    pub fn bits(&mut self, low: u32, high: u32) -> u32 {
        self.between(low.into(), high.into()) as u32
    }

    /// An integer from 1 to `high`, with each length about as likely as any other.
    pub fn spread(&mut self, high: i64) -> i64 {
        let low = 1_i64 << self.bits(0, high.ilog2());
        self.between(low, high.min(low + (low - 1)))
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: u32) -> bool {
        self.bits(1, times) == 1
    }

    /// One of `choices`.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() as i64 - 1) as usize].clone()
    }

    /// x or -x.
    pub fn signed<T: std::ops::Neg<Output = T>>(&mut self, x: T) -> T {
        if self.one_in(2) { -x } else { x }
    }

    /// An odd integer of exactly `width` bits, the others uniform.
    fn uniform_odd(&mut self, width: u32) -> Integer {
        let words: Vec<u64> = (0..width.div_ceil(64)).map(|_| self.0.next_u64()).collect();
        with_both_ends(words, width)
    }

    /// An odd integer of exactly `width` bits. One in four has long runs of ones and zeros, which provoke carries.
    pub(super) fn odd(&mut self, width: u32) -> Integer {
        if !self.one_in(4) {
            return self.uniform_odd(width);
        }
        let mut runs = Integer::ZERO;
        for _ in 0..self.bits(0, 4) {
            let end = if self.one_in(3) { width } else { self.bits(0, width) };
            runs ^= Integer::power_of_two(end as usize) - 1;
        }
        with_both_ends(runs.as_limbs().to_vec(), width)
    }

    /// A positive float of exactly `width` bits, with floor(log2 x) = `exponent`.
    pub fn float(&mut self, width: u32, exponent: i64) -> Float {
        from_parts(&self.odd(width), exponent - i64::from(width) + 1)
    }

    /// As [`Self::float`], with the bits between the first and the last uniform.
    pub fn uniform_float(&mut self, width: u32, exponent: i64) -> Float {
        from_parts(&self.uniform_odd(width), exponent - i64::from(width) + 1)
    }

    /// A float of either sign and exactly `width` bits, with an exponent from `low` to `high`.
    pub fn signed_float(&mut self, width: u32, low: i64, high: i64) -> Float {
        let exponent = self.between(low, high);
        let magnitude = self.float(width, exponent);
        self.signed(magnitude)
    }

    /// A width for an operand: a power of two, short, that of the result or of its ties, or wider.
    pub(super) fn width(&mut self, precision: u32) -> u32 {
        let (short, wide) = (self.bits(2, 12), precision + self.bits(2, 70));
        self.pick(&[1, short, precision, precision, precision + 1, wide])
    }

    /// x, or its neighbour on either side at `width` bits.
    pub(super) fn nudged(&mut self, x: &Float, width: u32) -> Float {
        match self.bits(0, 2) {
            0 => nearest(width).next_down(x),
            1 => nearest(width).next_up(x),
            _ => x.clone(),
        }
    }
}

/// The low `width` bits of `words`, with the first and the last of them set.
fn with_both_ends(mut words: Vec<u64>, width: u32) -> Integer {
    let (last, top_bit) = ((width as usize - 1) / 64, 1 << ((width - 1) % 64));
    words.resize(last + 1, 0);
    words[last] = words[last] & (top_bit - 1) | top_bit;
    words[0] |= 1;
    Integer::from_limbs(&words)
}
