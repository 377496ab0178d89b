//! Long values keep their limbs while threads recycle the storage of others.

use std::cell::RefCell;
use std::sync::mpsc;
use std::thread;

use lastbit::{Context, Float, Round};
use rug::Integer;

use crate::exact::{parts, scaled};

/// An odd integer of `len` limbs, none of them like those of another length.
fn integer(len: u32) -> Integer {
    ((Integer::from(1) << (64 * len)) / (2 * len + 1)) | 1
}

fn assert_doubles(x: &Float, len: u32) {
    let sum = Context::unbounded(64 * len, Round::Up).unwrap().add(x, x).unwrap();
    assert_eq!(parts(&sum.value), (integer(len), 1));
}

#[test]
fn values_outlive_the_thread_that_made_them() {
    // More of one length than a thread keeps, and lengths on both sides of the longest that it keeps.
    let lengths = || (5..40).chain([7; 40]).chain(120..150).chain(32_766..32_770);
    let values = thread::spawn(move || Vec::from_iter(lengths().map(|len| scaled(&integer(len), 0)))).join().unwrap();
    let check = move || values.into_iter().zip(lengths()).for_each(|(x, len)| assert_doubles(&x, len));
    thread::spawn(check).join().unwrap();
}

#[test]
fn arithmetic_works_while_a_thread_ends() {
    struct Farewell(Float, mpsc::Sender<()>);
    impl Drop for Farewell {
        fn drop(&mut self) {
            assert_doubles(&self.0, 9);
            self.1.send(()).unwrap();
        }
    }
    thread_local!(static LAST: RefCell<Option<Farewell>> = const { RefCell::new(None) });

    // The engine's own destructor is registered before this one in one thread, and after it in the other.
    for engine_first in [true, false] {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            if engine_first {
                assert_doubles(&scaled(&integer(9), 0), 9);
            }
            LAST.with_borrow_mut(|last| assert_doubles(&last.insert(Farewell(scaled(&integer(9), 0), sender)).0, 9));
        });
        receiver.recv().unwrap();
    }
}
