//! What the planner tries in the store, and how it plays a plan out.

use super::crowd::Crowd;
use super::routine::Routine;
use super::{by_earning, earning, explain, is_allowed, zone_behind};
use crate::agent::Without;
use crate::agent::planner::{Comparison, Plan, RolloutModel};
use crate::sim::store::{Action, Discount, Item, OrderSize, Store, Zone, zeros};
use crate::sim::{Seed, View};

/// A game with no more days left than this is played out to its end.
const WHOLE_GAME_DAYS: u32 = 32;
/// How far to look in a longer one.
const HORIZON_DAYS: u32 = 28;
/// In a larger store, plans cover only this many products: those with the most at stake.
const MAX_PRODUCTS: usize = 14;
/// The order sizes to try, in days of demand.
const ORDER_DAYS: [f64; 6] = [1.5, 3.0, 4.5, 6.5, 9.0, 13.0];

pub struct Rollouts {
    start: Store,
    horizon: u32,
    without: Without,
    routine: Routine,
}

impl RolloutModel<Store> for Rollouts {
    type Future = Crowd;

    fn new(store: &Store, without: Without) -> Self {
        let (step, last_step) = (store.current_step(), store.scenario().last_step());
        let horizon =
            if last_step <= step + WHOLE_GAME_DAYS { last_step } else { step + HORIZON_DAYS };
        Self { start: store.clone(), horizon, without, routine: Routine::new(store, without) }
    }

    fn until(store: &Store, step: u32) -> Self {
        let horizon = step.min(store.scenario().last_step());
        Self { horizon, ..Self::new(store, Without::default()) }
    }

    fn effort(store: &Store) -> u32 {
        let products = store.scenario().products.len() as u32;
        (products / 12).max(1) + store.usual_customers() as u32 / 15_000
    }

    fn plans(&self, store: &Store) -> Vec<Plan<Store>> {
        let usual = self.routine.act(store);
        let mut plans = vec![vec![Action::Wait], vec![usual]];
        if let Action::Restock(id, size) = usual {
            let resized = |factor: f64| OrderSize::nearest(f64::from(size.units()) * factor);
            plans.extend(
                [0.7, 0.85, 1.15, 1.4].map(|factor| vec![Action::Restock(id, resized(factor))]),
            );
        }
        let items = most_at_stake(store);
        for &item in &items {
            plans.extend(
                orders(store, item).chain(markdowns(store, item)).map(|action| vec![action]),
            );
            plans.extend(Zone::ALL.map(|zone| vec![Action::Place(item.id, zone)]));
        }
        plans.extend(swaps(store, &items));

        let mut distinct: Vec<Plan<Store>> = vec![];
        for plan in plans {
            if is_allowed(store, self.without, plan[0]) && !distinct.contains(&plan) {
                distinct.push(plan);
            }
        }
        distinct
    }

    fn imagine(&self, seed: Seed) -> Crowd {
        Crowd::imagine(self.start.scenario(), self.start.current_step()..self.horizon, seed)
    }

    fn outcome(&self, store: &Store, plan: &[Action], crowd: &Crowd) -> f64 {
        let store = self.play_out(store, plan, crowd);
        store.profit().dollars() + if store.is_over() { 0.0 } else { worth_of_stock(&store) }
    }

    fn accounts(&self, store: &Store, plan: &[Action], crowd: &Crowd) -> Vec<(&'static str, f64)> {
        let store = self.play_out(store, plan, crowd);
        let all = store.all_days();
        let parts = [
            ("margin on sales", all.revenue - all.goods),
            ("holding costs", -all.holding),
            ("order costs", -all.restock),
            ("moving costs", -all.placement),
            ("waste", -all.waste),
        ];
        let stock = if store.is_over() { 0.0 } else { worth_of_stock(&store) };
        let parts = parts.into_iter().map(|(name, amount)| (name, amount.dollars()));
        parts.chain([("the value of stock left for later", stock)]).collect()
    }

    fn further_cause(&self, store: &Store, comparison: &Comparison<Store>) -> Option<String> {
        let last_day = |plan: &[Action], crowd: &Crowd| {
            f64::from(self.play_out(store, plan, crowd).current_step())
        };
        // Only a classic store can close early.
        let [better, worse] =
            if store.rules().is_classic() { comparison.means(self, last_day) } else { [0.0; 2] };
        explain::further_cause(store, comparison, (better - worse).round() as u32)
    }
}

