//! A number with buttons for less and more.

use leptos::prelude::*;

use super::widgets::icon;
use crate::web::ui::effects::keep_running;

/// The values that a stepper offers. With `has_cents`, they are shown in hundreds.
#[derive(Clone, Copy)]
pub struct Steps {
    pub least: u32,
    pub most: u32,
    pub stride: u32,
    pub has_cents: bool,
}

impl Steps {
    pub fn whole(most: u32, stride: u32) -> Self {
        Self { least: 0, most, stride, has_cents: false }
    }

    fn show(self, value: u32) -> String {
        if self.has_cents {
            format!("{}.{:02}", value / 100, value % 100)
        } else {
            value.to_string()
        }
    }

    fn read(self, text: &str) -> u32 {
        let number = text.trim().parse::<f64>().unwrap_or(0.0);
        self.held(if self.has_cents { (number * 100.0).round() } else { number } as u32)
    }

    fn held(self, value: u32) -> u32 {
        value.clamp(self.least, self.most)
    }
}

/// A whole number from 0 to `most`, typed or stepped.
pub fn stepper(
    label: String,
    most: u32,
    get: impl Fn() -> u32 + Copy + Send + 'static,
    set: impl Fn(u32) + Copy + 'static,
) -> AnyView {
    stepper_of(label, Steps::whole(most, 1), get, set)
}

pub fn stepper_of(
    label: String,
    steps: Steps,
    get: impl Fn() -> u32 + Copy + Send + 'static,
    set: impl Fn(u32) + Copy + 'static,
) -> AnyView {
    let input = NodeRef::<leptos::html::Input>::new();
    // What is being typed is left alone for as long as it means the same number.
    keep_running(move || {
        if let Some(input) = input.get().filter(|input| steps.read(&input.value()) != get()) {
            input.set_value(&steps.show(get()));
        }
    });
    view! {
        <div class="order">
            <button
                aria-label=format!("Less: {label}")
                on:click=move |_| set(steps.held(untrack(get).saturating_sub(steps.stride)))
            >
                {icon("minus")}
            </button>
            <input
                node_ref=input
                type="number"
                min=steps.show(steps.least)
                max=steps.show(steps.most)
                step=steps.show(1)
                value=steps.show(untrack(get))
                inputmode=if steps.has_cents { "decimal" } else { "numeric" }
                aria-label=label.clone()
                on:input=move |event| set(steps.read(&event_target_value(&event)))
                on:change=move |_| {
                    _ = input
                        .get_untracked()
                        .map(|input| input.set_value(&steps.show(untrack(get))));
                }
            />
            <button
                aria-label=format!("More: {label}")
                on:click=move |_| set(steps.held(untrack(get) + steps.stride))
            >
                {icon("plus")}
            </button>
        </div>
    }
    .into_any()
}
