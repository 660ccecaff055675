//! The headings that people and shop software use, and guessing each column's field from them.

use super::{Table, Target};

/// The field for a column of sizes, colours or other variants. Several columns may have it.
pub const VARIANT: &str = "variant";

pub const OPENING: &str = "([（［【";
pub const CLOSING: &str = ")]）］】";

/// Each entry is a field, its usual headings, and its fallback headings with the best first.
/// Headings are written in the form that [`letters`] returns. `*` matches a shop's name or a
/// language.
pub const HEADINGS: [(&str, &str, &str); 13] = [
    (
        "name",
        "name product productname item itemname article goods",
        "title producttitle *titleshort description itemdescription productdescription",
    ),
    (
        "cost_price",
        "costprice cost unitcost costperunit buyprice buyingprice purchaseprice wholesaleprice",
        "costperitem variantcost defaultunitcost defaultcost supplyprice costofgoods *cogcost \
         *pricecost purchasecost averagecost avgcost",
    ),
    (
        "selling_price",
        "sellingprice price unitprice salesprice sellprice retailprice",
        "regularprice variantprice saleprice defaultprice",
    ),
    (
        "quantity",
        "quantity qty stock instock units onhand openingstock quantityinstock quantityonhand \
         stockquantity",
        "variantinventoryqty inventoryquantity currentquantity* *quantityonhand *stocklevel \
         qtyonhand stockonhand currentstock inventory remaining available",
    ),
    (
        "expiry_step",
        "expirystep expiry expiryday expirydays expires expiresin daystoexpiry daysuntilexpiry \
         daysleft expiration expirydate expirationdate bestbefore",
        "",
    ),
    ("base_probability", "baseprobability probability popularity", ""),
    ("zone", "zone shelfzone", ""),
    ("holding_cost_rate", "holdingcostrate holdingrate", ""),
    ("restock_cost_per_unit", "restockcostperunit restockcost reordercost", ""),
    ("restock_lead_time", "restockleadtime leadtime leadtimedays", ""),
    ("elasticity", "elasticity priceelasticity", ""),
    ("shelf_life", "shelflife shelflifedays", ""),
    (
        VARIANT,
        "variant variation variationname option1value option2value option3value \
         variantoptiononevalue variantoptiontwovalue variantoptionthreevalue",
        "",
    ),
];

/// How a list is to be read.
#[derive(Clone, Default)]
pub struct Choices {
    /// The field that each column gives, if any.
    pub fields: Vec<Option<&'static str>>,
    /// Pairs of a guessed column and another that fits its field just as well.
    pub ties: Vec<(usize, usize)>,
    /// How to read a number such as `1.250`. With `None`, it is inferred from the other numbers.
    pub decimal_mark: Option<char>,
    pub target: Target,
}

impl Choices {
    pub fn guess(table: &Table) -> Self {
        let columns = 0..table.headings.len();
        let is_lightspeed = find(table, "supplyprice").is_some();
        let candidate = |column: usize| {
            let heading = &table.headings[column];
            // Lightspeed names the stock after the outlet, as in `inventory_Main_Outlet`.
            let is_outlet = is_lightspeed && heading.starts_with("inventory_");
            let (field, rank) = field_of(if is_outlet { "inventory" } else { heading })?;
            let is_misleading =
                field == "quantity" && (is_flag(table, column) || is_other_count(heading));
            (!is_misleading).then_some((field, rank))
        };
        let candidates: Vec<_> = columns.clone().map(candidate).collect();
        let mut choices = Self { fields: vec![None; columns.len()], ..Self::default() };
        for (field, ..) in HEADINGS {
            let ranks = candidates.iter().flatten().filter(|(known, _)| *known == field);
            let Some(best) = ranks.map(|(_, rank)| *rank).min() else { continue };
            let mut first = None;
            for column in columns.clone().filter(|&at| candidates[at] == Some((field, best))) {
                match first.filter(|_| field != VARIANT) {
                    Some(first) => choices.ties.push((first, column)),
                    None => (first, choices.fields[column]) = (Some(column), Some(field)),
                }
            }
        }
        choices
    }

    pub fn column_of(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|chosen| *chosen == Some(field))
    }
}

/// The field that a heading names, and how well: 0 is best.
pub fn field_of(heading: &str) -> Option<(&'static str, usize)> {
    // "Item #" is a code, and not the item's name.
    if heading.contains('#') {
        return None;
    }
    let letters = letters(heading);
    HEADINGS.iter().find_map(|&(field, usual, others)| {
        let rank = position(usual, &letters).map(|_| 0);
        Some((field, rank.or_else(|| Some(1 + position(others, &letters)?))?))
    })
}

/// The first column that has one of these headings.
pub fn find(table: &Table, headings: &str) -> Option<usize> {
    table.headings.iter().position(|heading| position(headings, &letters(heading)).is_some())
}

/// The index of `word` in a space-separated list. A `*` in the list matches any text.
pub fn position(words: &str, word: &str) -> Option<usize> {
    words.split(' ').position(|known| match known.split_once('*') {
        Some((start, end)) => word.starts_with(start) && word.ends_with(end),
        None => known == word && !word.is_empty(),
    })
}

/// A heading's letters and digits in lower case, without its currency and what is in brackets.
fn letters(heading: &str) -> String {
    let name = heading.split(|c| OPENING.contains(c)).next().unwrap_or_default();
    let letters: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let bare = ["usd", "eur", "gbp"].iter().find_map(|code| letters.strip_suffix(code));
    bare.unwrap_or(&letters).into()
}

/// Whether the brackets say that a count is not the stock, as in `Qty (sold)`. Square brackets
/// hold a shop's name, and `Stock (not sold)` is the stock.
fn is_other_count(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let remark = heading.split(['(', '（']).nth(1).unwrap_or_default();
    let others = "sold sales min minimum max maximum reorder* order* target reserved alert value";
    (remark.split(|c: char| !c.is_alphanumeric()))
        .take_while(|word| position("not excl* incl* after before less", word).is_none())
        .any(|word| position(others, word).is_some())
}

/// Whether a column only says yes or no, as `In stock?` does.
fn is_flag(table: &Table, column: usize) -> bool {
    let heading = &table.headings[column];
    if heading.contains('?') {
        return true;
    }
    let mut seen = [false; 3];
    for row in table.rows.iter().filter(|row| !row.cell(column).is_empty()) {
        match position("0 1 y n yes no true false", &row.cell(column).to_lowercase()) {
            Some(answer) => seen[answer.min(2)] = true,
            None => return false,
        }
    }
    // Under these headings, 0 and 1 are more likely to mean no and yes than to be a count.
    let is_binary = match letters(heading).as_str() {
        "available" => true,
        // A shop may have one of each product, so that alone is not enough.
        "instock" => seen[0] || find(table, "*left count qty* units*").is_some(),
        _ => false,
    };
    matches!(seen, [false, false, true]) || is_binary && seen[1]
}
