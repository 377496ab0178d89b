//! Rust functions of each shape, as code that runs on bits.

use std::marker::PhantomData;
use std::sync::Arc;

use super::scalar::{Bits, Returned, Scalar};
use crate::float::{Flags, Round};
use crate::machine::Body;
use crate::machine::{Signature, Type};

/// A function that [`Functions::add`](super::Functions::add) takes. The compiler infers `Shape`.
#[diagnostic::on_unimplemented(
    message = "lastbit cannot call a function of this shape",
    note = "a closure's parameters need their types, and a float type other than `f32` and `f64` needs `Bits`",
    note = "the documentation of `Functions::add` lists the shapes"
)]
pub trait Callable<Shape>: Send + Sync + 'static {
    #[doc(hidden)]
    fn erase(self) -> Erased;
}

/// A function whose types have become data.
pub struct Erased {
    pub(super) signature: Signature,
    pub(super) takes_rounding: bool,
    pub(super) has_flags: bool,
    pub(super) body: Arc<dyn Body>,
}

impl std::fmt::Debug for Erased {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}", self.signature)
    }
}

impl Erased {
    fn new<M, R: Returned<M>>(operands: &[Type], takes_rounding: bool, body: impl Body + 'static) -> Self {
        let signature = Signature { operands: operands.to_vec(), results: R::TYPES.to_vec() };
        Self { signature, takes_rounding, has_flags: R::HAS_FLAGS, body: Arc::new(body) }
    }
}

/// Code that makes one call at a time. Its type is known in the loops, so that it can be inlined there.
struct EachCall<F> {
    /// `None` if all the operands belong to one call.
    operands: Option<usize>,
    results: usize,
    call: F,
}

impl<F: Fn(Round, &[u128], &mut [u128]) -> Flags + Send + Sync> Body for EachCall<F> {
    fn call(&self, round: Round, operands: &[u128], results: &mut [u128]) -> Flags {
        let Some(count) = self.operands else { return (self.call)(round, operands, results) };
        let calls = operands.chunks_exact(count).zip(results.chunks_exact_mut(self.results));
        calls.fold(Flags::NONE, |flags, (operands, results)| flags | (self.call)(round, operands, results))
    }

    fn call_u32(&self, round: Round, operands: &[u32], results: &mut [u32]) {
        for (&operand, result) in operands.iter().zip(results) {
            let mut bits = [0];
            (self.call)(round, &[operand.into()], &mut bits);
            *result = bits[0] as u32;
        }
    }
}

/// Code that takes whole slices: as 128 bits for each value, and as 32.
struct OnSlices<Wide, Short>(Wide, Short);

impl<Wide, Short> Body for OnSlices<Wide, Short>
where
    Wide: Fn(&[u128], &mut [u128]) + Send + Sync,
    Short: Fn(&[u32], &mut [u32]) + Send + Sync,
{
    fn call(&self, _: Round, operands: &[u128], results: &mut [u128]) -> Flags {
        self.0(operands, results);
        Flags::NONE
    }

    fn call_u32(&self, _: Round, operands: &[u32], results: &mut [u32]) {
        self.1(operands, results);
    }

    /// Whole vectors of any width, so that a row tests the vector code and not its scalar tail.
    fn lanes(&self) -> usize {
        64
    }
}

#[derive(Debug)]
pub struct OfScalars<Types, const ROUNDS: bool>(PhantomData<Types>);
#[derive(Debug)]
pub struct OfVectors<Types, const ROUNDS: bool>(PhantomData<Types>);
#[derive(Debug)]
pub struct OfSlices<Types>(PhantomData<Types>);

/// Implements `Callable` for functions of these operands: each one's type, its marker and its position.
macro_rules! shapes {
    ($count:literal: $($A:ident $M:ident $at:literal),*) => {
        shapes!(@rounding false, _round, [] $count: $($A $M $at),*);
        shapes!(@rounding true, round, [Round round] $count: $($A $M $at),*);

        impl<F, R: Scalar<N>, N, $($A: Scalar<$M>, $M),*> Callable<OfSlices<(R, N, $($A, $M),*)>> for F
        where
            F: Fn($(&[$A],)* &mut [R]) + Send + Sync + 'static,
        {
            fn erase(self) -> Erased {
                let (function, shared) = { let function = Arc::new(self); (Arc::clone(&function), function) };
                let body = OnSlices(
                    shapes!(@slices function, u128, $count: $($A $at),*),
                    shapes!(@slices shared, u32, $count: $($A $at),*),
                );
                Erased::new::<super::scalar::One<N>, R>(&[$($A::TYPE),*], false, body)
            }
        }
    };
    (@rounding $rounds:literal, $given:ident, [$($Round:ident $round:ident)?] $count:literal: $($A:ident $M:ident $at:literal),*) => {
        impl<F, R: Returned<N>, N, $($A: Scalar<$M>, $M),*> Callable<OfScalars<(R, N, $($A, $M),*), $rounds>> for F
        where
            F: Fn($($A,)* $($Round)?) -> R + Send + Sync + 'static,
        {
            fn erase(self) -> Erased {
                let call = move |$given: Round, operands: &[u128], results: &mut [u128]| {
                    self($($A::decode(operands[$at]),)* $($round)?).store(results)
                };
                let body = EachCall { operands: Some($count), results: R::TYPES.len(), call };
                Erased::new::<N, R>(&[$($A::TYPE),*], $rounds, body)
            }
        }

        impl<F, R: Returned<N>, N, $($A: Bits<$M>, $M),*> Callable<OfVectors<(R, N, $($A, $M),*), $rounds>> for F
        where
            F: Fn($(&[$A],)* $($Round)?) -> R + Send + Sync + 'static,
        {
            fn erase(self) -> Erased {
                let call = move |$given: Round, operands: &[u128], results: &mut [u128]| {
                    let terms = |at: usize| operands[at * (operands.len() / $count)..][..operands.len() / $count].iter();
                    self($(&Vec::from_iter(terms($at).map(|&bits| $A::from_bits(bits))),)* $($round)?).store(results)
                };
                let body = EachCall { operands: None, results: R::TYPES.len(), call };
                Erased::new::<N, R>(&[$(Type::Vector($A::FORMAT)),*], $rounds, body)
            }
        }
    };
    (@slices $function:ident, $bits:ty, $count:literal: $($A:ident $at:literal),*) => {
        move |operands: &[$bits], results: &mut [$bits]| {
            let calls = || operands.as_chunks::<$count>().0.iter();
            // The least positive value, which few calls have for their result, shows one that was never written.
            let mut values = vec![R::decode(1); results.len()];
            $function($(&Vec::from_iter(calls().map(|call| $A::decode(call[$at].into()))),)* &mut values);
            results.iter_mut().zip(values).for_each(|(result, value)| *result = value.encode() as $bits);
        }
    };
}

shapes!(1: A MA 0);
shapes!(2: A MA 0, B MB 1);
shapes!(3: A MA 0, B MB 1, C MC 2);
