//! Keeps a crash of the function under test from ending the sweep.
//!
//! A thread that gets a fatal signal inside the function cannot go on, and cannot unwind through C. So it notes the
//! signal and sleeps for ever, and the sweep reports it from another thread.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering};

/// The signal that ended a thread's call, or 0.
#[derive(Debug, Default)]
pub struct Trap(AtomicI32);

thread_local! {
    /// The trap of the call that this thread is in. With no destructor, a signal handler may read it.
    static ARMED: Cell<*const Trap> = const { Cell::new(ptr::null()) };
}

impl Trap {
    /// Runs `call`, and never returns if it crashes.
    pub fn around<T>(&self, call: impl FnOnce() -> T) -> T {
        struct Disarm;
        impl Drop for Disarm {
            fn drop(&mut self) {
                ARMED.set(ptr::null());
            }
        }
        system::install();
        ARMED.set(self);
        let _disarm = Disarm;
        call()
    }

    /// How the call crashed, if it did.
    pub fn sprung(&self) -> Option<String> {
        match self.0.load(Ordering::Acquire) {
            0 => None,
            signal => Some(format!("the function crashed ({})", system::name(signal))),
        }
    }
}

#[cfg(unix)]
mod system {
    use std::io::Write;
    use std::sync::atomic::Ordering;
    use std::sync::{Once, OnceLock};
    use std::{mem, ptr};

    use libc::c_int;

    use super::ARMED;

    const SIGNALS: [(c_int, &str); 6] = [
        (libc::SIGSEGV, "SIGSEGV"),
        (libc::SIGBUS, "SIGBUS"),
        (libc::SIGILL, "SIGILL"),
        (libc::SIGFPE, "SIGFPE"),
        (libc::SIGABRT, "SIGABRT"),
        (libc::SIGTRAP, "SIGTRAP"),
    ];

    /// The handlers that ours replaced.
    static EARLIER: [OnceLock<libc::sigaction>; SIGNALS.len()] = [const { OnceLock::new() }; SIGNALS.len()];

    pub fn name(signal: c_int) -> &'static str {
        SIGNALS.iter().find(|&&(number, _)| number == signal).map_or("a signal", |&(_, name)| name)
    }

    pub fn install() {
        static INSTALLED: Once = Once::new();
        INSTALLED.call_once(|| {
            for ((signal, _), earlier) in SIGNALS.into_iter().zip(&EARLIER) {
                // SAFETY: all zeros is a valid `sigaction`, and the handler does only what is safe in a signal.
                unsafe {
                    let (mut ours, mut replaced): (libc::sigaction, libc::sigaction) = (mem::zeroed(), mem::zeroed());
                    ours.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
                    // Rust gives each thread a spare stack, so a stack overflow is caught too.
                    ours.sa_flags = libc::SA_ONSTACK;
                    libc::sigaction(signal, &ours, &mut replaced);
                    earlier.get_or_init(|| replaced);
                }
            }
            // SAFETY: the handler is a plain function that lasts as long as the process.
            unsafe { libc::atexit(on_exit) };
        });
    }

    /// An `exit` cannot be undone, but one from inside the function must not look like success.
    extern "C" fn on_exit() {
        if !ARMED.get().is_null() {
            let _ = std::io::stderr().write_all(b"lastbit: the function under test called `exit`\n");
            // SAFETY: `_exit` takes any status.
            unsafe { libc::_exit(1) };
        }
    }

    extern "C" fn on_signal(signal: c_int) {
        // SAFETY: `around` keeps the trap borrowed for as long as the pointer is set.
        if let Some(trap) = unsafe { ARMED.get().as_ref() } {
            trap.0.store(signal, Ordering::Release);
            loop {
                // SAFETY: `pause` takes nothing, and is safe in a signal.
                unsafe { libc::pause() };
            }
        }
        // The signal is not the function's: it takes the course that it would have taken without us.
        let earlier = SIGNALS.iter().zip(&EARLIER).find(|((number, _), _)| *number == signal);
        // SAFETY: these calls are safe in a signal, and the action came from `sigaction`.
        unsafe {
            match earlier.and_then(|(_, action)| action.get()) {
                Some(action) => _ = libc::sigaction(signal, action, ptr::null_mut()),
                None => _ = libc::signal(signal, libc::SIG_DFL),
            }
            libc::raise(signal);
        }
    }
}

/// Elsewhere a crash ends the process.
#[cfg(not(unix))]
mod system {
    pub fn name(_signal: i32) -> &'static str {
        "a signal"
    }

    pub fn install() {}
}
