//! Tables and text in Markdown.

use crate::corpus::split::excerpt;

/// Text that Markdown shows as it is, on one line.
pub(super) fn escape(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|~&$!#@".contains(c) { format!("\\{c}") } else { c.to_string() };
    excerpt(&text.replace('\n', " "), 8192).chars().map(escape).collect()
}

pub(super) fn row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|cell| format!("| {} ", cell.as_ref())).collect::<String>() + "|\n"
}

/// A paragraph with a list under it, or nothing if the list is empty.
pub(super) fn list(title: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items: String = items.into_iter().map(|item| format!("- {}\n", escape(item.as_ref()))).collect();
    if items.is_empty() { items } else { format!("\n{title}\n\n{items}") }
}
