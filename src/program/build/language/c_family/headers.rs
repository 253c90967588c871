//! The headers that we supply to C and C++ builds, and the part of a file that can be precompiled.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::program::build::directory::BuildDirectory;
use crate::program::error::Error;

/// A header that is included ahead of the source file.
pub const PRELUDE: &str = "twinjudge-prelude.h";

/// Newer standards removed `gets` from the headers, though not from the library.
pub const GETS_DECLARATION: &str =
    "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";

/// ac-library defines these functions without `inline`, so every build would compile them, used or
/// not. That takes most of its time. Declaring them first changes nothing else.
const ATCODER_DECLARATIONS: &str = "\
#include <string>
#include <vector>
namespace atcoder {
inline std::vector<long long> convolution_ll(const std::vector<long long> &, const std::vector<long long> &);
inline std::vector<int> suffix_array(const std::vector<int> &, int), suffix_array(const std::string &),
    lcp_array(const std::string &, const std::vector<int> &), z_algorithm(const std::string &);
namespace internal {
inline std::vector<int> sa_naive(const std::vector<int> &), sa_doubling(const std::vector<int> &);
}
}
";

/// The include directory that holds a symbolic link to the user's `atcoder` directory. Searching
/// the source's own directory instead would let a program named `queue` shadow `<queue>`.
pub const LINKED_DIRECTORY: &str = "twinjudge-include";

/// The part of `<bits/stdc++.h>` that suffices for nearly every solution. It has the names that
/// are new in C++17, such as `visit`, so that a collision sends all profiles to the same standard.
const COMMON_HEADERS: &str = "\
    cassert cctype cerrno cfenv cfloat cinttypes climits clocale cmath csetjmp csignal cstdarg cstddef \
    cstdint cstdio cstdlib cstring ctime cwchar cwctype algorithm any array bit bitset charconv chrono compare \
    complex concepts deque exception forward_list fstream functional initializer_list iomanip ios \
    iostream istream iterator limits list map memory new numbers numeric optional ostream queue random \
    ranges ratio set span sstream stack stdexcept streambuf string string_view tuple type_traits \
    typeinfo unordered_map unordered_set utility variant vector";

const RARE_HEADERS: &str = "\
    atomic condition_variable expected format future locale mutex print regex thread valarray";

/// How much of the standard library `<bits/stdc++.h>` includes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LibrarySubset {
    /// All of it, as on a judge. Our own version of that header is used if the compiler has none.
    Full,
    /// Even precompiled, the rare headers take a third of a build's time, as GCC instantiates the
    /// templates that they use again for each program.
    Common,
}

/// Writes our headers for `subset` to `directory`, and returns the flags that select them.
pub fn write_headers(
    directory: &BuildDirectory,
    subset: LibrarySubset,
    atcoder_directory: Option<&Path>,
) -> Result<Vec<PathBuf>, Error> {
    let (flag, name, headers): (_, _, &[_]) = match subset {
        LibrarySubset::Full => ("-idirafter", "twinjudge-full", &[COMMON_HEADERS, RARE_HEADERS]),
        LibrarySubset::Common => ("-isystem", "twinjudge-common", &[COMMON_HEADERS]),
    };
    let headers = headers.iter().flat_map(|names| names.split_whitespace());
    let text: String = headers.map(format_optional_include).collect();
    directory.write(format!("{name}/bits/stdc++.h"), text)?;
    let mut flags = vec![flag.into(), directory.join(name)];
    if let Some(target) = atcoder_directory {
        let parent = directory.join(LINKED_DIRECTORY);
        if !parent.exists() {
            std::fs::create_dir(&parent)?;
            symlink(target, parent.join("atcoder"))?;
        }
        flags.extend(["-I".into(), parent]);
    }
    Ok(flags)
}

fn format_optional_include(name: &str) -> String {
    format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")
}

