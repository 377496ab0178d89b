//! A file that people edit and we rewrite: the lines that we do not change keep their bytes.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

#[derive(Clone, Debug, Default)]
pub(crate) struct TextFile {
    /// The encoding that its byte-order mark names, if it has one.
    marked: Option<&'static Encoding>,
    /// The rest, as it is, or as UTF-8 if it was UTF-16.
    bytes: Vec<u8>,
}

impl TextFile {
    pub(crate) fn read(file: &[u8]) -> Self {
        match Encoding::for_bom(file) {
            Some((encoding, mark)) if encoding == UTF_8 => Self { marked: Some(UTF_8), bytes: file[mark..].to_vec() },
            Some((encoding, _)) => Self { marked: Some(encoding), bytes: encoding.decode(file).0.as_bytes().to_vec() },
            None => Self { marked: None, bytes: file.to_vec() },
        }
    }

    /// Each line and its end, which is LF, CRLF, CR or nothing.
    fn ended_lines(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || {
            let (line, after) = rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
            let end;
            (end, rest) = after.split_at(if after.starts_with(b"\r\n") { 2 } else { after.len().min(1) });
            (line.len() + end.len() > 0).then_some((line, end))
        })
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.ended_lines().map(|(line, _)| line)
    }

    /// The file with some lines, by their numbers from 1, `replaced` by any number of others, and more `added` at its
    /// end. An empty file first gets the `header`.
    pub(crate) fn rewrite(
        &self,
        header: &str,
        mut replaced: HashMap<usize, Vec<Vec<u8>>>,
        added: Vec<Vec<u8>>,
    ) -> Vec<u8> {
        let usual_end = self.ended_lines().map(|(_, end)| end).find(|end| !end.is_empty()).unwrap_or(b"\n");
        let mut text = Vec::new();
        if self.bytes.trim_ascii().is_empty() {
            text.extend([header.as_bytes(), usual_end].concat());
        }
        for (number, (line, end)) in (1..).zip(self.ended_lines()) {
            match replaced.remove(&number) {
                Some(lines) => lines.iter().for_each(|line| text.extend([line, usual_end].concat())),
                None => text.extend([line, if end.is_empty() && !added.is_empty() { usual_end } else { end }].concat()),
            }
        }
        added.iter().for_each(|line| text.extend([line, usual_end].concat()));
        match self.marked {
            None => text,
            Some(encoding) if encoding == UTF_8 => ["\u{feff}".as_bytes(), &text].concat(),
            Some(encoding) => {
                let in_order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
                format!("\u{feff}{}", String::from_utf8_lossy(&text)).encode_utf16().flat_map(in_order).collect()
            }
        }
    }
}
