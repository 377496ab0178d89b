//! Exact hexadecimal output.

use std::fmt::{self, Write};

use crate::float::Float;
use crate::float::limbs::{join, limb_at};

/// The exact value in hexadecimal, such as `-0x1.8p3`, `0x0p0`, `inf`, `nan` or `snan`. It parses back to the identical value.
impl fmt::Display for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        match self.view() {
            Some(x) => {
                text.push_str("0x1.");
                for depth in 0..x.limbs.len() {
                    write!(text, "{:016x}", (join(limb_at(x.limbs, depth), limb_at(x.limbs, depth + 1)) >> 63) as u64)?;
                }
                text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
                write!(text, "p{}", x.order - 1)?;
            }
            None if self.is_zero() => text.push_str("0x0p0"),
            None if self.is_signalling() => text.push_str("snan"),
            None => text.push_str(if self.is_nan() { "nan" } else { "inf" }),
        }
        formatter.pad_integral(!self.is_sign_negative(), "", &text)
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
