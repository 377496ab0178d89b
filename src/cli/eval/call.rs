//! A call as words, `pow 2 0.5`, or as C writes it, `pow(2, 0.5)`.

use anyhow::{Context, Result, ensure};

pub struct Call<'a> {
    pub name: &'a str,
    pub operands: Vec<&'a str>,
    pub is_as_in_c: bool,
}

impl<'a> Call<'a> {
    pub fn read(first: &'a str, others: Vec<&'a str>) -> Result<Self> {
        let Some((name, rest)) = first.split_once('(') else {
            let operands = others.into_iter().map(str::trim).collect();
            return Ok(Self { name: first.trim(), operands, is_as_in_c: false });
        };
        let list = rest.trim_end_matches([';', ' ', '\t', '\r', '\n']).strip_suffix(')');
        let list = list.context("a call must end with `)`: put all of it in one pair of quotes")?;
        ensure!(others.is_empty(), "a call has its operands between its parentheses, and none after them");
        // `&sign` and the like are where C leaves a second result.
        let operands = split(list).into_iter().filter(|operand| !operand.starts_with('&')).collect();
        let name = name.trim().rsplit("::").next().unwrap_or(name);
        Ok(Self { name: name.strip_prefix("__builtin_").unwrap_or(name), operands, is_as_in_c: true })
    }
}

/// Splits at the commas that no bracket encloses. A last comma ends the list.
pub fn split(list: &str) -> Vec<&str> {
    let mut depth = 0i64;
    let is_separator = |character| {
        depth += i64::from("([{".contains(character)) - i64::from(")]}".contains(character));
        character == ',' && depth == 0
    };
    list.trim().split_terminator(is_separator).map(str::trim).collect()
}
