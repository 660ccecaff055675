//! Market rules: orders, markdowns and moves compete for the day's one action.

use super::Choice;
use crate::agent::store::zone_behind;
use crate::sim::View;
use crate::sim::store::{
    Action, Discount, Item, Lot, OrderSize, PLACEMENT_FEE, PerProduct, Store, Zone, zeros,
};

/// Stock is reordered with this many days to spare, and one standard deviation of demand.
const SAFETY_DAYS: f64 = 1.2;
const ORDER_DAYS: f64 = 8.5;
const SHARE_OF_SHELF_LIFE: f64 = 0.8;
/// Stock left at the end loses only its premium over cost, so the last order is raised by this many
/// standard deviations.
const LAST_ORDER_EXTRA: f64 = 0.5;
/// How fast an order's urgency falls with each day to spare.
const TIMEOUT: f64 = 2.5;
/// The share of a lot that a markdown can count on selling.
const SELL_THROUGH: f64 = 0.85;
/// Drawing a customer to one product costs the other products this many times the mean margin.
const CROWDING: f64 = 1.3;
const MARKDOWN_URGENCY: f64 = 0.45;
/// A free place is worth filling before anything else takes the day.
const PROMOTION_URGENCY: f64 = 2.0;
/// A move must earn this many times its fee, since it also takes a day.
const FEE_MULTIPLE: f64 = 1.8;

/// The figures that every rule starts from.
struct Floor<'a> {
    store: &'a Store,
    days_left: f64,
    /// Customers a day for each unit of weight, when all is in stock.
    per_weight: f64,
    total_weight: f64,
    /// What a customer is worth on average.
    mean_margin: f64,
}

pub fn propose(store: &Store, lifts: &[[f64; 3]], choice: &mut Choice<'_>) {
    let floor = Floor::of(store);
    // For each product, how many days its lots will last.
    let mut lasts: PerProduct<f64> = zeros(lifts.len());
    for lot in store.all_lots() {
        let Some(item) = store.item(lot.product) else { continue };
        let (earlier, fresh_days) =
            (lasts[lot.product.index()], f64::from(lot.expiry_step - store.current_step()));
        let selling_days = lot.units as f64 / (item.pull() * floor.per_weight);
        lasts[lot.product.index()] = fresh_days.min(earlier + selling_days);
        if earlier == 0.0 && selling_days > fresh_days && fresh_days <= floor.days_left {
            floor.mark_down(item, lot, &lifts[lot.product.index()], choice);
        }
    }
    for (item, lasts) in store.items().zip(lasts).filter(|(item, _)| item.shelf.order.is_none()) {
        floor.reorder(item, lasts, choice);
    }
    floor.rearrange(choice);
}

impl<'a> Floor<'a> {
    fn of(store: &'a Store) -> Self {
        let (mut total_weight, mut margins) = (store.rules().walk_away_weight(), 0.0);
        for item in store.items() {
            total_weight += item.pull();
            margins += item.pull() * item.margin().dollars();
        }
        Self {
            store,
            days_left: f64::from(store.scenario().max_steps - store.current_step()),
            per_weight: store.usual_customers() / total_weight,
            total_weight,
            mean_margin: margins / total_weight,
        }
    }

    fn reorder(&self, item: Item<'_>, lasts: f64, choice: &mut Choice<'_>) {
        let lead_time = f64::from(item.product.restock_lead_time);
        let demand = item.pull() / item.shelf.appeal * self.per_weight;
        let slack = lasts - lead_time;
        if slack > SAFETY_DAYS + (lead_time / demand).sqrt() {
            return;
        }
        let fresh_days = SHARE_OF_SHELF_LIFE * f64::from(item.product.shelf_life);
        let until = (lead_time + fresh_days.min(ORDER_DAYS)).min(self.days_left);
        let wanted = demand * (until - lasts.max(lead_time));
        let is_last = until == self.days_left;
        let units = wanted
            + if is_last { LAST_ORDER_EXTRA * (demand * self.days_left).sqrt() } else { 0.0 };
        let margin = self.store.order_margin(item).dollars() - self.mean_margin;
        if wanted >= 1.0 {
            let urgency = margin * demand / (1.0 + TIMEOUT * slack.max(0.0));
            choice.offer(Action::Restock(item.id, OrderSize::nearest(units)), urgency);
        }
    }

    /// The lot's cost is lost whether it sells or expires, so only revenue counts.
    fn mark_down(&self, item: Item<'_>, lot: &Lot, lifts: &[f64; 3], choice: &mut Choice<'_>) {
        let days = f64::from(lot.expiry_step - self.store.current_step());
        let (price, sales) = (item.shelf.price.dollars(), item.pull() * self.per_weight * days);
        for (tier, lift) in Discount::CUTS.into_iter().zip(lifts) {
            let dilution = 1.0 + (lift - 1.0) * item.pull() / self.total_weight;
            let new_sales = (sales * lift / dilution).min(SELL_THROUGH * lot.units as f64);
            let gain = new_sales * price * tier.share_left()
                - sales * price
                - CROWDING * (new_sales - sales) * self.mean_margin;
            choice.offer(Action::Discount(item.id, tier), MARKDOWN_URGENCY * gain / days);
        }
    }

    /// Fills a free place with the best earner behind it, or frees a place for a better earner.
    fn rearrange(&self, choice: &mut Choice<'_>) {
        let mut best: [Option<(f64, Item<'_>)>; 3] = [None; 3];
        let mut worst = best;
        let mut occupancy = [0; 3];
        for item in self.store.items() {
            let full_margin =
                item.product.selling_price.dollars() - item.product.cost_price.dollars();
            let earning = item.product.base_probability
                * (full_margin - CROWDING * self.mean_margin)
                * self.per_weight;
            let zone = item.shelf.zone.index();
            occupancy[zone] += 1;
            if best[zone].is_none_or(|(most, _)| earning > most) {
                best[zone] = Some((earning, item));
            }
            if worst[zone].is_none_or(|(least, _)| earning < least) {
                worst[zone] = Some((earning, item));
            }
        }
        let has_room =
            |zone: Zone| zone.capacity().is_none_or(|room| occupancy[zone.index()] < room);
        let pays = |daily_gain: f64, moves: f64| {
            daily_gain * (self.days_left - moves) > FEE_MULTIPLE * moves * PLACEMENT_FEE.dollars()
        };
        for zone in [Zone::Entrance, Zone::Aisle] {
            for &(earning, item) in best[zone.index() + 1..].iter().flatten() {
                let gain = earning * (zone.multiplier() - item.shelf.zone.multiplier());
                if has_room(zone) {
                    if pays(gain, 1.0) {
                        choice.offer(Action::Place(item.id, zone), PROMOTION_URGENCY * gain);
                    }
                } else if let Some((least, outdone)) = worst[zone.index()] {
                    let to = zone_behind(zone, has_room);
                    let gain = gain - least * (zone.multiplier() - to.multiplier());
                    if pays(gain, 2.0) {
                        choice.offer(Action::Place(outdone.id, to), gain);
                    }
                }
            }
        }
    }
}
