//! Files as people save them, and as they arrive in pieces.

use std::path::Path;

use lastbit::corpus::{Document, FormatError, Function, MAX_ROW_BYTES, Splitter};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{native, outcomes};

const FILES: [&str; 5] = [
    "#*** caf\u{e9}\n\n53 53 n 4 2\n53 53 n 9 2\n",
    "5 n 3 0 1 3 1b 0 1 0\n\n5 n 3 0 1 3 1b 0 0 0\n",
    "exp 53 n 0 - 0 1 0 0 0\nexp 53 n 0 - 0 2 0 0 0\n",
    "exp binary32 n 0 = 1 0 - # one\nexp 53 n 0 = 2 0 -\n",
    "/*\n53 53 n 4 2\n*/ testcase t {\n neg [1,2] = [-2,-1]; // one\n neg [empty]\n = [entire];\n}\n",
];

#[test]
fn a_file_gives_the_same_outcomes_however_it_is_saved() {
    for clean in FILES {
        let expected = outcomes(clean);
        assert!(matches!(&expected[..], [a, b] if a.ends_with("passed") && !b.ends_with("passed")), "{expected:?}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect();
        let copies: [Vec<u8>; 11] = [
            clean.replace(' ', "\x0c").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace(' ', "\t ").into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.to_uppercase().into(),
            clean.trim_end().into(),
            format!("\u{feff}{clean}").into(),
            clean.chars().map(|latin1| latin1 as u8).collect(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for copy in copies {
            assert_eq!(outcomes(&copy).join("\n").to_lowercase(), expected.join("\n"), "{}", copy.escape_ascii());
        }
    }
}

#[test]
fn a_later_header_counts_only_if_the_next_row_bears_it_out() {
    let file = "exp 53 n 0 = 1 0 -\n# not mpfr-elementary-v1\nexp 53 n 0 = 1 0 -\n\
                # mpfr-elementary-v1\nexp 53 n 0 - 0 1 0 0 0";
    assert_eq!(outcomes(file), ["exp:1 passed", "exp:3 passed", "exp:5 passed"]);
}

#[test]
fn a_broken_first_row_does_not_choose_the_format() {
    assert_eq!(outcomes("53 n 4 2\n53 53 n 4 2"), ["sqrt:1 diagnostic", "sqrt:2 passed"]);
}

#[test]
fn a_file_with_no_format_says_why() {
    let error = |file: &[u8]| Document::read(file, None).unwrap_err();
    assert_eq!(error(b""), FormatError::Empty);
    assert_eq!(error(b"# nothing\n"), FormatError::Empty);
    assert_eq!(error(b"\x7fELF\x02\0\0\xff"), FormatError::Binary);
    assert_eq!(error(b"# title\n\nx,y\n"), FormatError::Unrecognised { line: 3 });
    assert_eq!(error(b"53 53 n 4 2"), FormatError::NoFunction);
}

#[test]
fn a_file_name_gives_the_function() {
    let function = |path| Function::from_path(Path::new(path)).map(Function::name);
    for path in ["a/sqrt", "SQRT.TXT", "mpfr-hex-sqrt.txt", "mpfr-4.2-sqrt"] {
        assert_eq!(function(path), Some("sqrt"), "{path}");
    }
    assert_eq!(["sqrt/rows.txt", "sqrt-rows", "pow"].map(function), [None; 3]);
}

#[test]
fn a_row_past_the_limit_is_one_diagnostic() {
    let zeros = "0".repeat(MAX_ROW_BYTES);
    assert_eq!(
        outcomes(format!("53 53 n 0x{zeros}4 2\n53 53 n 4 2 # {zeros}")),
        ["sqrt:1 diagnostic", "sqrt:2 passed"]
    );
    let file = format!("testcase t {{ inf [0{zeros},1] = 0; inf [0,1] = 0; /* {zeros} */ }}");
    assert_eq!(outcomes(file), ["t:1 diagnostic", "t:2 passed"]);
}

#[test]
fn a_line_of_a_million_comments_takes_linear_time_and_a_vector_has_a_limit() {
    let (comments, entries) = ("/**/".repeat(1 << 20), "0,".repeat(1 << 22));
    let file = format!("{comments} testcase t {{ inf [0,1] = 0; sum_nearest {{{entries}0}} = 0; }}");
    assert_eq!(outcomes(file), ["t:1 passed", "t:2 diagnostic"]);
}

fn scraps() -> impl Strategy<Value = String> {
    let scraps = "testcase|t|{|}|;|=|<=|/*|*/|//|#|#*|*#|/|\"|\n|\r|\r\n| | |\u{e9}|\
                  neg|[1,2]|[|]|_com|signal|\t|\x0c|\0|exp 53 n 0 |1 0 -";
    prop::collection::vec(prop::sample::select(scraps.split('|').collect::<Vec<_>>()), 0..60)
        .prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 1000, rng_seed: RngSeed::Fixed(1788), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn any_text_gives_the_same_rows_in_pieces_of_any_size(itl: bool, text in scraps(), size in 1..9_usize) {
        // Until this much has arrived, the splitter only gathers text.
        let start = if itl { "testcase a {\n" } else { "# mpfr-ieee-v1\n" }.to_owned() + &" ".repeat(1 << 18);
        let whole = Document::read(start.clone() + &text, None).unwrap();
        let (mut splitter, mut pieces) = (Splitter::new(None), Document::default());
        for piece in std::iter::once(start.as_bytes()).chain(text.as_bytes().chunks(size)) {
            splitter.feed(piece, &mut |row| pieces.push(row)).unwrap();
        }
        splitter.finish(&mut |row| pieces.push(row)).unwrap();
        prop_assert_eq!(whole.rows().collect::<Vec<_>>(), pieces.rows().collect::<Vec<_>>());

        let mut ids = std::collections::HashSet::new();
        let mut judge = native();
        for row in whole.rows() {
            prop_assert!(ids.insert(row.id()), "{} comes twice", row.id());
            let verdict = judge.run(&row);
            prop_assert_eq!(verdict.message.is_empty(), verdict.outcome.name() == "passed");
        }
    }
}
