//! inari: IEEE 1788 in binary64, with decorations, and signals from its constructors.

use inari::{DecInterval, Interval, IntervalError, IntervalErrorKind};
use lastbit::interval::{Evaluation, IntervalValue, Kind, Operation as Op, Overlap, Value};
use lastbit::judge::{EngineError, Engines, IntervalCall, IntervalClaims, IntervalEngine};
use lastbit::{Decoration, Float, Round, Signal};

struct Inari;

/// In the order of [`Decoration::ALL`].
const DECORATIONS: [inari::Decoration; 5] = {
    use inari::Decoration::{Com, Dac, Def, Ill, Trv};
    [Ill, Trv, Def, Dac, Com]
};

fn number(x: &Float) -> f64 {
    x.to_f64(Round::NearestEven)
}

fn bare(x: &IntervalValue) -> Interval {
    x.bounds.as_ref().map_or(Interval::EMPTY, |(lo, hi)| (number(lo), number(hi)).try_into().expect("it is valid"))
}

fn decorated(x: &IntervalValue) -> DecInterval {
    DecInterval::set_dec(bare(x), DECORATIONS[x.decoration.unwrap_or(Decoration::Com) as usize])
}

/// What inari returns, as lastbit's values.
trait Results {
    fn values(self) -> Vec<Value>;
}

macro_rules! results {
    ($($type:ty: $x:ident => $values:expr;)*) => {$(
        impl Results for $type {
            fn values(self) -> Vec<Value> {
                let $x = self;
                $values.into()
            }
        }
    )*};
}

results! {
    bool: x => [Value::Boolean(x)];
    f64: x => [Value::Number(x.into())];
    Interval: x => [Value::Interval(interval(x, None))];
    DecInterval: x => [Value::Interval(interval(x.interval().unwrap_or(Interval::EMPTY), Some(x.decoration())))];
    [Interval; 2]: x => x.map(Results::values).concat();
    [DecInterval; 2]: x => x.map(Results::values).concat();
    inari::Overlap: x => [Value::Overlap(Overlap::from_name(&format!("{x:?}")).expect("the names are the standard's"))];
    Option<inari::Overlap>: x => x.map_or(vec![Value::Overlap(Overlap::Undefined)], Results::values);
}

fn interval(x: Interval, decoration: Option<inari::Decoration>) -> IntervalValue {
    let decoration = DECORATIONS.iter().position(|&known| Some(known) == decoration).map(|at| Decoration::ALL[at]);
    IntervalValue { bounds: (!x.is_empty()).then(|| (x.inf().into(), x.sup().into())), decoration }
}

/// Lists the operations, and calls each on either type of interval.
macro_rules! operations {
    ($($operation:ident $method:ident $arguments:tt)*) => {
        const METHODS: &[Op] = &[$(Op::$operation),*];

        operations!(@call call_bare, Interval, $($operation $method $arguments)*);
        operations!(@call call_decorated, DecInterval, $($operation $method $arguments)*);
    };
    (@call $name:ident, $type:ty, $($operation:ident $method:ident ($($index:literal),*))*) => {
        fn $name(call: &IntervalCall<'_>, x: Vec<$type>) -> Vec<Value> {
            use std::ops::{Add, Div, Mul, Neg, Sub};
            match (call.operation, call.operands) {
                $((Op::$operation, _) => x[0].$method($(x[$index]),*).values(),)*
                (Op::Pown, [_, Value::Integer(n)]) => x[0].powi(*n as i32).values(),
                (Op::IsMember, [Value::Number(point), _]) => x[0].contains(number(point)).values(),
                (Op::Equal, _) => (x[0] == x[1]).values(),
                _ => unreachable!("the judge sends only what is claimed"),
            }
        }
    };
}

operations! {
    Neg neg() Add add(1) Sub sub(1) Mul mul(1) Div div(1) Recip recip() Sqr sqr() Sqrt sqrt() Fma mul_add(1, 2)
    Pow pow(1) Exp exp() Exp2 exp2() Exp10 exp10() Log ln() Log2 log2() Log10 log10() Sin sin() Cos cos() Tan tan()
    Asin asin() Acos acos() Atan atan() Atan2 atan2(1) Sinh sinh() Cosh cosh() Tanh tanh() Asinh asinh() Acosh acosh()
    Atanh atanh() Sign sign() Ceil ceil() Floor floor() Trunc trunc() RoundTiesToEven round_ties_even()
    RoundTiesToAway round() Abs abs() Min min(1) Max max(1) MulRevToPair mul_rev_to_pair(1) CancelMinus cancel_minus(1)
    CancelPlus cancel_plus(1) Intersection intersection(1) ConvexHull convex_hull(1) Inf inf() Sup sup() Mid mid()
    Rad rad() Wid wid() Mag mag() Mig mig() IsEmpty is_empty() IsEntire is_entire() IsSingleton is_singleton()
    IsCommonInterval is_common_interval() Subset subset(1) Interior interior(1) Disjoint disjoint(1) Less less(1)
    StrictLess strict_less(1) Precedes precedes(1) StrictPrecedes strict_precedes(1) Overlap overlap(1)
}

/// A constructor's result, or else the standard's value for a failure, and the signal.
fn constructed<T: Results>(result: Result<T, IntervalError>, failed: T) -> Result<Evaluation, EngineError> {
    match result.map_err(|error| error.kind()) {
        Ok(x) => Ok(Evaluation { results: x.values(), signals: Vec::new() }),
        Err(IntervalErrorKind::UndefinedOperation) => {
            Ok(Evaluation { results: failed.values(), signals: vec![Signal::UndefinedOperation] })
        }
        Err(_) => Err(EngineError::Unsupported("inari gives no interval when it cannot order the bounds".into())),
    }
}

impl IntervalEngine for Inari {
    fn claims(&self) -> IntervalClaims {
        let constructors =
            [Op::BareNumsToInterval, Op::DecoratedNumsToInterval, Op::BareTextToInterval, Op::DecoratedTextToInterval];
        IntervalClaims {
            operations: [METHODS, &[Op::Pown, Op::IsMember, Op::Equal], &constructors].concat(),
            signals: vec![Signal::UndefinedOperation, Signal::PossiblyUndefinedOperation],
            ..IntervalClaims::default()
        }
    }

    fn supports(&self, call: &IntervalCall<'_>) -> bool {
        !matches!(call.operands, [_, Value::Integer(n)] if i32::try_from(*n).is_err())
    }

    fn evaluate(&mut self, call: &IntervalCall<'_>) -> Result<Evaluation, EngineError> {
        let x = call.operands.iter().filter_map(|value| if let Value::Interval(x) = value { Some(x) } else { None });
        let gives_bare = call.operation.results() == [Kind::BareInterval];
        let results = match call.operands {
            [Value::Text(text)] if gives_bare => return constructed(text.parse(), Interval::EMPTY),
            [Value::Text(text)] => return constructed(text.parse(), DecInterval::NAI),
            [Value::Number(lo), Value::Number(hi)] if gives_bare => {
                return constructed((number(lo), number(hi)).try_into(), Interval::EMPTY);
            }
            [Value::Number(lo), Value::Number(hi)] => {
                return constructed((number(lo), number(hi)).try_into(), DecInterval::NAI);
            }
            _ if x.clone().any(|x| x.decoration.is_some()) => call_decorated(call, x.map(decorated).collect()),
            _ => call_bare(call, x.map(bare).collect()),
        };
        Ok(Evaluation { results, signals: Vec::new() })
    }
}

fn main() -> std::io::Result<()> {
    lastbit::pipe::serve(|| Engines::default().intervals(Inari))
}
