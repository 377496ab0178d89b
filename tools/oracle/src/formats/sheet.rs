//! The rows of one operation: operands go in, and general rows come out.

use std::collections::HashSet;

use lastbit::Operation::{self, *};
use lastbit::{Flags, Format, Nature, Round, Tininess};
use rug::Float;

use super::grid::{Grid, number};
use crate::{Answer, Input, Target, Truth, Value, rows};

/// The width of an inexact value: binary128's, and 24 bits for the rounding and the error.
const VALUE_BITS: u32 = 137;
/// The exponent that stands for a value beyond the unbounded range.
const FAR_EXPONENT: i64 = 1 << 31;

pub struct Sheet {
    pub operation: Operation,
    text: String,
    /// The comment that goes before the next row.
    heading: Option<&'static str>,
    seen: HashSet<String>,
}

impl Sheet {
    pub fn new(operation: Operation) -> Self {
        Self { operation, text: String::new(), heading: None, seen: HashSet::new() }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn heading(&mut self, heading: &'static str) {
        self.heading = Some(heading);
    }

    /// Adds a call whose operands are cut to this format, if they are in its range.
    pub fn add<const N: usize>(&mut self, grid: Grid, operands: [&Float; N]) {
        self.add_with(grid, &operands, 0);
    }

    /// As [`Self::add`], with an integer operand.
    pub fn add_with(&mut self, grid: Grid, operands: &[&Float], integer: i64) {
        if let Some(operands) = operands.iter().map(|x| grid.fit(x)).collect::<Option<Vec<_>>>() {
            self.write(Input::new(self.operation, Target::Ieee(grid.format), operands).with_integer(integer));
        }
    }

    /// Adds each number as the one operand.
    pub fn add_each(&mut self, grid: Grid, all: impl IntoIterator<Item = Float>) {
        all.into_iter().for_each(|x| self.add(grid, [&x]));
    }

    /// Adds each pair of a first and a second operand.
    pub fn add_pairs(&mut self, grid: Grid, first: &[Float], second: &[Float]) {
        first.iter().for_each(|x| second.iter().for_each(|y| self.add(grid, [x, y])));
    }

    /// Adds a signalling NaN in each place, beside an ordinary number and beside a quiet NaN.
    pub fn add_signalling(&mut self) {
        let shape = self.operation.operands();
        let count = shape.floats() + 2 * shape.vectors();
        self.heading("signalling NaNs");
        for (position, other) in (0..count).flat_map(|position| [(position, 1.5), (position, f64::NAN)]) {
            let operands: Vec<_> = (0..count).map(|at| number(if at == position { f64::NAN } else { other })).collect();
            let input = Input::new(self.operation, Target::Ieee(Format::Binary64), operands).with_integer(2);
            self.write(Input { signalling: vec![position], ..input });
        }
    }

    /// Writes the rows of a call. Its target counts only if the result is a neighbour in that format.
    pub fn write(&mut self, input: Input) {
        let is_neighbour = matches!(self.operation, Nextup | Nextdown | Nextafter | Nexttoward);
        let (context, target) = match self.operation.nature() {
            Nature::Discrete if is_neighbour => (input.target.to_string(), input.target),
            Nature::Discrete => ("*".into(), Target::Ieee(Format::Binary128)),
            Nature::Approximated | Nature::Rounded => ("*".into(), Target::Unbounded(VALUE_BITS)),
        };
        let input = Input { target, ..input };
        let question = rows::question(&input, Round::Odd, Tininess::AfterRounding);
        let operands = readable(question.splitn(4, ' ').last().unwrap_or_default());
        if is_open(&input) || !self.seen.insert(format!("{context} {operands}")) {
            return;
        }
        // A value at the very end of MPFR's range has no row.
        let Ok(truths) = Truth::all(&input) else { return };
        if let Some(heading) = self.heading.take() {
            self.text += &format!("# {}: {heading}\n", self.operation);
        }
        for (outcome, roundings) in self.outcomes(&truths) {
            let roundings = if roundings.len() == Round::ALL.len() { "*".into() } else { roundings.join(",") };
            self.text += &format!("{} {context} {roundings} {operands} = {}\n", self.operation, readable(&outcome));
        }
    }

    /// Each right side, with the roundings that it holds for.
    fn outcomes(&self, truths: &[Truth]) -> Vec<(String, Vec<&'static str>)> {
        let mut outcomes: Vec<(String, Vec<_>)> = Vec::new();
        for round in Round::ALL {
            let answer = |truth: &Truth| match (self.operation.nature(), truth.round(Round::Odd)) {
                // The sign of an exact zero may follow the rounding.
                (Nature::Discrete, _) | (_, Answer { value: Value::Zero { .. }, .. }) => truth.round(round),
                (_, answer) => shortened(answer),
            };
            let outcome = rows::outcome(self.operation, &truths.iter().map(answer).collect::<Vec<_>>());
            match outcomes.iter_mut().find(|(known, _)| *known == outcome) {
                Some((_, roundings)) => roundings.push(round.letters()),
                None => outcomes.push((outcome, vec![round.letters()])),
            }
        }
        outcomes
    }
}

/// The answer, with a power of two for a value that is beyond the unbounded range.
fn shortened(answer: Answer) -> Answer {
    let Value::Finite { coefficient, .. } = &answer.value else { return answer };
    let power = match answer.flags {
        flags if flags.contains(Flags::OVERFLOW) => FAR_EXPONENT,
        flags if flags.contains(Flags::UNDERFLOW) => -FAR_EXPONENT,
        _ => return answer,
    };
    Answer { value: Value::new(coefficient.is_negative(), 1.into(), power), ..answer }
}

/// The words, with each hexadecimal number as C's `%a` writes it.
fn readable(words: &str) -> String {
    let word = |piece: &str| {
        let number = piece.trim_matches(['{', '}', ',', ' ']);
        match number.parse::<lastbit::Float>() {
            Ok(x) if number.contains('x') => piece.replace(number, &x.to_string()),
            _ => piece.into(),
        }
    };
    words.split_inclusive(' ').map(word).collect()
}

/// Whether the standards leave the result open, and libraries do differ.
fn is_open(input: &Input) -> bool {
    let x = &input.operands;
    match input.operation {
        Fmin | Fmax => !input.signalling.is_empty(),
        // The sign of a NaN.
        Copysign => x[1].is_nan() && !x[0].is_nan(),
        _ => false,
    }
}
