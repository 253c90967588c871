//! Rewrites the assembly that `-fsanitize-coverage=trace-pc,trace-cmp` produces, for `runtime.c`.
//!
//! The compiler's hooks have no ids, and do not distinguish the user's code from the library's.
//! The `.loc` directives in the assembly do, so this pass:
//!
//! - passes a dense id to the hook of each basic block of the user's code. All library blocks share
//!   [`LIBRARY_EDGE`], whose count measures their cost without adding noise to the coverage;
//! - passes an id to each comparison hook in the user's code, and deletes the others;
//! - derives the line table.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;
use std::path::Path;
use std::{fs, io, mem};

use super::line_table;

/// The file in which a build puts the assembly to instrument.
pub const FILE_NAME: &str = "Main.s";

const LIBRARY_EDGE: u32 = 0;

/// The size of the table in `runtime.c`. Any further blocks count as [`LIBRARY_EDGE`].
const MAX_EDGES: u32 = 1 << 16;

const LOCAL_LABEL_PREFIX: &str = if cfg!(target_os = "macos") { "L" } else { ".L" };
const SYMBOL_PREFIX: &str = if cfg!(target_os = "macos") { "_" } else { "" };
const HOOK_PREFIX: &str = "__sanitizer_cov_trace_";

/// Functions that exit without running the destructor that writes the record.
const IMMEDIATE_EXITS: [&str; 3] = ["_exit", "_Exit", "quick_exit"];

/// Instruments [`FILE_NAME`] in `directory`, and writes the line table of `main_file` beside it.
/// `other_user_files` are suffixes of the paths of the user's other source files.
pub fn instrument_file(
    directory: &Path,
    main_file: &str,
    other_user_files: &[&Path],
) -> io::Result<()> {
    if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        return Err(io::Error::other("coverage needs an x86-64 or AArch64 processor"));
    }
    let bytes = fs::read(directory.join(FILE_NAME))?;
    let text = String::from_utf8_lossy(&bytes);
    let mut rewriter = Rewriter { main_file, other_user_files, ..Rewriter::default() };
    text.lines().for_each(|line| rewriter.add_line(line));
    fs::write(directory.join(FILE_NAME), rewriter.format_assembly())?;
    fs::write(
        directory.join(line_table::FILE_NAME),
        rewriter.format_line_table(&fs::read(directory.join(main_file))?),
    )
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Origin {
    /// A line of the main file. Line 0 is code that the compiler generated.
    MainFile(usize),
    OtherUserFile,
    #[default]
    Library,
}

enum OutputLine<'a> {
    Verbatim(&'a str),
    /// The hook of the block with this index.
    BlockHook(usize, &'a str),
    ComparisonHook(u32, &'a str),
    Replaced(String),
}

#[derive(Default)]
struct LineUse {
    /// The blocks that contain the line's instructions. `None` is code outside any known block.
    blocks: BTreeSet<Option<usize>>,
    /// False if the line has only jumps. `while (true)` may have only the jump that repeats it.
    has_effect: bool,
}

#[derive(Default)]
struct Rewriter<'a> {
    main_file: &'a str,
    other_user_files: &'a [&'a Path],
    output: Vec<OutputLine<'a>>,
    /// The origin of each `.file` number, with line 0 for the main file.
    files: HashMap<&'a str, Origin>,
    origin: Origin,
    /// The edge id of each block. A block is the code from its hook to the next jump target.
    edges: Vec<u32>,
    current_block: Option<usize>,
    /// The origins of the instructions since the last jump target, if no hook has followed yet.
    pending_origins: Vec<Origin>,
    is_at_function_entry: bool,
    edge_count: u32,
    comparison_count: u32,
    lines: BTreeMap<usize, LineUse>,
}

impl<'a> Rewriter<'a> {
    fn add_line(&mut self, line: &'a str) {
        let mut words = line.split_whitespace();
        let first_word = words.next().unwrap_or("#");
        let mut output = OutputLine::Verbatim(line);
        match first_word {
            ".file" => {
                let path = line.rsplit('"').nth(1).unwrap_or_default();
                self.files
                    .insert(words.next().unwrap_or_default(), self.classify_file(path.as_ref()));
            }
            ".loc" => {
                self.origin =
                    self.files.get(words.next().unwrap_or_default()).copied().unwrap_or_default();
                if let Origin::MainFile(line_number) = &mut self.origin {
                    *line_number = words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
                }
                // The line on which a closure begins also creates it, which may need no code.
                if mem::take(&mut self.is_at_function_entry) {
                    self.attribute_instruction(self.origin);
                }
            }
            _ if let Some(label) = first_word.strip_suffix(':') => {
                if is_jump_target(label) {
                    self.flush_pending_origins();
                    self.current_block = None;
                    self.is_at_function_entry = !label.starts_with(LOCAL_LABEL_PREFIX);
                }
            }
            _ if first_word.starts_with(|c: char| c.is_ascii_alphabetic()) => {
                output = self.add_instruction(line, first_word, words.next().unwrap_or_default());
            }
            _ => {}
        }
        self.output.push(output);
    }

