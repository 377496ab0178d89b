//! Loading and calling C functions under the System V convention of x86-64.
//!
//! Stable Rust cannot pass a `long double` or a `_Float128`, so calls are made in assembly. They are sound if a symbol
//! that is named after a function of `math.h` has that function's types, which whoever names the library vouches for.
//! No Rust code does floating-point arithmetic while the rounding mode is changed.

use std::arch::asm;
use std::ffi::{CStr, CString, OsStr, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{Class, Pair, Prototype};

pub const IS_IMPLEMENTED: bool = true;

/// The library's calls to its own functions must not go to the system's libm, which this process has loaded.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
const OWN_SYMBOLS_FIRST: i32 = libc::RTLD_DEEPBIND;
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
const OWN_SYMBOLS_FIRST: i32 = 0;

/// The bits of MXCSR that flush subnormals to zero. A library that was linked with `-ffast-math` sets them as it loads.
const FLUSH_BITS: u32 = 0x8040;

/// What a result holds before it is stored. In every format it is a number that no call is expected to give.
const UNWRITTEN: u128 = u128::MAX / 0xff * 0xa5;

/// A library, which is never unloaded, so that its functions stay valid.
pub struct Handle {
    raw: *mut c_void,
    flush_bits: u32,
}

impl Handle {
    /// The error is the loader's message.
    pub fn open(path: &Path) -> Result<Self, String> {
        // To the loader, an empty name is this program.
        let name = CString::new(path.as_os_str().as_bytes()).ok().filter(|name| !name.is_empty());
        let name = name.ok_or("that is no file name")?;
        let environment = Environment::enter(0, 0);
        // SAFETY: the name is a C string. The library's initialisers are trusted as its functions are.
        let raw = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | libc::RTLD_LOCAL | OWN_SYMBOLS_FIRST) };
        let flush_bits = mxcsr() & FLUSH_BITS;
        drop(environment);
        if raw.is_null() {
            // SAFETY: after a failure on this thread, `dlerror` gives a C string, which is copied at once.
            return Err(unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy().into_owned());
        }
        Ok(Self { raw, flush_bits })
    }

    /// The function and its file, if this library defines the symbol. `dlsym` searches its dependencies too.
    pub fn function(&self, symbol: &str, prototype: Prototype) -> Option<(Symbol, PathBuf)> {
        let symbol = CString::new(symbol).ok()?;
        // SAFETY: the handle is open. When `dladdr` succeeds it has filled `place`, and the file's name lives as long
        // as the file stays loaded. `RTLD_NOLOAD` runs no code, and only adds the reference that `dlclose` drops.
        let (address, file, definer) = unsafe {
            let (address, mut place) = (libc::dlsym(self.raw, symbol.as_ptr()), MaybeUninit::uninit());
            if address.is_null() || libc::dladdr(address, place.as_mut_ptr()) == 0 {
                return None;
            }
            let file = CStr::from_ptr(place.assume_init().dli_fname);
            let definer = libc::dlopen(file.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            if !definer.is_null() {
                libc::dlclose(definer);
            }
            (address.expose_provenance(), OsStr::from_bytes(file.to_bytes()).into(), definer)
        };
        let symbol = Symbol { address, prototype, flush_bits: self.flush_bits };
        (definer == self.raw).then_some((symbol, file))
    }
}

/// The caller's floating-point controls, which come back when this is dropped.
struct Environment {
    mxcsr: u32,
    x87_control: u16,
}

impl Environment {
    /// Sets the two-bit rounding `mode` of both units, masks every exception and clears the flags.
    fn enter(mode: u16, flush_bits: u32) -> Self {
        assert!(mode < 4);
        let mut saved = Self { mxcsr: mxcsr(), x87_control: 0 };
        // SAFETY: it stores two bytes.
        unsafe { asm!("fnstcw [{}]", in(reg) &raw mut saved.x87_control, options(nostack)) };
        load_controls(0x1f80 | u32::from(mode) << 13 | flush_bits, 0x037f | mode << 10);
        saved
    }

    /// The flags have the same bits in MXCSR and in the x87's status word.
    fn flags(&self) -> u32 {
        let status: u16;
        // SAFETY: it only reads the x87's status word.
        unsafe { asm!("fnstsw ax", out("ax") status, options(nostack)) };
        mxcsr() | u32::from(status)
    }
}

impl Drop for Environment {
    fn drop(&mut self) {
        load_controls(self.mxcsr, self.x87_control);
    }
}

fn mxcsr() -> u32 {
    let mut value = 0;
    // SAFETY: it stores four bytes.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack)) };
    value
}

fn load_controls(mxcsr: u32, x87_control: u16) {
    // SAFETY: neither value has a reserved bit set, and `Environment` restores what Rust code assumes.
    unsafe {
        asm!("fnclex", "ldmxcsr [{}]", "fldcw [{}]", in(reg) &raw const mxcsr, in(reg) &raw const x87_control, options(nostack));
    }
}

/// The places of a call's operands, and then of what it returns.
#[derive(Default)]
#[repr(C)]
struct Frame {
    /// xmm0 to xmm2, which hold every float but a `long double`. The first two come back.
    vectors: [u128; 3],
    /// The `long double` operands. The first comes back from the x87's stack.
    stack: [u128; 3],
    /// rdi and rsi, which hold integers and pointers. The first comes back from rax.
    integers: [u64; 2],
}

pub struct Symbol {
    address: usize,
    prototype: Prototype,
    flush_bits: u32,
}

