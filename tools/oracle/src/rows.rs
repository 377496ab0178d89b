//! Rows as text, in the four float formats.

use lastbit::{Flags, Operands, Round};

use crate::{Answer, Input, Value, mpfr};

/// A format of row files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    /// MPFR's own; the file's name gives the function.
    DataCheck,
    /// Integer powers of finite numbers.
    Pow,
    /// The 29 elementary operations.
    Elementary,
    /// Every operation, with the ternary value and all flags.
    Ieee,
}

impl RowFormat {
    /// The comments that open a file.
    pub fn header(self, seed: u64) -> String {
        let (name, columns) = match self {
            Self::DataCheck => ("data_check", "operand_precision precision rounding operand expected"),
            Self::Pow => (
                "pow",
                "precision rounding input_coefficient_hex input_exponent2 input_negative exponent \
                 expected_coefficient_hex expected_exponent2 expected_negative inexact",
            ),
            Self::Elementary => (
                "mpfr-elementary-v1",
                "operation precision rounding left right integer expected inexact invalid division_by_zero",
            ),
            Self::Ieee => ("mpfr-ieee-v1", "operation context rounding operands = expected ternary flags"),
        };
        format!("# {name} mpfr={} seed={seed}\n# {columns}\n", mpfr::version())
    }

    /// One row, without its line end. Only the ieee format can hold every input.
    pub fn row(self, input: &Input, round: Round, answer: &Answer) -> String {
        let Input { operation, target, operands, integer } = input;
        let (x, y, letters) = (Value::from(&operands[0]), &answer.value, round.letters());
        let [inexact, invalid, pole] =
            [Flags::INEXACT, Flags::INVALID, Flags::DIVIDE_BY_ZERO].map(|flag| u8::from(answer.flags.contains(flag)));
        match self {
            Self::DataCheck => {
                let letters = match round {
                    _ if inexact == 0 => "*",
                    Round::TowardZero if target.precision() > 1 => "Z",
                    _ => letters,
                };
                format!("{} {target} {letters} {x} {y}", mpfr::width(&operands[0]).max(1))
            }
            Self::Pow => format!("{target} {letters} {} {integer} {} {inexact}", in_parts(&x), in_parts(y)),
            Self::Elementary => {
                let right = operands.get(1).map_or("-".into(), |right| Value::from(right).to_string());
                format!("{operation} {target} {letters} {x} {right} {integer} {y} {inexact} {invalid} {pole}")
            }
            Self::Ieee => format!("{} = {}", question(input, round), outcome(answer)),
        }
    }
}

/// An ieee row up to its `=`.
pub fn question(input: &Input, round: Round) -> String {
    let mut words = vec![input.operation.to_string(), input.target.to_string(), round.letters().into()];
    words.extend(input.operands.iter().map(|x| Value::from(x).to_string()));
    if input.operation.operands() == Operands::FloatAndInteger {
        words.push(input.integer.to_string());
    }
    words.join(" ")
}

/// An ieee row after its `=`.
pub fn outcome(answer: &Answer) -> String {
    format!("{} {} {}", answer.value, answer.ternary as i8, answer.flags)
}

fn in_parts(value: &Value) -> String {
    match value {
        Value::Finite { coefficient, power } => {
            format!("{:x} {power} {}", *coefficient.as_abs(), u8::from(coefficient.is_negative()))
        }
        _ => unreachable!("the pow format is written for finite, nonzero numbers"),
    }
}
