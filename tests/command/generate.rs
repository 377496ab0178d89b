//! `lastbit generate`. The oracle's tests hold the same operands and results to MPFR.

use std::collections::HashSet;

use lastbit::{Float, Format, Operation};

use crate::Scratch;

fn rows(arguments: &str) -> Vec<String> {
    let ended = Scratch::with(&[]).run(&format!("generate {arguments}"));
    ended.says(0, "# mpfr-ieee-v1");
    ended.out.lines().skip(1).map(String::from).collect()
}

#[test]
fn what_it_prints_is_read_back_and_passes() {
    let scratch = Scratch::with(&[]);
    let floats = scratch.run("generate --precision binary32,e4m3,p2emin0emax1,70 --round o --count 1").out;
    for operation in Operation::ALL {
        assert!(floats.contains(&format!("\n{operation} binary32 o ")), "{operation}");
    }
    let intervals = scratch.run("generate --intervals --count 12").out;
    for (name, text, count) in
        [("rows.txt", &floats, floats.lines().count() - 1), ("cases.itl", &intervals, intervals.matches(";\n").count())]
    {
        scratch.write(name, text);
        scratch.run(&format!("check --strict-supported {name}")).says(0, &format!("{count} passed"));
        assert!(count > 2000, "{name} has {count} rows");
    }
}

#[test]
fn operands_fit_the_format() {
    for format in [Format::E4m3, Format::Binary16, Format::Binary80] {
        for row in rows(&format!("-o exp,pow,fma,fmod,sin -p {format} -r n --count 5")) {
            let mut operands = row.split(' ').skip(3).take_while(|&word| word != "=");
            assert!(operands.all(|word| format.holds(&word.parse::<Float>().unwrap())), "{row}");
        }
    }
}

#[test]
fn rows_follow_the_selection_and_the_seed() {
    let selected = |seed| rows(&format!("-o exp,LOG,ln -f tiny,huge -p f32 -r u --count 5 --seed {seed}"));
    assert_eq!(selected(1).iter().collect::<HashSet<_>>().len(), 20);
    assert!(selected(1).iter().all(|row| row.starts_with("exp binary32 u ") || row.starts_with("ln binary32 u ")));
    assert_eq!(selected(1), selected(1));
    assert_ne!(selected(1), selected(2));
    // A family that has few rows ends by itself.
    assert!(rows("-o exp -f special-values -r n --count 4000000000").len() < 30);
}

#[test]
fn fitted_hard_cases_lie_next_to_a_boundary() {
    let near_a_tie = |row: &&String| {
        let x = row.split(' ').nth(3).unwrap().parse::<Float>().unwrap().to_f64(lastbit::Round::Up);
        (x.exp().to_bits() % (1 << 29)).abs_diff(1 << 28) < 1 << 23
    };
    assert!(rows("-o exp -f hard-to-round -p binary32 -r n --count 20").iter().filter(near_a_tie).count() >= 19);
}

#[test]
fn a_selection_with_no_rows_is_refused() {
    let scratch = Scratch::with(&[]);
    for (arguments, message) in [
        ("-o sin -f far-apart", "these families have no operands"),
        ("-o expp", "`exp`"),
        ("-p binary33", "neither a precision in bits nor a format"),
        ("-p 100000", "up to 16384 bits"),
        ("-o mulRev -r u", "neither --round nor --family"),
        ("-o mulRev,erf", "`erf` is no interval operation"),
    ] {
        let ended = scratch.run(&format!("generate {arguments}"));
        ended.says(2, message);
        assert_eq!(ended.out, "");
    }
}
