//! `lastbit eval`: the right result of one operation.

mod call;
mod floats;
mod intervals;
mod operand;
mod report;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use lastbit::library::CName;
use lastbit::plumbing::suggest;
use lastbit::{Format, Operation, Round, interval};

use crate::complain;
use call::Call;
use report::Report;

/// Print the correctly rounded or tightest result of one operation
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lastbit eval 'expf(88.72284f)'
  lastbit eval sin 0x1p1000 --precision 113 --round u
  lastbit eval mul bits:0x00800000 bits:0x3f7fffff --context binary32 --row
  lastbit eval sinRev '[0.5,1]' '[0,7]'")]
pub struct Eval {
    /// A float operation (sin, pow, fma), a C function (expf), an interval operation (sinRev, mid), or a whole call
    /// such as 'powl(0x1.98p-3072L, 2)'
    operation: String,
    // Three arguments and not one list: a list that takes `-0x1p3` would take the options after it too.
    /// A number, `bits:HEX`, an interval literal, or whatever else the operation takes
    #[arg(allow_hyphen_values = true, value_name = "OPERAND")]
    first: Option<String>,
    /// Its second operand
    #[arg(allow_hyphen_values = true, value_name = "SECOND")]
    second: Option<String>,
    /// Its third operand
    #[arg(allow_hyphen_values = true, value_name = "THIRD")]
    third: Option<String>,
    /// Bits of the result, 53 by default. Floats have an unbounded exponent range; intervals at 53 bits are binary64
    #[arg(long, value_name = "BITS")]
    precision: Option<u32>,
    /// The format of the result: binary16, bfloat16, binary32, binary64, binary80, binary128, e5m2, e4m3 or your own
    #[arg(long, value_name = "FORMAT", conflicts_with = "precision")]
    context: Option<Format>,
    /// The format of the operands, where it is not that of the result
    #[arg(long, value_name = "FORMAT")]
    from: Option<Format>,
    /// How to round a float: n (the default), na, z, u, d, a or o
    #[arg(long, value_name = "MODE")]
    round: Option<Round>,
    /// When a result counts as tiny, for the underflow flag: after rounding by default
    #[arg(long, value_name = "WHEN")]
    tininess: Option<When>,
    /// Read every float operand as its format's bits, in hexadecimal
    #[arg(long)]
    bits: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print a row to paste into a file of rows
    #[arg(long, conflicts_with = "json")]
    row: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum When {
    Before,
    After,
}

impl Eval {
    pub fn run(self) -> Result<ExitCode> {
        let operands = [&self.first, &self.second, &self.third].into_iter().flatten().map(String::as_str);
        let report = self.evaluate(&Call::read(&self.operation, operands.collect())?)?;
        let text = if self.row {
            report.notes.iter().for_each(complain);
            report.row?
        } else if self.json {
            report.to_json().to_string()
        } else {
            report.to_text()
        };
        writeln!(std::io::stdout(), "{text}")?;
        Ok(ExitCode::SUCCESS)
    }

    fn evaluate(&self, call: &Call<'_>) -> Result<Report> {
        let name = call.name;
        let has_interval = call.operands.iter().any(|operand| intervals::is_interval(operand));
        match (self.float_function(call)?, interval::Operation::from_name(name)) {
            (Some(function), _) if !has_interval => floats::evaluate(self, &function, &call.operands),
            (_, Some(operation)) => intervals::evaluate(self, operation, &call.operands),
            (Some(_), None) => bail!("{name} takes numbers, not intervals"),
            (None, None) => {
                let c_names: Vec<_> = CName::all().collect();
                let names = (Operation::ALL.iter().map(|operation| operation.name()))
                    .chain(interval::Operation::ALL.iter().map(|operation| operation.name()))
                    .chain(c_names.iter().map(|function| function.name.as_str()));
                bail!("unknown operation `{}`{}", name.escape_debug(), suggest(name, names))
            }
        }
    }

    /// The float operation that a call names, with its formats. C's suffix fixes them, and the options give the rest.
    fn float_function(&self, call: &Call<'_>) -> Result<Option<floats::Function>> {
        let name = call.name;
        Ok(match (Operation::from_name(name), CName::find(name)) {
            (Some(operation), _) if call.is_as_in_c => {
                let format = self.context.or(self.precision.is_none().then_some(Format::Binary64));
                let operation = if operation == Operation::Round { Operation::Roundaway } else { operation };
                Some(floats::Function { operation, format, source: self.from, is_typed: true })
            }
            (Some(operation), _) => {
                Some(floats::Function { operation, format: self.context, source: self.from, is_typed: false })
            }
            (None, Some(CName { operation, format, source, .. })) => {
                let agrees = self.context.is_none_or(|it| it == format) && self.from.is_none_or(|it| it == source);
                ensure!(
                    agrees && self.precision.is_none(),
                    "`{name}` gives {format} from {source}; for anything else, write `{operation}`"
                );
                Some(floats::Function { operation, format: Some(format), source: Some(source), is_typed: true })
            }
            (None, None) => None,
        })
    }

    fn precision(&self) -> u32 {
        self.precision.unwrap_or(Format::Binary64.precision())
    }
}
