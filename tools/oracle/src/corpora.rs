//! The committed corpora, and files like them for other operations, precisions, counts and seeds.

use lastbit::Operation::{self, *};
use lastbit::generate::every_special;
use lastbit::{Flags, Format, Round, Tininess};
use rayon::prelude::*;

use crate::generate::{Draw, Family, Request, Targets, boundary_precisions, is_special_function, only};
use crate::rows::{self, RowFormat};
use crate::{Input, Target, Truth, Value, interval};

/// The seed of the committed corpora.
pub const SEED: u64 = 1788;

/// How many inputs are drawn for a row before a family is given up: in a small format, none of its operands may fit.
const ATTEMPTS: usize = 1000;

/// The operations of the elementary format.
pub const ELEMENTARY: [Operation; 29] = [
    Exp, Exp2, Exp10, Expm1, Ln, Log2, Log10, Log1p, Sqrt, Rootn, Pown, Pow, Hypot, Sin, Cos, Tan, Sinpi, Cospi, Tanpi,
    Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
];

/// A block of rows: `count` for each operation, family that applies to it, and rounding.
#[derive(Clone, Debug)]
pub struct Block {
    /// The operations.
    pub operations: Vec<Operation>,
    /// The families.
    pub families: Vec<Family>,
    /// The roundings.
    pub roundings: Vec<Round>,
    /// The contexts.
    pub targets: Targets,
    /// Rows for each combination.
    pub count: usize,
    /// Whether operands are rounded into the context, for a library that takes no others.
    pub fit: bool,
}

impl Block {
    fn new(operations: &[Operation], families: &[Family], targets: Targets, count: usize) -> Self {
        let (operations, families) = (operations.to_vec(), families.to_vec());
        Self { operations, families, roundings: Round::VERSION_1.to_vec(), targets, count, fit: false }
    }

    /// The rows. Each operation and family has its own stream, so adding one leaves the others' rows as they were.
    pub fn rows(&self, format: RowFormat, seed: u64, stream: &str) -> String {
        let rows_of = |&operation: &Operation| {
            let mut text = String::new();
            for family in self.families.iter().filter(|family| family.applies(operation, &self.targets)) {
                let mut draw = Draw::new(seed, &format!("{stream} {operation} {family}"));
                for &round in &self.roundings {
                    let request = Request { operation, round, targets: &self.targets };
                    let inputs = std::iter::from_fn(|| family.draw(&mut draw, &request)).take(ATTEMPTS * self.count);
                    let inputs =
                        inputs.filter_map(|input| if self.fit { input.fitted() } else { Some(input) }).map(Input::from);
                    text.extend(inputs.filter_map(|input| row(format, &input, round)).take(self.count));
                }
            }
            text
        };
        self.operations.par_iter().map(rows_of).collect()
    }
}

/// The row for `input`, unless its format cannot hold it or its result depends on where "unbounded" ends.
fn row(format: RowFormat, input: &Input, round: Round) -> Option<String> {
    let answers: Vec<_> = Truth::all(input).ok()?.iter().map(|truth| truth.round(round)).collect();
    let answer = &answers[0];
    let out_of_range = !(answer.flags & (Flags::OVERFLOW | Flags::UNDERFLOW)).is_empty();
    let finite = matches!(answer.value, Value::Finite { .. });
    let fits = match format {
        RowFormat::Ieee => input.target.is_bounded() || !(out_of_range && finite),
        RowFormat::Pow => !out_of_range && finite,
        RowFormat::DataCheck | RowFormat::Elementary => !out_of_range,
    };
    let text = || match format {
        RowFormat::Ieee => rows::ieee(input, round, Tininess::AfterRounding, &answers),
        RowFormat::Pow | RowFormat::DataCheck | RowFormat::Elementary => format.row(input, round, answer),
    };
    fits.then(|| text() + "\n")
}

/// Every committed file that the oracle writes: its path under `testdata/`, and its text.
pub fn committed() -> Vec<(String, String)> {
    let mut files = three_formats();
    files.push(libm());
    files.extend(hard());
    files.extend(crate::formats::files());
    for (name, operations, count) in interval::topics() {
        files.push((format!("intervals/{name}.itl"), interval::file(&operations, count, SEED)));
    }
    files
}

fn file(path: &str, format: RowFormat, title: &str, rows: &str) -> (String, String) {
    (path.into(), format!("{}# {title}\n{rows}", format.header(SEED)))
}

fn at(precisions: impl IntoIterator<Item = u32>) -> Targets {
    only(precisions.into_iter().map(Target::Unbounded))
}

fn three_formats() -> Vec<(String, String)> {
    let plain = |path, format, title, operations: &[Operation], families: &[Family], count| {
        let rows = [24, 53, 113].map(|precision| {
            Block::new(operations, families, at([precision]), count).rows(format, SEED, &format!("{path} {precision}"))
        });
        file(path, format, title, &rows.concat())
    };
    let mixed = [Family::Ordinary, Family::Exact, Family::HardToRound, Family::Wide];
    vec![
        plain("basic/elementary.txt", RowFormat::Elementary, "Full-width arguments", &ELEMENTARY, &mixed[..1], 3),
        plain("basic/sqrt.txt", RowFormat::DataCheck, "Square roots", &[Sqrt], &mixed, 3),
        plain("basic/integer-powers.txt", RowFormat::Pow, "Integer powers", &[Pown], &mixed, 3),
    ]
}

