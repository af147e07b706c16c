//! CSV that a spreadsheet shows as it was meant.

use std::borrow::Cow;

/// One row of CSV, with its line end. Text that a spreadsheet would run as a formula gets a `'` first.
pub(crate) fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    for cell in cells {
        let _ = writer.write_field(defused(cell.as_ref()).as_bytes());
    }
    let _ = writer.write_record(None::<&[u8]>);
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn defused(cell: &str) -> Cow<'_, str> {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_negative_number_stays_a_number() {
        assert_eq!(csv_line(["=1+1", "-0.5", "a, \"b\"", "@x"]), "'=1+1,-0.5,\"a, \"\"b\"\"\",'@x\n");
    }
}
