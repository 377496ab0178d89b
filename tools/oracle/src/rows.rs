//! Rows as text, in the four float formats.

use lastbit::{Flags, Operation, Results, Round, Tininess};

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

    /// One row with one result and a first operand, without its line end.
    pub fn row(self, input: &Input, round: Round, answer: &Answer) -> String {
        let Input { operation, target, operands, integer, .. } = input;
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
            Self::Ieee => ieee(input, round, Tininess::AfterRounding, std::slice::from_ref(answer)),
        }
    }
}

/// An ieee row with every result of its operation.
pub fn ieee(input: &Input, round: Round, tininess: Tininess, answers: &[Answer]) -> String {
    format!("{} = {}", question(input, round, tininess), outcome(input.operation, answers))
}

/// An ieee row up to its `=`.
pub fn question(input: &Input, round: Round, tininess: Tininess) -> String {
    let (operation, shape) = (input.operation, input.operation.operands());
    let mut words: Vec<_> = input.values().map(|x| x.to_string()).collect();
    if let Some(length) = words.len().checked_div(shape.vectors()) {
        words = (0..shape.vectors()).map(|nth| format!("{{{}}}", words[nth * length..][..length].join(", "))).collect();
    }
    if let Some(position) = shape.integer_position() {
        words.insert(position, input.integer.to_string());
    }
    let rule = if tininess == Tininess::BeforeRounding { ":before" } else { "" };
    format!("{operation} {}{rule} {round} {}", input.target, words.join(" "))
}

/// An ieee row after its `=`: the results, the first one's ternary value, and the flags of all.
pub fn outcome(operation: Operation, answers: &[Answer]) -> String {
    let integer_at = match operation.results() {
        Results::Float | Results::TwoFloats => None,
        Results::Integer | Results::Boolean => Some(0),
        Results::FloatAndInteger => Some(1),
    };
    let word = |(position, answer): (usize, &Answer)| match &answer.value {
        Value::Zero { negative: false } if integer_at == Some(position) => "0".into(),
        Value::Finite { coefficient, power: power @ 0..=64 } if integer_at == Some(position) => {
            (coefficient.clone() << *power as u32).to_string()
        }
        value => value.to_string(),
    };
    let values: Vec<_> = answers.iter().enumerate().map(word).collect();
    let flags = answers.iter().fold(Flags::NONE, |flags, answer| flags | answer.flags);
    format!("{} {} {flags}", values.join(" "), answers[0].ternary as i8)
}

fn in_parts(value: &Value) -> String {
    match value {
        Value::Finite { coefficient, power } => {
            format!("{:x} {power} {}", *coefficient.as_abs(), u8::from(coefficient.is_negative()))
        }
        _ => unreachable!("the pow format is written for finite, nonzero numbers"),
    }
}