impl Rollouts {
    fn play_out(&self, store: &Store, plan: &[Action], crowd: &Crowd) -> Store {
        let mut store = store.clone();
        let mut plan = plan.iter().copied();
        while store.current_step() < self.horizon && !store.is_over() {
            let planned = plan.next().filter(|action| store.allows(*action));
            let action = planned.unwrap_or_else(|| self.routine.act(&store));
            store.play_day(action, |store, picks| crowd.pick(store, picks)).expect("it is legal");
        }
        store
    }
}

/// The value of the stock at the horizon: the order charges already paid for units that will sell,
/// minus the cost of units that will expire.
fn worth_of_stock(store: &Store) -> f64 {
    let (demands, mut last_expiries) = (store.demands(), zeros(store.scenario().products.len()));
    for lot in store.all_lots() {
        last_expiries[lot.product.index()] = Some(lot.expiry_step);
    }
    let worth = |item: Item<'_>| {
        let charge = item.product.order_charge(store.rules()).dollars();
        let demand = demands(item);
        let expiry_step =
            last_expiries[item.id.index()].filter(|step| *step <= store.scenario().max_steps);
        let unsold = expiry_step.map_or(0.0, |step| {
            item.shelf.stock() - demand * f64::from(step - store.current_step())
        });
        item.shelf.supply().min(demand * ORDER_DAYS[4]) * charge
            - unsold.max(0.0) * item.product.cost_price.dollars()
    };
    store.items().map(worth).sum()
}

fn most_at_stake(store: &Store) -> Vec<Item<'_>> {
    let mut items: Vec<Item<'_>> = store.items().filter(|item| !store.is_expired(*item)).collect();
    if items.len() > MAX_PRODUCTS {
        let stake = |item: &Item<'_>| item.pull() * item.shelf.price.dollars();
        items.sort_by(|a, b| stake(b).total_cmp(&stake(a)));
        items.truncate(MAX_PRODUCTS);
    }
    items
}

fn orders(store: &Store, item: Item<'_>) -> impl Iterator<Item = Action> {
    let (id, demand, days) =
        (item.id, store.daily_demand(item), f64::from(store.selling_days(item)));
    let is_classic = store.rules().is_classic();
    // A classic product's demand grows as others sell out, and one unit may keep the store open.
    let reach = if is_classic { 2.0 * days } else { days };
    let days_in_stock = item.shelf.stock() / demand.max(f64::MIN_POSITIVE);
    let is_wanted = is_classic
        || days_in_stock
            .min(f64::from(store.expiry_step(item).saturating_sub(store.current_step())))
            < f64::from(item.product.restock_lead_time) + ORDER_DAYS[3];
    let pays = store.order_margin(item).dollars() > 0.0;
    let covers = ORDER_DAYS.into_iter().filter(move |_| is_wanted && pays && days > 0.0);
    let sizes = covers.map(move |cover| OrderSize::nearest(demand * cover.min(reach)));
    sizes.chain(is_classic.then_some(OrderSize::ONE)).map(move |size| Action::Restock(id, size))
}

/// A classic discount is permanent, so it is tried only on stock that is about to be thrown out.
fn markdowns(store: &Store, item: Item<'_>) -> impl Iterator<Item = Action> {
    let is_worth_trying =
        !store.rules().is_classic() || store.expiry_step(item) <= store.current_step() + 2;
    let id = item.id;
    Discount::CUTS
        .into_iter()
        .filter(move |_| is_worth_trying)
        .map(move |tier| Action::Discount(id, tier))
}

/// Moving into a full zone takes two days: one product moves out, and then another moves in.
fn swaps(store: &Store, items: &[Item<'_>]) -> Vec<Plan<Store>> {
    let mut plans = vec![];
    for zone in [Zone::Entrance, Zone::Aisle].into_iter().filter(|zone| !store.has_room(*zone)) {
        let behind =
            items.iter().copied().filter(|item| item.shelf.zone > zone && store.holds_place(*item));
        let Some(best) = behind.max_by(by_earning) else { continue };
        let to = zone_behind(zone, |zone| store.has_room(zone));
        let outdone =
            items.iter().filter(|item| item.shelf.zone == zone && earning(item) < earning(&best));
        plans.extend(
            outdone.map(|item| vec![Action::Place(item.id, to), Action::Place(best.id, zone)]),
        );
    }
    plans
}
