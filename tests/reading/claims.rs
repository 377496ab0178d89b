//! Engines that claim less than ours, or misbehave.

use lastbit::interval::{Evaluation, IntervalValue, Value};
use lastbit::judge::{
    EngineError, Engines, FloatCall, FloatClaims, FloatEngine, IntervalCall, IntervalClaims, IntervalEngine, Judge,
    round_truncated, value_only,
};
use lastbit::{Context, Flags, Float, Format, Round, Rounded};

use crate::{check_table, ieee_file, itl_file};

/// Whatever the operation, it answers with its first operand.
struct Echo<Claims>(Claims);

impl FloatEngine for Echo<FloatClaims> {
    fn claims(&self) -> FloatClaims {
        self.0.clone()
    }

    fn supports(&self, call: &FloatCall<'_>) -> bool {
        call.integer >= 0
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        assert_eq!(call.operands.len(), 1, "a planted panic");
        Ok(value_only(call.operands[0].clone()))
    }
}

impl IntervalEngine for Echo<IntervalClaims> {
    fn claims(&self) -> IntervalClaims {
        self.0.clone()
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let result = match call.operands {
            [Value::Number(lower), Value::Number(upper)] => {
                Value::Interval(IntervalValue::bare(lower.clone(), upper.clone()))
            }
            operands => operands[0].clone(),
        };
        Ok(Evaluation { results: vec![result], signals: Vec::new() })
    }
}

#[test]
fn a_float_engine_is_held_to_what_it_claims() {
    let claims = FloatClaims {
        roundings: vec![Round::NearestEven],
        precisions: 4..=4,
        formats: vec![Format::Binary16],
        operand_bits: 4,
        exponents: -10..=10,
        flags: Flags::NONE,
        signed_zero: false,
        nan: false,
        ulps: 2,
        ..FloatClaims::default()
    };
    let table = "
        passed      | exp 4 n 8 = 10 1 x
        misrounded  | exp 4 n 8 = 11 1 x
        misrounded  | exp 4 n inf = 11 1 x
        passed      | exp 4 n 0 = -0 0 -
        passed      | exp binary16 n 0x1p-24 = 0x3p-24 1 xu
        misrounded  | exp binary16 n inf = 65504 -1 xo
        error       | add 4 n 1 1 = 2 0 -
        unsupported | exp 4 n -0 = 0 0 -
        unsupported | exp 4 n 1 = nan 0 i
        unsupported | exp 4 u 1 = 1 0 -
        unsupported | exp 5 n 1 = 1 0 -
        unsupported | exp binary32 n 1 = 1 0 -
        unsupported | exp 4 n 17 = 16 -1 x
        unsupported | exp 4 n 1 = 0x1p11 0 -
        unsupported | pown 4 n 1 -1 = 1 0 -";
    check_table(|| Judge::new(Engines::default().floats(Echo(claims.clone()))), "", ieee_file, table);
}

#[test]
fn an_enclosure_that_misses_the_true_set_fails_whatever_is_claimed() {
    let claims =
        IntervalClaims { decorations: false, signals: vec![], empty: false, tightest: false, ..Default::default() };
    let table = "
        passed      | exp [1,4] = [2,3]
        unsound     | exp [1,4] = [2,5]
        unsound     | exp [1,4] <= [5,6]
        passed      | exp [1,4]_trv = [1,4]_com
        error       | b-numsToInterval 2 1 = [1,2]
        error       | inf [1,2] = 1
        unsupported | exp [1,4] = [empty]
        unsupported | newDec [1,4] = [1,4]_com
        unsupported | exp [1,4] = [1,4] signal UndefinedOperation";
    check_table(|| Judge::new(Engines::default().intervals(Echo(claims.clone()))), "", itl_file, table);
}

#[test]
fn a_truncated_result_rounds_as_the_exact_one_does() {
    for (round, precision, numerator) in
        Round::VERSION_1.iter().flat_map(|&r| (1..7).flat_map(move |p| (-99..99).map(move |n| (r, p, n))))
    {
        let context = Context::unbounded(precision, round).unwrap();
        let (x, y) = (Float::from(numerator), Float::from(7));
        let truncated = Context::unbounded(precision + 1, Round::TowardZero).unwrap().div(&x, &y).unwrap();
        let twice = round_truncated(context, &truncated.value, truncated.ternary.is_ne()).unwrap();
        let once = context.div(&x, &y).unwrap();
        assert_eq!((twice.value, twice.ternary, twice.flags), (once.value, once.ternary, once.flags));
    }
}
