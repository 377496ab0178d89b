//! What the splitter says of text that it made no row of, though its writer may have meant one.

/// More notes of one file would hide the rest of a report.
const MOST: usize = 10;

#[derive(Default)]
pub(super) struct Notes {
    kept: Vec<String>,
    count: usize,
}

impl Notes {
    pub(super) fn add(&mut self, line: u64, text: impl std::fmt::Display) {
        self.count += 1;
        if self.count <= MOST {
            self.kept.push(format!("line {line}: {text}"));
        }
    }

    pub(super) fn title(&mut self, line: u64) {
        self.add(line, "taken for a title, and passed over");
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        self.kept.extend((self.count > MOST).then(|| format!("and {} more such lines", self.count - MOST)));
        self.kept
    }
}
