//! The pin and the snapshot of each file under `testdata/`, on our own engine.

use lastbit::judge::Native;

lastbit::suite!(floats = Native, intervals = Native, testdata, in_process, files_only, command = "cargo run --");
