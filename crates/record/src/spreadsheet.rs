//! Keeps a spreadsheet from taking text for a formula: such text gets an apostrophe before it.

/// Text that has apostrophes already gets one more, so that the reader can always take one off.
pub(crate) fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

pub(crate) fn without_apostrophe(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| needs_apostrophe(text)).unwrap_or(field)
}
