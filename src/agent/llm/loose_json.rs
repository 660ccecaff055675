//! JSON as models write it: with single quotes, bare keys, trailing commas and Python's constants.

use serde_json::Value;

enum Token<'a> {
    /// What lies between a string's quotes.
    Quoted(&'a str),
    Word(&'a str),
    Mark(char),
}

/// The tokens of `text`, each with its end offset. An unclosed string ends the iteration.
fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, usize)> {
    let is_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    let (mut rest, mut expects_value) = (text, true);
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        // A single quote opens a string only where a key or a value is expected.
        let (token, length) = if first == '"' || first == '\'' && expects_value {
            let mut is_escaped = false;
            let inside = rest[1..].find(|c: char| {
                let closes = c == first && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                closes
            })?;
            (Token::Quoted(&rest[1..=inside]), inside + 2)
        } else if is_word(first) {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            (Token::Word(&rest[..length]), length)
        } else {
            (Token::Mark(first), first.len_utf8())
        };
        expects_value = matches!(token, Token::Mark('{' | '[' | ',' | ':'));
        rest = &rest[length..];
        Some((token, text.len() - rest.len()))
    })
}

/// The length in bytes of the object at the start of `text`, if its braces balance.
pub fn object_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    tokens(text).find_map(|(token, end)| {
        depth += i32::from(matches!(token, Token::Mark('{')))
            - i32::from(matches!(token, Token::Mark('}')));
        (depth == 0).then_some(end)
    })
}

/// Rewrites `text` as strict JSON, and parses that.
pub fn parse(text: &str) -> Option<Value> {
    let mut strict = String::with_capacity(text.len());
    let mut tokens = tokens(text).map(|(token, _)| token).peekable();
    while let Some(token) = tokens.next() {
        match (token, tokens.peek()) {
            (Token::Mark(','), Some(Token::Mark('}' | ']'))) => {}
            (Token::Mark(mark), _) => strict.push(mark),
            (Token::Quoted(text), _) | (Token::Word(text), Some(Token::Mark(':'))) => {
                quote(text, &mut strict)
            }
            (Token::Word("None"), _) => strict += "null ",
            (Token::Word(word @ ("True" | "False")), _) => strict += &word.to_lowercase(),
            // The space keeps `1 5` from becoming 15.
            (Token::Word(word), _) => strict.extend([word, " "]),
        }
    }
    serde_json::from_str(&strict).ok()
}

fn quote(inside: &str, strict: &mut String) {
    strict.push('"');
    let mut chars = inside.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => match chars.next() {
                Some(escaped) if "\"\\/bfnrtu".contains(escaped) => strict.extend(['\\', escaped]),
                other => strict.extend(other),
            },
            '"' => strict.push_str("\\\""),
            _ => strict.push(if c.is_control() { ' ' } else { c }),
        }
    }
    strict.push('"');
}
