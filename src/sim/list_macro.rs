//! The macro that declares the list of simulators.

/// Declares each simulator's module, and the module `any`, which lets code that does not know a
/// simulator's type hold any of them. [`registry`](super::registry) builds on it.
macro_rules! simulators {
    ($($(#[$only:meta])? $module:ident::$sim:ident,)+) => {
        $($(#[$only])? pub mod $module;)+
        list_macro::simulators!(@any ($) $($(#[$only])? $module::$sim,)+);
    };
    // `$d` is a dollar sign. A macro that defines another macro cannot write one directly.
    (@any ($d:tt) $($(#[$only:meta])? $module:ident::$sim:ident,)+) => {
        mod any {
            use super::{Setup, Simulator, TaskInfo, Words};
            $($(#[$only])? use super::$module::$sim;)+

            /// The setup of any one simulator.
            #[derive(Clone, Debug)]
            pub enum AnySetup {
                $($(#[$only])? $sim(Setup<$sim>),)+
            }

            $($(#[$only])? impl From<Setup<$sim>> for AnySetup {
                fn from(setup: Setup<$sim>) -> Self {
                    Self::$sim(setup)
                }
            })+

            /// Evaluates `body` with `setup` bound to the typed [`Setup`] inside an [`AnySetup`].
            macro_rules! with_setup {
                ($d any:expr, $d setup:ident => $d body:expr) => {
                    match $d any {
                        $($(#[$only])? $crate::sim::registry::AnySetup::$sim($d setup) => $d body,)+
                    }
                };
            }
            pub(crate) use with_setup;

            /// Each simulator's name in task ids, and what players call it.
            pub const SIMULATORS: &[(&str, &str)] = &[$($(#[$only])? ($sim::NAME, $sim::SUBJECT)),+];

            /// Every version of every task, including the `custom` tasks that scenarios use.
            pub fn all_tasks() -> impl Iterator<Item = &'static TaskInfo> {
                let lists: &[fn(usize) -> Option<&'static TaskInfo>] =
                    &[$($(#[$only])? |index| Some(&$sim::TASKS.get(index)?.info)),+];
                lists.iter().flat_map(|list| (0..).map_while(list))
            }

            /// `name` is an id without its simulator, such as `easy` or `easy@2`.
            pub fn lookup(sim: &str, name: &str) -> Option<AnySetup> {
                match sim {
                    $($(#[$only])? $sim::NAME => Setup::find(name).map(AnySetup::$sim),)+
                    _ => None,
                }
            }
        }
    };
}
pub(super) use simulators;
