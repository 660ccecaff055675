#![no_main]

use store_manager::fuzz::REPLAY;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("replay", &REPLAY),
    |bytes: &[u8]| (REPLAY.check)(bytes)
);
