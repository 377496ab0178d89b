//! Our own format: `OP CONTEXT RND OPERAND... = RESULT... TERNARY FLAGS`.

use smallvec::SmallVec;

use super::fields::{self, BitLimit, Read, number_for, rounding, unbounded};
use super::split::is_name;
use super::syntax::{self, Written};
use super::{Case, Check, Diagnostic, FloatCase, suggest};
use crate::float::{Context, Flags, Float, Format, Operation, Round, Tininess};

#[inline]
pub(super) fn sides(text: &str) -> Read<(Head<'_>, &str)> {
    let Some((left, right)) = text.split_once('=') else {
        return Err(Diagnostic("no `=`: a row is OP CONTEXT RND OPERAND... = EXPECTED TERNARY FLAGS".into()));
    };
    Ok((Head::read(left)?, right))
}

pub(super) fn row(head: &Head<'_>, right: &str) -> Read<Case> {
    let Call { operation, context, source, operands, integer } = head.call()?;
    let mut check = results(operation, context, right)?;
    check.value = fields::expected(operation, 0, context, check.value)?;
    check.second = check.second.map(|second| fields::expected(operation, 1, context, second)).transpose()?;
    Ok(Case::Float(FloatCase { source, ..FloatCase::new(operands, integer, check) }))
}

/// Reads `RESULT... TERNARY FLAGS`, or the results alone: the right side of a row, and a reply of the pipe protocol.
pub(crate) fn results(operation: Operation, context: Context, text: &str) -> Read<Check> {
    let words: SmallVec<[&str; 5]> = text.split_ascii_whitespace().take(5).collect();
    let count = operation.results().count();
    if words.len() != count && words.len() != count + 2 {
        let (found, values) = (text.split_ascii_whitespace().count(), ["VALUE", "FIRST SECOND"][count - 1]);
        return Err(Diagnostic(format!("expected {values} TERNARY FLAGS, or {values} alone; found {found} fields")));
    }
    let result = |text| fields::result(operation, context, "value", text);
    let mut check = Check::new(operation, context, result(words[0])?);
    check.second = (count == 2).then(|| result(words[1])).transpose()?;
    if let [ternary, flags] = words[count..] {
        (check.ternary, check.flags, check.compared) =
            (Some(fields::ternary(ternary)?), fields::flags(flags)?, Flags::ALL);
    }
    Ok(check)
}

/// The left side of a row, with only its operation read.
pub(super) struct Head<'a> {
    pub(super) operation: Operation,
    /// Without the format of the operands, and the rule of tininess.
    pub(super) context: &'a str,
    pub(super) source: Option<Format>,
    pub(super) tininess: Tininess,
    pub(super) rounding: &'a str,
    operands: &'a str,
}

/// `OP CONTEXT RND OPERAND...`: the left side of a row, and a request of the pipe protocol.
pub(crate) struct Call {
    pub(crate) operation: Operation,
    pub(crate) context: Context,
    pub(crate) source: Option<Format>,
    pub(crate) operands: SmallVec<[Float; 3]>,
    pub(crate) integer: i64,
}

impl Call {
    pub(crate) fn read(text: &str) -> Read<Self> {
        Head::read(text)?.call()
    }
}

impl<'a> Head<'a> {
    #[inline]
    fn read(mut text: &'a str) -> Read<Self> {
        let [name, mut context, rounding] = std::array::from_fn(|_| {
            let rest = text.trim_ascii_start();
            let (word, rest) =
                rest.split_at(rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len()));
            text = rest;
            word
        });
        if rounding.is_empty() {
            return Err(Diagnostic("expected OP CONTEXT RND OPERAND... before `=`".into()));
        }
        let operation = Operation::from_name(name).ok_or_else(|| unknown(name))?;
        let (mut source, mut tininess) = (None, Tininess::AfterRounding);
        if context.bytes().any(|byte| byte == b'>' || byte == b':') {
            if let Some((from, to)) = context.split_once('>') {
                (source, context) = (Some(format(from)?), to);
            }
            if let Some((rest, rule)) = context.split_once(':') {
                (context, tininess) = (rest, self::tininess(rule)?);
            }
        }
        Ok(Self { operation, context, source, tininess, rounding, operands: text })
    }

    #[inline]
    fn call(&self) -> Read<Call> {
        let context = context(self.context, rounding(self.rounding)?)?.with_tininess(self.tininess);
        let (operands, integer) = self.operands(context)?;
        Ok(Call { operation: self.operation, context, source: self.source, operands, integer })
    }

    /// The operands, read exactly. `context` only shapes the advice for one that cannot be.
    #[inline]
    pub(super) fn operands(&self, context: Context) -> Read<(SmallVec<[Float; 3]>, i64)> {
        let context = self.source.map_or(context, |source| Context::ieee(source, Round::NearestEven));
        let float = |at, text: &str| {
            let value = number_for(context, "operand", text)?;
            match self.source.filter(|_| fields::is_in_format(self.operation, at)) {
                Some(source) => fields::operand_of(source, value),
                None => Ok(value),
            }
        };
        match self.operation.operands().vectors() {
            0 => fields::operands(self.operation, self.operands.split_ascii_whitespace(), fields::integer, float),
            wanted => Ok((self.vectors(wanted, &float)?, 0)),
        }
    }

    fn vectors(&self, wanted: usize, float: &dyn Fn(usize, &str) -> Read<Float>) -> Read<SmallVec<[Float; 3]>> {
        let literals = syntax::literals(self.operands)?;
        let vectors = literals.iter().map(|literal| match literal {
            Written::Vector(entries) => Ok(entries),
            _ => Err(Diagnostic(format!("`{}` takes {wanted} vector(s), such as {{1, 2}}", self.operation))),
        });
        let vectors = vectors.collect::<Read<Vec<_>>>()?;
        fields::expect_operands(self.operation, wanted, vectors.len())?;
        if let [x, y] = vectors[..]
            && x.len() != y.len()
        {
            return Err(Diagnostic(format!("the vectors have {} and {} entries", x.len(), y.len())));
        }
        let budget = BitLimit::default();
        vectors.into_iter().flatten().map(|entry| budget.spend(float(0, entry)?)).collect()
    }
}

#[cold]
fn unknown(name: &str) -> Diagnostic {
    if !is_name(name) {
        return Diagnostic::field("operation", name, "not a name");
    }
    let advice = match Operation::from_c_symbol(name) {
        Some((operation, format)) => format!("; for C's function, write `{operation} {format}`"),
        None => suggest(name, Operation::ALL.iter().map(|operation| operation.name())),
    };
    Diagnostic(format!("unknown operation `{name}`{advice}"))
}

/// A precision with an unbounded exponent, or a format.
pub(super) fn context(text: &str, round: Round) -> Read<Context> {
    match text.as_bytes() {
        [b'0'..=b'9' | b'+' | b'-', ..] => unbounded(text, round),
        _ => Ok(Context::ieee(format(text)?, round)),
    }
}

pub(super) fn format(name: &str) -> Read<Format> {
    Format::from_name(name).ok_or_else(|| {
        let advice = suggest(name, Format::ALL.map(Format::name));
        Diagnostic::field("context", name, format_args!("not a precision, or a format such as binary64{advice}"))
    })
}

fn tininess(rule: &str) -> Read<Tininess> {
    rule.parse().map_err(|_| Diagnostic::field("tininess", rule, "not `before` or `after`"))
}
