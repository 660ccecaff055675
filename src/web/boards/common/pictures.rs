//! Which drawing goes with a product's name.

use crate::sim::store::GOODS;
use crate::web::browser::dom::find;

/// Words that have no drawing of their own, each with a similar drawing.
const LIKENESSES: [(&str, &str); 12] = [
    ("cream", "yogurt"),
    ("crème", "yogurt"),
    ("yoghurt", "yogurt"),
    ("fish", "salmon"),
    ("tuna", "salmon"),
    ("beef", "steak"),
    ("meat", "steak"),
    ("cola", "soda"),
    ("oil", "olive-oil"),
    ("loaf", "bread"),
    ("berry", "berries"),
    ("strawberries", "berries"),
];

/// The drawing for a word in the name, or a crate if no word has one.
pub fn picture_for(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let padded = format!("-{}-", words.join("-"));
    let mentions = |word: &str| {
        let stems = [word, word.trim_end_matches('s'), word.trim_end_matches("es")];
        stems.iter().any(|stem| {
            padded.contains(&format!("-{stem}-")) || padded.contains(&format!("-{stem}s-"))
        })
    };
    // Try the most expensive goods first, so that "Apple cake" is a cake.
    let mut drawn = GOODS.iter().rev().map(|(good, _)| good.to_lowercase().replace(' ', "-"));
    let likeness =
        || LIKENESSES.iter().find(|(word, _)| mentions(word)).map_or("crate", |(_, art)| art);
    drawn.find(|good| mentions(good)).unwrap_or_else(|| likeness().into())
}

/// Adds the drawings that neither the store nor the grocery uses. Theirs are in `index.html`.
pub fn add_other_pictures() {
    if let Some(sheet) = find("#other-pictures:empty") {
        sheet.set_inner_html(include_str!("pictures.svg"));
    }
}
