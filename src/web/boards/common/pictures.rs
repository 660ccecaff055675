//! Which drawing goes with a product's name.

use crate::sim::store::GOODS;

/// Other words that one of the drawings suits.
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

/// A crate, if the name holds no word that there is a drawing for.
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
    // From the dearest down, so that "Apple cake" is a cake.
    let mut drawn = GOODS.iter().rev().map(|(good, _)| good.to_lowercase().replace(' ', "-"));
    let likeness =
        || LIKENESSES.iter().find(|(word, _)| mentions(word)).map_or("crate", |(_, art)| art);
    drawn.find(|good| mentions(good)).unwrap_or_else(|| likeness().into())
}
