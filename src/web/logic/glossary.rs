//! What each figure on the page means.

pub struct Term {
    pub name: &'static str,
    /// The icon that stands for it on a card, if one does.
    pub icon: Option<&'static str>,
    pub meaning: &'static str,
}

/// The term behind a label such as "Waste" or "Sales × 12".
pub fn look_up(label: &str) -> Option<Term> {
    let label = label.split(" ×").next()?.split(" per ").next()?;
    let fields = |line: &'static str| {
        let mut fields = line.split(" | ");
        let (name, meaning) = (fields.next().filter(|name| *name == label)?, fields.next()?);
        Some(Term { name, meaning, icon: fields.next() })
    };
    include_str!("glossary.txt").lines().find_map(fields)
}

/// For `data-term`, which makes an element explain itself when it is tapped.
pub fn term(label: &str) -> Option<&'static str> {
    look_up(label).map(|term| term.name)
}
