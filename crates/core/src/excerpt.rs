use arrayvec::ArrayString;
use core::fmt::{self, Write};

/// The start of some offending text, kept inline so that an error can name it without an allocator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Excerpt {
    text: ArrayString<32>,
    cut: bool,
}

impl Excerpt {
    pub(crate) fn of(text: impl fmt::Display) -> Self {
        let mut excerpt = Self::default();
        excerpt.cut = write!(excerpt, "{text}").is_err();
        excerpt
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }
}

/// Writes a short text of several parts so that a width in the format string still applies.
#[inline]
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, text: fmt::Arguments<'_>) -> fmt::Result {
    if f.width().is_none() {
        return f.write_fmt(text);
    }
    let mut whole = ArrayString::<80>::new();
    whole.write_fmt(text)?;
    f.pad(&whole)
}

impl Write for Excerpt {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.text.try_push(c).map_err(|_| fmt::Error))
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}{}`", self.text.escape_debug(), if self.cut { "..." } else { "" })
    }
}
