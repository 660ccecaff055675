#![no_main]

use store_manager::fuzz::FRAME;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("frame", &FRAME),
    |bytes: &[u8]| (FRAME.check)(bytes)
);
