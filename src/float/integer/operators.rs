//! The operators of [`Integer`], by value and by reference, and with machine integers on the right.

use std::ops::{Add, AddAssign, BitXor, BitXorAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign};
use std::ops::{Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign};

use super::Integer;
use super::backend::complete;

/// `self op right` and `self op= right`, where `$inner` is what the library takes for `right`.
macro_rules! operator {
    ($Op:ident $op:ident $Assign:ident $assign:ident, $right:ident: $Right:ty => $inner:expr) => {
        impl $Assign<$Right> for Integer {
            #[inline]
            fn $assign(&mut self, $right: $Right) {
                self.0.$assign($inner);
            }
        }

        impl $Op<$Right> for Integer {
            type Output = Integer;
            #[inline]
            fn $op(self, $right: $Right) -> Integer {
                Integer(self.0.$op($inner))
            }
        }

        impl $Op<$Right> for &Integer {
            type Output = Integer;
            #[inline]
            fn $op(self, $right: $Right) -> Integer {
                Integer(complete((&self.0).$op($inner)))
            }
        }
    };
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident: $($machine:ty)*;)*) => {$(
        operator!($Op $op $Assign $assign, right: Integer => right.0);
        operator!($Op $op $Assign $assign, right: &Integer => &right.0);
        $(operator!($Op $op $Assign $assign, right: $machine => right);)*
    )*};
}

operators! {
    Add add AddAssign add_assign: i32 u32 i64 u64;
    Sub sub SubAssign sub_assign: i32 u32 i64 u64;
    Mul mul MulAssign mul_assign: i32 u32 i64 u64;
    Div div DivAssign div_assign: u64;
    Rem rem RemAssign rem_assign: ;
    BitXor bitxor BitXorAssign bitxor_assign: ;
}
operator!(Shl shl ShlAssign shl_assign, places: usize => places);
operator!(Shr shr ShrAssign shr_assign, places: usize => places);

impl Neg for Integer {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! from_machine_integers {
    ($($machine:ty)*) => {$(
        impl From<$machine> for Integer {
            #[inline]
            fn from(n: $machine) -> Self {
                Self(n.into())
            }
        }
    )*};
}

from_machine_integers!(i32 u32 i64 u64);
