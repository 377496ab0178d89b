//! dashu-float: the rounding is a type, and each result says whether it is exact.

use dashu_float::round::{ErrorBounds, Rounded as Approximation, mode};
use dashu_float::{ConstCache, Context, FBig, FpError, FpResult, Repr};
use dashu_int::IBig;
use lastbit::judge::{EngineError, Engines, FloatCall, FloatClaims, FloatEngine, value_only};
use lastbit::{Flags, Float, Operation, Round, Rounded};

struct DashuFloat(ConstCache);

type Function<R> = fn(Context<R>, &[Repr<2>], i64, Option<&mut ConstCache>) -> FpResult<FBig<R, 2>>;

/// Sums are left out: by design they may keep one digit more than the precision.
fn function<R: ErrorBounds>(operation: Operation) -> Option<Function<R>> {
    Some(match operation {
        Operation::Mul => |context, x, _, _| context.mul(&x[0], &x[1]),
        Operation::Div => |context, x, _, _| context.div(&x[0], &x[1]),
        Operation::Sqrt => |context, x, _, _| context.sqrt(&x[0]),
        Operation::Cbrt => |context, x, _, _| context.cbrt(&x[0]),
        Operation::Hypot => |context, x, _, _| context.hypot(&x[0], &x[1]),
        Operation::Pown => |context, x, n, _| context.powi(&x[0], n.into()),
        Operation::Pow => |context, x, _, cache| context.powf(&x[0], &x[1], cache),
        Operation::Exp => |context, x, _, cache| context.exp(&x[0], cache),
        Operation::Expm1 => |context, x, _, cache| context.exp_m1(&x[0], cache),
        Operation::Ln => |context, x, _, cache| context.ln(&x[0], cache),
        Operation::Log2 => |context, x, _, cache| context.log2(&x[0], cache),
        Operation::Log10 => |context, x, _, cache| context.log10(&x[0], cache),
        Operation::Log1p => |context, x, _, cache| context.ln_1p(&x[0], cache),
        Operation::Sin => |context, x, _, cache| context.sin(&x[0], cache),
        Operation::Cos => |context, x, _, cache| context.cos(&x[0], cache),
        Operation::Tan => |context, x, _, cache| context.tan(&x[0], cache),
        Operation::Sinpi => |context, x, _, cache| context.sin_pi(&x[0], cache),
        Operation::Cospi => |context, x, _, cache| context.cos_pi(&x[0], cache),
        Operation::Tanpi => |context, x, _, cache| context.tan_pi(&x[0], cache),
        Operation::Asin => |context, x, _, cache| context.asin(&x[0], cache),
        Operation::Acos => |context, x, _, cache| context.acos(&x[0], cache),
        Operation::Atan => |context, x, _, cache| context.atan(&x[0], cache),
        Operation::Atan2 => |context, x, _, cache| context.atan2(&x[0], &x[1], cache),
        Operation::Sinh => |context, x, _, cache| context.sinh(&x[0], cache),
        Operation::Cosh => |context, x, _, cache| context.cosh(&x[0], cache),
        Operation::Tanh => |context, x, _, cache| context.tanh(&x[0], cache),
        Operation::Asinh => |context, x, _, cache| context.asinh(&x[0], cache),
        Operation::Acosh => |context, x, _, cache| context.acosh(&x[0], cache),
        Operation::Atanh => |context, x, _, cache| context.atanh(&x[0], cache),
        _ => return None,
    })
}

fn to_dashu(x: &Float) -> Repr<2> {
    let (coefficient, exponent) = x.to_parts().expect("the claims rule out NaN and infinities");
    let coefficient = IBig::from_str_radix(&format!("{coefficient:x}"), 16).expect("these are hexadecimal digits");
    Repr::new(coefficient, exponent as isize)
}

impl DashuFloat {
    fn run<R: ErrorBounds>(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        let function = function::<R>(call.operation).expect("the judge sends only what is claimed");
        let operands: Vec<_> = call.operands.iter().map(to_dashu).collect();
        let context = Context::new(call.context.precision() as usize);
        let result = function(context, &operands, call.integer, Some(&mut self.0)).map_err(|error| match error {
            FpError::OutOfDomain | FpError::Indeterminate => EngineError::Unsupported(error.to_string()),
            _ => EngineError::failed(error),
        })?;
        let flags = if matches!(result, Approximation::Exact(_)) { Flags::NONE } else { Flags::INEXACT };
        let result = result.value().into_repr();
        if result.is_infinite() {
            return Err(EngineError::failed("the result is infinite"));
        }
        let value = format!("{:#x}p{}", result.significand(), result.exponent()).parse()?;
        Ok(Rounded { flags, ..value_only(value) })
    }
}

impl FloatEngine for DashuFloat {
    fn claims(&self) -> FloatClaims {
        let offered = |&operation: &Operation| function::<mode::Zero>(operation).is_some();
        FloatClaims {
            operations: Operation::ALL.iter().copied().filter(offered).collect(),
            formats: Vec::new(),
            // An exponent is an `isize`, which may have 32 bits.
            exponents: -(1 << 30)..=1 << 30,
            ternary: false,
            flags: Flags::INEXACT,
            signed_zero: false,
            nan: false,
            infinity: false,
            ..FloatClaims::default()
        }
    }

    fn evaluate(&mut self, call: &FloatCall<'_>) -> Result<Rounded, EngineError> {
        match call.context.rounding() {
            Round::NearestEven => self.run::<mode::HalfEven>(call),
            Round::NearestAway => self.run::<mode::HalfAway>(call),
            Round::TowardZero => self.run::<mode::Zero>(call),
            Round::Up => self.run::<mode::Up>(call),
            Round::Down => self.run::<mode::Down>(call),
            Round::AwayFromZero => self.run::<mode::Away>(call),
            Round::Odd => Err(EngineError::Unsupported("rounding to odd".into())),
        }
    }
}

fn main() -> std::io::Result<()> {
    lastbit::pipe::serve(|| Engines::default().floats(DashuFloat(ConstCache::default())))
}
