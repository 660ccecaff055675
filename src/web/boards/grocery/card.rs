//! A product on its shelf.

use leptos::prelude::*;

use super::desk::{Desk, short_day};
use crate::agent::grocery::planner::Forecast;
use crate::analysis::sketch::Form;
use crate::sim::grocery::{Intent, Item, Shop};
use crate::web::boards::common::floor::{self, fact};
use crate::web::boards::common::pictures::picture_for;
use crate::web::ui::chart::path;
use crate::web::ui::widgets::{art, icon};

/// A full shelf is drawn as this many goods.
const GOODS: u32 = 7;
/// The line of sales is this many days long.
const RECENT_DAYS: u32 = 10;

/// Everything that a card shows. It is memoized, so that an unchanged card is not drawn again.
#[derive(Clone, PartialEq)]
struct Facts {
    condition: Condition,
    price: String,
    is_repriced: bool,
    stock: u32,
    goods: u32,
    /// With today's delivery.
    goods_to_be: u32,
    /// How many of `goods` are on their last day.
    old_goods: u32,
    cover: String,
    latest_sales: String,
    /// The line of recent sales, and dots on the days that sold out.
    line: [String; 2],
    has_rule: bool,
    is_rule_new: bool,
    coming: Option<String>,
    order: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Fine,
    /// It will run out before anything more comes.
    Low,
    /// More is on its last day than is likely to sell.
    Expiring,
    Empty,
}

impl Facts {
    fn of(shop: &Shop, item: Item<'_>, intent: Intent) -> Self {
        let (Item { product, shelf, .. }, today) = (item, shop.today());
        let forecast = Forecast::with(shop, item, intent);
        let (stock, cover, daily) =
            (shelf.stock(), forecast.days_of_cover(), forecast.daily(forecast.price).mean);
        let old: u32 = shelf
            .lots
            .iter()
            .filter(|lot| lot.last_day == Some(today))
            .map(|lot| lot.quantity)
            .sum();
        let rule = intent.rule.unwrap_or(shelf.rule);
        let is_seen_to = intent.order > 0
            || rule.is_some()
            || !shelf.orders.is_empty()
            || !forecast.can_be_restocked();
        let due = shelf.due_by(today);
        let condition = match stock {
            0 if due == 0 => Condition::Empty,
            _ if f64::from(old) > daily => Condition::Expiring,
            _ if !is_seen_to && cover < f64::from(product.lead_time + 1) => Condition::Low,
            _ => Condition::Fine,
        };
        let records: Vec<_> =
            shop.past_days(RECENT_DAYS).map(|day| shop.record(item, day)).collect();
        let fullest = records
            .iter()
            .map(|it| it.sold + it.left.unwrap_or(0))
            .fold((stock + due).max(1), u32::max);
        let goods_for =
            |units: u32| (u64::from(units) * u64::from(GOODS)).div_ceil(fullest.into()) as u32;

        let most = records.iter().map(|it| it.sold).fold(1, u32::max);
        let points = |keep: &dyn Fn(bool) -> bool| -> Vec<(f64, f64)> {
            let days = (RECENT_DAYS - records.len() as u32..).zip(&records);
            days.filter(|(_, it)| keep(it.is_sold_out()))
                .map(|(day, it)| (day.into(), it.sold.into()))
                .collect()
        };
        let place = |day: f64, sold: f64| {
            (100.0 * day / f64::from(RECENT_DAYS - 1), 100.0 - 100.0 * sold / f64::from(most))
        };
        let coming = shelf.orders.first().map(|first| {
            let more = if shelf.orders.len() > 1 { "…" } else { "" };
            format!("+{} {}{more}", first.quantity, short_day(shop, first.due_day))
        });
        Self {
            condition,
            price: if forecast.price.0 < 100_000 {
                shop.amount(forecast.price)
            } else {
                shop.scenario.currency.brief(forecast.price)
            },
            is_repriced: intent.price.is_some(),
            stock,
            goods: goods_for(stock),
            goods_to_be: goods_for(stock + due),
            old_goods: goods_for(old),
            cover: if cover < 10.0 {
                format!("{cover:.1} days")
            } else {
                format!("{:.0} days", cover.min(999.0))
            },
            latest_sales: records.last().map_or("–".into(), |record| record.sold.to_string()),
            line: [
                path(Form::Line, &points(&|_| true), place),
                path(Form::Dots, &points(&|it| it), place),
            ],
            has_rule: rule.is_some(),
            is_rule_new: intent.rule.is_some(),
            coming,
            order: intent.order,
        }
    }
}

impl Condition {
    /// A word for the stylesheet, and the card's stamp.
    fn words(self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Fine => ("fine", None),
            Self::Low => ("low", Some("Low")),
            Self::Expiring => ("expiring", Some("Expiring")),
            Self::Empty => ("sold-out", Some("Empty")),
        }
    }
}

pub fn card(desk: Desk, id: usize) -> AnyView {
    let intent = Memo::new(move |_| desk.board.intent(id));
    let facts =
        Memo::new(move |_| desk.shop.with(|shop| Facts::of(shop, shop.item(id), intent.get())));
    let name = desk.shop.read_untracked().name(id);
    let condition = Signal::derive(move || facts.read().condition.words().0);
    let details = details(facts, picture_for(&name));
    floor::card(desk.floor, id, name, condition, details)
}

fn details(facts: Memo<Facts>, picture: String) -> AnyView {
    let text = move |show: fn(&Facts) -> String| Signal::derive(move || facts.with(show));
    let good = move |place: u32| {
        let state = move || match &*facts.read() {
            facts if place >= facts.goods_to_be => "gone",
            facts if place >= facts.goods => "due",
            facts if place < facts.old_goods => "old",
            _ => "",
        };
        view! { <i class=state>{art("picture", &picture)}</i> }
    };
    let tagged =
        Memo::new(move |_| facts.with(|it| (it.condition.words().1, it.coming.clone(), it.order)));
    let tags = move || {
        let (stamp, coming, order) = tagged.get();
        let on_order = |text: String| {
            view! {
                <span class="on-order">
                    {icon("van")}<span class="unseen">" on order:"</span>" "{text}
                </span>
            }
        };
        (
            stamp.map(|text| view! { <span class="stamp">" "{text}</span> }),
            coming.map(on_order),
            (order > 0).then(|| view! { <span class="planned">{format!(" Order {order}")}</span> }),
        )
    };
    view! {
        <span class="price">
            " "<b class:planned=move || facts.read().is_repriced>{text(|it| it.price.clone())}</b>
        </span>
        <span class="trend" title="Recent sales" data-term="Recent sales">
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                <path class="line" d=text(|it| it.line[0].clone()) />
                <path class="dots" d=text(|it| it.line[1].clone()) />
            </svg>
            <span>" "{text(|it| it.latest_sales.clone())}" sold"</span>
        </span>
        <span class="row-of-goods">{(0..GOODS).map(good).collect_view()}</span>
        <span class="facts">
            {fact("box", "In stock", text(|it| it.stock.to_string()), " in stock")}
            {fact("clock", "Days of stock", text(|it| it.cover.clone()), " of cover")}
            <span
                class="rule"
                class:planned=move || facts.read().is_rule_new
                class:off=move || !facts.read().has_rule
                title="A rule reorders it"
                data-term="Rule"
            >
                {icon("repeat")}
                <span class="unseen">" has a rule"</span>
            </span>
        </span>
        <span class="tags">{tags}</span>
    }
    .into_any()
}
