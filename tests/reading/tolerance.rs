//! What a tolerance excuses, what the standards leave open, and what each claim lets an engine be asked. Values come
//! from IEEE 754-2019 and MPFR.

use std::cmp::Ordering;

use lastbit::corpus::Document;
use lastbit::interval::{Evaluation, IntervalValue, Value};
use lastbit::judge::{
    EngineError, Engines, FloatCall, FloatClaims, FloatEngine, IntervalCall, IntervalClaims, IntervalEngine, Judge,
    Native, value_only,
};
use lastbit::{Flags, Format, Operation, Round, Rounded, Tininess};

use crate::{check_table, ieee_file, itl_file};

/// It gives `VALUE FLAGS` or `VALUE FLAGS SECOND` to every call.
struct Fixed(FloatClaims, String);

impl FloatEngine for Fixed {
    fn claims(&self) -> FloatClaims {
        FloatClaims { ternary: false, ..self.0.clone() }
    }

    fn evaluate(&mut self, _: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        let words: Vec<_> = self.1.split_whitespace().collect();
        Ok(Rounded {
            value: words[0].parse()?,
            ternary: Ordering::Equal,
            flags: Flags::from_letters(words[1]).unwrap(),
        })
    }

    fn evaluate_pair(&mut self, call: &FloatCall<'_>) -> Result<(Rounded, Rounded), EngineError> {
        Ok((self.evaluate(call)?, value_only(self.1.split_whitespace().nth(2).unwrap().parse()?)))
    }
}

/// Checks a table whose lines are `LABEL | ROW | REPLY`.
#[track_caller]
fn check_replies(claims: &FloatClaims, table: &str) {
    for (line, reply) in table.lines().filter_map(|line| line.rsplit_once('|')) {
        check_table(
            || Judge::new(Engines::default().floats(Fixed(claims.clone(), reply.to_owned()))),
            "",
            ieee_file,
            line,
        );
    }
}

#[test]
fn a_tolerance_excuses_only_rounding_error() {
    let table = "
        passed     | exp binary64 n 1 = 0x1.5bf0a8b145769p1 -1 x | 0x1.5bf0a8b145869p1 -
        misrounded | exp binary64 n 1 = 0x1.5bf0a8b145769p1 -1 x | 0x1.5bf0a8b145969p1 x
        misrounded | exp binary64 n 1 = 0x1.5bf0a8b145769p1 -1 x | 0x1.5bf0a8b1457695p1 x
        passed     | exp2 binary64 n 3 = 8 0 - | 0x1.0000000000001p3 x
        passed     | atan binary64 n inf = 0x1.921fb54442d18p0 -1 x | 0x1.921fb54442d19p0 x
        misrounded | exp binary64 n inf = inf 0 - | 0x1.fffffffffffffp1023 -
        misrounded | exp binary64 n -inf = 0 0 - | -0x1p-1074 -
        misrounded | exp binary64 n -inf = 0 | 0x1p-1074 -
        misrounded | ln binary64 n 0 = -inf 0 z | -0x1.fffffffffffffp1023 z
        misrounded | ln binary64 n 1 = 0 0 - | 0x1p-1074 -
        misrounded | cos binary64 n 0 = 1 0 - | 0x1.0000000000001p0 -
        misrounded | cos binary64 n 0 = 1 | 0x1.0000000000001p0 -
        misrounded | pown binary64 n 3 0 = 1 0 - | 0x1.0000000000001p0 -
        misrounded | hypot binary64 n 3 0 = 3 0 - | 0x1.8000000000001p1 -
        misrounded | sin binary64 n -0 = -0 0 - | 0x1p-1074 -
        misrounded | sin binary64 n 0x1p-1074 = 0x1p-1074 1 xu | -0 xu
        passed     | sin binary64 n 0x1p-1074 = 0x1p-1074 1 xu | 0 xu
        misrounded | exp binary64 n 0x1.62e42fefa39efp9 = 0x1.fffffffffff2ap1023 -1 x | inf x
        flag       | exp binary64 n 1000 = inf 1 xo | inf x
        misrounded | exp binary64 n 1000 = inf 1 xo | 0x1.fffffffffffffp1023 xo
        misrounded | exp binary64 n -1000 = 0 -1 xu | -0x1p-1074 xu
        passed     | exp binary64 n -1000 = 0 -1 xu | 0x1p-1074 xu
        flag       | exp binary64 n -1000 = 0 -1 xu | 0 x
        flag       | exp binary64 n 1 = 0x1.5bf0a8b145769p1 -1 x | 0x1.5bf0a8b145769p1 xu
        passed     | exp2 binary64 n -1074 = 0x1p-1074 0 - | 0x1p-1074 xu
        passed     | sin binary64 n 0x1p-1022 = 0x1p-1022 1 x | 0x1p-1022 xu
        misrounded | sqrt binary64 n 4 = 2 0 - | 0x1.0000000000001p1 -
        flag       | add binary64 n 1 1 = 2 0 - | 2 x
        misrounded | fmod binary64 n 5 3 = 2 0 - | 0x1.0000000000001p1 -
        misrounded | lgamma_r binary64 n 3 = 0x1.62e42fefa39efp-1 1 -1 x | 0x1.62e42fefa39efp-1 x -1
        misrounded | exp binary64 n snan = nan 0 i | snan i";
    check_replies(&FloatClaims { ulps: 300, ..FloatClaims::everything() }, table);
    check_replies(&FloatClaims { max_error: Some(300.0), ..FloatClaims::everything() }, table);
}