impl Symbol {
    /// One call of any signature.
    #[inline]
    fn call_once(&self, operands: &[u128], results: &mut [u128]) {
        let (mut frame, mut vectors, mut stack, mut integers) = (Frame::default(), 0, 0, 0);
        for (&kind, &bits) in self.prototype.operands.iter().zip(operands) {
            match kind {
                Class::LongDouble => (frame.stack[stack], stack) = (bits, stack + 1),
                Class::Integer => (frame.integers[integers], integers) = (bits as u64, integers + 1),
                _ => (frame.vectors[vectors], vectors) = (bits, vectors + 1),
            }
        }
        let returned = match self.prototype.pair {
            Pair::BothStored => 0,
            Pair::SecondStored => 1,
            Pair::Structure => 2,
        };
        for (pointer, result) in frame.integers[integers..].iter_mut().zip(&mut results[returned..]) {
            *result = UNWRITTEN;
            *pointer = std::ptr::from_mut(result).expose_provenance() as u64;
        }
        let first = self.prototype.results[0];
        // SAFETY: see the module's comment. The stack is aligned for a call on entry, and stays so. r12 to r14 outlive
        // the call. Each pointer is to 16 aligned bytes. The x87's stack is left empty.
        unsafe {
            asm!(
                "sub rsp, 48",
                ".irp offset, 0, 16, 32",
                "movaps xmm0, [r12 + 48 + \\offset]",
                "movaps [rsp + \\offset], xmm0",
                ".endr",
                "movaps xmm0, [r12]",
                "movaps xmm1, [r12 + 16]",
                "movaps xmm2, [r12 + 32]",
                "mov rdi, [r12 + 96]",
                "mov rsi, [r12 + 104]",
                "call r14",
                "add rsp, 48",
                "movaps [r12], xmm0",
                "movaps [r12 + 16], xmm1",
                "mov [r12 + 96], rax",
                "test r13, r13",
                "jz 2f",
                "fstp tbyte ptr [r12 + 48]",
                "2:",
                in("r12") &raw mut frame,
                in("r13") u64::from(returned == 1 && first == Class::LongDouble),
                in("r14") self.address,
                clobber_abi("C"),
            );
        }
        match (self.prototype.pair, first) {
            (Pair::BothStored, _) => {}
            (Pair::SecondStored, Class::LongDouble) => results[0] = frame.stack[0],
            (Pair::SecondStored, Class::Integer) => results[0] = frame.integers[0].into(),
            (Pair::SecondStored, _) => results[0] = frame.vectors[0],
            // A structure comes back in pieces of eight bytes.
            (Pair::Structure, Class::Float) => {
                results.copy_from_slice(&[frame.vectors[0], frame.vectors[0] >> 32]);
            }
            (Pair::Structure, _) => results.copy_from_slice(&frame.vectors[..2]),
        }
    }

    /// The function as a pointer of the type `F`.
    ///
    /// # Safety
    /// `F` must be a pointer to a C function with this symbol's signature.
    unsafe fn pointer<F: Copy>(&self) -> F {
        // SAFETY: the caller's promise.
        unsafe { std::mem::transmute_copy(&std::ptr::with_exposed_provenance::<c_void>(self.address)) }
    }

    /// Makes as many calls as `results` has room for, in the processor's rounding `mode`, and returns its flags. The bits of
    /// a result above its type's are arbitrary.
    pub fn call(&self, mode: u16, operands: &[u128], results: &mut [u128]) -> u32 {
        /// A bare loop, for a signature that Rust can call.
        macro_rules! directly {
            ($type:ty, $($operand:ident),*) => {{
                // SAFETY: the match arm has checked the signature.
                let function: extern "C" fn($($operand: $type),*) -> $type = unsafe { self.pointer() };
                for (&[$($operand),*], result) in operands.as_chunks().0.iter().zip(results) {
                    *result = function($(<$type>::from_bits($operand as _)),*).to_bits().into();
                }
            }};
        }
        let environment = Environment::enter(mode, self.flush_bits);
        match (&self.prototype.operands[..], &self.prototype.results[..]) {
            ([Class::Float], [Class::Float]) => directly!(f32, x),
            ([Class::Float, Class::Float], [Class::Float]) => directly!(f32, x, y),
            ([Class::Double], [Class::Double]) => directly!(f64, x),
            ([Class::Double, Class::Double], [Class::Double]) => directly!(f64, x, y),
            (takes, gives) => {
                let calls = operands.chunks_exact(takes.len()).zip(results.chunks_exact_mut(gives.len()));
                calls.for_each(|(operands, results)| self.call_once(operands, results));
            }
        }
        environment.flags()
    }

    /// The same for one operand and one result of up to 32 bits.
    pub fn call_u32(&self, mode: u16, operands: &[u32], results: &mut [u32]) {
        let _environment = Environment::enter(mode, self.flush_bits);
        let calls = operands.iter().zip(results);
        if [&self.prototype.operands, &self.prototype.results] == [&[Class::Float]; 2] {
            // SAFETY: the signature has just been checked.
            let function: extern "C" fn(f32) -> f32 = unsafe { self.pointer() };
            calls.for_each(|(&operand, result)| *result = function(f32::from_bits(operand)).to_bits());
        } else {
            for (&operand, result) in calls {
                let mut bits = [0];
                self.call_once(&[operand.into()], &mut bits);
                *result = bits[0] as u32;
            }
        }
    }
}