    fn add_instruction(&mut self, line: &'a str, mnemonic: &str, operand: &str) -> OutputLine<'a> {
        let is_call = matches!(mnemonic, "call" | "callq" | "bl" | "blr");
        let is_jump = matches!(mnemonic, "jmp" | "b");
        let symbol = operand.trim_prefix('*').split('@').next().unwrap_or_default();
        let symbol = symbol.trim_prefix(SYMBOL_PREFIX);
        match symbol.strip_prefix(HOOK_PREFIX).filter(|_| is_call || is_jump) {
            Some("pc") => {
                self.current_block = Some(self.edges.len());
                self.edges.push(LIBRARY_EDGE);
                self.flush_pending_origins();
                self.attribute_instruction(self.origin);
                OutputLine::BlockHook(self.edges.len() - 1, line)
            }
            // `cmpf` and `cmpd` compare floating-point numbers.
            Some(hook) if self.origin == Origin::Library || matches!(hook, "cmpf" | "cmpd") => {
                OutputLine::Verbatim(if is_jump { "\tret" } else { "" })
            }
            Some(_) => {
                self.comparison_count += 1;
                OutputLine::ComparisonHook(self.comparison_count, line)
            }
            None => {
                self.pending_origins.push(self.origin);
                // After a transfer of control, reaching the next hook is no longer certain.
                let is_branch =
                    ["j", "ret", "b.", "br", "cb", "tb"].iter().any(|it| mnemonic.starts_with(it));
                if self.current_block.is_some() || is_call || is_jump || is_branch {
                    self.flush_pending_origins();
                }
                if let Origin::MainFile(line_number) = self.origin {
                    self.lines.entry(line_number).or_default().has_effect |=
                        !is_jump && mnemonic != "nop";
                }
                if is_call && IMMEDIATE_EXITS.contains(&symbol) {
                    return OutputLine::Replaced(format!(
                        "\t{mnemonic}\t{SYMBOL_PREFIX}{HOOK_PREFIX}exit"
                    ));
                }
                OutputLine::Verbatim(line)
            }
        }
    }

    fn classify_file(&self, path: &Path) -> Origin {
        if path.ends_with(self.main_file) {
            Origin::MainFile(0)
        } else if self.other_user_files.iter().any(|suffix| path.ends_with(suffix)) {
            Origin::OtherUserFile
        } else {
            Origin::Library
        }
    }

    fn flush_pending_origins(&mut self) {
        while let Some(origin) = self.pending_origins.pop() {
            self.attribute_instruction(origin);
        }
    }

    /// Records that the current block has an instruction from `origin`.
    fn attribute_instruction(&mut self, origin: Origin) {
        if let Origin::MainFile(line_number) = origin {
            self.lines.entry(line_number).or_default().blocks.insert(self.current_block);
        }
        if let Some(block) = self.current_block
            && origin != Origin::Library
            && self.edges[block] == LIBRARY_EDGE
            && self.edge_count + 1 < MAX_EDGES
        {
            self.edge_count += 1;
            self.edges[block] = self.edge_count;
        }
    }

    fn format_assembly(&self) -> String {
        let mut text = String::new();
        // A call clobbers the argument registers anyway, so setting one before it is safe.
        let format_call = |registers: [&str; 2], id: u32, call: &str| match registers {
            [register, _] if cfg!(target_arch = "x86_64") => {
                format!("\tmovl\t${id}, %{register}\n{call}")
            }
            [_, register] => format!("\tmov\t{register}, #{}\n{call}", id % MAX_EDGES),
        };
        for line in &self.output {
            match line {
                OutputLine::Verbatim(line) => text += line,
                OutputLine::Replaced(line) => text += line,
                OutputLine::BlockHook(block, call) => {
                    text += &format_call(["edi", "w0"], self.edges[*block], call)
                }
                OutputLine::ComparisonHook(id, call) => {
                    text += &format_call(["edx", "w2"], *id, call)
                }
            }
            text.push('\n');
        }
        text
    }

    fn format_line_table(&self, source: &[u8]) -> String {
        let mut table = String::new();
        for (text, line_number) in source.split(|&byte| byte == b'\n').zip(1..) {
            // A line with only a closing brace may hold just the cleanup after an exception.
            let has_statement = text
                .trim_ascii_start()
                .trim_prefix(b"}")
                .iter()
                .take_while(|&&byte| byte != b'/')
                .any(u8::is_ascii_alphanumeric);
            let Some(usage) =
                self.lines.get(&line_number).filter(|usage| usage.has_effect && has_statement)
            else {
                continue;
            };
            let edges: Option<String> = usage
                .blocks
                .iter()
                .map(|block| Some(format!(" {}", self.edges[(*block)?])))
                .collect();
            if let Some(edges) = edges.filter(|edges| !edges.is_empty()) {
                writeln!(table, "{line_number}{edges}").expect("writing to a string succeeds");
            }
        }
        table
    }
}

/// Whether control can enter at `label`: a function, GCC's `.L12` or LLVM's `.LBB3_12`. The other
/// local labels are for debug information and exception tables.
fn is_jump_target(label: &str) -> bool {
    label.strip_prefix(LOCAL_LABEL_PREFIX).is_none_or(|name| {
        name.starts_with(|c: char| c.is_ascii_digit())
            || name.starts_with("BB") && name.contains('_')
    })
}
