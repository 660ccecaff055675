//! A link as a QR code.

use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

/// Longer text makes a code too dense to scan from the back of a room.
const LONGEST_TEXT: usize = 1200;
/// The blank border that scanners need, in modules (the squares of the code).
const MARGIN: i32 = 4;

pub fn code(text: &str) -> Option<AnyView> {
    let code = QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low)
        .ok()
        .filter(|_| text.len() <= LONGEST_TEXT)?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let path: String = modules
        .filter(|&(x, y)| code.get_module(x, y))
        .map(|(x, y)| format!("M{x} {y}h1v1h-1z"))
        .collect();
    let area = format!("-{MARGIN} -{MARGIN} {0} {0}", code.size() + 2 * MARGIN);
    Some(
        view! {
            <svg class="qr" viewBox=area role="img" aria-label="The link as a QR code">
                <path d=path />
            </svg>
        }
        .into_any(),
    )
}
