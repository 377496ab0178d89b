//! Calling an operation by its entry in the table.

use super::{Context, Error, Float, Operation, Rounded};

impl Context {
    /// Applies an operation. `integer` is the second operand of `pown` and `rootn`; the others ignore it.
    ///
    /// # Errors
    /// [`Error::OperandCount`] for the wrong number of floats, and the operation's own errors.
    pub fn apply(&self, operation: Operation, operands: &[Float], integer: i64) -> Result<Rounded, Error> {
        let expected = operation.operands().floats();
        if operands.len() != expected {
            return Err(Error::OperandCount { expected, found: operands.len() });
        }
        let x = &operands[0];
        match operation {
            Operation::Add => self.add(x, &operands[1]),
            Operation::Sub => self.sub(x, &operands[1]),
            Operation::Mul => self.mul(x, &operands[1]),
            Operation::Div => self.div(x, &operands[1]),
            Operation::Fma => self.fma(x, &operands[1], &operands[2]),
            Operation::Round => self.round(x),
            Operation::Sqrt => self.sqrt(x),
            Operation::Cbrt => self.cbrt(x),
            Operation::Rsqrt => self.rsqrt(x),
            Operation::Hypot => self.hypot(x, &operands[1]),
            Operation::Rootn => self.rootn(x, integer),
            Operation::Pown => self.pown(x, integer),
            Operation::Pow => self.pow(x, &operands[1]),
            Operation::Exp => self.exp(x),
            Operation::Exp2 => self.exp2(x),
            Operation::Exp10 => self.exp10(x),
            Operation::Expm1 => self.expm1(x),
            Operation::Ln => self.ln(x),
            Operation::Log2 => self.log2(x),
            Operation::Log10 => self.log10(x),
            Operation::Log1p => self.log1p(x),
            Operation::Sin => self.sin(x),
            Operation::Cos => self.cos(x),
            Operation::Tan => self.tan(x),
            Operation::Sec => self.sec(x),
            Operation::Csc => self.csc(x),
            Operation::Cot => self.cot(x),
            Operation::Sinpi => self.sinpi(x),
            Operation::Cospi => self.cospi(x),
            Operation::Tanpi => self.tanpi(x),
            Operation::Asin => self.asin(x),
            Operation::Acos => self.acos(x),
            Operation::Atan => self.atan(x),
            Operation::Acot => self.acot(x),
            Operation::Atan2 => self.atan2(x, &operands[1]),
            Operation::Sinh => self.sinh(x),
            Operation::Cosh => self.cosh(x),
            Operation::Tanh => self.tanh(x),
            Operation::Sech => self.sech(x),
            Operation::Csch => self.csch(x),
            Operation::Coth => self.coth(x),
            Operation::Asinh => self.asinh(x),
            Operation::Acosh => self.acosh(x),
            Operation::Atanh => self.atanh(x),
            Operation::Acoth => self.acoth(x),
            Operation::Erf => self.erf(x),
            Operation::Erfc => self.erfc(x),
            Operation::Gamma => self.gamma(x),
            Operation::Lgamma => self.lgamma(x),
            Operation::Digamma => self.digamma(x),
            Operation::Trigamma => self.trigamma(x),
            Operation::Li2 => self.li2(x),
            Operation::J0 => self.j0(x),
            Operation::J1 => self.j1(x),
            Operation::Y0 => self.y0(x),
            Operation::Y1 => self.y1(x),
        }
    }
}
