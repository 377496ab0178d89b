//! Fractions as slices of limbs, least significant first: reading, copying and shifting them.

use wide::u64x2;

use super::raw::Buffer;

pub const TOP_BIT: u64 = 1 << 63;

/// How many of the most significant limbs are zero.
#[inline]
pub fn zero_limbs(fraction: &[u64]) -> usize {
    fraction.iter().rev().take_while(|&&limb| limb == 0).count()
}

/// The greatest `k` with `fraction < 2^-k`, or the width for zero.
#[inline]
pub fn leading_zeros(fraction: &[u64]) -> u64 {
    let whole = zero_limbs(fraction);
    64 * whole as u64 + fraction[..fraction.len() - whole].last().map_or(0, |limb| limb.leading_zeros().into())
}

/// The most significant `len` limbs, or all if there are fewer.
#[inline]
pub fn top_limbs(fraction: &[u64], len: usize) -> &[u64] {
    &fraction[fraction.len().saturating_sub(len)..]
}

/// Drops the zero limbs at the least significant end, which leaves the fraction's value as it is.
#[inline]
pub fn trimmed(fraction: &[u64]) -> &[u64] {
    &fraction[fraction.iter().take_while(|&&limb| limb == 0).count()..]
}

/// The limb that is `depth` places below the top one, or 0 past the end.
#[inline]
pub fn limb_at(fraction: &[u64], depth: usize) -> u64 {
    if depth < fraction.len() { fraction[fraction.len() - 1 - depth] } else { 0 }
}

#[inline]
pub fn leading_two(fraction: &[u64]) -> u128 {
    join(limb_at(fraction, 0), limb_at(fraction, 1))
}

#[inline]
pub fn is_nonzero(limbs: &[u64]) -> bool {
    limbs.iter().any(|&limb| limb != 0)
}

/// The *rest* that the limbs below the top `len` make: the next limb, whose lowest bit is a sticky bit for the others.
#[inline]
pub fn rest_below(fraction: &[u64], len: usize) -> u64 {
    limb_at(fraction, len) | u64::from(is_nonzero(&fraction[..fraction.len().saturating_sub(len + 1)]))
}

pub fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

pub fn mul_high(x: u64, y: u64) -> u64 {
    x.carrying_mul(y, 0).1
}

/// Fills with zeros, sparing the call of `memset` for an empty slice.
#[inline]
pub fn clear(limbs: &mut [u64]) {
    if !limbs.is_empty() {
        limbs.fill(0);
    }
}

/// Sets `target` to the top limbs of `source`, padded below with zeros.
#[inline(always)]
pub fn copy_leading(target: &mut [u64], source: &[u64]) {
    let source = top_limbs(source, target.len());
    let (low, high) = target.split_at_mut(target.len() - source.len());
    clear(low);
    high.copy_from_slice(source);
}

/// The top `N` limbs of `source`, padded below with zeros.
#[inline(always)]
pub fn leading_array<const N: usize>(source: &[u64]) -> [u64; N] {
    if let Some(top) = source.last_chunk() {
        return *top;
    }
    let mut limbs = [0; N];
    for depth in 0..N {
        limbs[N - 1 - depth] = limb_at(source, depth);
    }
    limbs
}

/// The top `len` limbs of `source`, padded below with zeros.
#[inline(always)]
pub fn resized(source: &[u64], len: usize) -> Buffer {
    let mut copy = Buffer::recycled(len);
    copy_leading(&mut copy, source);
    copy
}

/// Sets `target` to a `source` that is no longer, shifted right. Returns the rest.
pub fn copy_shifted(target: &mut [u64], source: &[u64], bits: u64) -> u64 {
    let len = target.len();
    let (whole, bits) = ((bits / 64).min(len as u64 + 1) as usize, (bits % 64) as u32);
    let room = len.saturating_sub(whole);
    let (dropped, kept) = source.split_at(source.len().saturating_sub(room));
    let start = room - kept.len();
    clear(&mut target[..start]);
    clear(&mut target[room..]);
    let mut fallen = shift_into(&mut target[start..room], kept, bits);
    if start > 0 {
        target[start - 1] = std::mem::take(&mut fallen);
    }
    match dropped.split_last() {
        None => fallen,
        Some(_) if whole > len => u64::from(is_nonzero(dropped)),
        Some((next, lower)) => fallen | next >> bits | u64::from(next & ((1 << bits) - 1) != 0 || is_nonzero(lower)),
    }
}

/// `target = source >> bits`, for equal lengths and fewer than 64 bits. Returns what fell out, at the top.
///
/// It goes two limbs at a time, which GMP does only on the processors that it knows.
#[inline(always)]
pub fn shift_into(target: &mut [u64], source: &[u64], bits: u32) -> u64 {
    debug_assert!(target.len() == source.len() && bits < 64);
    let Some(last) = source.len().checked_sub(1) else { return 0 };
    let (bits, back) = (bits % 64, !bits % 64);
    let shifted =
        |low: [u64; 2], high: [u64; 2]| (u64x2::from(low) >> bits | u64x2::from(high) << 1u32 << back).to_array();
    let (lows, highs) = (source[..last].as_chunks().0, source[1..].as_chunks().0);
    for (pair, (&low, &high)) in target[..last].as_chunks_mut().0.iter_mut().zip(lows.iter().zip(highs)) {
        *pair = shifted(low, high);
    }
    match (target.last_chunk_mut(), source.last_chunk()) {
        (Some(pair), Some(&low)) => *pair = shifted(low, [low[1], 0]),
        _ => target[0] = source[0] >> bits,
    }
    source[0] << 1 << back
}

/// Adds `word` to the lowest limb, and returns the carry out of the highest.
#[inline]
pub fn add_word(limbs: &mut [u64], word: u64) -> bool {
    ripple(limbs, word, u64::overflowing_add)
}

/// Subtracts `word` from the lowest limb, and returns the borrow out of the highest.
#[inline]
pub fn sub_word(limbs: &mut [u64], word: u64) -> bool {
    ripple(limbs, word, u64::overflowing_sub)
}

#[inline]
fn ripple(limbs: &mut [u64], mut word: u64, step: impl Fn(u64, u64) -> (u64, bool)) -> bool {
    for limb in limbs {
        let carry;
        (*limb, carry) = step(*limb, word);
        if !carry {
            return false;
        }
        word = 1;
    }
    word != 0
}
