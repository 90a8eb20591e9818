//! Recognises programs, whose strings may hold patterns that are only parts of what they build.

/// Says whether a line is Lua or Python, the languages of Golly's scripts, and cannot be prose.
pub(crate) fn is_code(text: &str) -> bool {
    if text.starts_with(['#', '!']) {
        return text.starts_with("#!/");
    }
    let words =
        Vec::from_iter(text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).take(5));
    let is_declaration = match words[..] {
        ["import", module] | ["import", module, "as", _] | ["from", module, "import", ..] => {
            is_name(module) && !module.ends_with('.')
        }
        ["local", _, ..] => text.contains('=') || words[1] == "function",
        ["def" | "function", name, ..] => name.contains('('),
        _ => false,
    };
    is_declaration || is_call(text) || opens_long_string(text)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c))
}

/// Recognises a call such as `g.new("")` or `gun = pattern(`.
fn is_call(text: &str) -> bool {
    let Some((before, arguments)) = text.split_once('(') else { return false };
    let function = before.rsplit('=').next().unwrap_or(before).trim_start();
    is_name(function) && (arguments.is_empty() || arguments.starts_with(['"', '\'']))
}

fn opens_long_string(text: &str) -> bool {
    // LifeViewer's scripts also start with `[[`, but do not come where a value would.
    let opens_lua = text.rsplit_once("[[").is_some_and(|(before, after)| {
        !after.contains("]]") && before.trim_end().ends_with(['=', '(', '-', ','])
    });
    opens_lua || ["\"\"\"", "'''"].iter().any(|quotes| is_left_open(text, quotes))
}

/// CSV doubles the quotes within a field, so its rows always have an even number.
fn is_left_open(text: &str, quotes: &str) -> bool {
    text.contains(quotes) && text.matches(&quotes[..1]).count() % 2 == 1
}
