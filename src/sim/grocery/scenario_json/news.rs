//! The news in a scenario file.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{MAX_FACTOR, broken};
use crate::sim::fields::{Field, Fields, whole_number};
use crate::sim::grocery::{Effect, News, NewsKind};
use crate::sim::ordering::sort_short;
use crate::sim::product_list::{Adjustments, name};
use crate::sim::{InputError, MAX_STEPS};

const MAX_NEWS: usize = 200;
/// How many days ahead an event is announced, unless the scenario says.
const USUAL_WARNING: u32 = 3;

const FIELDS: [&str; 9] =
    ["kind", "headline", "products", "announced", "first_day", "last_day", "low", "high", "chance"];

pub fn read_all<'a>(
    field: Field<'a>,
    products: usize,
    adjustments: &mut Adjustments<'a>,
) -> Result<Vec<Arc<News>>, InputError> {
    let list = field.read(format_args!("a list of at most {MAX_NEWS} events"), |json| {
        json.as_array().filter(|list| list.len() <= MAX_NEWS)
    })?;
    let mut all = vec![];
    for (index, json) in list.into_iter().flatten().enumerate() {
        let news = Fields::of(json, "an event").and_then(|fields| {
            adjustments.ignored.extend(fields.unknown(&FIELDS));
            read(fields, products)
        });
        all.push(Arc::new(news.map_err(|error| error.in_item("news", index))?));
    }
    sort_short(&mut all, |news| news.announced);
    Ok(all)
}

fn read(fields: Fields<'_>, products: usize) -> Result<News, InputError> {
    let kind =
        fields.get("kind").required(|field| field.among(&NewsKind::NAMES, &NewsKind::ALL))?;
    let first_day = fields.get("first_day").required(|field| field.whole(1..=MAX_STEPS))?;
    let low = match kind.effect() {
        Effect::Demand => fields.get("low").required(|field| field.number(0.0..=MAX_FACTOR))?,
        Effect::Cost => fields.get("low").required(|field| field.number(0.01..=1.0))?,
        Effect::NoDeliveries => 1.0,
    };
    let usual_notice = first_day.saturating_sub(USUAL_WARNING).max(1);
    let news = News {
        kind,
        headline: name(fields.get("headline"))?,
        products: product_ids(fields.get("products"), products)?,
        announced: fields.get("announced").whole(1..=first_day)?.unwrap_or(usual_notice),
        first_day,
        last_day: fields.get("last_day").whole(first_day..=MAX_STEPS)?.unwrap_or(first_day),
        low,
        high: fields.get("high").number(low..=MAX_FACTOR)?.unwrap_or(low),
        chance: fields.get("chance").number(0.01..=1.0)?.unwrap_or(1.0),
    };
    match kind.effect() {
        Effect::Cost if news.high > low => Err(broken("high", "the same as low in an offer")),
        Effect::Cost if news.chance < 1.0 => Err(broken("chance", "1 in an offer")),
        _ => Ok(news),
    }
}

fn product_ids(field: Field<'_>, count: usize) -> Result<Vec<usize>, InputError> {
    let named =
        field.read(format_args!("a list of product ids from 0 to {}", count - 1), |json| {
            let mut named = vec![false; count];
            for id in json.as_array()? {
                *named.get_mut(usize::try_from(whole_number(id)?).ok()?)? = true;
            }
            Some(named)
        })?;
    Ok((0..count).filter(|id| named.as_ref().is_some_and(|named| named[*id])).collect())
}

pub fn write(news: &News) -> Value {
    json!({
        "kind": news.kind.name(),
        "headline": news.headline,
        "products": news.products,
        "announced": news.announced,
        "first_day": news.first_day,
        "last_day": news.last_day,
        "low": news.low,
        "high": news.high,
        "chance": news.chance,
    })
}
