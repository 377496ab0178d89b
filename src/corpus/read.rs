//! Which reader a row goes to.

use super::case::Wanted;
use super::{Case, Diagnostic, Row, RowFormat, general, glibc, ieee, itl, libc_test, mpfr, testfloat};

impl Case {
    /// Reads a row. The operands of an ITL statement are rounded to `precision` bits, where 53 means binary64.
    pub fn read(row: &Row<'_>, precision: u32) -> Result<Self, Diagnostic> {
        Self::read_some(row, precision, None)
    }

    /// As [`Self::read`], but of a general row's many checks, only those that are `wanted` are made, if any is.
    pub(crate) fn read_some(row: &Row<'_>, precision: u32, wanted: Wanted<'_>) -> Result<Self, Diagnostic> {
        if let Some(fault) = row.fault {
            return Err(Diagnostic(fault.to_owned()));
        }
        match row.format {
            RowFormat::DataCheck(function) => mpfr::data_check(row.text, function),
            RowFormat::Pow => mpfr::pow(row.text),
            RowFormat::Elementary => mpfr::elementary(row.text),
            RowFormat::Ieee => match ieee::sides(row.text)? {
                (head, right) if general::is_general(&head) => general::row(&head, right, wanted),
                (head, right) => ieee::row(&head, right),
            },
            RowFormat::Itl => itl::statement(row.text, precision),
            RowFormat::Glibc => glibc::row(row.text),
            RowFormat::LibcTest(function) => libc_test::row(row.text, function),
            RowFormat::TestFloat(arguments) => testfloat::row(row.text, arguments),
        }
    }
}
