#![no_main]

use store_manager::fuzz::SCENARIO;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("scenario", &SCENARIO),
    |bytes: &[u8]| (SCENARIO.check)(bytes)
);
