//! The grocery in sentences.

use super::{Change, Decision, Decisions, Effect, Grocery, Item, News, Notice, Shop};
use crate::sim::ordering::sort_short;
use crate::sim::product_list::distinct_name;
use crate::sim::wording::{capitalised, count, listed};
use crate::sim::{Money, View, Words, round};

/// A sentence names at most this many products, and counts the rest.
const MOST_NAMES: usize = 6;

impl Words for Grocery {
    const SUBJECT: &'static str = "Grocery";
    const ABOUT: &'static str = "A shop whose demand must be learned from its sales. Each day its owner orders, prices and places any number of products.";

    fn title(shop: &Shop) -> Option<&str> {
        shop.scenario.name.as_deref()
    }

    fn goal(shop: &Shop) -> String {
        let target = shop.scenario.currency.brief(shop.scenario.profit_target);
        format!("Make {target} of profit by the end of day {}.", shop.scenario.max_steps)
    }

    fn describe(shop: &Shop, decisions: &Decisions) -> String {
        let mut sorted = decisions.0.clone();
        sort_short(&mut sorted, |decision| (decision.change.kind(), decision.product));
        let mut text = String::new();
        let mut last_verb = "";
        for (verb, object) in sorted.into_iter().map(|decision| shop.command(decision)) {
            text += &match last_verb {
                "" => format!("{verb} {object}"),
                _ if verb == last_verb => format!(", {object}"),
                _ => format!("; {} {object}", verb.to_lowercase()),
            };
            last_verb = verb;
        }
        if text.is_empty() { "No changes".into() } else { text }
    }

    fn recap(shop: &Shop) -> String {
        let (sold, profit) = (shop.latest.units.sold, shop.amount(shop.latest.profit()));
        let mut text = format!("Sold {sold}, profit {profit}.");
        let mut tell = |heading: &str, happened: &dyn Fn(Item<'_>) -> bool| {
            text += &shop.listed_under(heading, happened)
        };
        tell("Sold out", &|item| shop.latest_record(item).is_some_and(|it| it.is_sold_out()));
        tell("Expired", &|item| item.shelf.latest.units.expired > 0);
        tell("Late", &|item| item.shelf.latest.units.late > 0);
        tell("Too little cash for the rule", &|item| item.shelf.latest.units.unaffordable > 0);
        if shop.is_bankrupt {
            text += " The shop is bankrupt.";
        }
        text
    }
}

impl Shop {
    /// A sum of money in this shop's currency.
    pub fn amount(&self, amount: impl Into<Money>) -> String {
        self.scenario.currency.of(amount).to_string()
    }

    /// A product's name, with its number if another product has the same name.
    pub fn name(&self, id: usize) -> String {
        distinct_name(self.scenario.products.iter().map(|product| &*product.name), id)
    }

    /// "Milk, Eggs and Bread".
    pub fn names(&self, ids: &[usize]) -> String {
        let shown = if ids.len() > MOST_NAMES { MOST_NAMES - 1 } else { ids.len() };
        let others = (shown < ids.len()).then(|| format!("{} more", ids.len() - shown));
        listed(&ids[..shown].iter().map(|id| self.name(*id)).chain(others).collect::<Vec<_>>())
    }

    /// A short command: "Order 12 × Milk".
    pub fn describe(&self, decision: Decision) -> String {
        let (verb, object) = self.command(decision);
        format!("{verb} {object}")
    }

    fn command(&self, Decision { product, change }: Decision) -> (&'static str, String) {
        let name = self.name(product);
        match change {
            Change::Order(quantity) => ("Order", format!("{quantity} × {name}")),
            Change::Rule(None) => ("Stop", format!("the rule for {name}")),
            Change::Rule(Some(rule)) if rule.reorder_point == rule.order_up_to => {
                ("Refill", format!("{name} to {} every day", rule.order_up_to))
            }
            Change::Rule(Some(rule)) => (
                "Refill",
                format!("{name} to {} when down to {}", rule.order_up_to, rule.reorder_point),
            ),
            Change::Price(price) => ("Sell", format!("{name} at {}", self.amount(price))),
            Change::Zone(zone) => ("Move", format!("{name} to the {}", zone.name().to_lowercase())),
        }
    }

