//! Splits `testdata/` into two indexes: our own corpora, which the library embeds, and the published ones, which go
//! into our test binaries alone.

// A build script cannot depend on its own crate, so it includes the files that it shares, under the same paths.
#[cfg(feature = "judge")]
#[allow(dead_code, unused_imports)]
#[path = "../src"]
mod shared {
    pub mod digest;
    pub mod float {
        mod operation;
        pub use operation::*;
    }
    pub mod corpus {
        pub mod split;
    }
    pub mod store {
        pub mod expand;
        pub mod folder;
    }
}

#[cfg(feature = "judge")]
use shared::{corpus, digest, float};

fn main() {
    println!("cargo::rerun-if-changed=tools/build.rs");
    // Each row is a process, and relocating a position-independent one is a quarter of its cost.
    // The published package has no tests, and cargo refuses the argument there.
    let linux_gnu = std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    if linux_gnu && std::path::Path::new("tests/rows.rs").exists() {
        println!("cargo::rustc-link-arg-tests=-no-pie");
    }
    #[cfg(feature = "judge")]
    {
        use shared::store::{expand::expand_some, folder::PUBLISHED};

        let testdata = std::path::Path::new("testdata");
        expand_some(testdata, "bundled.index", |name| !name.starts_with(PUBLISHED));
        if cfg!(feature = "harness") {
            expand_some(testdata, "testdata.index", |name| name.starts_with(PUBLISHED));
        }
    }
}
