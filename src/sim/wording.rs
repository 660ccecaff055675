//! Numbers and text as they are written in sentences.

pub fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 0.05 => "<0.1%".into(),
        percent if percent > 0.0 && percent < 9.95 => format!("{percent:.1}%"),
        percent => format!("{percent:.0}%"),
    }
}

/// [`percent`], with a decimal where a share just below `mark` would read the same as `mark`.
pub fn percent_against(share: f64, mark: f64) -> String {
    if share < mark && percent(share) == percent(mark) {
        format!("{:.1}%", share.min(mark - 0.001) * 100.0)
    } else {
        percent(share)
    }
}

/// "1 day", "3 days".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "just now", "5 minutes ago", "2 days ago".
pub fn time_ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".into(), |(length, name)| count(seconds / length, name) + " ago")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Trims the text, and replaces each run of white space and control characters with one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether a character is not drawn, but can control a terminal, reverse the text around it, or
/// make two names that look alike differ.
pub fn is_invisible(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
        || matches!(letter, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{feff}')
        || matches!(letter, '\u{200e}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(letter, '\u{3164}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// Removes invisible characters. Zero-width joiners are kept where they can matter, since Persian,
/// Hindi and emoji need them.
pub fn without_invisible(text: &str) -> String {
    let mut visible = String::new();
    for letter in text.chars().filter(|letter| !is_invisible(*letter)) {
        let is_joiner = matches!(letter, '\u{200c}' | '\u{200d}');
        if !is_joiner || visible.ends_with(|before: char| before >= '\u{600}') {
            visible.push(letter);
        }
    }
    visible
}
