#![no_main]

use store_manager::fuzz::LLM_REPLY;

libfuzzer_sys::fuzz_target!(
    init: store_manager_fuzz::seed("llm_reply", &LLM_REPLY),
    |bytes: &[u8]| (LLM_REPLY.check)(bytes)
);