#[test]
fn what_the_standards_leave_open_is_not_compared() {
    let table = "
        passed     | fma binary32 n 0 inf nan = nan 0 - | nan i
        flag       | fma binary32 n 1 inf nan = nan 0 - | nan i
        flag       | fma binary32 n 0 inf 1 = nan 0 i | nan -
        passed     | lrint binary64 n inf = nan 0 i | -0x1p63 i
        passed     | to_i32 binary64 n 1e10 = 0 0 i | 0x7fffffff i
        flag       | lrint binary64 n inf = nan 0 i | 0 -
        misrounded | lrint binary64 n 1 = 1 0 - | nan -
        passed     | frexp binary64 n inf = inf 0 0 - | inf - 77
        misrounded | frexp binary64 n 0 = 0 0 0 - | 0 - 77
        passed     | lgamma_r binary64 n -1 = inf 1 0 z | inf z -1
        passed     | fmin binary64 n 0 -0 = -0 0 - | 0 -
        zero sign  | fminimum binary64 n 0 -0 = -0 0 - | 0 -
        zero sign  | fmin binary64 n -0 -0 = -0 0 - | 0 -
        passed     | remquo binary64 n -11 1 = -0 -3 0 - | -0 - -11
        misrounded | remquo binary64 n -11 1 = -0 -3 0 - | -0 - 3
        passed     | exp binary64 n 0 = 1 | 1 xuozi";
    check_replies(&FloatClaims::everything(), table);
}

#[test]
fn an_engine_is_held_to_its_own_rule_of_tininess() {
    // (1 + 2^-23) (1 - 2^-23) is below 1, and rounds to it.
    let table = |after: &str, before: &str| {
        let row = "mul binary32 n 0x1.000002p-126 0x1.fffffcp-1 = 0x1p-126 1 x";
        format!("{after} | {row} | 0x1p-126 x\n{before} | {row} | 0x1p-126 xu")
    };
    check_replies(&FloatClaims::default(), &table("passed", "flag"));
    check_replies(
        &FloatClaims { tininess: vec![Tininess::BeforeRounding], ..FloatClaims::default() },
        &table("flag", "passed"),
    );
}

/// Our engine, which writes down each call.
struct Recording(FloatClaims, std::sync::mpsc::Sender<String>);

impl FloatEngine for Recording {
    fn claims(&self) -> FloatClaims {
        self.0.clone()
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        self.1.send(call.to_string()).unwrap();
        FloatEngine::evaluate(&mut Native, call)
    }
}

