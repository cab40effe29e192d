//! Takes the comments out of source text, so that what they say is not taken for code.

struct Syntax {
    line: &'static str,
    block: [&'static str; 2],
    quotes: &'static [char],
}

const LISP: Syntax = Syntax { line: ";", block: ["#|", "|#"], quotes: &['"'] };
const PROLOG: Syntax = Syntax { line: "%", block: ["/*", "*/"], quotes: &['"', '\''] };
const C_AND_JAVA: Syntax = Syntax { line: "//", ..PROLOG };

/// `text`, from a file with this extension, with a space for each comment.
pub fn without_comments(text: &str, extension: &str) -> String {
    let syntax = match extension {
        "c" | "java" => C_AND_JAVA,
        _ if super::Language::Lisp.extensions().contains(&extension) => LISP,
        _ => PROLOG,
    };
    let mut code = String::with_capacity(text.len());
    let (mut rest, mut quote, mut is_escaped) = (text, None, false);
    while let Some(next) = rest.chars().next() {
        let is_plain = quote.is_none() && !is_escaped;
        if is_plain && rest.starts_with(syntax.line) {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        } else if let Some(inside) = rest.strip_prefix(syntax.block[0]).filter(|_| is_plain) {
            rest = inside.split_once(syntax.block[1]).map_or("", |(_, after)| after);
            code.push(' ');
        } else {
            // A line's end closes any quote, so that a stray one hides little.
            if next == '\n' || (quote == Some(next) && !is_escaped) {
                quote = None;
            } else if is_plain && syntax.quotes.contains(&next) {
                quote = Some(next);
            }
            is_escaped = next == '\\' && !is_escaped;
            code.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_quoted_text_stays() {
        for (extension, text, code) in [
            ("lisp", "a #| (load \"x\")\n|#b ; c\n#\\; \"d;\" 'e ; f", "a  b \n#\\; \"d;\" 'e "),
            ("pl", "a. % b\n/* c */ d('%'). /* e", "a. \n  d('%').  "),
            ("c", "// main() {\nf(\"\\\"//\", '\"'); // g", "\nf(\"\\\"//\", '\"'); "),
        ] {
            assert_eq!(without_comments(text, extension), code);
        }
    }
}
