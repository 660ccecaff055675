#![no_main]

use store_manager::fuzz::LINK;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("link", &LINK),
    |bytes: &[u8]| (LINK.check)(bytes)
);
