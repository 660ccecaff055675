//! One product's part of the day's decisions.

use crate::sim::perishables::{Decision, Decisions};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Choice {
    pub removes: bool,
    pub order: u32,
    pub discount: u32,
}

impl Choice {
    pub fn of(decisions: &Decisions, product: usize) -> Self {
        let own = decisions.0.iter().filter(|decision| decision.product() == product);
        own.fold(Self::default(), |choice, decision| match *decision {
            Decision::Remove(_) => Self { removes: true, ..choice },
            Decision::Reorder(_, order) => Self { order, ..choice },
            Decision::Discount(_, discount) => Self { discount, ..choice },
        })
    }

    pub fn write_into(self, decisions: &mut Decisions, product: usize) {
        decisions.0.retain(|decision| decision.product() != product);
        decisions.0.extend(self.removes.then_some(Decision::Remove(product)));
        decisions.0.extend((self.order > 0).then_some(Decision::Reorder(product, self.order)));
        decisions
            .0
            .extend((self.discount > 0).then_some(Decision::Discount(product, self.discount)));
    }
}
