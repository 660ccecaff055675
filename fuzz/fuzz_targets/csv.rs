#![no_main]

use store_manager::fuzz::CSV;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("csv", &CSV),
    |bytes: &[u8]| (CSV.check)(bytes)
);