/// The library includes and `#pragma GCC` lines at the top of `source_text`, if any of them is
/// slow to compile. Including them once more, ahead of the file, does not change its meaning.
pub fn extract_preamble(source_text: &str) -> Option<String> {
    let mut preamble = String::new();
    let mut rest = source_text.trim_start();
    while !rest.is_empty() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1.trim_start();
            continue;
        }
        let (line, next_lines) = rest.split_once('\n').unwrap_or((rest, ""));
        let line = line.trim_end();
        let directive = line.strip_prefix('#').map(str::trim_start).unwrap_or_default();
        let header = (directive.strip_prefix("include"))
            .and_then(|name| name.trim_start().strip_prefix('<')?.split_once('>'))
            .map(|(name, _)| name);
        let has_all_headers = preamble.contains("bits/stdc++.h");
        match header {
            _ if line.ends_with('\\') || line.contains("/*") => break,
            // An `inline` declaration must precede the definition.
            Some("atcoder/all") if !preamble.contains("atcoder/") => {
                preamble += &format!(
                    "#if __has_include(<atcoder/all>)\n{ATCODER_DECLARATIONS}#include <atcoder/all>\n#endif\n"
                )
            }
            Some(name) if name.starts_with("atcoder/") => {
                preamble += &format_optional_include(name)
            }
            Some(name) if is_standard_header(name) && has_all_headers => {}
            Some(name) if is_standard_header(name) => preamble += &format!("#include <{name}>\n"),
            _ if ["pragma GCC optimize", "pragma GCC target"]
                .iter()
                .any(|it| directive.starts_with(it)) =>
            {
                if has_all_headers {
                    break;
                }
                preamble += &format!("#{directive}\n");
            }
            _ if line.starts_with("//")
                || directive.starts_with("//")
                || cannot_affect_headers(line, directive) => {}
            _ => break,
        }
        rest = next_lines.trim_start();
    }
    let is_cpp_header =
        |line: &str| line.starts_with("#include") && !line.contains("<c") && !line.contains(".h>");
    (preamble.contains("bits/stdc++.h") || preamble.lines().any(is_cpp_header)).then_some(preamble)
}

/// Whether `line` is one of those that commonly precede `#include <atcoder/all>`, and a header
/// means the same before and after it.
fn cannot_affect_headers(line: &str, directive: &str) -> bool {
    let is_alias =
        (line.starts_with("using ") || line.starts_with("typedef ")) && line.ends_with(';');
    is_alias
        || directive.starts_with("define rep")
        || directive.starts_with("if __has_include(<atcoder/")
}

/// Whether `name` is a standard header, and so is safe to include twice.
fn is_standard_header(name: &str) -> bool {
    let cpp_name = name.strip_suffix(".h").map_or(name.into(), |stem| format!("c{stem}"));
    let mut headers = [COMMON_HEADERS, RARE_HEADERS].into_iter().flat_map(str::split_whitespace);
    name == "bits/stdc++.h" || headers.any(|header| header == cpp_name)
}

#[test]
fn a_preamble_ends_at_anything_that_could_change_a_header() {
    let all_headers = "#include <bits/stdc++.h>\n";
    let with_atcoder = all_headers.to_owned() + &format_optional_include("atcoder/dsu");
    let cases = [
        ("/* a\nb */ // c\r\n#include<bits/stdc++.h> // d\r\n#include <map>\n", all_headers),
        ("#include <map>\n#define int long\n#include <set>\n", "#include <map>\n"),
        ("#include <map>\n#include <mine.h>\n#include <set>\n", "#include <map>\n"),
        ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n", ""),
        ("#include <cstdio>\n#include <math.h>\nint main() {}\n", ""),
        ("#include <bits/stdc++.h>\nusing namespace std;\n#include <atcoder/dsu>", &with_atcoder),
        ("#include <bits/stdc++.h>\n#define NDEBUG\n#include <atcoder/all>", all_headers),
    ];
    for (source_text, expected) in cases {
        assert_eq!(extract_preamble(source_text).unwrap_or_default(), expected, "{source_text}");
    }
}