fn calls(claims: &FloatClaims, row: &str) -> Vec<String> {
    let (sender, calls) = std::sync::mpsc::channel();
    let verdict = Judge::new(Engines::default().floats(Recording(claims.clone(), sender)))
        .run(&Document::read(row, None).unwrap().rows().next().unwrap());
    assert!(["passed", "unsupported"].contains(&verdict.outcome.name()), "{verdict}");
    calls.try_iter().collect()
}

#[test]
fn limited_operands_fit_the_rows_own_format_unless_the_engine_narrows() {
    let limited = FloatClaims {
        formats: vec![Format::Binary16, Format::Binary32, Format::Binary64],
        roundings: vec![Round::NearestEven],
        precisions: 24..=53,
        operand_bits: 53,
        exponents: -1022..=1023,
        ..FloatClaims::default()
    };
    for row in [
        "sqrt binary32 n 0x1.00000001p2 = 2 -1 x",
        "sqrt binary32 n 0x1p200 = 0x1p100 0 -",
        "sqrt 24 n 0x1p200 = 0x1p100 0 -",
    ] {
        assert_eq!(calls(&limited, row), [""; 0], "{row}");
    }
    assert_eq!(
        calls(&limited, "sqrt * * 0x1p100 = 0x1p50 0 -"),
        ["sqrt binary32 n 0x1p100", "sqrt binary64 n 0x1p100"]
    );

    let narrowing = FloatClaims { narrows: true, ..limited };
    assert_eq!(calls(&narrowing, "sqrt binary32 n 0x1p200 = 0x1p100 0 -"), ["sqrt binary64>binary32 n 0x1p200"]);
    let both = ["round binary32>binary16 n 0x1.0001p0", "round binary64>binary16 n 0x1.0001p0"];
    assert_eq!(calls(&narrowing, "round binary16 n 0x1.0001p0 = 1 -1 x"), both);
}

#[test]
fn an_engine_with_the_default_claims_gets_nothing_that_version_1_lacked() {
    for row in [
        "fmod binary64 n 5 3 = 2 0 -",
        "exp binary80 n 0 = 1 0 -",
        "exp binary64 o 0 = 1 0 -",
        "exp binary64 n snan = nan 0 i",
        "exp p5emin-3emax4 n 0 = 1 0 -",
    ] {
        assert_eq!(calls(&FloatClaims::default(), row), [""; 0], "{row}");
    }
    let conversion = calls(&FloatClaims::default(), "round binary64>binary32:before n 1 = 1 0 -");
    assert_eq!(conversion, ["round binary32 n 0x1p0"]);
    assert_eq!(FloatClaims::default().operations, Operation::VERSION_1);
}

struct Giving(Value);

impl IntervalEngine for Giving {
    fn claims(&self) -> IntervalClaims {
        IntervalClaims::default()
    }

    fn evaluate(&mut self, _: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        Ok(Evaluation { results: vec![self.0.clone()], signals: Vec::new() })
    }
}

#[test]
fn neither_rounding_nor_a_loose_statement_mends_an_interval() {
    let between =
        |lower: &str, upper: &str| Value::Interval(IntervalValue::bare(lower.parse().unwrap(), upper.parse().unwrap()));
    let root = "sqrt [2,2] = [0x1.6a09e667f3bccp0,0x1.6a09e667f3bcdp0]";
    let corrected = "powRev2 [0.25, 0.5] [2.0, infinity] [entire] = [entire]";
    for (label, statement, reply) in [
        ("unsound", root, between("0x1.6a09e667f3bcc1p0", "0x1.6a09e667f3bcc1p0")),
        ("unsound", root, between("0x1.6a09e667f3bccap0", "0x1.6a09e667f3bcdp0")),
        ("passed", root, between("0x1.6a09e667f3bcc9p0", "0x1.6a09e667f3bccap0")),
        ("unsound", "sup [1,2] = 2", Value::Number("0x1.ffffffffffffffffp0".parse().unwrap())),
        ("loose", corrected, between("-inf", "inf")),
        ("passed", corrected, between("-inf", "-0.5")),
    ] {
        let judge = || Judge::new(Engines::default().intervals(Giving(reply.clone())));
        check_table(judge, "", itl_file, &format!("{label} | {statement}"));
    }
}
