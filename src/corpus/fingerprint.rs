//! The hash by which a statement or a row is known again.

use sha2::{Digest, Sha256};

/// The SHA-256 of the words that `feed` hands on, each followed by a line feed, in lower-case hexadecimal.
pub(crate) fn of_words(feed: impl FnOnce(&mut dyn FnMut(&[u8]))) -> String {
    let mut hash = Sha256::new();
    feed(&mut |word| {
        hash.update(word);
        hash.update("\n");
    });
    crate::digest::hexadecimal(&hash.finalize())
}