    /// What has happened since the shop was as in `earlier`.
    pub fn recap_since(&self, earlier: &Self) -> String {
        let (days, profit) =
            (count(self.step - earlier.step, "day"), self.amount(self.profit() - earlier.profit()));
        let is_sold_out = |item: Item<'_>| {
            self.past_days(self.step - earlier.step).any(|day| self.record(item, day).is_sold_out())
        };
        let has_expired = |item: Item<'_>| {
            item.shelf.total.units.expired > earlier.shelves[item.id].total.units.expired
        };
        format!(
            "Profit in {days}: {profit}.{}{}",
            self.listed_under("Sold out", &is_sold_out),
            self.listed_under("Expired", &has_expired)
        )
    }

    /// " Late: Milk and Eggs.", or nothing if it happened to no product.
    fn listed_under(&self, heading: &str, happened: &dyn Fn(Item<'_>) -> bool) -> String {
        let ids: Vec<usize> = self.items().filter(|it| happened(*it)).map(|it| it.id).collect();
        if ids.is_empty() { String::new() } else { format!(" {heading}: {}.", self.names(&ids)) }
    }

    /// The news that is announced or under way.
    pub fn current_news(&self) -> impl Iterator<Item = &Notice> {
        // A rumour of one day stays for a morning more, so that the player hears what came of it.
        let is_current = |it: &&Notice| {
            it.news.last_day >= self.today()
                || it.news.first_day == self.step && it.news.chance < 1.0
        };
        self.news.iter().filter(is_current).filter(|_| !self.is_over())
    }

    /// "Heat wave on days 9 to 11. Demand for Soda rises by 50–120%."
    pub fn tell(&self, notice: &Notice) -> String {
        let News { first_day, last_day, .. } = *notice.news;
        let headline = notice.news.headline();
        let days = match last_day - first_day {
            0 => format!("day {first_day}"),
            1 => format!("days {first_day} and {last_day}"),
            _ => format!("days {first_day} to {last_day}"),
        };
        format!("{headline} on {days}. {}", self.consequence(notice))
    }

    /// What the news means for the shop, without its headline and its days.
    pub fn consequence(&self, notice: &Notice) -> String {
        let news = &*notice.news;
        let goods =
            if news.products.is_empty() { "everything".into() } else { self.names(&news.products) };
        let effect = match news.kind.effect() {
            Effect::Demand => {
                format!("demand for {goods} {}", change_in_words(news.low, news.high))
            }
            Effect::Cost => format!("the cost of {goods} {}", change_in_words(news.low, news.high)),
            Effect::NoDeliveries if news.products.is_empty() => "nothing is delivered".into(),
            Effect::NoDeliveries => format!("there is no delivery of {goods}"),
        };
        match notice.happened {
            Some(false) => "It was only a rumour.".into(),
            None if news.chance < 1.0 => {
                format!("A rumour, {:.0}% likely. If it is true, {effect}.", news.chance * 100.0)
            }
            _ => capitalised(&effect) + ".",
        }
    }
}

/// "rises by 50–120%", for factors of 1.5 to 2.2.
fn change_in_words(low: f64, high: f64) -> String {
    let [low, high] = [low, high].map(|factor| round((factor - 1.0) * 100.0) as i64);
    let (verb, least, most) = match (low, high) {
        (0.., _) => ("rises", low, high),
        (_, ..=0) => ("falls", -high, -low),
        _ => return format!("may fall by {}% or rise by {high}%", -low),
    };
    if least == most {
        format!("{verb} by {most}%")
    } else {
        format!("{verb} by {least}–{most}%")
    }
}
