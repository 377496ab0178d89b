//! Arb, from a FLINT library that is loaded at run time so that nothing else needs it.
#![allow(unsafe_code)]

use std::ffi::{c_long, c_ulong, c_void};
use std::path::Path;

use anyhow::{Context as _, Result};
use lastbit::Operation::{self, *};
use lastbit_oracle::Input;
use libloading::Library;
use rug::Float;

use crate::race::{Contender, contender};

/// Arb does not round correctly. It gets about the guard bits that a first attempt at that would need.
const GUARD_BITS: c_long = 16;

/// An `arb_struct` of FLINT 3: six words, which are all zero for the number 0.
type Words = [c_ulong; 6];
type Unary = unsafe extern "C" fn(*mut Words, *const Words, c_long);
type Binary = unsafe extern "C" fn(*mut Words, *const Words, *const Words, c_long);
type WithInteger = unsafe extern "C" fn(*mut Words, *const Words, c_ulong, c_long);

/// A function of the result, the operands and the integer operand.
type Call<'a> = Box<dyn Fn(*mut Words, &[Ball], c_ulong) + 'a>;

/// A loaded FLINT.
pub struct Arb(Library);

struct Ball<'a> {
    words: Words,
    arb: &'a Arb,
}

impl Drop for Ball<'_> {
    fn drop(&mut self) {
        // SAFETY: the words are an initialised `arb_struct`, and are not used again.
        unsafe { self.arb.function::<unsafe extern "C" fn(*mut Words)>("arb_clear")(&mut self.words) }
    }
}

impl Arb {
    pub fn load(path: &Path) -> Result<Self> {
        // SAFETY: the user vouches that this is FLINT 3, whose initialisers are harmless.
        let library = unsafe { Library::new(path) }.with_context(|| format!("cannot load {}", path.display()))?;
        unsafe { library.get::<Unary>("arb_exp") }.context("not FLINT 3 or later")?;
        Ok(Self(library))
    }

    /// # Safety
    /// `F` must be the type that FLINT declares for `name`.
    unsafe fn function<F: Copy>(&self, name: &str) -> F {
        *unsafe { self.0.get::<F>(name) }.unwrap_or_else(|error| panic!("FLINT lacks {name}: {error}"))
    }

    fn ball(&self, x: &Float) -> Ball<'_> {
        let mut ball = Ball { words: Words::default(), arb: self };
        // SAFETY: an `arb_struct` starts with its midpoint, and FLINT only reads the `mpfr_t`.
        unsafe {
            let set = self.function::<unsafe extern "C" fn(*mut Words, *const c_void)>("arf_set_mpfr");
            set(&mut ball.words, x.as_raw().cast());
        }
        ball
    }

    /// Arb on these inputs, if it has the operation on the whole of their domain.
    pub fn contender(&self, operation: Operation, precision: u32, inputs: &[Input]) -> Option<Contender<'_>> {
        let bits = c_long::from(precision) + GUARD_BITS;
        let small = |value: u8| self.ball(&Float::with_val(8, value));
        let balls = |input: &Input| (input.operands.iter().map(|x| self.ball(x)).collect(), input.integer as c_ulong);
        let inputs: Vec<(Vec<Ball>, c_ulong)> = inputs.iter().map(balls).collect();
        // SAFETY: the symbol is only looked up.
        let name = name(operation).filter(|name| unsafe { self.0.get::<Unary>(name) }.is_ok())?;
        let mut result = small(0);
        // The base of a power or logarithm, or the order of a Bessel function.
        let parameter = match operation {
            Exp2 | Log2 => 2,
            Exp10 | Log10 => 10,
            J1 | Y1 => 1,
            _ => 0,
        };
        // SAFETY: each function is called with the type that FLINT declares, on initialised balls.
        let call: Call = unsafe {
            match operation {
                Add | Sub | Mul | Div | Hypot | Pow | Atan2 => {
                    let function = self.function::<Binary>(&name);
                    Box::new(move |out, x, _| function(out, &x[0].words, &x[1].words, bits))
                }
                Exp2 | Exp10 | J0 | J1 | Y0 | Y1 => {
                    let (function, first) = (self.function::<Binary>(&name), small(parameter));
                    Box::new(move |out, x, _| function(out, first.as_ptr(), &x[0].words, bits))
                }
                Log2 | Log10 => {
                    let function = self.function::<WithInteger>(&name);
                    Box::new(move |out, x, _| function(out, &x[0].words, parameter.into(), bits))
                }
                Rootn | Pown => {
                    let function = self.function::<WithInteger>(&name);
                    Box::new(move |out, x, n| function(out, &x[0].words, n, bits))
                }
                _ => {
                    let function = self.function::<Unary>(&name);
                    Box::new(move |out, x, _| function(out, &x[0].words, bits))
                }
            }
        };
        Some(contender(inputs, move |(operands, integer)| call(result.as_mut_ptr(), operands, *integer)))
    }
}

impl Ball<'_> {
    // Closures go through these so that they own the whole ball, and not a copy of its words.
    fn as_ptr(&self) -> *const Words {
        &self.words
    }

    fn as_mut_ptr(&mut self) -> *mut Words {
        &mut self.words
    }
}

fn name(operation: Operation) -> Option<String> {
    let name = match operation {
        Fma | Round | Cbrt | Acot | Acoth | Lgamma | Trigamma | Li2 => return None,
        Exp2 | Exp10 => "pow",
        Ln => "log",
        Log2 | Log10 => "log_base_ui",
        Rootn => "root_ui",
        Pown => "pow_ui",
        Sinpi => "sin_pi",
        Cospi => "cos_pi",
        Tanpi => "tan_pi",
        Erf => "hypgeom_erf",
        Erfc => "hypgeom_erfc",
        J0 | J1 => "hypgeom_bessel_j",
        Y0 | Y1 => "hypgeom_bessel_y",
        _ => operation.name(),
    };
    Some(format!("arb_{name}"))
}