/// What a libm can be asked: its own numbers, to nearest.
fn libm() -> (String, String) {
    let rows = [Format::Binary32, Format::Binary64].map(|format| {
        let families =
            [Family::Ordinary, Family::Exact, Family::Tiny, Family::Huge, Family::Thresholds, Family::ZerosAndPoles];
        let block = Block::new(Operation::VERSION_1, &families, only([Target::Ieee(format)]), 3);
        Block { roundings: vec![Round::NearestEven], fit: true, ..block }.rows(RowFormat::Ieee, SEED, format.name())
    });
    file("basic/libm.txt", RowFormat::Ieee, "binary32 and binary64 to nearest, with operands that fit", &rows.concat())
}

fn hard() -> Vec<(String, String)> {
    let hard = |name: &str, title, rows: String| file(&format!("hard/{name}.txt"), RowFormat::Ieee, title, &rows);
    let family = |family: Family, title, count| {
        let block = Block::new(Operation::VERSION_1, &[family], Targets::UpTo(400, &Format::VERSION_1), count);
        let extra = if family == Family::Huge { longest_reductions() } else { String::new() };
        hard(&family.to_string(), title, block.rows(RowFormat::Ieee, SEED, "hard") + &extra)
    };
    vec![
        hard("special-values", "Special values and the edges of each domain", special_values()),
        family(Family::Exact, "Exact results and ties", 10),
        family(Family::HardToRound, "Results a hair from a rounding boundary", 5),
        family(Family::Tiny, "Tiny arguments", 6),
        family(Family::Huge, "Huge arguments, and those next to multiples of pi/2", 5),
        family(Family::FarApart, "Operands whose exponents are far apart", 14),
        family(Family::Thresholds, "Overflow, underflow and subnormals in the five bounded contexts", 8),
        family(Family::Wide, "Operands wider than the result", 2),
        family(Family::ZerosAndPoles, "Next to zeros, poles and branch points", 4),
        hard(
            "precisions",
            "1 to 3 bits, limb boundaries, changes of algorithm, and 10,000 bits and more",
            precisions(),
        ),
    ]
}

/// Arguments that need up to a million bits of pi, which are too slow to draw at random.
fn longest_reductions() -> String {
    let mut draw = Draw::new(SEED, "longest reductions");
    let cases =
        [Sin, Cos, Tan, Cot, Sin, Cos].into_iter().zip([30_000, 65_536, 100_000, 300_000, 1_000_000, (1 << 20) - 1]);
    let case = |((operation, exponent), round)| {
        let input = Input::from_engine(operation, Target::Unbounded(53), &[draw.float(53, exponent)], 0);
        row(RowFormat::Ieee, &input.ok()?, round)
    };
    cases.zip(Round::VERSION_1).filter_map(case).collect()
}

/// Every combination once. Only a zero sum depends on the rounding, so those get all six.
fn special_values() -> String {
    let mut text = String::new();
    for &operation in Operation::VERSION_1 {
        let mut draw = Draw::new(SEED, &format!("special {operation}"));
        let inputs = every_special(&mut draw, operation, &Targets::UpTo(128, &Format::VERSION_1));
        let inputs: Vec<_> = inputs.into_iter().map(Input::from).collect();
        for (input, &round) in inputs.iter().zip(Round::VERSION_1.iter().cycle()) {
            let value = |round| Truth::of(input).map(|truth| truth.round(round).value);
            let zero_sum = value(Round::Down) == Ok(Value::Zero { negative: true })
                && value(Round::Up) == Ok(Value::Zero { negative: false });
            let roundings = if zero_sum { &Round::VERSION_1[..] } else { &[round] };
            text.extend(roundings.iter().filter_map(|&round| row(RowFormat::Ieee, input, round)));
        }
    }
    text
}

fn precisions() -> String {
    let rows = |stream: &str, block: Block| block.rows(RowFormat::Ieee, SEED, stream);
    let (limbs, switches): (Vec<_>, Vec<_>) = boundary_precisions().into_iter().partition(|&bits| bits < 400);
    let mut text = rows("few bits", Block::new(Operation::VERSION_1, &[Family::Ordinary, Family::Wide], at(1..=3), 1));
    // Each boundary gets one operation of each kernel, and arithmetic; then every operation gets some boundaries.
    let mut roundings = Round::VERSION_1.into_iter().cycle();
    let mut once = |operations: &[Operation], family, bits: u32| {
        let block = Block::new(operations, &[family], at([bits]), 1);
        rows(&format!("{bits} bits"), Block { roundings: roundings.next().into_iter().collect(), ..block })
    };
    for (bits, arithmetic) in limbs.iter().chain(&switches).zip([Add, Mul, Div, Sqrt, Fma].into_iter().cycle()) {
        text += &once(&[arithmetic, Exp, Ln, Sin, Atan], Family::Ordinary, *bits);
    }
    for (&operation, bits) in Operation::VERSION_1.iter().zip((10_000..).step_by(61)) {
        text += &once(&[operation], Family::Ordinary, if is_special_function(operation) { 10_000 } else { bits });
    }
    text + &rows("limbs", Block::new(Operation::VERSION_1, &[Family::HardToRound], at(limbs), 1))
}
