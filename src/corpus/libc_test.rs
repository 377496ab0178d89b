//! The rows of musl's libc-test: `T(MODE, IN..., OUT, ULP_ERROR, ..., FLAGS)`.

use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_till};
use nom::character::complete::{char, multispace0};
use nom::combinator::{all_consuming, opt};
use nom::multi::separated_list1;
use nom::sequence::delimited;

use super::fields::{self, Read};
use super::{Case, Check, Diagnostic, FloatCase, Function};
use crate::float::{Context, Flags, Float, Format, Operation, Results, Round};

const MODES: [(&str, Round); 4] =
    [("RN", Round::NearestEven), ("RZ", Round::TowardZero), ("RU", Round::Up), ("RD", Round::Down)];

const FLAGS: [(&str, Flags); 6] = [
    ("0", Flags::NONE),
    ("INEXACT", Flags::INEXACT),
    ("UNDERFLOW", Flags::UNDERFLOW),
    ("OVERFLOW", Flags::OVERFLOW),
    ("DIVBYZERO", Flags::DIVIDE_BY_ZERO),
    ("INVALID", Flags::INVALID),
];

/// What `ilogb` gives when it is invalid, which differs from system to system.
const OPEN_INTEGERS: [&str; 3] = ["FP_ILOGB0", "FP_ILOGBNAN", "-1U/2"];

pub(super) fn row(text: &str, function: Function) -> Read<Case> {
    let format = match function.suffix {
        "f" => Format::Binary32,
        "l" => Format::Binary80,
        _ => Format::Binary64,
    };
    let fields = arguments(text).ok_or_else(|| Diagnostic("expected T(MODE, INPUT..., OUTPUT..., FLAGS)".into()))?;
    // A function that we lack is read as pow is, since scalb has its fields.
    let operation = function.operation.unwrap_or(Operation::Pow);
    let with_sign = if operation == Operation::Lgamma { Operation::LgammaR } else { operation };
    let inputs = operation.operands().floats() + usize::from(operation.operands().integer_position().is_some());
    // Each float result has its rounding error after it.
    let outputs = match with_sign.results() {
        Results::Integer | Results::Boolean => 1,
        Results::Float => 2,
        Results::FloatAndInteger => 3,
        Results::TwoFloats => 4,
    };
    let (wanted, found) = (inputs + outputs + 2, fields.len());
    if found != wanted {
        return Err(Diagnostic(format!("a row of `{}` has {wanted} fields, and this has {found}", function.name())));
    }
    let round = MODES.iter().find(|(name, _)| name.eq_ignore_ascii_case(fields[0]));
    let context =
        Context::ieee(format, round.ok_or_else(|| Diagnostic::field("mode", fields[0], "not RN, RZ, RU or RD"))?.1);

    // The integer comes last here, even that of jn.
    let mut words = fields[1..=inputs].to_vec();
    if operation.operands().integer_position() == Some(0) {
        words.reverse();
    }
    let (operands, n) = fields::operands(operation, words.into_iter(), integer, |at, text| {
        let format = if fields::is_in_format(operation, at) { format } else { Format::Binary80 };
        fields::operand_of(format, number(format, "operand", text)?)
    })?;

    let outputs = &fields[1 + inputs..found - 1];
    outputs
        .iter()
        .skip(1)
        .step_by(2)
        .try_for_each(|error| number(Format::Binary32, "rounding error", error).map(drop))?;
    let result = |at: usize| {
        let text = outputs[2 * at];
        let value = match (with_sign.results(), at) {
            (Results::Integer, _) if OPEN_INTEGERS.iter().any(|open| open.eq_ignore_ascii_case(text)) => Float::NAN,
            (Results::Integer | Results::Boolean, _) | (Results::FloatAndInteger, 1) => integer(text)?.into(),
            (Results::Float | Results::TwoFloats | Results::FloatAndInteger, _) => {
                number(format, "expected value", text)?
            }
        };
        fields::expected(with_sign, at, context, value)
    };
    let mut check = Check::new(operation, context, result(0)?);
    (check.flags, check.compared) = (flags(fields[found - 1])?, Flags::ALL ^ Flags::INEXACT);
    let second = (with_sign.results().count() == 2).then(|| result(1)).transpose()?;
    Ok(match second {
        _ if function.operation.is_none() => Case::Unknown(format!("unknown operation `{}`", function.name())),
        Some(sign) if operation == Operation::Lgamma => {
            Case::Float(FloatCase::new(operands, n, check).with_lgamma_sign(sign))
        }
        second => Case::Float(FloatCase::new(operands, n, Check { second, ..check })),
    })
}

fn arguments(text: &str) -> Option<Vec<&str>> {
    let field = take_till::<_, _, ()>(|c| c == ',' || c == ')').map(str::trim_ascii);
    let open = (tag_no_case("T"), multispace0, char('('));
    let call = delimited(open, separated_list1(char(','), field), (char(')'), opt(char(','))));
    all_consuming(call).parse(text).ok().map(|(_, fields)| fields)
}

/// A C constant. A decimal one is the nearest number of the row's type, as it is to a compiler.
fn number(format: Format, role: &str, text: &str) -> Read<Float> {
    let (digits, _) = fields::without_c_suffix(text);
    let nearest = || Context::ieee(format, Round::NearestEven).parse(digits).map(|read| read.value);
    if text.contains(['x', 'X']) { digits.parse() } else { nearest() }
        .map_err(|error| Diagnostic::field(role, text, error))
}

fn integer(text: &str) -> Read<i64> {
    fields::integer(text.trim_end_matches(['l', 'L']))
}

fn flags(text: &str) -> Read<Flags> {
    text.split('|').map(str::trim_ascii).try_fold(Flags::NONE, |flags, name| {
        let flag = FLAGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let refuse = || Diagnostic::field("flag", name, "not 0, INEXACT, UNDERFLOW, OVERFLOW, DIVBYZERO or INVALID");
        Ok(flags | flag.ok_or_else(refuse)?.1)
    })
}
