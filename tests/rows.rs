//! One test for each row under `testdata/`, on our own engine.

use lastbit::judge::Native;

lastbit::suite!(floats = Native, intervals = Native, testdata, in_process, rows_only, command = "cargo run --");
