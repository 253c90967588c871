//! Showing why an answer is what it is.

use std::io::{self, Write};

use super::format::Format;

/// Shows the reference engine's working.
pub trait Explain: Format {
    /// What the user can ask to see.
    type View: Default;

    /// Writes the working, in ANSI colour, for a screen of `columns`. Colour only repeats what the
    /// text says, so it can be stripped.
    fn explain(
        &self,
        case: &Self::Case,
        view: &Self::View,
        columns: usize,
        out: &mut impl Write,
    ) -> io::Result<()>;
}

/// The colours of explanations and reports.
pub mod style {
    use anstyle::{AnsiColor, Style};

    /// Headings and results.
    pub const STRONG: Style = Style::new().bold();
    /// Labels and padding.
    pub const FAINT: Style = Style::new().dimmed();
    /// What has just changed.
    pub const CHANGED: Style = AnsiColor::Yellow.on_default().bold();
    /// Success.
    pub const GOOD: Style = AnsiColor::Green.on_default().bold();
    /// Failure, or a point that the statement leaves open.
    pub const BAD: Style = AnsiColor::Red.on_default().bold();
}
