//! Finds I/O redirection that depends on whether the judge defines `ONLINE_JUDGE`.

use super::executable::Executable;
use super::source::SourceLocation;

const MACRO: &str = "ONLINE_JUDGE";

/// Substrings of code that opens a file or replaces a standard stream.
const REDIRECTS: [&str; 9] = [
    "open(",
    "open (",
    "fstream",
    "File::create",
    "FileInputStream",
    "FileOutputStream",
    "FileReader",
    "System.setIn",
    "System.setOut",
];

/// The first line that opens a file under a conditional on `ONLINE_JUDGE`.
pub fn find_macro_dependent_redirect(executable: &Executable) -> Option<SourceLocation> {
    let source = executable.source()?;
    source.location(find_redirect_line(&source.text())?)
}

fn find_redirect_line(text: &str) -> Option<usize> {
    // For each open preprocessor conditional, whether it tests the macro.
    let mut conditionals = Vec::new();
    // The indentation of the enclosing `if` statement that tests the macro.
    let mut statement_indent = None;
    for (line, line_number) in text.lines().zip(1..) {
        let code = line.split("//").next().unwrap_or(line).trim();
        let tests_macro = code.contains(MACRO);
        if let Some(directive) = code.strip_prefix('#').filter(|rest| !rest.starts_with('[')) {
            let directive = directive.trim_start();
            if directive.starts_with("if") {
                conditionals.push(tests_macro);
            } else if directive.starts_with("endif") {
                conditionals.pop();
            } else if let Some(innermost) = conditionals.last_mut() {
                *innermost |= directive.starts_with("elif") && tests_macro;
            }
            continue;
        }
        let indent = line.len() - line.trim_start().len();
        let continues_statement = code.is_empty() || code.starts_with('{') || code.contains("else");
        statement_indent = statement_indent
            .filter(|&outer_indent| indent > outer_indent || continues_statement)
            .or(tests_macro.then_some(indent));
        let is_conditional = statement_indent.is_some() || conditionals.contains(&true);
        if is_conditional && REDIRECTS.iter().any(|redirect| code.contains(redirect)) {
            return Some(line_number);
        }
    }
    None
}

#[test]
fn finds_only_redirects_under_the_macro() {
    let cases = [
        ("#ifndef ONLINE_JUDGE\n#if A\n#endif\nfreopen(a, b, stdin);\n#endif", Some(4)),
        ("#ifdef ONLINE_JUDGE\n#else\n  std::ifstream cin(a);\n#endif", Some(3)),
        ("#ifndef ONLINE_JUDGE\n// freopen(a);\n#endif\nfreopen(a, b, stdin);", None),
        ("#ifdef LOCAL\nfreopen(a, b, stdin);\n#endif", None),
        ("if (System.getProperty(\"ONLINE_JUDGE\") == null) {\n  System.setIn(a);\n}", Some(2)),
        ("if 'ONLINE_JUDGE' in os.environ:\n    pass\nopen(0)", None),
    ];
    for (text, expected_line) in cases {
        assert_eq!(find_redirect_line(text), expected_line, "{text}");
    }
}
