//! Arithmetic on slices of limbs, least significant first.
//!
//! A library's integers allocate and resize on each step, which costs more than the arithmetic below a few thousand
//! bits. The functions here are GMP's with the feature `gmp`, and plain Rust without. No slice may be empty.

#[cfg_attr(feature = "gmp", path = "gmp.rs")]
#[cfg_attr(not(feature = "gmp"), path = "portable.rs")]
mod backend;
mod buffer;

pub use backend::*;
pub use buffer::Buffer;

/// The quotient and remainder of two limbs by one that is greater than the `high` one.
#[inline(always)]
pub fn div_two_limbs(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    assert!(high < divisor);
    cfg_select! {
        // The compiler would call a general 128-bit division, at twice the cost.
        target_arch = "x86_64" => {
            let (quotient, remainder);
            // SAFETY: the quotient fits a limb, as asserted, so the instruction does not trap. It touches no memory.
            unsafe {
                std::arch::asm!("div {}", in(reg) divisor, inout("rax") low => quotient, inout("rdx") high => remainder,
                    options(nomem, nostack));
            }
            (quotient, remainder)
        }
        _ => {
            let quotient = ((u128::from(high) << 64 | u128::from(low)) / u128::from(divisor)) as u64;
            (quotient, low.wrapping_sub(quotient.wrapping_mul(divisor)))
        }
    }
}
