//! A list of operands to try, such as CORE-MATH's `.wc` files.

use std::sync::Arc;

use super::axis::Axis;
use super::function::{FunctionId, Input, Slot};
use super::{Sweep, SweepError};
use crate::corpus::split::excerpt;
use crate::float::{Context, Flags, Float, Round};
use crate::judge::TextFile;

/// No operand of an encoded format needs a longer text, even in exact decimal.
const LONGEST_OPERAND: usize = 1 << 15;

/// The operands of some calls of one function. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Inputs {
    function: FunctionId,
    /// Those of one call lie side by side.
    operands: Arc<Vec<u128>>,
}

impl Inputs {
    /// Reads one call from each line, with commas or blanks between its operands. `#` starts a comment.
    ///
    /// A decimal number is rounded to nearest, as C reads it. A hexadecimal one must be a number of the format.
    ///
    /// # Errors
    /// [`SweepError::Input`] for the first line that does not suit the function.
    pub fn read(file: impl AsRef<[u8]>, function: FunctionId) -> Result<Self, SweepError> {
        let (slots, mut operands) = (function.operands(), Vec::new());
        for (number, line) in (1..).zip(TextFile::read(file.as_ref()).lines()) {
            let line = String::from_utf8_lossy(line);
            let line = line.split('#').next().unwrap_or_default().trim();
            let fields = || line.split([',', ' ', '\t']).filter(|field| !field.is_empty());
            let found = fields().count();
            if !line.is_empty() && found != slots.len() {
                let complaint = format!("{function} takes {} operand(s), and this line has {found}", slots.len());
                return Err(SweepError::Input(number, complaint));
            }
            for (&slot, text) in slots.iter().zip(fields()) {
                let complain = |why| SweepError::Input(number, format!("operand `{}`: {why}", excerpt(text, 80)));
                operands.push(operand(function, slot, text).map_err(complain)?);
            }
        }
        Ok(Self { function, operands: Arc::new(operands) })
    }

    /// Whether it has no call.
    pub fn is_empty(&self) -> bool {
        self.operands.is_empty()
    }

    /// The calls that are within the sweep's ranges, if it has any.
    pub(super) fn within(&self, sweep: &Sweep, axes: &[Axis]) -> Result<Vec<Input>, SweepError> {
        let function = sweep.function;
        if (function.format(), function.operands()) != (self.function.format(), self.function.operands()) {
            return Err(SweepError::Function(function.to_string(), "its inputs were read for other types"));
        }
        let inside = |call: &[u128]| axes.iter().zip(call).all(|(axis, &bits)| axis.holds(axis.ordinal(bits)));
        let input = |call: &[u128]| std::array::from_fn(|place| call.get(place).copied().unwrap_or(0));
        Ok(self.operands.chunks(axes.len()).filter(|call| sweep.ranges.is_empty() || inside(call)).map(input).collect())
    }
}

fn operand(function: FunctionId, slot: Slot, text: &str) -> Result<u128, String> {
    if text.len() > LONGEST_OPERAND {
        return Err(format!("longer than the limit of {LONGEST_OPERAND} bytes"));
    }
    if slot == Slot::Integer {
        let axis = Axis::whole(function, slot);
        let integer = text.parse::<i128>().map_err(|_| "not an integer")?;
        return Some(integer).filter(|&it| axis.fits_type(it)).map(|it| it as u128).ok_or("beyond its type".to_owned());
    }
    let (format, lower) = (function.format(), text.to_ascii_lowercase());
    let value = match lower.trim_start_matches(['+', '-']) {
        "snan" => Float::SIGNALLING_NAN,
        "qnan" => Float::NAN,
        magnitude => {
            let read = Context::ieee(format, Round::NearestEven).parse(text).map_err(|error| error.to_string())?;
            let must_be_exact = read.value.exponent().is_none() || magnitude.starts_with("0x");
            if read.flags.contains(Flags::INEXACT) && must_be_exact {
                return Err(format!("not a number of {format}"));
            }
            read.value
        }
    };
    function.encode(slot, &value).ok_or_else(|| format!("not a number of {format}"))
}
