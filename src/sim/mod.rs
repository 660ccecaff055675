//! The rules of each simulator: no I/O, clock, threads, DOM or global state.

pub mod catalogue;
mod currency;
pub mod fields;
mod fingerprint;
mod json_action;
mod list_macro;
mod money;
pub mod ordering;
mod printing;
pub mod product_list;
mod random;
pub mod registry;
mod rounding;
pub mod sales;
mod seed;
mod simulator;
mod status;
mod task;
#[cfg(test)]
mod testing;
mod wire;
pub mod wording;
mod words;
mod zone;

pub use currency::Currency;
pub use fields::InputError;
pub use fingerprint::Fingerprint;
pub use json_action::{BadAction, JsonAction};
pub use money::{Cents, Money};
pub use random::{BotRng, BotSeed, Purpose, Stream};
pub use rounding::{round, six_decimals};
pub use seed::{Seed, SeedDomain, SeedError};
pub use simulator::{GameOver, MAX_STEPS, Simulator, View};
pub use status::GameStatus;
pub use task::{Setup, Task, TaskInfo, split_version};
pub use wire::Wire;
pub use words::{Condition, Words};
pub use zone::{PLACEMENT_FEE, Zone};

// Each simulator's folder and its type, in the order of the list of tasks.
list_macro::simulators! {
    store::Store,
    perishables::Perishables,
    supply::Supply,
    strategy::Strategy,
    warehouse::Warehouse,
    grocery::Grocery,
    #[cfg(test)]
    stall::Stall,
}
