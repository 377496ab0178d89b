//! C libraries, built here from `probe.c`.

use std::hint::black_box;
use std::process::Command;

use lastbit::judge::FloatEngine;
use lastbit::library::{Library, LibraryError};
use lastbit::{Context, Flags, Float, Format, Operation, Round};

use crate::check_rows;

const ROUNDINGS: [Round; 4] = [Round::NearestEven, Round::TowardZero, Round::Up, Round::Down];

fn probe(pattern: &str) -> Result<Library, LibraryError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("probe.c"), include_str!("probe.c")).unwrap();
    let arguments = ["-shared", "-fPIC", "-fno-builtin", "-o", "probe.so", "probe.c", "-lm"];
    assert!(Command::new("cc").args(arguments).current_dir(&folder).status().unwrap().success());
    Library::open(folder.path().join("probe.so"), pattern)
}

fn bits(format: Format, x: i32) -> u128 {
    format.to_bits(&x.into()).unwrap()
}

#[test]
fn each_type_gets_the_rounding_and_gives_its_flags() {
    let library = probe("my_{}").unwrap();
    for name in ["powf", "pow", "powl", "powf128"] {
        let divide = library.function(name).unwrap();
        let (format, nearest) = (divide.format(), Context::ieee(divide.format(), Round::NearestEven));
        let (three, least, most) = (Float::from(3), nearest.min_positive(), nearest.max_finite());
        let (one, zero) = (Float::ONE, Float::ZERO);
        let pairs =
            [[&one, &three], [&-&one, &three], [&least, &three], [&most, &least], [&one, &zero], [&zero, &zero]]
                .map(|pair| pair.map(Float::clone));
        for (round, [x, y]) in ROUNDINGS.into_iter().flat_map(|round| pairs.iter().map(move |pair| (round, pair))) {
            let (expected, mut result) = (Context::ieee(format, round).div(x, y).unwrap(), [0]);
            let flags = divide.call(round, &[x, y].map(|x| format.to_bits(x).unwrap()), &mut result);
            assert!(format.from_bits(result[0]).unwrap().is_identical(&expected.value), "{name} {round} {x} {y}");
            assert_eq!(flags, expected.flags, "{name} {round} {x} {y}");
        }
    }
    assert_eq!((black_box(1.0) / 10.0, black_box(1.0) / 3.0), (0.1, 0.3333333333333333));
}

#[test]
fn operands_and_results_are_where_c_has_them() {
    let [f, d, l, q] = [Format::Binary32, Format::Binary64, Format::Binary80, Format::Binary128];
    let integer = |n: i128| n.cast_unsigned();
    let (own, sleef) = (probe("my_{}").unwrap(), probe("Sleef_{}").unwrap());
    assert!(sleef.function("expf16").is_err());
    for (library, name, operands, expected) in [
        (&own, "fmal", vec![bits(l, 1), bits(l, 2), bits(l, 3)], vec![bits(l, 123)]),
        (&own, "jnl", vec![integer(-2), bits(l, 3)], vec![bits(l, -17)]),
        (&own, "pown", vec![bits(d, 3), integer(-5)], vec![bits(d, -2)]),
        (&own, "ilogbf", vec![bits(f, -7)], vec![integer(-7)]),
        (&own, "nexttowardf", vec![bits(f, 1), bits(l, 2)], vec![bits(f, 12)]),
        (&own, "daddl", vec![bits(l, 1), bits(l, 2)], vec![bits(d, 12)]),
        (&own, "remquol", vec![bits(l, 1), bits(l, 2)], vec![bits(l, 1), integer(-2)]),
        (&own, "sincosf128", vec![bits(q, 1)], vec![bits(q, 2), bits(q, 3)]),
        (&own, "frexp", vec![bits(d, 0)], vec![bits(d, 0), integer(0xa5a5_a5a5_u32.cast_signed().into())]),
        (&sleef, "sincosf", vec![bits(f, 1)], vec![bits(f, 2), bits(f, 3)]),
        (&sleef, "sincos", vec![bits(d, 1)], vec![bits(d, 2), bits(d, 3)]),
    ] {
        // More calls than the x87's stack has registers.
        let mut results = vec![0; 10 * expected.len()];
        let flags = library.function(name).unwrap().call(Round::Up, &operands.repeat(10), &mut results);
        assert_eq!((results, flags), (expected.repeat(10), Flags::NONE), "{name}");
    }
}

#[test]
fn threads_keep_their_own_rounding() {
    let reciprocal = probe("my_{}").unwrap().function("expf").unwrap();
    std::thread::scope(|scope| {
        for (round, third) in [(Round::Down, 0x3eaa_aaaa), (Round::Up, 0x3eaa_aaab)] {
            let (reciprocal, mut results) = (&reciprocal, vec![0; 1 << 20]);
            scope.spawn(move || {
                reciprocal.call_u32(round, &vec![3f32.to_bits(); results.len()], &mut results);
                assert!(results.iter().all(|&bits| bits == third));
            });
        }
    });
}

#[test]
fn only_the_library_s_own_code_is_tested() {
    let library = probe("{}").unwrap();
    assert_eq!(library.claims().operations, [Operation::Exp, Operation::Cosh]);
    assert_eq!(library.function("sin").unwrap_err(), LibraryError::Missing("sin".to_owned()));
    assert!(library.summary().ends_with("probe.so: 2 functions (2 in binary64)\nfound only: exp cosh"));
    let mut result = [0];
    library.function("cosh").unwrap().call(Round::NearestEven, &[0], &mut result);
    assert_eq!(result, [bits(Format::Binary64, 42)]);
}

#[test]
fn options_narrow_the_claims() {
    let library = probe("my_{}").unwrap().formats([Format::Binary32]).roundings([Round::Up, Round::Odd]);
    let claims = library.clone().flags(Flags::INVALID).claims();
    assert_eq!((claims.formats, claims.roundings), (vec![Format::Binary32], vec![Round::Up]));
    assert_eq!((claims.flags, library.found().len()), (Flags::INVALID, 4));
    assert!(library.missing().iter().all(|function| function.format == Format::Binary32));
    assert!(library.function("pow").is_err());
}

#[test]
fn what_cannot_be_tested_is_refused_with_its_cause() {
    for (refusal, cause) in [
        (probe("cr_"), "needs `{}`"),
        (probe("cr_{}"), "with a symbol such as `cr_exp`"),
        (Library::open("./absent.so", "{}"), "cannot load the library `./absent.so`"),
        (Library::open("", "{}"), "no file name"),
    ] {
        assert!(refusal.unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn rows_reach_the_function_of_their_types() {
    let rows = "
        passed      | fma binary80 u 1 2 3 = 123 0 -
        passed      | add binary80>binary64 n 1 2 = 12 0 -
        passed      | remquo binary80 n 1 2 = 1 -2 0 -
        passed      | jn binary80 n -2147483648 0 = 0
        unsupported | jn binary80 n 2147483648 0 = 0
        unsupported | fma binary64 n 1 2 3 = 123 0 -
        flag        | pow binary32 n 1 0 = inf 0 -
        passed      | pow binary32 n 1 3 = 0x1.555556p-2 0 -";
    check_rows(probe("my_{}").unwrap(), rows);
}
