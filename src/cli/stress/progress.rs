//! A progress bar on stderr, if that is a terminal.
//!
//! It is implemented here because the usual library links the maths library, and loading that would
//! slow the start of every command.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use twinjudge::stress::{Budget, Progress};

const MAX_CELL_COUNT: usize = 24;
const FRAME_INTERVAL: Duration = Duration::from_millis(50);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct ProgressBar {
    /// When it was last rendered, or `None` if it is hidden.
    last_render_time: Option<Mutex<Instant>>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let is_shown = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let bar = Self { last_render_time: is_shown.then(|| Mutex::new(Instant::now())) };
        bar.render(0.0, "building");
        bar
    }

    /// Shows the progress of a search that starts now.
    pub fn create_listener(
        &self,
        seed: u64,
        Budget { time, cases }: Budget,
    ) -> impl Fn(Progress) + Sync {
        self.render(0.0, &format!("seed {seed}"));
        let start = Instant::now();
        move |progress| match progress {
            Progress::Searching(case_count) => {
                let by_time = time.map_or(0.0, |time| start.elapsed().div_duration_f64(time));
                let by_cases = cases.map_or(0.0, |cases| case_count as f64 / cases as f64);
                self.render_throttled(
                    by_time.max(by_cases),
                    &format!("seed {seed}, {case_count} cases"),
                );
            }
            Progress::Shrinking(verdict) => {
                self.render(1.0, &format!("seed {seed}, shrinking: {verdict}"))
            }
        }
    }

    fn render(&self, fraction: f64, message: &str) {
        // A line that wraps could not be cleared. Some terminals wrap on reaching their last column.
        let columns =
            terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0.into());
        let cell_count = MAX_CELL_COUNT.min(columns / 4);
        let done = "#".repeat((fraction.min(1.0) * cell_count as f64) as usize);
        let mut line = format!("[{done:cell_count$}] {message}");
        line.truncate(columns.saturating_sub(1));
        self.replace_line(&line);
    }

    /// Renders at most once in each `FRAME_INTERVAL`.
    fn render_throttled(&self, fraction: f64, message: &str) {
        if let Some(Ok(mut last_render_time)) = self.last_render_time.as_ref().map(Mutex::try_lock)
            && last_render_time.elapsed() >= FRAME_INTERVAL
        {
            *last_render_time = Instant::now();
            self.render(fraction, message);
        }
    }

    fn replace_line(&self, line: &str) {
        if self.last_render_time.is_some() {
            let _ = io::stderr().write_all(format!("{CLEAR_LINE}{line}").as_bytes());
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.replace_line("");
    }
}
