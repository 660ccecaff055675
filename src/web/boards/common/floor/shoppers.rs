//! An animation of the day's shoppers over the shelves. It is decoration: nothing waits for it.

use leptos::prelude::*;

use super::card::card_selector;
use crate::agent::Playable;
use crate::web::boards::common::context::BoardContext;
use crate::web::browser::dom::{find, media_matches};
use crate::web::ui::widgets::{art, icon, keyed};

const MAX_SHOPPERS: u64 = 16;
/// Only this many products are animated, however large the store is.
const MAX_PRODUCTS: usize = 30;

/// What could be seen of the latest day.
pub struct Traffic {
    /// For each product.
    pub sales: Vec<Sales>,
    pub walk_outs: u64,
}

pub struct Sales {
    pub sold: u64,
    pub lost: u64,
    pub expired: u64,
    pub delivered: u64,
}

#[derive(Clone)]
struct Sprite {
    kind: Kind,
    /// The destination, in pixels from the floor's top left corner.
    to: (f64, f64),
}

#[derive(Clone)]
enum Kind {
    Shopper,
    WalkOut,
    /// An icon, a class and a text that float up from a card.
    Note(&'static str, &'static str, String),
}

pub fn shoppers<S: Playable>(board: BoardContext<S>, traffic: fn(&S::View) -> Traffic) -> AnyView {
    // Each day's scene has a new number, so that its elements are new and their animations start.
    let scene = RwSignal::new((0_u32, Vec::new()));
    board.on_step(move || {
        if media_matches("(prefers-reduced-motion: reduce)") {
            return;
        }
        request_animation_frame(move || {
            let sprites =
                board.view.try_with_untracked(traffic).and_then(stage).unwrap_or_default();
            scene.try_update(|scene| *scene = (scene.0 + 1, sprites));
        });
    });
    let draw = move || {
        scene.get_untracked().1.into_iter().enumerate().map(sprite).collect_view().into_any()
    };
    view! {
        <div class="scene" aria-hidden="true">
            {keyed(move || scene.read().0.into(), draw)}
        </div>
    }
    .into_any()
}

fn stage(Traffic { sales, walk_outs }: Traffic) -> Option<Vec<Sprite>> {
    let floor = find(".floor")?.get_bounding_client_rect();
    // Shoppers stand below a card and notes rise from its corner, so that neither hides a price.
    let foot_and_corner = |selector: &str| {
        let area = find(selector)?.get_bounding_client_rect();
        let (x, y) = (area.x() - floor.x(), area.y() - floor.y());
        Some(((x + area.width() / 2.0, y + area.height()), (x, y + 4.0)))
    };
    let customers = sales.iter().map(|day| day.sold + day.lost).sum::<u64>() + walk_outs;
    let figures =
        |people: u64| (people * MAX_SHOPPERS).div_ceil(customers.max(MAX_SHOPPERS)) as usize;

    let mut sprites = vec![];
    for (id, day) in sales.iter().enumerate().take(MAX_PRODUCTS) {
        let (foot, corner) = foot_and_corner(&card_selector(id))?;
        let notes = [
            (day.sold > 0).then(|| Kind::Note("coin", "sale", format!("{} sold", day.sold))),
            (day.expired > 0)
                .then(|| Kind::Note("bin", "waste", format!("{} thrown out", day.expired))),
            (day.delivered > 0)
                .then(|| Kind::Note("van", "delivery", format!("{} delivered", day.delivered))),
        ];
        let shoppers = std::iter::repeat_n(Kind::Shopper, figures(day.sold + day.lost));
        sprites.extend(shoppers.map(|kind| Sprite { kind, to: foot }));
        sprites.extend(notes.into_iter().flatten().map(|kind| Sprite { kind, to: corner }));
    }
    if let Some((to, _)) = foot_and_corner(".doorway") {
        sprites.extend(std::iter::repeat_n(Sprite { kind: Kind::WalkOut, to }, figures(walk_outs)));
    }
    Some(sprites)
}

fn sprite((index, Sprite { kind, to: (x, y) }): (usize, Sprite)) -> AnyView {
    // Each multiplier is coprime to its modulus, which scatters the crowd without randomness.
    let (aside, wait, hue) = ((index * 29 % 90) as f64 - 45.0, index * 53 % 320, index * 67 % 360);
    let figure = |class: &'static str| {
        let style = format!("--x:{:.0}px;--y:{y:.0}px;--wait:{wait}ms;--hue:{hue}", x + aside);
        view! {
            <span class=class style=style>
                {art("picture", "shopper")}
            </span>
        }
        .into_any()
    };
    match kind {
        Kind::Shopper => figure("shopper"),
        Kind::WalkOut => figure("shopper walk-out"),
        Kind::Note(symbol, class, text) => {
            let style = format!("--x:{x:.0}px;--y:{y:.0}px");
            view! {
                <span class=format!("float {class}") style=style data-text=text>
                    {icon(symbol)}
                </span>
            }
            .into_any()
        }
    }
}
