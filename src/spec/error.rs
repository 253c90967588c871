//! What is wrong with a spec, or with an input that is checked against one.

use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A range of bytes in a spec.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn of(self, spec: &str) -> &str {
        &spec[self.start..self.end]
    }

    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error { message: message.into(), help: help.into(), span: self, spec: Arc::default() }
    }
}

/// A error in a spec.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    help: String,
    span: Span,
    spec: Arc<str>,
}

impl Error {
    pub(super) fn within(self, spec: &Arc<str>) -> Self {
        Self { spec: Arc::clone(spec), ..self }
    }

    pub(super) fn prefix_message(self, prefix: &str) -> Self {
        Self { message: format!("{prefix}: {}", self.message), ..self }
    }

    /// The line, a caret and what to do, with ANSI colours. `origin` names the spec's file.
    pub fn render(&self, origin: &str) -> String {
        let caret = AnnotationKind::Primary.span(self.span.start..self.span.end);
        let report = Level::ERROR
            .primary_title(&self.message)
            .element(Snippet::source(&*self.spec).path(origin).annotation(caret))
            .element(Level::HELP.message(&self.help));
        Renderer::styled().render(&[report])
    }
}

/// The place where an input departs from its spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: expected {expected}, found {found}")]
pub struct Mismatch {
    /// The line of the input, from 1.
    pub line: usize,
    /// The byte in that line, from 1.
    pub column: usize,
    pub(super) expected: String,
    pub(super) found: String,
}

/// The start of somebody's text, quoted and safe to print.
pub(super) fn quote(text: &[u8]) -> String {
    const MAX_QUOTED_LENGTH: usize = 40;
    let rest = if text.len() > MAX_QUOTED_LENGTH { "..." } else { "" };
    format!("{:?}{rest}", String::from_utf8_lossy(&text[..text.len().min(MAX_QUOTED_LENGTH)]))
}
