//! The reader gives a tree or an error for any text, and never panics.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| tflift::fuzzing::read(text));
