//! What was asked and what came of it, as labelled lines or as JSON.

use std::cmp::Ordering;

use anyhow::{Result, anyhow};
use lastbit::interval::Value;
use lastbit::{Context, Flags, Float, Signal};
use serde_json::{Map, json};

use super::call;
use super::operand::Reading;

/// One result, under the label of each form that it is shown in.
pub struct Shown(pub Vec<(&'static str, String)>);

impl Shown {
    pub fn word(result: impl ToString) -> Self {
        Self(vec![("result", result.to_string())])
    }

    pub fn digits(x: &Float, context: Context) -> Result<Self> {
        Ok(Self(vec![("hexadecimal", x.to_string()), ("decimal", context.shortest_decimal(x)?)]))
    }

    /// The digits, and the bits if the context has an encoding.
    pub fn number(x: &Float, context: Context) -> Result<Self> {
        let bits = context.format().and_then(|format| {
            Some(("bits", format!("0x{:01$x}", format.to_bits(x)?, format.bits()?.div_ceil(4) as usize)))
        });
        Ok(Self(Self::digits(x, context)?.0.into_iter().chain(bits).collect()))
    }
}

pub struct Report {
    operation: &'static str,
    context: Context,
    /// As they were used.
    pub operands: Vec<String>,
    /// On each operand that is not just what was written.
    pub remarks: Vec<String>,
    pub results: Vec<Shown>,
    /// The ternary value and the flags of a float operation.
    pub status: Option<(Ordering, Flags)>,
    pub signals: Vec<Signal>,
    pub notes: Vec<String>,
    /// Or why no row can say this.
    pub row: Result<String>,
}

impl Report {
    pub fn new(operation: &'static str, context: Context) -> Self {
        Self {
            operation,
            context,
            operands: Vec::new(),
            remarks: Vec::new(),
            results: Vec::new(),
            status: None,
            signals: Vec::new(),
            notes: Vec::new(),
            row: Err(anyhow!("there is no result")),
        }
    }

    /// Reads an operand, and records it.
    pub fn number(&mut self, text: &str, reading: Reading) -> Result<Float> {
        let x = self.term(text, reading)?;
        self.operands.push(x.to_string());
        Ok(x)
    }

    /// Reads an operand, and records it.
    pub fn vector(&mut self, text: &str, reading: Reading) -> Result<Vec<Float>> {
        let terms = call::split(text.trim_matches(['{', '}']))
            .into_iter()
            .map(|term| self.term(term, reading))
            .collect::<Result<Vec<_>>>()?;
        self.operands.push(Value::Vector(terms.clone()).to_string());
        Ok(terms)
    }

    fn term(&mut self, text: &str, reading: Reading) -> Result<Float> {
        let (x, remark) = reading.number(text)?;
        self.remarks.extend(remark);
        Ok(x)
    }

    pub fn to_text(&self) -> String {
        let mut lines: Vec<_> = self.remarks.iter().map(|remark| ("operand", remark.clone())).collect();
        lines.extend(self.results.iter().flat_map(|result| result.0.clone()));
        if let Some((ternary, flags)) = self.status {
            let ternary = match ternary {
                Ordering::Less => "-1 (below the exact value)",
                Ordering::Equal => "0",
                Ordering::Greater => "1 (above the exact value)",
            };
            let flags = if flags.is_empty() { "none".to_owned() } else { Vec::from_iter(flags.names()).join(", ") };
            lines.extend([("ternary", ternary.to_owned()), ("flags", flags)]);
        }
        lines.extend(self.signals.iter().map(|signal| ("signal", signal.to_string())));
        lines.extend(self.notes.iter().map(|note| ("note", note.clone())));
        Vec::from_iter(lines.iter().map(|(label, text)| format!("{label:<12} {text}"))).join("\n")
    }

    pub fn to_json(&self) -> serde_json::Value {
        let forms =
            |result: &Shown| Map::from_iter(result.0.iter().map(|(label, text)| (label.to_string(), json!(text))));
        let mut object = json!({
            "operation": self.operation,
            "format": self.context.format().map(|format| format.to_string()),
            "precision": self.context.precision(),
            "operands": self.operands,
            "results": Vec::from_iter(self.results.iter().map(forms)),
            "notes": self.notes,
            "row": self.row.as_ref().ok(),
        });
        match self.status {
            Some((ternary, flags)) => {
                object["rounding"] = json!(self.context.rounding().letters());
                object["ternary"] = json!(ternary as i8);
                object["flags"] = json!(Vec::from_iter(flags.names()));
            }
            None => object["signals"] = json!(Vec::from_iter(self.signals.iter().map(|signal| signal.name()))),
        }
        object
    }
}
